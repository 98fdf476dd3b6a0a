"""Decoding and geometry in a trained three-area circuit. What overflows is left undefined."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from torch import Tensor

from gatedloops.analysis import subspaces
from gatedloops.analysis.decoding import cross_decode
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.pulvinar.circuit import areas
from gatedloops.studies.pulvinar.probes import Decoding, Geometry
from gatedloops.studies.pulvinar.recording import (
    KINDS,
    TIMES_MS,
    Recording,
    cue_period,
    record,
    scaled_network,
    window,
)
from gatedloops.tasks.protocol import SelectionTask

Row = dict[str, Any]
PERIODS = {"before": TIMES_MS <= 0, "after": TIMES_MS >= 150}


def decode(run: Workspace, task: SelectionTask, gain: float, probe: Decoding) -> Tables:
    """The cued place from each area, at each time around the cue."""
    network, rows = scaled_network(run, gain), []
    for repeat in range(probe.repeats):
        rng, windows = stream(run.seed, "decoding", repeat), []
        for kind in KINDS:
            trials, rates, _ = record(network, task, kind, probe.trials, rng)
            windows.append(areas(window(rates, task, cue_period(kind))))
        for area, (step, time) in product(windows[0], enumerate(TIMES_MS)):
            found = cross_decode(
                np.stack([w[area][step] for w in windows]), trials.cued, probe.folds
            )
            rows += [
                (area, *kinds, time, x)
                for kinds, x in zip(product(KINDS, KINDS), found.flat, strict=True)
            ]
    keys = ["area", "trained", "tested", "time_ms"]
    table = pd.DataFrame(rows, columns=[*keys, "accuracy"])
    return {"decoding": table.groupby(keys, sort=False, as_index=False).mean()}


def geometry(run: Workspace, task: SelectionTask, probe: Geometry) -> Tables:
    def recordings(gain: float) -> dict[str, Recording]:
        network, rng = scaled_network(run, gain), stream(run.seed, "geometry")
        return {kind: record(network, task, kind, probe.trials, rng) for kind in KINDS}

    usual = recordings(1)
    sweep = [
        {"gain": gain, "trial": kind, **row}
        for gain in sorted({1, *probe.gains})
        for kind, recording in (usual if gain == 1 else recordings(gain)).items()
        for row in _alignment(recording, task, probe.components)
    ]
    return {
        "sweep": pd.DataFrame(sweep),
        "transfer": pd.DataFrame(_transfer(usual, task, probe.components)),
        "gate": _gate_strength(run, usual["retro"], task),
        **_planes(usual, task),
    }


def _angles(
    one: Tensor, other: Tensor, count: int, measure: Any = subspaces.principal_angles
) -> Row:
    pair = [rates.flatten(0, 1).numpy() for rates in (one, other)]
    angles = measure(*pair, count) if np.isfinite(pair).all() else []
    return dict(zip(("first", "second"), [*angles, np.nan, np.nan], strict=False))


def _alignment(recording: Recording, task: SelectionTask, count: int) -> Iterator[Row]:
    """Between PPC and PFC, in each delay."""
    for delay in (1, 2):
        ppc, pfc = areas(
            recording.rates[task.period(f"{('first', 'second')[delay - 1]} delay")]
        ).values()
        canonical = _angles(ppc, pfc, count, subspaces.canonical_angles)["first"]
        yield {
            "delay": delay,
            "accuracy": recording.accuracy,
            **_angles(ppc, pfc, count),
            "canonical": canonical,
        }


def _transfer(recordings: dict[str, Recording], task: SelectionTask, count: int) -> Iterator[Row]:
    """Between retro-cue and pro-cue trials, while the cue is shown."""
    retro, pro = (areas(r.rates[task.period(cue_period(kind))]) for kind, r in recordings.items())
    for area in retro:
        yield {"area": area, **_angles(retro[area], pro[area], count)}


def _gate_strength(run: Workspace, retro: Recording, task: SelectionTask) -> pd.DataFrame:
    network = scaled_network(run, 1)
    ppc, pfc = areas(
        network.feedback(window(retro.rates, task, "second"), network.weights())
    ).values()
    return pd.DataFrame({"time_ms": TIMES_MS, "strength": (ppc * pfc).sum(2).mean(1).numpy()})


def _planes(recordings: dict[str, Recording], task: SelectionTask) -> Tables:
    """PFC's planes of colour, around the second period: the retro-cue, or the squares after a cue.

    `centred` first takes each plane's own mean away, so that the gap between them is no component.
    """
    cosines, points = [], []
    for pair, kind in [("retro", "retro"), ("pro", "pro"), ("attention", "pro")]:
        means = _colour_means(recordings[kind], task, by_attention=pair == "attention")
        cosine, centred = (
            np.array([subspaces.plane_cosine(step) for step in series])
            for series in (means, means - means.mean(2, keepdims=True))
        )
        fit = subspaces.logistic_fit(TIMES_MS.astype(float), cosine)
        course = {
            "pair": pair,
            "time_ms": TIMES_MS,
            "cosine": cosine,
            "fit": fit,
            "centred": centred,
        }
        cosines.append(pd.DataFrame(course))
        for period, steps in PERIODS.items():
            mean = means[steps].mean(0)
            whole = {"cosine": subspaces.plane_cosine(mean)}
            whole["centred"] = subspaces.plane_cosine(mean - mean.mean(1, keepdims=True))
            corners = pd.DataFrame(
                subspaces.in_three_components(mean).reshape(-1, 3), columns=["pc1", "pc2", "pc3"]
            )
            points.append(
                corners.assign(pair=pair, period=period, plane=corners.index // 4, **whole)
            )
    tables = {"cosines": pd.concat(cosines), "planes": pd.concat(points)}
    if not all(recording.rates.isfinite().all() for recording in recordings.values()):
        for table in tables.values():
            table[table.select_dtypes(float).columns] = np.nan
    return tables


def _colour_means(recording: Recording, task: SelectionTask, by_attention: bool) -> np.ndarray:
    """Shaped (step, plane, colour bin, unit). The planes are of the cued colour at each place, or
    `by_attention`, of the cued and the other colour."""
    trials, rates = recording.trials, areas(window(recording.rates, task, "second"))["pfc"].double()
    planes = [np.where(trials.cued == place, trials.colour() // 2, -1) for place in (0, 1)]
    planes = [trials.colour(cued) // 2 for cued in (True, False)] if by_attention else planes
    members = np.array(planes)[:, None] == np.arange(4)[:, None]
    return (members / members.sum(2, keepdims=True)) @ rates.nan_to_num(0, 0, 0).numpy()[:, None]
