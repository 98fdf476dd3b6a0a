"""Whole updates of the three-area and the entorhinal-hippocampal circuits, at the published sizes.

JAX keeps the two areas apart, and so multiplies only the blocks of W that exist. Navigation is also
set against the time that `torch.mm` needs for the same arithmetic, at its best rate.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import torch

from benchmarks import adam_jax, gated
from benchmarks.timing import Row, fastest, require_close
from gatedloops import api
from gatedloops.randomness import stream
from gatedloops.studies.navigation import train
from gatedloops.studies.pulvinar.circuit import build
from gatedloops.tasks.selection import draw_trials
from gatedloops.training.descent import Descent
from gatedloops.training.trials import TrialLearner

PULVINAR_SIZES = [(200, 16, "relu"), (200, 16, "tanh"), (64, 16, "tanh"), (300, 64, "tanh")]
NAVIGATION_SIZES = [(512, 32), (512, 200), (256, 32)]
UPDATES = 8
EPOCH = 21
"""Of navigation. It has two updates, so that the second loss tests the first's gradient."""
Work = Callable[[], Any]


def rows() -> Iterator[Row]:
    for units, batch, activation in PULVINAR_SIZES:
        yield from _pulvinar(units, batch, activation)
    for units, batch in NAVIGATION_SIZES:
        yield from _navigation(units, batch)


def _pulvinar(units: int, batch: int, activation: str) -> Iterator[Row]:
    anatomy = {"units": units, "activation": activation}
    changes = {"anatomy": anatomy, "course": {"optimiser": {"batch_size": batch}}}
    study = api.settings("pulvinar", {"scale": "paper", "pulvinar": changes})
    scales = study.other_anatomy if activation in study.other_activations else {}
    condition = study.condition("multiplicative", **scales)
    ours, expected = fastest(gated.updates(_learner(condition), UPDATES))
    size = f"2 x {units} {activation} units x batch {batch}"
    for peer, form in adam_jax.FORMS.items():
        theirs, losses = fastest(_pulvinar_in_jax(form, _learner(condition), condition.anatomy))
        require_close(f"the losses in {peer}", expected, losses, 0.01)
        yield Row("pulvinar update", size, peer, theirs / UPDATES, ours / UPDATES)


def _learner(condition: Any) -> TrialLearner:
    draw, response = partial(draw_trials, condition.task), condition.task.period("response")
    return TrialLearner(build(condition, 0), draw, response, condition, 0)


def _pulvinar_in_jax(form: Callable[..., Any], learner: TrialLearner, anatomy: Any) -> Work:
    phi, gate = (adam_jax.ACTIVATIONS[name] for name in (anatomy.activation, anatomy.gate))
    fixed = {name: jnp.array(buffer.numpy()) for name, buffer in learner.model.named_buffers()}
    n, e, alpha = anatomy.units, int((fixed["w_signs"] > 0).sum()) // 2, fixed["alpha"]

    def objective(p: Any, inputs: jax.Array, noise: jax.Array, targets: jax.Array) -> Any:
        def step(x: jax.Array, drive: jax.Array) -> Any:
            r = phi(x)
            sent = r[:, n - e : n + e]
            h = gate(phi(sent @ to_relay) @ from_relay)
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
        logits = phi(states) @ (p["w_out"] * fixed["w_out_mask"]).T + p["output_bias"]
        loss = -(targets[learner.response] * jax.nn.log_softmax(logits)).sum(2).mean()
        penalty = sum(jnp.mean(p[name] ** 2) for name in ("w_in", "w", "w_out"))
        return loss + learner.course.weight_penalty * penalty, loss

    descend = form(objective, learner.model, learner.course.optimiser)
    return lambda: descend(gated.batches(learner, UPDATES))


def _navigation(units: int, batch: int) -> Iterator[Row]:
    changes = {"areas": {"units": units}, "optimiser": {"batch_size": batch}}
    condition = api.settings("navigation", {"scale": "paper"}).condition("multiplicative", changes)
    problem = train.Tracking(train.build(condition, 0), condition, 0)
    in_jax = _navigation_in_jax(problem, condition)
    descent = Descent(problem.model, condition.optimiser, problem.penalties)
    ours, expected = fastest(lambda: [descent.update(terms) for terms in problem.updates(EPOCH)])
    theirs, losses = fastest(in_jax)
    require_close("the loss in JAX", expected, losses, 1e-4)
    size = f"4 x {units} units x batch {batch}"
    theirs, ours = theirs / len(losses), ours / len(losses)
    yield Row("navigation update", size, "JAX lax.scan", theirs, ours)
    steps, places = condition.task.steps, condition.task.places
    step = units * (6 * units + condition.areas.block + 3 * places)
    products = batch * (3 * steps * step + 2 * units * places)
    left, right = torch.randn(2000, 512), torch.randn(512, 512)
    seconds, _ = fastest(lambda: torch.mm(left, right))
    yield Row("navigation update", size, "torch.mm", seconds * products / (2000 * 512**2), ours)


def _navigation_in_jax(problem: train.Tracking, condition: Any) -> Work:
    areas, relu, arena = condition.areas, jax.nn.relu, problem.arena
    gate, alpha = adam_jax.ACTIVATIONS[areas.gate], areas.alpha()

    def objective(p: Any, inputs: Any, start: Any, noise: Any, targets: Any) -> Any:
        def ca1_of(ec: jax.Array, ca3: jax.Array) -> jax.Array:
            blocks = ca3.reshape(len(ca3), -1, areas.block)
            local = jnp.einsum("pbj,bij->pbi", blocks, p["ca3_ca1"]).reshape(ca3.shape)
            return relu(ec @ w["ec_ca1"] + local + p["ca1_bias"])

        def step(state: Any, drive: jax.Array) -> Any:
            x, y, ca1 = state
            h = gate(ca1 @ w["b"])
            x += alpha * (h * ((h * relu(x)) @ w["w_ec"]) + drive - x)
            dg = relu((ec := relu(x)) @ w["ec_dg"] + p["dg_bias"])
            y += alpha * (relu(y) @ w["w_ca3"] + dg @ w["dg_ca3"] - y)
            ca1 = ca1_of(ec, ca3 := relu(y))
            return (x, y, ca1), (ec, dg, ca3, ca1)

        w = {name[2:]: matrix.T for name, matrix in p.items() if name.startswith("w.")}
        y = jnp.zeros_like(x := start @ p["w_start"].T)
        drives = inputs @ p["w_in"].T + areas.noise_sd * noise
        _, rates = jax.lax.scan(step, (x, y, ca1_of(relu(x), y)), drives)
        logits = jnp.concatenate(rates[1:], 2) @ p["w_out"].T
        logits = jnp.maximum(logits, jax.lax.stop_gradient(logits.max(2, keepdims=True)) - 60)
        loss = -(targets * jax.nn.log_softmax(logits)).sum(2).mean()
        loss += condition.rate_penalty * jnp.mean(jnp.stack(rates) ** 2)
        penalty = jnp.sum(w["w_ec"] ** 2) + jnp.sum(w["w_ca3"] ** 2)
        return loss + condition.weight_penalty * penalty, loss

    def batches() -> Iterator[list[Any]]:
        rng = stream(problem.seed, "paths", EPOCH)
        for _ in range(problem.checks[EPOCH] - problem.checks[EPOCH - 1]):
            *given, positions = train.walk(arena, problem.network, problem.batch_size, rng)
            yield [*map(np.asarray, given), arena.place_code(positions[1:])]

    descend = adam_jax.descent(objective, problem.model, condition.optimiser)
    return lambda: descend(batches())
