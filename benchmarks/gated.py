"""The multiplicative circuit on the Mante task: its recurrence, and a whole update.

The recurrence is timed forward and backward. An update adds the trials, noise, readout, loss,
penalty, clipping and Adam. All sides draw their trials and noise with the same code.
"""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import torch
from torch.nn.functional import mse_loss

from benchmarks import adam_jax
from benchmarks.timing import Row, fastest, require_close
from gatedloops import api
from gatedloops.training.cognitive import CognitiveLearner
from gatedloops.training.course import CognitiveCondition
from gatedloops.training.descent import Descent
from gatedloops.training.loop import fit
from gatedloops.training.trials import Batch

SIZES = [(128, 8), (128, 1), (128, 64), (3, 8), (512, 8)]
"""Units, in the network and in the relay alike, and trials in a batch."""

UPDATES = 16
Work = Callable[[], Any]


def rows() -> Iterator[Row]:
    study = api.settings("cognitive")
    for units, batch in SIZES:
        changes = {
            "architecture": {"units": units, "feedback_units": units},
            "optimiser": {"batch_size": batch},
        }
        condition = study.condition("mante", "multiplicative", changes)
        size = f"{units}+{units} units x batch {batch} x {condition.task.steps} steps"
        for name, ours, in_jax in [
            ("recurrence", _recurrence, _jax_recurrence),
            ("update", _updates, _jax_updates),
        ]:
            seconds, expected = fastest(ours(_learner(condition, fused=True)))
            peers = {"torch eager": ours, "JAX lax.scan": in_jax}
            for peer, prepare in peers.items():
                theirs, result = fastest(prepare(_learner(condition, fused=False)))
                require_close(f"the {name} in {peer}", expected, result, 0.01)
                yield Row(f"gated {name}", size, peer, theirs / UPDATES, seconds / UPDATES)
    _report_criterion(study)


def _learner(condition: CognitiveCondition, *, fused: bool) -> CognitiveLearner:
    learner = CognitiveLearner(condition, 0, torch.device("cpu"))
    assert isinstance(learner.network, api.GatedCircuit)
    learner.network.fused = fused
    return learner


def _batches(learner: CognitiveLearner) -> Iterator[Batch]:
    sizes = [learner.condition.optimiser.batch_size] * UPDATES
    return learner.batches(sizes, np.random.default_rng(0))


def _recurrence(learner: CognitiveLearner) -> Work:
    """Gives the gradient of W."""
    network, drive = learner.network, next(_batches(learner)).noise.requires_grad_()
    assert isinstance(network, api.GatedCircuit)
    wanted, weights = [network.w, network.a, network.b, drive], torch.ones_like(drive)
    return _repeated(lambda: torch.autograd.grad(network.recur(drive)[1], wanted, weights)[0])


def _repeated(work: Work) -> Work:
    """Gives the last result, and keeps no other."""
    return lambda: deque((work() for _ in range(UPDATES)), maxlen=1).pop()


def _updates(learner: CognitiveLearner) -> Work:
    """Gives the losses."""
    network = learner.network
    descent = Descent(network, learner.condition.optimiser, learner.penalties)
    return lambda: [
        descent.update([mse_loss(network(batch.inputs, batch.noise).outputs, batch.targets)])
        for batch in _batches(learner)
    ]


def _rates(p: Any, drive: jax.Array, alpha: float) -> jax.Array:
    def step(x: jax.Array, external: jax.Array) -> tuple[jax.Array, jax.Array]:
        r = jax.nn.relu(x)
        h = jax.nn.sigmoid(jax.nn.relu(r @ a) @ b)
        x = x + alpha * (h * ((h * r) @ w) + external - x)
        return x, x

    w, a, b = p["w"].T, p["a"].T, p["b"].T
    return jax.nn.relu(jax.lax.scan(step, jnp.zeros(drive.shape[1:]), drive)[1])


def _jax_recurrence(learner: CognitiveLearner) -> Work:
    p, alpha = adam_jax.parameters(learner.network), learner.condition.architecture.alpha
    drive = jnp.asarray(next(_batches(learner)).noise.numpy())
    gradient = jax.jit(jax.grad(lambda p, drive: _rates(p, drive, alpha).sum(), (0, 1)))
    return _repeated(lambda: jax.block_until_ready(gradient(p, drive))[0]["w"])


def objective_of(condition: CognitiveCondition) -> Callable[..., Any]:
    design = condition.architecture

    def objective(p: Any, inputs: jax.Array, noise: jax.Array, targets: jax.Array) -> Any:
        drive = (
            inputs @ p["w_in"].T + p["bias"] + design.noise_sd * (2 / design.alpha) ** 0.5 * noise
        )
        loss = jnp.mean(
            (_rates(p, drive, design.alpha) @ p["w_out"].T + p["output_bias"] - targets) ** 2
        )
        penalty = sum(jnp.mean(p[name] ** 2) for name in ("w_in", "w", "w_out"))
        return loss + condition.weight_penalty * penalty, loss

    return objective


def _jax_updates(learner: CognitiveLearner) -> Work:
    condition = learner.condition
    descend = adam_jax.descent(objective_of(condition), learner.network, condition.optimiser)
    return lambda: descend([part.numpy() for part in batch[:3]] for batch in _batches(learner))


def _report_criterion(study: Any) -> None:
    """How the time of whole runs divides between checking the criterion and training."""

    class Timed(CognitiveLearner):
        seconds = 0.0

        def validate(self, epoch: int) -> dict[str, float]:
            started = time.perf_counter()
            row = super().validate(epoch)
            self.seconds += time.perf_counter() - started
            return row

    for task in study.benchmarks:
        checking = whole = 0.0
        for seed, arm in itertools.product(range(3), ("additive", "multiplicative")):
            learner = Timed(study.condition(task, arm, {}), seed, torch.device("cpu"))
            started = time.perf_counter()
            fit(learner, learner.condition.optimiser, None)
            checking, whole = checking + learner.seconds, whole + time.perf_counter() - started
        print(f"{task}: the criterion costs {checking / (whole - checking):.2f} of the training")
