"""What is measured on a stored classifier. Nothing here changes a weight."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import torch

from gatedloops.analysis.spikes import grouping, raster_table, sampled_raster
from gatedloops.data.mnist import Digits, load_digits
from gatedloops.models.conductance.network import ConductanceNetwork
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.ping.classifier import at_strength, encode, respond, score
from gatedloops.studies.ping.digits import first_zero, sample
from gatedloops.training.network_files import load_network


def loop_sweep(
    network: ConductanceNetwork,
    digits: Digits,
    strengths: Iterable[float],
    *,
    peak_rate_hz: float,
    seed: int,
) -> pd.DataFrame:
    """Accuracy and rates at each loop strength, all on the same input spikes."""
    batches = encode(network, digits, [peak_rate_hz], stream(seed, "test"))
    rows = []
    for strength in strengths:
        measured = score(respond(at_strength(network, strength), batches), digits.labels)
        rows.append({"loop_strength": strength, **measured})
    return pd.DataFrame(rows, columns=["loop_strength", "accuracy", "e_rate_hz", "i_rate_hz"])


def sweep(
    run: Workspace, weights: str, strengths: list[float], images: int, peak_rate_hz: float
) -> Tables:
    network, digits = _network(run, weights), sample(_test_digits(run), images)
    table = loop_sweep(network, digits, strengths, peak_rate_hz=peak_rate_hz, seed=run.seed)
    return {"scores": table}


def spike_grouping(
    run: Workspace, strengths: list[float], images: int, bin_ms: float, peak_rate_hz: float
) -> Tables:
    """The grouping of E spikes at each strength, as a mean over the images that drew any."""
    network, digits = _network(run, "best"), sample(_test_digits(run), images)
    rng, bin_steps = stream(run.seed, "grouping"), max(1, round(bin_ms / network.circuit.dt_ms))
    rows = []
    for rates in digits.rates_hz(peak_rate_hz):
        spikes = network.encode([rates], rng)
        for strength in strengths:
            e, _ = at_strength(network, strength).record(spikes)
            rows.append({"loop_strength": strength, "grouping": grouping(e.spikes[0], bin_steps)})
    return {"grouping": pd.DataFrame(rows).groupby("loop_strength", as_index=False).mean()}


def trained_raster(run: Workspace, peak_rate_hz: float) -> Tables:
    """Every cell of the last epoch's network, on the first test image of a 0."""
    network, digits = _network(run, "final"), _test_digits(run)
    rates = first_zero(digits).rates_hz(peak_rate_hz)
    e, i = network.record(network.encode(rates, stream(run.seed, "raster")))
    return {"raster": raster_table(e.spikes[0], i.spikes[0], network.circuit.dt_ms)}


def first_image(
    run: Workspace, strengths: list[float], peak_rates_hz: list[float], shown: tuple[int, int]
) -> Tables:
    """Rasters of a sample of E and I cells on test image 0, and the rates of all cells."""
    network, image = _network(run, "best"), _test_digits(run).take(slice(1))
    rasters = []
    for peak in peak_rates_hz:
        spikes = network.encode(image.rates_hz(peak), stream(run.seed, "raster"))
        for strength in strengths:
            e, i = (cells.spikes[0] for cells in at_strength(network, strength).record(spikes))
            raster = sampled_raster(e, i, network.circuit.dt_ms, shown)
            rasters.append(raster.assign(loop_strength=strength, peak_rate_hz=peak))
    stacked = pd.concat(rasters)
    rates = stacked[["loop_strength", "peak_rate_hz", "e_rate_hz", "i_rate_hz"]].drop_duplicates()
    return {"raster": stacked, "rates": rates}


@torch.no_grad()
def uniform_drive(run: Workspace, rates_hz: list[float], trials: int) -> Tables:
    """Mean rates when every input channel fires at the same rate."""
    network = _network(run, "best")
    rows = []
    for rate in rates_hz:
        rates = np.full((trials, network.circuit.inputs), rate)
        response = network(network.encode(rates, stream(run.seed, "uniform")))
        e_rate, i_rate = response.e_rate_hz.mean().item(), response.i_rate_hz.mean().item()
        rows.append({"input_rate_hz": rate, "e_rate_hz": e_rate, "i_rate_hz": i_rate})
    return {"rates": pd.DataFrame(rows)}


def _network(run: Workspace, weights: str) -> ConductanceNetwork:
    return load_network(run.parents["classifier"] / f"{weights}.safetensors")


def _test_digits(run: Workspace) -> Digits:
    return load_digits(run.datasets["mnist"], "test")
