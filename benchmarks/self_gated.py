"""A whole update of the self-gated RNN on word vectors: lookup, loss, clipping and Adam.

A peer can carry M as a matrix, or sum over the recent rates that M is made of, back to where their
weight is under 1e-7. Both are timed, and the quicker counts.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, linear

from benchmarks import adam_jax
from benchmarks.timing import Row, fastest, require_close
from gatedloops import api
from gatedloops.models.couplings import ACTIVATIONS
from gatedloops.training.descent import Descent
from gatedloops.training.optimiser import Adam

CASES = [(128, 256, 20), (128, 256, 200), (32, 16, 50), (300, 32, 50)]
"""Units, batch size and length."""

WORDS, WIDTH = 40_000, 300
Work = Callable[[], Any]


def rows() -> Iterator[Row]:
    study = api.settings("sequences")
    for units, batch, length in CASES:
        case = _Case(study, units, batch, length)
        ours, expected = fastest(case.in_torch(fused=True))
        forms = {
            "torch eager": [case.in_torch(fused=False), case.in_torch(fused=False, recent=True)],
            "JAX lax.scan": [case.in_jax(recent=False), case.in_jax(recent=True)],
        }
        for peer, works in forms.items():
            timed = [fastest(work) for work in works]
            for _, loss in timed:
                require_close(f"the loss in {peer}", expected, loss, 1e-4)
            size = f"{units} units x batch {batch} x {length} steps"
            yield Row("self-gated update", size, peer, min(seconds for seconds, _ in timed), ours)


class _Case:
    """Words follow Zipf's law, as in text. Each `Work` gives the loss before its update."""

    def __init__(self, study: Any, units: int, batch: int, length: int) -> None:
        rng, chances = np.random.default_rng(0), 1 / np.arange(1, WORDS + 1)
        self.words = rng.choice(WORDS, (batch, length), p=chances / chances.sum())
        self.vectors = rng.normal(0, WIDTH**-0.5, (WORDS, WIDTH)).astype(np.float32)
        self.labels, self.gate = rng.integers(2, size=batch), study.gate
        self.design = study.architecture.model_copy(update={"units": units})
        self.optimiser: Adam = study.imdb.optimiser
        span = min(length, math.ceil(math.log(1e-7, self.gate.decay)))
        self.weights = (self.gate.gain * self.gate.decay ** np.arange(span)).astype(np.float32)

    def network(self, fused: bool = True) -> api.SelfGatedRnn:
        return api.SelfGatedRnn(WIDTH, 2, self.gate, self.design, seed=0, fused=fused)

    def in_torch(self, fused: bool, recent: bool = False) -> Work:
        network, (batch, length) = self.network(fused), self.words.shape
        if recent:
            network._read = lambda drives, shares: self._from_recent(network.w, drives)  # type: ignore[method-assign]
        descent, labels = Descent(network, self.optimiser), torch.from_numpy(self.labels)
        starts = length * np.arange(batch + 1)
        texts = api.Sequences(torch.from_numpy(self.vectors), self.words.ravel(), starts)
        return lambda: descent.update(
            [cross_entropy(network(texts.take(np.arange(batch))), labels)]
        )

    def _from_recent(self, w: Tensor, drives: Tensor) -> Tensor:
        phi, weights = ACTIVATIONS[self.design.activation], torch.from_numpy(self.weights)
        x = torch.zeros_like(drives[0])
        rates = [x]
        for drive in drives:
            recent = torch.stack(rates[: -len(weights) - 1 : -1])
            sent = linear(recent * rates[-1], w) * recent
            x = torch.lerp(
                x, torch.tensordot(weights[: len(sent)], sent, 1) + drive, self.design.alpha
            )
            rates.append(phi(x))
        return torch.stack(rates[1:]).mean(0)

    def in_jax(self, recent: bool) -> Work:
        gate, alpha, (batch, _) = self.gate, self.design.alpha, self.words.shape

        def objective(p: Any, vectors: jax.Array, words: jax.Array) -> Any:
            @jax.checkpoint
            def step(state: Any, drive: jax.Array) -> Any:
                x, m = state
                r = jnp.tanh(jax.nn.relu(x))
                if recent:
                    m = jnp.concatenate([r[None], m[:-1]])
                    received = (self.weights[:, None, None] * m * ((m * r) @ p["w"].T)).sum(0)
                else:
                    m = gate.decay * m + gate.gain * r[:, :, None] * r[:, None, :]
                    received = (p["w"] * m * r[:, None, :]).sum(2)
                x += alpha * (received + drive - x)
                return (x, m), x

            n = len(p["w"])
            m = jnp.zeros((len(self.weights), batch, n) if recent else (batch, n, n))
            drives = vectors[words.T] @ p["w_in"].T + p["bias"]
            states = jax.lax.scan(step, (jnp.zeros((batch, n)), m), drives)[1]
            logits = jnp.tanh(jax.nn.relu(states)).mean(0) @ p["w_out"].T + p["output_bias"]
            loss = -jax.nn.log_softmax(logits)[jnp.arange(batch), self.labels].mean()
            return loss, loss

        descend = adam_jax.descent(objective, self.network(), self.optimiser)
        given = [(jnp.asarray(self.vectors), jnp.asarray(self.words))]
        return lambda: descend(given)[0]
