"""Trials of the untrained circuit under uniform Poisson drive."""

import numpy as np
import pandas as pd
import torch

from gatedloops.analysis.spectra import fundamental, largest_peak, spectrum
from gatedloops.analysis.spikes import raster_table
from gatedloops.models.conductance.circuit import CellType, Circuit
from gatedloops.models.conductance.network import ConductanceNetwork, Recording
from gatedloops.randomness import stream
from gatedloops.simd.events import SpikeTrains
from gatedloops.store.workspace import Tables, Workspace


def trial(
    run: Workspace,
    circuit: Circuit,
    loop_strength: float,
    input_rate_hz: float,
    band_hz: tuple[float, float],
) -> Tables:
    """Rates, the E spectrum, and two estimates of the rhythm's frequency if I cells fired."""
    network = ConductanceNetwork(circuit, seed=run.seed, loop_strength=loop_strength)
    e, i = network.record(_input(network, input_rate_hz, run.seed))
    activity = e.spikes[0].mean(1)
    frequency, power = spectrum(activity, circuit.dt_ms)
    looped = i.spikes.any()
    summary = {
        "loop_strength": loop_strength,
        "input_rate_hz": input_rate_hz,
        "e_rate_hz": e.spikes.sum(1).mean() / circuit.seconds,
        "i_rate_hz": i.spikes.sum(1).mean() / circuit.seconds,
        "peak_hz": largest_peak(frequency, power, band_hz) if looped else np.nan,
        "fundamental_hz": fundamental(activity, circuit.dt_ms, band_hz) if looped else np.nan,
    }
    band = pd.DataFrame({"frequency_hz": frequency, "power": power})
    return {
        "summary": pd.DataFrame([summary]),
        "spectrum": band[band.frequency_hz.between(*band_hz)],
    }


@torch.no_grad()
def drive(run: Workspace, circuit: Circuit, loop_strength: float, rates_hz: list[float]) -> Tables:
    """The f-I curve: one trial at each input rate."""
    network = ConductanceNetwork(circuit, seed=run.seed, loop_strength=loop_strength)
    rows = []
    for rate in rates_hz:
        _, e_rate, i_rate = network(_input(network, rate, run.seed))
        rows.append({"input_rate_hz": rate, "e_rate_hz": e_rate.item(), "i_rate_hz": i_rate.item()})
    return {"rates": pd.DataFrame(rows)}


def example(run: Workspace, circuit: Circuit, loop_strength: float, input_rate_hz: float) -> Tables:
    """The raster of `trial`, and the traces of each population's most active cell."""
    network = ConductanceNetwork(circuit, seed=run.seed, loop_strength=loop_strength)
    e, i = network.record(_input(network, input_rate_hz, run.seed), traces=True)
    traces = [_traces(e, circuit.excitatory, circuit).assign(population="E")]
    if i.spikes.any():
        traces.append(_traces(i, circuit.inhibitory, circuit).assign(population="I"))
    raster = raster_table(e.spikes[0], i.spikes[0], circuit.dt_ms)
    return {"raster": raster.assign(input_rate_hz=input_rate_hz), "traces": pd.concat(traces)}


def _input(network: ConductanceNetwork, rate_hz: float, seed: int) -> SpikeTrains:
    return network.encode(np.full((1, network.circuit.inputs), rate_hz), stream(seed, "drive"))


def _traces(recording: Recording, cells: CellType, circuit: Circuit) -> pd.DataFrame:
    cell = recording.spikes[0].sum(0).argmax()
    spikes, v, g_e, g_i = (values[0, :, cell].astype(float) for values in recording)
    columns = {
        "cell": cell,
        "time_ms": np.arange(circuit.steps) * circuit.dt_ms,
        "spike": spikes.astype(int),
        "v_mv": v,
        "threshold_mv": circuit.threshold_mv,
        "excitation_us": g_e,
        "inhibition_us": g_i,
        "leak_us": cells.leak_us,
        "excitation_na": -g_e * (v - circuit.excitatory_reversal_mv),
        "inhibition_na": -g_i * (v - circuit.inhibitory_reversal_mv),
        "leak_na": -cells.leak_us * (v - circuit.rest_mv),
    }
    return pd.DataFrame(columns).round(6)
