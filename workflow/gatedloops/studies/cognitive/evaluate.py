"""The dynamics of networks on the delayed decision task: through training, and at longer delays."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch

from gatedloops.analysis import trajectories
from gatedloops.analysis.scores import percent
from gatedloops.analysis.trajectories import Floats, class_share, project
from gatedloops.models.architecture import STEP_MS
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream
from gatedloops.store.tables import read_table
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.cognitive.shapes import COMPONENTS, planted_rates, roughness, shape
from gatedloops.studies.cognitive.train import snapshot_path
from gatedloops.tasks.cognitive import LEFT, draw_trials
from gatedloops.tasks.protocol import CognitiveTask
from gatedloops.training.course import CognitiveCondition
from gatedloops.training.gated_files import load_final, load_gated
from gatedloops.training.own_code import isolated
from gatedloops.training.trials import correct, draw_batches, wholly_correct

_GRACE_STEPS = 100 // STEP_MS


class _Clean(NamedTuple):
    """One noise-free trial for each signed strength, with its class."""

    rates: Floats
    sides: list[str]


def delays(run: Workspace, task: CognitiveTask, delays_ms: list[float], trials: int) -> Tables:
    """Accuracy and separation with noise, and the shape of the dynamics without it."""
    network, rows = load_final(run.parents["network"]), []
    with isolated(run.seed):
        for delay_ms in delays_ms:
            longer = task.model_copy(update={"delay_ms": delay_ms})
            measures = _noisy(network, longer, trials, run.seed)
            rows.append(
                {
                    "delay_ms": delay_ms,
                    **measures,
                    **shape(_clean(network, longer).rates, longer, task),
                }
            )
    return {"measures": pd.DataFrame(rows).drop(columns="gate_share")}


def planted(run: Workspace, task: CognitiveTask, delays_ms: list[float]) -> Tables:
    """The measures on activity that settles and learns smoothly, or rotates and learns in jumps."""
    rng, rows = stream(run.seed, "planted"), []
    for pattern, jitter in {"settling": 0.01, "rotating": 0.1}.items():
        for delay_ms in delays_ms:
            longer = task.model_copy(update={"delay_ms": delay_ms})
            rates = planted_rates(longer, pattern == "rotating", rng)
            stages = rates + jitter * rng.standard_normal((5, *rates.shape))
            row = {"pattern": pattern, "delay_ms": delay_ms, "roughness": roughness(stages, 4)}
            rows.append(row | shape(rates, longer, task))
    return {"measures": pd.DataFrame(rows)}


def examples(run: Workspace, task: CognitiveTask, delays_ms: list[float]) -> Tables:
    """Trajectories at each delay, and each unit's activity in the longest."""
    network, paths = load_final(run.parents["network"]), []
    with isolated(run.seed):
        for delay_ms in delays_ms:
            longer = task.model_copy(update={"delay_ms": delay_ms})
            rates, sides = _clean(network, longer)
            paths.append(
                _paths(project(rates, COMPONENTS), sides, longer).assign(delay_ms=delay_ms)
            )
    maps = []
    for side in ("left", "right"):
        mean = rates[longer.period("delay")][:, np.array(sides) == side].mean(1)
        for rank, unit in enumerate(
            sorted(np.flatnonzero(np.ptp(mean, 0)), key=mean.argmax(0).item)
        ):
            level = (mean[:, unit] - mean[:, unit].min()) / np.ptp(mean[:, unit])
            time_ms = STEP_MS * np.arange(1, len(mean) + 1)
            maps.append(
                pd.DataFrame(
                    {"side": side, "rank": rank, "time_ms": time_ms, "level": level.round(3)}
                )
            )
    empty = pd.DataFrame(columns=["side", "rank", "time_ms", "level"])
    return {"paths": pd.concat(paths), "activity": pd.concat(maps or [empty])}


def course(
    run: Workspace, condition: CognitiveCondition, every: int, trials: int, example: bool
) -> Tables:
    """The network as its training left it after each `every` updates, and at the end."""
    folder, task = run.parents["network"], condition.task
    count = int(read_table(folder / "outcome.csv").last_update.item())
    networks = {k: load_gated(snapshot_path(folder, k)) for k in range(0, count, every)}
    networks[count] = load_final(folder)
    with isolated(run.seed):
        return _course(networks, task, trials, run.seed, example)


def _course(
    networks: dict[int, GatedCircuit], task: CognitiveTask, trials: int, seed: int, example: bool
) -> Tables:
    count = max(networks)
    ends = {"untrained": networks[0], "trained": networks[count]}
    change = [{"stage": k, **_noisy(network, task, trials, seed)} for k, network in ends.items()]
    change[1]["roughness"] = roughness((_clean(n, task).rates for n in networks.values()), count)
    tables = {"change": pd.DataFrame(change)}
    if example:
        curve = [
            {"updates": k, **_noisy(network, task, trials, seed)} for k, network in networks.items()
        ]
        mean, axes = trajectories.principal_axes(_clean(networks[count], task).rates, COMPONENTS)
        clean = (_clean(network, task) for network in networks.values())
        tables["curve"] = pd.DataFrame(curve)
        tables["paths"] = pd.concat(
            _paths((rates - mean) @ axes, sides, task).assign(updates=updates)
            for updates, (rates, sides) in zip(networks, clean, strict=True)
        )
        tables["gates"] = pd.concat(_gates(n, task).assign(stage=k) for k, n in ends.items())
    return tables


@torch.no_grad()
def _clean(network: GatedCircuit, task: CognitiveTask) -> _Clean:
    quiet = task.model_copy(update={"noise_sd": 0})
    inputs, _, choices, _ = draw_trials(quiet, 64 * len(task.strengths), np.random.default_rng(0))
    distinct = np.unique(inputs[task.period("stimulus").start], axis=0, return_index=True)[1]
    rates = network(torch.from_numpy(inputs[:, distinct])).rates.double().nan_to_num().numpy()
    return _Clean(rates, ["left" if choice == LEFT else "right" for choice in choices[distinct]])


@torch.no_grad()
def _noisy(network: GatedCircuit, task: CognitiveTask, trials: int, seed: int) -> dict[str, float]:
    """`separation` and `gate_share` are the class's share of variance just before the response.

    `accuracy` scores whole trials, and `forced_accuracy` chooses between left and right alone.
    """
    draw, units = partial(draw_trials, task), network.architecture.units
    (batch,) = draw_batches(draw, [trials], units, stream(seed, "probe"))
    outputs, rates, _ = network(batch.inputs, batch.noise)
    response = task.period("response")
    last, labels = rates[response.start - 1], batch.choices.numpy()
    r, h = last.double().numpy(), network.feedback(last, network.weights()).double().numpy()
    return {
        "accuracy": percent(wholly_correct(outputs, batch.targets, response, _GRACE_STEPS)),
        "forced_accuracy": percent(correct(outputs[..., LEFT:], batch.choices - LEFT, response)),
        "separation": class_share(r @ r.T, labels),
        "gate_share": class_share((h @ h.T) ** 2, labels),  # ⟨h hᵀ, k kᵀ⟩ = (h · k)²
    }


def _paths(paths: Floats, sides: list[str], task: CognitiveTask) -> pd.DataFrame:
    step, trial = np.indices(paths.shape[:2]).reshape(2, -1)
    delay = task.period("delay")
    columns = {
        "trial": trial,
        "side": np.array(sides)[trial],
        "time_ms": (step + 1) * STEP_MS,
        "in_delay": (step >= delay.start) & (step < delay.stop),
        "pc1": paths[..., 0].ravel(),
        "pc2": paths[..., 1].ravel(),
        "speed": trajectories.speed(paths).ravel(),
    }
    return pd.DataFrame(columns).round(5)


@torch.no_grad()
def _gates(network: GatedCircuit, task: CognitiveTask) -> pd.DataFrame:
    """Trajectories of h hᵀ, whose principal components follow from its inner products."""
    rates, sides = _clean(network, task)
    h = network.feedback(torch.from_numpy(rates).float(), network.weights()).double().flatten(0, 1)
    values, vectors = np.linalg.eigh(((h @ h.T) ** 2).numpy())
    coordinates = (vectors * np.sqrt(values.clip(0))).reshape(*rates.shape[:2], -1)
    return _paths(project(coordinates, COMPONENTS), sides, task)
