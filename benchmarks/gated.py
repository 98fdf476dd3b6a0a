"""The multiplicative circuit on the Mante task: its recurrence, and a whole update.

The recurrence is timed forward and backward. An update adds the trials, noise, readout, loss,
penalty, clipping and Adam. All sides draw their trials and noise with the same code.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import torch

from benchmarks import adam_jax
from benchmarks.timing import Row, fastest, require_close
from gatedloops import api
from gatedloops.models.noise import fill, room_for_noise
from gatedloops.simd.jit import trusting
from gatedloops.simd.lanes import Floats
from gatedloops.tasks.cognitive import OUTPUTS
from gatedloops.training.cognitive import CognitiveLearner
from gatedloops.training.course import CognitiveCondition
from gatedloops.training.descent import Descent
from gatedloops.training.loop import fit
from gatedloops.training.trials import TrialLearner, draw_blocks, error_weights

SIZES = [(128, 8), (128, 1), (128, 64), (3, 8), (512, 8)]
"""Units, in the network and in the relay alike, and trials in a batch."""

UPDATES = 16
Work = Callable[[], Any]

_fill = trusting(fill)


def rows() -> Iterator[Row]:
    study = api.settings("cognitive")
    for units, batch in SIZES:
        changes = {
            "architecture": {"units": units, "feedback_units": units},
            "optimiser": {"batch_size": batch},
        }
        condition = study.condition("mante", "multiplicative", changes)
        size = f"{units}+{units} units x batch {batch} x {condition.task.steps} steps"
        whole = {peer: partial(_jax_updates, form) for peer, form in adam_jax.FORMS.items()}
        workloads: list[tuple[str, Any, Any]] = [
            ("recurrence", _recurrence, {"JAX lax.scan": _jax_recurrence}),
            ("update", updates, whole),
        ]
        for name, ours, in_jax in workloads:
            seconds, expected = fastest(ours(_learner(condition, fused=True)))
            peers = {"torch eager": ours, **in_jax}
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


def batches(learner: TrialLearner, count: int = UPDATES) -> Iterator[tuple[Floats, Floats, Floats]]:
    """The inputs, noise and targets of `updates`, without the cost of making tensors."""
    size, units = learner.course.optimiser.batch_size, learner.network.w_out.shape[1]
    for block, trials, noise in draw_blocks(learner.draw, [size] * count, np.random.default_rng(0)):
        for first in range(0, sum(block), size):
            memory, values = room_for_noise(len(trials.inputs), size, units)
            _fill(noise.state, memory)
            own = slice(first, first + size)
            yield trials.inputs[:, own], values, trials.targets[:, own]


def _recurrence(learner: CognitiveLearner) -> Work:
    """Gives the gradient of W."""
    network, drive = learner.network, torch.tensor(next(batches(learner))[1], requires_grad=True)
    assert isinstance(network, api.GatedCircuit)
    wanted, weights = [network.w, network.a, network.b, drive], torch.ones_like(drive)
    return _repeated(lambda: torch.autograd.grad(network.recur(drive)[1], wanted, weights)[0])


def _repeated(work: Work) -> Work:
    """Gives the last result, and keeps no other."""
    return lambda: deque((work() for _ in range(UPDATES)), maxlen=1).pop()


def updates(learner: TrialLearner, count: int = UPDATES) -> Work:
    """As the studies make them. Gives the losses."""
    learner.descent = descent = Descent(learner.model, learner.course.optimiser, learner.penalties)
    sizes = [learner.course.optimiser.batch_size] * count
    if learner.direct:
        return lambda: learner.practise(sizes, np.random.default_rng(0))
    return lambda: [
        descent.update(learner.terms(batch))
        for batch in learner.batches(sizes, np.random.default_rng(0))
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
    drive = jnp.asarray(next(batches(learner))[1])
    gradient = jax.jit(jax.grad(lambda p, drive: _rates(p, drive, alpha).sum(), (0, 1)))
    return _repeated(lambda: jax.block_until_ready(gradient(p, drive))[0]["w"])


def objective_of(condition: CognitiveCondition) -> Callable[..., Any]:
    design, weighted = condition.architecture, condition.loss == "weighted_error"
    weights = error_weights(condition.task.answer, OUTPUTS).numpy() if weighted else 1

    def objective(p: Any, inputs: jax.Array, noise: jax.Array, targets: jax.Array) -> Any:
        drive = (
            inputs @ p["w_in"].T + p["bias"] + design.noise_sd * (2 / design.alpha) ** 0.5 * noise
        )
        outputs = _rates(p, drive, design.alpha) @ p["w_out"].T + p["output_bias"]
        loss = jnp.mean(weights * (outputs - targets) ** 2)
        penalty = sum(jnp.mean(p[name] ** 2) for name in ("w_in", "w", "w_out"))
        return loss + condition.weight_penalty * penalty, loss

    return objective


def _jax_updates(form: Callable[..., Any], learner: CognitiveLearner) -> Work:
    condition = learner.condition
    descend = form(objective_of(condition), learner.network, condition.optimiser)
    return lambda: descend(batches(learner))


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
        for arm in ("additive", "multiplicative"):
            learner = Timed(study.condition(task, arm, {}), 0, torch.device("cpu"))
            started = time.perf_counter()
            fit(learner, learner.condition.optimiser, None)
            checking, whole = checking + learner.seconds, whole + time.perf_counter() - started
        print(f"{task}: the criterion costs {checking / (whole - checking):.2f} of the training")
