"""Whole updates of the three-area and the entorhinal-hippocampal circuits, at the published sizes.

JAX keeps the two areas apart, and so multiplies only the blocks of W that exist. Navigation is set
against the time that `torch.mm` needs for the same arithmetic, at its best rate.
"""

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
from gatedloops.studies.navigation import train
from gatedloops.studies.pulvinar.circuit import build
from gatedloops.tasks.selection import draw_trials
from gatedloops.training.descent import Descent
from gatedloops.training.trials import TrialLearner

UPDATES = 8
Work = Callable[[], Any]


def rows() -> Iterator[Row]:
    for units, batch in [(200, 16), (64, 16), (300, 64)]:
        changes = {"anatomy": {"units": units}, "course": {"optimiser": {"batch_size": batch}}}
        study = api.settings("pulvinar", {"scale": "paper", "pulvinar": changes})
        condition = study.condition("multiplicative")
        ours, expected = fastest(_in_torch(_learner(condition)))
        theirs, losses = fastest(_in_jax(_learner(condition), condition.anatomy))
        require_close("the losses in JAX", expected, losses, 0.01)
        size = f"2 x {units} units x batch {batch}"
        yield Row("pulvinar update", size, "JAX lax.scan", theirs / UPDATES, ours / UPDATES)
    for units, batch in [(512, 32), (512, 200), (256, 32)]:
        yield _navigation(units, batch)


def _learner(condition: Any) -> TrialLearner:
    draw, response = partial(draw_trials, condition.task), condition.task.period("response")
    return TrialLearner(build(condition, 0), draw, response, condition, 0)


def _batches(learner: TrialLearner) -> Any:
    return learner.batches(
        [learner.course.optimiser.batch_size] * UPDATES, np.random.default_rng(0)
    )


def _in_torch(learner: TrialLearner) -> Work:
    descent = Descent(learner.model, learner.course.optimiser, learner.penalties)
    return lambda: [
        descent.update([learner.loss(learner.network(b.inputs, b.noise).outputs, b.targets)])
        for b in _batches(learner)
    ]


def _in_jax(learner: TrialLearner, anatomy: Any) -> Work:
    fixed = {name: jnp.array(buffer.numpy()) for name, buffer in learner.model.named_buffers()}
    n, e, alpha = anatomy.units, int((fixed["w_signs"] > 0).sum()) // 2, fixed["alpha"]

    def objective(p: Any, inputs: jax.Array, noise: jax.Array, targets: jax.Array) -> Any:
        def step(x: jax.Array, drive: jax.Array) -> Any:
            r = jax.nn.relu(x)
            sent = r[:, n - e : n + e]
            h = jnp.tanh(jax.nn.relu(sent @ to_relay) @ from_relay)
            sent *= h
            linked = h * jnp.hstack([sent[:, e:] @ down, sent[:, :e] @ up])
            local = jnp.hstack([r[:, :n] @ ppc, r[:, n:] @ pfc])
            x += alpha * (local + jnp.pad(linked, [(0, 0), (n - e, n - e)]) + drive - x)
            return x, x

        w, a, b = ((jnp.abs(p[k]) * fixed[f"{k}_signs"] * fixed[f"{k}_mask"]).T for k in "wab")
        ppc, pfc, up, down = w[:n, :n], w[n:, n:], w[n - e : n, n : n + e], w[n : n + e, n - e : n]
        to_relay, from_relay = a[n - e : n + e], b[:, n - e : n + e]
        drives = inputs @ (p["w_in"] * fixed["w_in_mask"]).T + p["bias"]
        drives += anatomy.noise_sd * jnp.sqrt(2 / alpha) * noise
        states = jax.lax.scan(step, jnp.zeros(drives.shape[1:]), drives)[1][learner.response]
        logits = jax.nn.relu(states) @ (p["w_out"] * fixed["w_out_mask"]).T + p["output_bias"]
        loss = -(targets[learner.response] * jax.nn.log_softmax(logits)).sum(2).mean()
        penalty = sum(jnp.mean(p[name] ** 2) for name in ("w_in", "w", "w_out"))
        return loss + learner.course.weight_penalty * penalty, loss

    descend = adam_jax.descent(objective, learner.model, learner.course.optimiser)
    return lambda: descend([part.numpy() for part in batch[:3]] for batch in _batches(learner))


def _navigation(units: int, batch: int) -> Row:
    changes = {"areas": {"units": units}, "optimiser": {"batch_size": batch}}
    condition = api.settings("navigation", {"scale": "paper"}).condition("multiplicative", changes)
    problem = train.Tracking(train.build(condition, 0), condition, 0)
    descent = Descent(problem.model, condition.optimiser, problem.penalties)
    ours, _ = fastest(lambda: [descent.update(terms) for terms in problem.updates(1)])
    steps, places = condition.task.steps, condition.task.places
    step = units * (6 * units + condition.areas.block + 3 * places)
    products = batch * (3 * steps * step + 2 * units * places)
    left, right = torch.randn(2000, 512), torch.randn(512, 512)
    seconds, _ = fastest(lambda: torch.mm(left, right))
    size = f"4 x {units} units x batch {batch}"
    return Row("navigation update", size, "torch.mm", seconds * products / (2000 * 512**2), ours)
