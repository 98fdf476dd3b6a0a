"""exp023's measurements, on planted spikes and on cells whose rate is known."""

import numpy as np
import pytest

from gatedloops.models.conductance.network import ConductanceNetwork, Recording
from gatedloops.pipeline import config
from gatedloops.store.workspace import Workspace
from gatedloops.studies.exp023 import evaluate

SMALL = {"excitatory": {"count": 8}, "inhibitory": {"count": 2}, "duration_ms": 400, "dt_ms": 0.1}
CIRCUIT = config.study("exp023", "paper", {"exp023": {"circuit": SMALL}}).circuit
RUN = Workspace(0, None, {}, {})


def volleys(cells, firing, hz):
    """The cells `firing` spike `hz` times a second, a millisecond apart, and sit at -60 mV."""
    spikes = np.zeros((1, CIRCUIT.steps, cells), bool)
    for cell in firing:
        spikes[0, 10 * cell :: 10_000 // hz, cell] = True
    return Recording(spikes, *(np.full(spikes.shape, value) for value in (-60, 0.5, 0.25)))


@pytest.fixture
def plant(monkeypatch):
    monkeypatch.setattr(evaluate, "_input", lambda *_: None)
    return lambda e, i: monkeypatch.setattr(ConductanceNetwork, "record", lambda *_, **__: (e, i))


def test_a_trial_gives_rates_over_all_cells_and_the_frequency_of_the_e_volleys(plant):
    plant(volleys(8, range(6), 40), volleys(2, range(2), 100))
    tables = evaluate.trial(RUN, CIRCUIT, 1, 45, (5, 150))
    row = tables["summary"].iloc[0]
    assert (row.e_rate_hz, row.i_rate_hz) == pytest.approx((30, 100))
    assert (row.peak_hz, row.fundamental_hz) == pytest.approx((40, 40), abs=0.5)
    assert tables["spectrum"].frequency_hz.between(5, 150).all()


def test_without_i_spikes_there_is_no_frequency_and_no_i_trace(plant):
    plant(volleys(8, range(8), 40), volleys(2, [], 40))
    row = evaluate.trial(RUN, CIRCUIT, 0, 45, (5, 150))["summary"].iloc[0]
    assert row[["peak_hz", "fundamental_hz"]].isna().all()
    assert set(evaluate.example(RUN, CIRCUIT, 0, 45)["traces"].population) == {"E"}


def test_traces_are_of_the_most_active_cell_with_currents_positive_inwards(plant):
    plant(volleys(8, [5], 40), volleys(2, [1], 100))
    traces = evaluate.example(RUN, CIRCUIT, 1, 45)["traces"]
    assert traces.groupby(["population", "cell"]).spike.sum().to_dict() == {
        ("E", 5): 16,
        ("I", 1): 40,
    }
    row = traces.iloc[0]
    assert row.excitation_na == 0.5 * (CIRCUIT.excitatory_reversal_mv + 60) > 0
    assert row.inhibition_na == 0.25 * (CIRCUIT.inhibitory_reversal_mv + 60) < 0
    assert row.leak_na == pytest.approx(CIRCUIT.excitatory.leak_us * (CIRCUIT.rest_mv + 60))


def test_the_drive_curve_starts_in_silence_and_agrees_with_a_trial():
    curve = evaluate.drive(RUN, CIRCUIT, 0, [0, 45])["rates"]
    single = evaluate.trial(RUN, CIRCUIT, 0, 45, (5, 150))["summary"].e_rate_hz.item()
    assert single > 0
    assert curve.e_rate_hz.tolist() == pytest.approx([0, single])
    assert not curve.i_rate_hz.any()
