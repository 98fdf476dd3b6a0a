"""Replaying a PING classifier's own I spikes at other times, and restoring its E rate."""

import copy
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gatedloops.analysis.matching import nearest
from gatedloops.analysis.spikes import sampled_raster
from gatedloops.data.mnist import Digits, load_digits
from gatedloops.models.conductance.network import ConductanceNetwork, Replay
from gatedloops.randomness import stream
from gatedloops.simd.events import SpikeTrains
from gatedloops.store.tables import read_table
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.ping.classifier import encode, respond, score
from gatedloops.studies.ping.digits import sample, split
from gatedloops.studies.ping.outcomes import letters, with_and_without_letters
from gatedloops.studies.ping.readout import Examples, refit
from gatedloops.studies.ping.task import Task
from gatedloops.studies.ping_timing.jitter import by_burst, by_cell
from gatedloops.studies.ping_timing.kinds import Jitter, Through
from gatedloops.training.network_files import load_network

_ROUGH_IMAGES = 50


class Timing(NamedTuple):
    """Without `jitter`, the spikes are replayed as they were fired."""

    jitter: Jitter | None
    sigma_ms: float
    block_ms: float

    def applied(self, spikes: SpikeTrains, dt_ms: float, rng: np.random.Generator) -> SpikeTrains:
        sd, block = self.sigma_ms / dt_ms, max(round(self.block_ms / dt_ms), 1)
        if self.jitter == "burst":
            return by_burst(spikes, sd, block, rng)
        return by_cell(spikes, sd, rng) if self.jitter else spikes


def jittered(run: Workspace, task: Task, timings: list[Timing], images: int) -> Tables:
    """Frozen weights, at whatever E rate follows."""
    test = _Test(run, task, images)
    rows = [test.measure(test.original, t, test.drives(t)) for t in map(Timing._make, timings)]
    return with_and_without_letters([row | {"restored": "no", "readout": "frozen"} for row in rows])


def restored(
    run: Workspace, task: Task, timing: Timing, through: Through, tolerance: float, images: int
) -> Tables:
    """Frozen weights, but for one factor that brings back the mean E rate.

    It is fitted on the test's own spikes, without their labels.
    """
    test, timing = _Test(run, task, images), Timing._make(timing)
    drives = test.drives(timing)

    def fit(some: Sequence[Replay], start: float, width: float) -> float:
        def rate_hz(log_factor: float) -> float:
            network = scaled(test.original, through, math.exp(log_factor))
            return respond(network, some).e_rate_hz.mean().item()

        count = sum(len(drive.spikes.starts) for drive in some)
        return nearest(rate_hz, test.closed_hz[:count].mean().item(), start, width, tolerance)[0]

    few = Replay(*(trains.take(slice(_ROUGH_IMAGES)) for trains in drives[0]))
    factor = math.exp(fit(drives, fit([few], 0, 1), 0.05))
    row = test.measure(scaled(test.original, through, factor), timing, drives)
    notes = {"restored": through, "readout": "frozen", "factor": factor}
    return with_and_without_letters([row | notes])


def refitted(
    run: Workspace,
    task: Task,
    timing: Timing,
    training_images: int,
    penalties: list[float],
    images: int,
) -> Tables:
    """A new readout, on the network as the parent `restored` left it, if there is one."""
    test, timing = _Test(run, task, images), Timing._make(timing)
    network, notes = copy.deepcopy(test.original), {"restored": "no"}
    if "restored" in run.parents:
        fitted = read_table(run.parents["restored"] / "scores.csv").iloc[0]
        network = scaled(network, fitted.restored, fitted.factor)
        notes = fitted[["restored", "factor"]].to_dict()
    training, validation = split(run.datasets["mnist"], task)
    known = test.examples(timing, training.take(slice(training_images)), "refitting")
    penalty = refit(network, known, test.examples(timing, validation, "matching"), penalties)
    row = test.measure(network, timing, test.drives(timing))
    return with_and_without_letters([row | notes | {"readout": "refitted", "penalty": penalty}])


def rasters(run: Workspace, task: Task, timings: list[Timing], shown: tuple[int, int]) -> Tables:
    """One test image under each timing."""
    test, parts = _Test(run, task, 1), []
    for timing in map(Timing._make, timings):
        e, i = (cells.spikes[0] for cells in test.original.record(*test.drives(timing)))
        raster = sampled_raster(e, i, test.original.circuit.dt_ms, shown)
        parts.append(raster.assign(jitter=timing.jitter or "none"))
    return {"raster": pd.concat(parts)}


def scaled(original: ConductanceNetwork, through: Through, factor: float) -> ConductanceNetwork:
    network = copy.deepcopy(original)
    (network.w_in if through == "input" else network.w_ie).data.mul_(factor)
    return network


class _Test:
    """A seed's last epoch. All conditions get the input spikes of that network's own test.

    A `rate_error` is the distance from the E rate with the loop closed, in percent.
    """

    def __init__(self, run: Workspace, task: Task, images: int) -> None:
        self.original = load_network(run.parents["classifier"] / "final.safetensors")
        self.seed, self.task = run.seed, task
        self.digits = sample(load_digits(run.datasets["mnist"], "test"), images)
        self.recorded = list(self._record(self.digits, "test"))
        self.closed_hz = respond(self.original, [each.spikes for each in self.recorded]).e_rate_hz

    def drives(self, timing: Timing) -> list[Replay]:
        return list(self._moved(timing, iter(self.recorded), "test"))

    def examples(self, timing: Timing, digits: Digits, purpose: str) -> Examples:
        return Examples(self._moved(timing, self._record(digits, purpose), purpose), digits.labels)

    def measure(
        self, network: ConductanceNetwork, timing: Timing, drives: Sequence[Replay]
    ) -> dict[str, Any]:
        response, labels = respond(network, drives), self.digits.labels
        measured, closed_hz = score(response, labels), self.closed_hz.mean().item() or math.nan
        return {
            "jitter": timing.jitter or "none",
            "sigma_ms": timing.sigma_ms,
            **{name: measured[name] for name in ("accuracy", "e_rate_hz", "i_rate_hz")},
            "rate_error": 100 * abs(measured["e_rate_hz"] / closed_hz - 1),
            "correct": letters(response.scores.argmax(1), labels),
        }

    def _record(self, digits: Digits, purpose: str) -> Iterator[Replay]:
        for spikes in encode(self.original, digits, self.task.peaks_hz, stream(self.seed, purpose)):
            yield Replay(spikes, self.original.fired(spikes)[1])

    def _moved(self, timing: Timing, recorded: Iterator[Replay], purpose: str) -> Iterator[Replay]:
        rng = stream(self.seed, f"jitter of {purpose}")
        for spikes, own in recorded:
            yield Replay(spikes, timing.applied(own, self.original.circuit.dt_ms, rng))
