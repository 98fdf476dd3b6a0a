"""Matching each control to the loop, and testing it with and without retraining."""

import copy
from typing import Any

import numpy as np
import pandas as pd

from gatedloops.analysis.spectra import fundamental, rhythmicity
from gatedloops.analysis.spikes import sampled_raster
from gatedloops.data.mnist import Digits, load_digits
from gatedloops.models.conductance.network import ConductanceNetwork
from gatedloops.randomness import stream
from gatedloops.schema import Band
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.ping.classifier import encode, respond, score
from gatedloops.studies.ping.digits import sample, split
from gatedloops.studies.ping.outcomes import letters, with_and_without_letters
from gatedloops.studies.ping.readout import Examples, refit
from gatedloops.studies.ping.task import Task
from gatedloops.studies.ping_controls.kinds import KINDS, Kind
from gatedloops.studies.ping_controls.suppression import Suppression, fit_amount, matched
from gatedloops.training.network_files import load_network

_LEAST_RHYTHM = 0.05
"""Below it, a peak of the autocorrelation is noise."""

_TEST = "test"
"""The random stream that matching and testing share."""


def match(run: Workspace, task: Task, strength: float, tolerance: float, images: int) -> Tables:
    """Each control's amount. Without a loop there is nothing to match.

    The controls' rates are steep in the input, so a match on other images would not hold in the
    test. They are fitted on the test's own input spikes and replays, and never see its labels.
    """
    original = load_network(run.parents["classifier"] / "best.safetensors")
    rng, loop = stream(run.seed, _TEST), Suppression(original, "loop", strength)
    batches = encode(original, _test_digits(run, images), task.peaks_hz, rng)
    targets = respond(loop.network(), batches).e_rate_hz.numpy()
    fits = {"loop": (1.0, float(targets.mean()))}
    for kind in KINDS[1:] if strength else ():
        control = loop._replace(kind=kind)
        fits[kind] = fit_amount(control, batches, targets, tolerance, copy.deepcopy(rng))
    rows = [(kind, strength, *fit) for kind, fit in fits.items()]
    columns = ["suppression", "loop_strength", "amount", "e_rate_hz"]
    return {"amounts": pd.DataFrame(rows, columns=columns)}


def frozen(run: Workspace, task: Task, images: int, band_hz: Band) -> Tables:
    test = _Test(run, task, images, band_hz)
    return with_and_without_letters(
        test.measure(c, c.network(), "none") for c in matched(run).values()
    )


def refitted(
    run: Workspace,
    task: Task,
    training_images: int,
    penalties: list[float],
    images: int,
    band_hz: Band,
) -> Tables:
    test, rows = _Test(run, task, images, band_hz), []
    training, validation = split(run.datasets["mnist"], task)
    for control in matched(run).values():
        network, known = control.network(), training.take(slice(training_images))
        penalty = refit(
            network,
            test.examples(control, known, "refitting"),
            test.examples(control, validation, "matching"),
            penalties,
        )
        rows.append(test.measure(control, network, "readout") | {"penalty": penalty})
    return with_and_without_letters(rows)


def fine_tuned(run: Workspace, task: Task, kind: Kind, images: int, band_hz: Band) -> Tables:
    network = load_network(run.parents["tuned"] / "best.safetensors")
    return with_and_without_letters(
        [_Test(run, task, images, band_hz).measure(matched(run)[kind], network, "full")]
    )


def from_start(run: Workspace, task: Task, images: int, band_hz: Band) -> Tables:
    """Test a classifier that was trained with its loop."""
    network = load_network(run.parents["classifier"] / "best.safetensors")
    loop = Suppression(network, "loop", network.loop_strength)
    return with_and_without_letters(
        [_Test(run, task, images, band_hz).measure(loop, network, "from_start")]
    )


def rasters(run: Workspace, task: Task, shown: tuple[int, int]) -> Tables:
    """Test image 0 under each suppression. Image 1 lends its I spikes to the rhythmic replay."""
    digits, parts = load_digits(run.datasets["mnist"], "test").take(slice(2)), []
    for kind, control in matched(run).items():
        network, rng = control.network(), stream(run.seed, "raster")
        (drive,) = control.drives(encode(network, digits, task.peaks_hz, rng), rng)
        e, i = (cells.spikes[0] for cells in network.record(drive))
        parts.append(sampled_raster(e, i, network.circuit.dt_ms, shown).assign(suppression=kind))
    return {"raster": pd.concat(parts)}


class _Test:
    """The test of a seed's conditions, all on the input spikes of the loop sweep."""

    def __init__(self, run: Workspace, task: Task, images: int, band_hz: Band) -> None:
        self.seed, self.task, self.band_hz = run.seed, task, band_hz
        self.digits = _test_digits(run, images)

    def examples(self, control: Suppression, digits: Digits, purpose: str) -> Examples:
        rng = stream(self.seed, purpose)
        batches = encode(control.original, digits, self.task.peaks_hz, rng)
        return Examples(control.drives(batches, rng), digits.labels)

    def measure(
        self, control: Suppression, network: ConductanceNetwork, retraining: str
    ) -> dict[str, Any]:
        drives, labels = list(self.examples(control, self.digits, _TEST).drives), self.digits.labels
        circuit, response = network.circuit, respond(network, drives)
        measured = score(response, labels)
        spikes = circuit.seconds * (
            measured["e_rate_hz"] * circuit.excitatory.count
            + measured["i_rate_hz"] * circuit.inhibitory.count
        )
        activity = np.vstack([np.diff(network.fired(drive)[0].starts) for drive in drives])
        frequency = fundamental(activity, circuit.dt_ms, self.band_hz)
        index = rhythmicity(activity, circuit.dt_ms, frequency)
        return {
            "suppression": control.kind,
            "retraining": retraining,
            "loop_strength": control.strength,
            **{name: measured[name] for name in ("accuracy", "e_rate_hz", "i_rate_hz")},
            "spikes_per_decision": spikes,
            "rhythmicity": index,
            "frequency_hz": frequency
            if control.kind == "loop" and index >= _LEAST_RHYTHM
            else np.nan,
            "amount": control.amount,
            "correct": letters(response.scores.argmax(1), labels),
        }


def _test_digits(run: Workspace, images: int) -> Digits:
    return sample(load_digits(run.datasets["mnist"], "test"), images)
