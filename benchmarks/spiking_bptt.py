"""An epoch of a LIF network under BPTT, with its encoding, Adam and test.

All sides get their spikes from the same event-based encoder, which is quicker than drawing a
number for every pixel and step. The peers are the torch definition, on Norse's step, and JAX.
Lines are encoded only once, so JAX holds them as dense spikes and compiles their whole epoch.
"""

import itertools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import torch

from benchmarks import adam_jax
from benchmarks.norse_layer import NorseLayer
from benchmarks.timing import Row, fastest, require_close
from gatedloops import api
from gatedloops.data.fetch import fetch
from gatedloops.pipeline import config
from gatedloops.store.workspace import Workspace
from gatedloops.studies.spiking.images import CHUNK
from gatedloops.studies.spiking.supervised import Supervised
from gatedloops.training.descent import Descent
from gatedloops.training.optimiser import Optimiser

IMAGES = {"training_images": 6144, "test_images": 1024}
"""A tenth of MNIST's epoch."""

CASES = [("mnist", 200, 256), ("mnist", 500, 32), ("line", 100, 1), ("line", 30, 1)]
CASES += [("line", 100, 50)]
Work = Callable[[], Any]


def workspace() -> Workspace:
    general = config.load().general
    mnist = fetch("mnist", general.datasets["mnist"], general.data_folder)
    return Workspace(0, Path(), {}, {"mnist": mnist})


def published_pair(task: str, rule: str, **changes: Any) -> list[dict[str, Any]]:
    """The settings of the uncoupled run and of the first coupled one."""
    own = {"scale": "paper", "seeds": 1, f"{task}_{rule}": changes}
    runs = api.settings("spiking", {"spiking": own}).tables("cpu")[task].runs
    return [run.settings for run in runs if run.labels["rule"] == rule][:2]


def rows() -> Iterator[Row]:
    run = workspace()
    for task, size, batch in CASES:
        stimuli = IMAGES if task == "mnist" else {}
        for settings in published_pair(
            task, "bptt", sizes=size, batch_sizes=batch, stimuli=stimuli
        ):
            condition, optimiser = settings["condition"], settings["optimiser"]
            sides = {"ours": _fused, "Norse eager": _norse, "JAX lax.scan": _jax}
            if size == 200:
                sides["Norse compiled"] = _compiled
            timed = {
                name: fastest(
                    side(Supervised(run, condition, optimiser, torch.device("cpu")), optimiser)
                )
                for name, side in sides.items()
            }
            ours, expected = timed.pop("ours")
            arm = "coupled" if condition.coupling else "uncoupled"
            for peer, (seconds, losses) in timed.items():
                # At this learning rate, later updates amplify rounding.
                require_close(f"the losses of {peer}", expected[:2], losses[:2], 0.01)
                yield Row(
                    f"{task} BPTT, {arm}", f"{size} cells x batch {batch}", peer, seconds, ours
                )


def _fused(problem: Supervised, optimiser: Optimiser) -> Work:
    descent = Descent(problem.model, optimiser)

    def epoch() -> list[float]:
        losses = [descent.update(terms) for terms in problem.updates(1)]
        problem.validate(1)
        return losses

    return epoch


def _norse(problem: Supervised, optimiser: Optimiser) -> Work:
    problem.classifier.layer.__class__ = NorseLayer
    return _fused(problem, optimiser)


def _compiled(problem: Supervised, optimiser: Optimiser) -> Work:
    layer = problem.classifier.layer
    layer.__class__ = NorseLayer
    layer.simulate = torch.compile(layer.simulate, dynamic=False)  # type: ignore[method-assign]
    return _norse(problem, optimiser)


@jax.custom_jvp
def _spike(excess: jax.Array) -> jax.Array:
    return (excess > 0).astype(excess.dtype)


@_spike.defjvp
def _surrogate(primals: Any, tangents: Any) -> Any:
    return _spike(primals[0]), tangents[0] / (1 + jnp.abs(primals[0])) ** 2


def _jax(problem: Supervised, optimiser: Optimiser) -> Work:
    cell, coupling = problem.classifier.layer.cell, problem.classifier.layer.coupling

    def logits(p: Any, spikes: jax.Array) -> jax.Array:
        def step(state: Any, drive: jax.Array) -> Any:
            z, v, i, gate = state
            if coupling and coupling.decay:
                gate = coupling.decay * jax.lax.stop_gradient(gate)
                gate += coupling.gain * z[:, :, None] * z[:, None, :]
                i += drive + (z[:, :, None] * w * gate).sum(1)
            else:
                i += drive + (coupling.gain * z * ((z * z) @ w) if coupling else z @ w)
            v += (i - v) / cell.membrane_ms
            z = _spike(v - cell.threshold)
            return (z, (1 - jax.lax.stop_gradient(z)) * v, i - i / cell.synapse_ms, gate), z

        w = p["layer.w"] * (1 - jnp.eye(len(p["layer.w"])))
        drives = spikes.swapaxes(0, 1).astype(w.dtype) @ p["layer.w_in"]
        zeros = jnp.zeros(drives.shape[1:])
        gate = jnp.zeros((len(spikes), *w.shape)) if coupling and coupling.decay else 0.0
        fired = jax.lax.scan(step, (zeros, zeros, zeros, gate), drives)[1]
        return fired.mean(0) @ p["w_out"].T + p["bias"]

    def objective(p: Any, spikes: jax.Array, labels: jax.Array) -> Any:
        loss = -jax.nn.log_softmax(logits(p, spikes))[jnp.arange(len(labels)), labels].mean()
        return loss, loss

    if problem.training.encoded:
        return _compiled_whole(problem, optimiser, logits, objective)
    descend = adam_jax.descent(objective, problem.model, optimiser)
    test, start = jax.jit(logits), adam_jax.parameters(problem.model)

    def epoch() -> Any:
        batches = problem.training.batches(optimiser.batch_size, 1)
        losses = descend((trains.dense(), labels) for trains, labels in batches)
        for trains, _ in problem.test.batches(CHUNK, 1):
            np.asarray(test(start, trains.dense()))  # a dense test costs the same at any weights
        return losses

    return epoch


def _compiled_whole(problem: Supervised, optimiser: Optimiser, logits: Any, objective: Any) -> Work:
    update, size = adam_jax.updater(objective, optimiser), optimiser.batch_size
    shown = next(problem.test.batches(CHUNK, 1)).trains
    batches = [(trains.dense(), labels) for trains, labels in problem.training.batches(size, 1)]
    given = (jnp.asarray(shown.dense()), *(jnp.stack(part) for part in zip(*batches, strict=True)))

    @jax.jit
    def whole(state: Any, done: int, test: jax.Array, *parts: jax.Array) -> Any:
        counts = done + 1 + jnp.arange(len(batches))
        state, losses = jax.lax.scan(lambda state, x: update(state, *x), state, (counts, parts))
        return state, losses, logits(state[0], test)

    start, done = adam_jax.parameters(problem.model), itertools.count(0, len(batches))
    state = (start, *[jax.tree.map(jnp.zeros_like, start)] * 2)

    def epoch() -> Any:
        nonlocal state
        state, losses, _ = jax.block_until_ready(whole(state, next(done), *given))
        return losses

    return epoch
