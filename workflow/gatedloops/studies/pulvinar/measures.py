"""What the two areas' recordings say of the cue and of each other."""

from collections.abc import Callable
from itertools import product

import numpy as np
import pandas as pd
from torch import Tensor

from gatedloops.analysis import subspaces
from gatedloops.analysis.decoding import cross_decode
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.studies.pulvinar.circuit import areas
from gatedloops.studies.pulvinar.recording import TIMES_MS, Recording, cue_period, window
from gatedloops.tasks.protocol import SelectionTask


def decoding(
    recordings: dict[str, Recording], task: SelectionTask, folds: int, rng: np.random.Generator
) -> pd.DataFrame:
    """For kinds of trial that cue the same place, trial for trial."""
    windows = [areas(window(r.rates, task, cue_period(kind))) for kind, r in recordings.items()]
    cued, rows = recordings["retro"].trials.cued, []
    for area, (step, time) in product(windows[0], enumerate(TIMES_MS)):
        found = cross_decode(np.stack([w[area][step] for w in windows]), cued, folds, rng)
        pairs = zip(product(recordings, recordings), found.flat, strict=True)
        rows += [(area, *kinds, time, accuracy) for kinds, accuracy in pairs]
    return pd.DataFrame(rows, columns=["area", "trained", "tested", "time_ms", "accuracy"])


def alignment(recording: Recording, task: SelectionTask, count: int) -> pd.DataFrame:
    """Between PPC and PFC, in each delay. Only `unit_for_unit` depends on the order of units."""
    rows = []
    for delay, period in enumerate(("first delay", "second delay"), 1):
        ppc, pfc = areas(recording.rates[task.period(period)]).values()
        matched = _angles(subspaces.principal_angles, ppc, pfc, count)["first"]
        rows.append(
            {"delay": delay, "accuracy": recording.accuracy, "unit_for_unit": matched}
            | _angles(subspaces.canonical_angles, ppc, pfc, count)
        )
    return pd.DataFrame(rows)


def transfer(recordings: dict[str, Recording], task: SelectionTask, count: int) -> pd.DataFrame:
    """Each area's angles between retro-cue and pro-cue trials, while the cue is shown."""
    retro, pro = (areas(r.rates[task.period(cue_period(kind))]) for kind, r in recordings.items())
    return pd.DataFrame(
        {"area": area, **_angles(subspaces.principal_angles, retro[area], pro[area], count)}
        for area in retro
    )


def gate_strength(network: GatedCircuit, retro: Recording, task: SelectionTask) -> pd.DataFrame:
    """h₁ᵀh₂ around the cue."""
    gates = network.feedback(window(retro.rates, task, "second"), network.weights())
    ppc, pfc = areas(gates).values()
    return pd.DataFrame({"time_ms": TIMES_MS, "strength": (ppc * pfc).sum(2).mean(1).numpy()})


def _angles(
    measure: Callable[..., np.ndarray], one: Tensor, other: Tensor, count: int
) -> dict[str, float]:
    pair = [rates.flatten(0, 1).numpy() for rates in (one, other)]
    angles = measure(*pair, count) if np.isfinite(pair).all() else np.empty(0)
    return dict(zip(("first", "second"), [*angles, np.nan, np.nan], strict=False))
