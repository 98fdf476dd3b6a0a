"""Reading units and trials from a Neurodata Without Borders file."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gatedloops.analysis.histograms import MARGIN_S, TOLERANCE_S
from gatedloops.errors import InputError
from gatedloops.studies.dynamics.columns import TrialColumns
from gatedloops.studies.dynamics.spike_table import refuse

_MOST_ROWS = 20_000_000


def read(path: Path, columns: TrialColumns) -> pd.DataFrame:
    """The spikes around each delay, timed from its start. Indexed by the trial's id."""
    try:
        import pynwb
    except ImportError as error:
        raise InputError(f"Reading {path} needs pynwb. Install it: pip install pynwb") from error
    try:
        with warnings.catch_warnings(action="ignore"), pynwb.NWBHDF5IO(path, "r") as file:
            session = file.read()
            for name in ("trials", "units"):
                if not len(getattr(session, name) or ()):
                    raise InputError(f"{path} has no {name} table. It holds {_contents(session)}.")
            return _spikes(path, session.units, _trials(path, session, columns))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # h5py and hdmf raise many kinds, by what is wrong
        cause = " ".join(str(error).split())[-200:]
        raise InputError(f"{path} cannot be read as an NWB file: {cause}") from error


def _contents(session: Any) -> str:
    tables = {"units": session.units, "electrodes": session.electrodes, **session.intervals}
    found = [
        f"{name} ({len(table)}, with {', '.join(table.colnames)})"
        for name, table in tables.items()
        if table is not None
    ]
    for group in ("acquisition", "processing", "stimulus", "analysis"):
        found += [f"{group} ({', '.join(names)})" for names in [getattr(session, group)] if names]
    return "; ".join(found) or "no data"


def _trials(path: Path, session: Any, columns: TrialColumns) -> pd.DataFrame:
    """Without those that had no delay, or whose delay overlaps the file's invalid times."""

    def column(name: str, setting: str, kind: type = float) -> pd.Series:
        if name not in table.colnames:
            raise InputError(
                f"{path}: the trials have no column {name!r}. "
                f"Set dynamics.trial_columns.{setting} to one of {', '.join(table.colnames)}."
            )
        values = pd.Series(list(table[name][:]), index, name=name)
        refuse(path, values, ~values.map(np.isscalar), "one value")
        if kind is str:
            return values.map(lambda x: x.decode() if isinstance(x, bytes) else str(x)).str.strip()
        numbers = pd.to_numeric(values, errors="coerce").astype(float)
        refuse(path, values, values.notna() & ~np.isfinite(numbers), "seconds")
        return numbers

    table = session.trials
    index = pd.Index(table.id[:], name="trial")
    onset, delay = column(columns.onset, "onset"), column(columns.delay, "delay")
    rule = column(columns.rule, "rule", str) if columns.rule else "all"
    start, stop = column("start_time", "onset"), column("stop_time", "onset")
    outside = (onset < start - MARGIN_S) | (onset > stop + MARGIN_S)
    refuse(path, onset, outside, "a time within the trial, in seconds on the recording's clock")
    known = onset.notna() & delay.notna()
    if ((delay > onset) & (delay <= stop + MARGIN_S))[known].all() and onset[known].nunique() > 1:
        delay = delay - onset  # the column has the times at which the delays end
    too_long = onset + delay > stop + MARGIN_S
    refuse(path, delay, too_long, "a delay that ends within its trial, in seconds")
    trials = pd.DataFrame({"rule": rule, "onset": onset, "delay_s": delay})
    trials = trials.assign(trial=np.arange(len(trials)), end=onset + delay)[known]
    if (invalid := session.invalid_times) is not None:
        for first, last in zip(invalid.start_time[:], invalid.stop_time[:], strict=True):
            trials = trials[(trials.end <= first) | (trials.onset >= last)]
    if trials.empty:
        raise InputError(f"{path}: no valid trial has both {columns.onset} and {columns.delay}")
    return trials


def _spikes(path: Path, units: Any, trials: pd.DataFrame) -> pd.DataFrame:
    if "spike_times" not in units.colnames:
        raise InputError(f"{path}: the units have no spike_times, only {', '.join(units.colnames)}")
    if not pd.Index(units.id[:]).is_unique:
        raise InputError(f"{path}: two units have the same id")
    parts, rows = [], 0
    for row, cell in enumerate(units.id[:]):
        seen = trials
        if "obs_intervals" in units.colnames and len(spans := units["obs_intervals"][row]):
            seen = trials[_covered(trials, np.asarray(spans))]
        times = np.sort(np.asarray(units["spike_times"][row], float))
        first = times.searchsorted(seen.onset - MARGIN_S - TOLERANCE_S)
        counts = times.searchsorted(seen.end + MARGIN_S + TOLERANCE_S) - first
        if (rows := rows + counts.sum() + len(seen)) > _MOST_ROWS:
            raise InputError(f"{path} has more than {_MOST_ROWS:,} spikes around its delays")
        # A trial without spikes keeps one row.
        found = [times[a : a + n] if n else [np.nan] for a, n in zip(first, counts, strict=True)]
        spikes = seen.iloc[np.repeat(np.arange(len(seen)), counts.clip(1))]
        time_s = np.concatenate([[], *found]) - spikes.onset.to_numpy()
        parts.append(spikes[["trial", "rule", "delay_s"]].assign(cell=str(cell), time_s=time_s))
    return pd.concat(parts).rename_axis("the trial with id")


def _covered(trials: pd.DataFrame, spans: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether a unit was observed throughout each delay."""
    onset, end = (trials[name].to_numpy()[:, None] for name in ("onset", "end"))
    return ((spans[:, 0] <= onset + TOLERANCE_S) & (spans[:, 1] >= end - TOLERANCE_S)).any(1)
