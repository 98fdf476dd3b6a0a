import sys
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.store.workspace import Workspace
from gatedloops.studies.dynamics.columns import TrialColumns
from gatedloops.studies.dynamics.evaluate import recorded
from gatedloops.studies.dynamics.recordings import read_spikes

pynwb = pytest.importorskip("pynwb")

ONSETS, DELAYS = 1000.1 + 5.3 * np.arange(8), np.tile([0.9, 2.1], 4)
NAMED = {"onset": "cue_off", "delay": "wait", "rule": "block"}


def write(path, trials=True):
    """Unit 5 fires 0.3 and 1.6 s after each onset. Unit 9 is silent, and seen for four trials."""
    session = pynwb.NWBFile("planted", "planted", datetime(2020, 1, 1, tzinfo=UTC))
    session.add_epoch(0.0, 2000.0)
    times = np.append(ONSETS + 0.3, ONSETS + 1.6)
    session.add_unit(id=5, spike_times=times, obs_intervals=[[0.0, 2000.0]])
    session.add_unit(id=9, spike_times=[3.0], obs_intervals=[[0.0, ONSETS[4] - 1]])
    if trials:
        for name in ("cue_off", "wait", "go", "block", "wait_ms", "cue_after"):
            session.add_trial_column(name, name)
        aborted = (1100.0, np.nan)
        for onset, delay in [*zip(ONSETS, DELAYS, strict=True), aborted]:
            own = {"cue_off": onset, "wait": delay, "go": onset + delay, "block": "Vision"}
            session.add_trial(onset - 1, onset + 3, **own, wait_ms=1000 * delay, cue_after=1.0)
    with pynwb.NWBHDF5IO(path, "w") as file:
        file.write(session)
    return path


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return write(tmp_path_factory.mktemp("nwb") / "session.nwb")


@pytest.mark.parametrize("change", [{}, {"delay": "go", "rule": None}])
def test_planted_peaks_are_found_from_the_recordings_clock(path, change):
    changes = {"dynamics": {"recordings": path, "trial_columns": NAMED | change}}
    (run,) = config.study("dynamics", "laptop", changes).tables("cpu")["peaks"].runs
    tables = recorded(Workspace(0, Path(), {}, {}), **run.settings)
    expected = [["5", "long", 2], ["9", "long", 0], ["5", "short", 1], ["9", "short", 0]]
    assert tables["peaks"].to_numpy().tolist() == expected
    curve = tables["cells"].query("cell == '5' and delay == 'short'").dropna(subset="z")
    assert curve.time_s.iloc[curve.z.argmax()] == 0.31


def test_a_trial_counts_for_a_unit_if_it_was_observed_and_had_a_delay(path):
    spikes = read_spikes(path, TrialColumns(**NAMED))
    assert spikes.groupby("cell").trial.nunique().to_dict() == {"5": 8, "9": 4}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rule": "rule"}, "no column 'rule'. Set dynamics.trial_columns.rule to one of .*block"),
        ({"onset": "cue_after"}, "trial 0: cue_after is 1.0; .* recording's clock"),
        ({"delay": "wait_ms"}, "wait_ms is 900.0; .* ends within its trial"),
        ({"delay": "block"}, "block is 'Vision'; expected seconds"),
    ],
)
def test_a_wrong_column_is_refused_by_name(path, change, message):
    with pytest.raises(InputError, match=message):
        read_spikes(path, TrialColumns(**NAMED | change))


def test_without_trials_the_message_lists_what_the_file_holds(tmp_path):
    with pytest.raises(InputError, match=r"no trials table.*units \(2, with spike_times.*epochs"):
        read_spikes(write(tmp_path / "rest.nwb", trials=False), TrialColumns(**NAMED))


def test_a_cut_file_is_refused(path, tmp_path):
    (cut := tmp_path / "cut.nwb").write_bytes(path.read_bytes()[:5000])
    with pytest.raises(InputError, match=r"cut\.nwb cannot be read as an NWB file"):
        read_spikes(cut, TrialColumns(**NAMED))


def test_without_pynwb_one_line_says_how_to_install_it(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pynwb", None)
    with pytest.raises(InputError, match=r"^.*pip install pynwb$"):
        read_spikes(path, TrialColumns(**NAMED))
