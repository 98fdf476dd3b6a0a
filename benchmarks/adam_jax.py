"""Adam and the activations for the JAX peers."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from torch import nn

from gatedloops.training.optimiser import Adam

ACTIVATIONS = {
    "linear": lambda x: x,
    "relu": jax.nn.relu,
    "sigmoid": jax.nn.sigmoid,
    "tanh": jnp.tanh,
}


def parameters(model: nn.Module) -> dict[str, jax.Array]:
    return {name: jnp.array(p.detach().numpy()) for name, p in model.named_parameters()}


def updater(objective: Callable[..., Any], settings: Adam) -> Callable[..., Any]:
    """One update as a pure function of the parameters with their moments, its count and a batch."""

    def update(state: Any, count: Any, batch: Sequence[jax.Array]) -> Any:
        p, mean, square = state
        gradient, loss = jax.grad(objective, has_aux=True)(p, *batch)
        if settings.clip_norm:
            norm = jnp.sqrt(sum(jnp.sum(g * g) for g in gradient.values()))
            scale = jnp.minimum(1, settings.clip_norm / norm)
            gradient = {k: g * scale for k, g in gradient.items()}
        mean = {k: 0.9 * mean[k] + 0.1 * g for k, g in gradient.items()}
        square = {k: 0.999 * square[k] + 0.001 * g * g for k, g in gradient.items()}
        rate = settings.learning_rate / (1 - 0.9**count)
        p = {
            k: p[k] - rate * mean[k] / (jnp.sqrt(square[k] / (1 - 0.999**count)) + 1e-8) for k in p
        }
        return (p, mean, square), loss

    return update


def descent(
    objective: Callable[..., Any], model: nn.Module | list[Any], settings: Adam
) -> Callable[[Iterable[Sequence[Any]]], Any]:
    """`objective(parameters, *batch)` gives what to minimise and what to report.

    Returns a function that makes one jitted update for each batch, and gives those reports.
    For a list of models, each part of a batch has a first axis over them.
    """
    update = updater(objective, settings)
    if isinstance(model, list):
        start = jax.tree.map(lambda *each: jnp.stack(each), *map(parameters, model))
        step = jax.jit(jax.vmap(update, (0, None, 0)))
    else:
        start, step = parameters(model), jax.jit(update)
    zeros = jax.tree.map(jnp.zeros_like, start)
    state, counts = (start, zeros, zeros), itertools.count(1)

    def descend(batches: Iterable[Sequence[Any]]) -> Any:
        nonlocal state
        losses = []
        for batch in batches:
            state, loss = step(state, next(counts), batch)
            losses.append(loss)
        return jax.block_until_ready(losses)

    return descend


def scanned_descent(
    objective: Callable[..., Any], model: nn.Module, settings: Adam
) -> Callable[[Iterable[Sequence[Any]]], Any]:
    """Like `descent`, but all the batches take one call, which saves JAX its dispatch."""
    update = updater(objective, settings)

    @partial(jax.jit, donate_argnums=0)
    def whole(state: Any, counts: jax.Array, parts: Sequence[jax.Array]) -> Any:
        return jax.lax.scan(lambda state, x: update(state, *x), state, (counts, parts))

    start, done = parameters(model), 0
    state = (start, *(jax.tree.map(jnp.zeros_like, start) for _ in range(2)))

    def descend(batches: Iterable[Sequence[Any]]) -> Any:
        nonlocal state, done
        parts = [np.stack(part) for part in zip(*batches, strict=True)]
        counts = np.arange(done, done := done + len(parts[0]), dtype=np.int32) + 1
        state, losses = whole(state, counts, parts)
        return jax.block_until_ready(losses)

    return descend


FORMS = {"JAX lax.scan": descent, "JAX lax.scan over updates too": scanned_descent}
