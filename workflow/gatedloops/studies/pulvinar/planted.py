"""The measures' positive controls: recordings with the paper's effects planted in noise."""

import numpy as np
import torch

from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream
from gatedloops.studies.pulvinar import measures, planes
from gatedloops.studies.pulvinar.probes import Decoding, Geometry
from gatedloops.studies.pulvinar.recording import (
    KINDS,
    Recording,
    balanced,
    cue_period,
    independent,
)
from gatedloops.tasks.protocol import SelectionTask
from gatedloops.tasks.selection import COLOURS, Selection

_SIGNAL_SD, _NOISE_SD = 0.2, 0.1


def findings(
    network: GatedCircuit, task: SelectionTask, decoding: Decoding, geometry: Geometry, seed: int
) -> dict[str, float]:
    """What each measure makes of a `recording`, and the gate of rates that halve at the cue."""
    rng, units = stream(seed, "planted"), len(network.w) // 2
    drawn = {k: recording(task, independent(k, decoding.trials, rng), units, seed) for k in KINDS}
    even = {k: recording(task, balanced(k, geometry.trials, rng), units, seed) for k in KINDS}
    decoded = measures.decoding(drawn, task, decoding.folds, rng)
    across = decoded[(decoded.time_ms > 0) & (decoded.trained != decoded.tested)]
    corners = planes.describe(even, task, geometry.tuned_share)["planes"]
    cosines = corners[corners.pair == "retro"].groupby("period").cosine.first()
    shared = measures.alignment(even["retro"], task, geometry.components)
    angles = measures.transfer(even, task, geometry.components).set_index("area")["first"]
    halved = torch.full_like(even["retro"].rates, _SIGNAL_SD)
    halved[task.period("second").start :] /= 2
    gate = measures.gate_strength(network, even["retro"]._replace(rates=halved / 100), task)
    return {
        "pfc_transfer": across.accuracy[across.area == "pfc"].mean(),
        "ppc_transfer": across.accuracy[across.area == "ppc"].mean(),
        "cosine_before": cosines["before"],
        "cosine_after": cosines["after"],
        "shared_angle": shared["first"].max(),
        "angle_gap": angles["ppc"] - angles["pfc"],
        "gate_ratio": gate.strength.iloc[-1] / gate.strength.iloc[0],
    }


def recording(task: SelectionTask, trials: Selection, units: int, seed: int) -> Recording:
    """Each area holds each place's colour in a plane, and after the cue the cued one in a third.

    The planes of the two places share one axis. PFC has one code for both kinds of trial, and PPC
    has another for each.
    """
    kind = "retro" if trials.retro[0] else "pro"
    colours, cued = (np.exp(2j * np.pi / COLOURS * c) for c in (trials.colours, trials.colour()))
    latent = np.zeros((task.steps, len(cued), 6))
    onset = task.period(cue_period(kind)).start
    latent[:onset, :, 0], latent[:onset, :, 1:3] = colours.real.sum(1), colours.imag
    latent[onset:, :, 3:] = np.stack([cued.real, cued.imag, 2 * trials.cued - 1], 1)
    codes = [stream(seed, name).normal(0, _SIGNAL_SD, (6, units)) for name in (kind, "pfc")]
    noise = stream(seed, f"{kind} noise").normal(0, _NOISE_SD, (*latent.shape[:2], 2 * units))
    return Recording(trials, torch.from_numpy(latent @ np.hstack(codes) + noise).float(), 100)
