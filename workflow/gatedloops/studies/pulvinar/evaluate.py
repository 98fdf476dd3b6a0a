"""Decoding and geometry in a trained three-area circuit. What overflows is left undefined."""

import pandas as pd

from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.pulvinar import measures, planes, planted
from gatedloops.studies.pulvinar.probes import Decoding, Geometry
from gatedloops.studies.pulvinar.recording import (
    KINDS,
    Recording,
    balanced,
    independent,
    record,
    scaled_network,
)
from gatedloops.tasks.protocol import SelectionTask


def decode(run: Workspace, task: SelectionTask, gain: float, probe: Decoding) -> Tables:
    """The cued place from each area, at each time around the cue."""
    network, repeats = scaled_network(run, gain), []
    for repeat in range(probe.repeats):
        rng = stream(run.seed, "decoding", repeat)
        found = {k: record(network, task, independent(k, probe.trials, rng), rng) for k in KINDS}
        repeats.append(measures.decoding(found, task, probe.folds, rng))
    keys = ["area", "trained", "tested", "time_ms"]
    return {"decoding": pd.concat(repeats).groupby(keys, sort=False, as_index=False).mean()}


def geometry(run: Workspace, task: SelectionTask, probe: Geometry) -> Tables:
    def recordings(gain: float) -> dict[str, Recording]:
        network, rng = scaled_network(run, gain), stream(run.seed, "geometry")
        return {k: record(network, task, balanced(k, probe.trials, rng), rng) for k in KINDS}

    usual = recordings(1)
    sweep = [
        measures.alignment(recording, task, probe.components).assign(gain=gain, trial=kind)
        for gain in sorted({1, *probe.gains})
        for kind, recording in (usual if gain == 1 else recordings(gain)).items()
    ]
    return {
        "sweep": pd.concat(sweep),
        "transfer": measures.transfer(usual, task, probe.components),
        "gate": measures.gate_strength(scaled_network(run, 1), usual["retro"], task),
        **planes.describe(usual, task, probe.tuned_share),
    }


def plant(run: Workspace, task: SelectionTask, decoding: Decoding, geometry: Geometry) -> Tables:
    found = planted.findings(scaled_network(run, 1), task, decoding, geometry, run.seed)
    return {"planted": pd.DataFrame([found])}
