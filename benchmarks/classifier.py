"""Training and inference of the MNIST classifier, in seconds an image.

Our time grows with the number of spikes, so input weights are scaled until E cells fire at the
rate of a fully trained network. Our time includes the encoding; the peers are handed dense spikes.
"""

from collections.abc import Callable, Iterator
from typing import Any

import jax
import numpy as np
import torch
from scipy.optimize import brentq
from torch.nn.functional import cross_entropy

from benchmarks.conductance_jax import scorer
from benchmarks.timing import Row, fastest, require_close
from gatedloops import api
from gatedloops.api import ConductanceNetwork
from gatedloops.data.mnist import Digits
from gatedloops.studies.ping.train import CPU_PART

TRAINED_E_RATE_HZ = {0.0: 86.0, 1.0: 16.6}
OUR_BATCH, TORCH_BATCH = 256, 32
# E cells, I cells, milliseconds and JAX's batch. The peers' batches are limited by their memory.
PUBLISHED, SMALL, LARGE = (1024, 256, 200, 128), (100, 25, 50, 256), (4000, 1000, 100, 32)

Work = Callable[[], Any]


def rows() -> Iterator[Row]:
    for n_e, n_i, duration, jax_batch in (PUBLISHED, SMALL, LARGE):
        circuit = {
            "excitatory": {"count": n_e},
            "inhibitory": {"count": n_i},
            "duration_ms": duration,
        }
        settings = api.settings("ping", {"ping": {"circuit": circuit}})
        size = f"{n_e}+{n_i} cells x {settings.circuit.steps} steps"
        peers = {"JAX lax.scan": (in_jax, jax_batch)}
        if n_e == PUBLISHED[0]:
            peers |= {
                "torch eager": (_eager, TORCH_BATCH),
                "torch.compile": (_compiled, TORCH_BATCH),
            }
        digits = api.mnist("train", OUR_BATCH)
        for strength in TRAINED_E_RATE_HZ:
            network = as_if_trained(settings, strength, digits)
            for training in (True, False):
                name = (
                    f"{'training' if training else 'inference'} loop {'on' if strength else 'off'}"
                )
                for peer, (prepare, batch) in peers.items():
                    our_seconds, _ = fastest(ours(network, digits, training, CPU_PART))
                    part = digits.take(slice(batch))
                    seconds, theirs = fastest(prepare(network, part, training))
                    expected = ours(network, part, training, batch)()
                    require_close(f"{name} in {peer}", expected, theirs, 0.02)
                    yield Row(
                        f"classifier {name}", size, peer, seconds / batch, our_seconds / OUR_BATCH
                    )
    yield _trainable_loop()


def _trainable_loop() -> Row:
    settings, digits = api.settings("ping"), api.mnist("train", PUBLISHED[3])
    network = as_if_trained(settings, 1.0, digits)
    network.unfreeze_loop()
    our_seconds, _ = fastest(ours(network, digits, True, CPU_PART))
    theirs, gradient = fastest(in_jax(network, digits, True))
    ours(network, digits, True, len(digits.labels))()  # on the spikes that JAX was given
    require_close("the loop's gradient in JAX", network.w_ie.grad, gradient, 0.02)
    size, images = "1024+256 cells x 2000 steps", len(digits.labels)
    return Row(
        "classifier training loop trained",
        size,
        "JAX lax.scan",
        theirs / images,
        our_seconds / images,
    )


def _spikes(network: ConductanceNetwork, digits: Digits) -> api.SpikeTrains:
    return network.encode(digits.rates_hz(25), np.random.default_rng(0))


@torch.no_grad()
def as_if_trained(settings: Any, strength: float, digits: Digits) -> ConductanceNetwork:
    network = ConductanceNetwork(settings.circuit, settings.readout, seed=0, loop_strength=strength)
    initial, spikes = network.w_in.clone(), _spikes(network, digits.take(slice(32)))

    def excess(scale: float) -> float:
        network.w_in.copy_(scale * initial)
        return float(network(spikes).e_rate_hz.mean()) - TRAINED_E_RATE_HZ[strength]

    excess(brentq(excess, 0.1, 200, rtol=1e-3))
    network.w_out.mul_(0.1)  # keeps the softmax from saturating, as training does
    return network


def _finish(network: ConductanceNetwork, scores: torch.Tensor, digits: Digits) -> Any:
    """The scores, or with autograd on, the input weights' gradient."""
    if not scores.requires_grad:
        return scores
    labels = torch.from_numpy(digits.labels).to(scores.device)
    cross_entropy(scores, labels, reduction="sum").backward()
    return network.w_in.grad


def ours(network: ConductanceNetwork, digits: Digits, training: bool, at_once: int) -> Work:
    @torch.set_grad_enabled(training)
    def work() -> Any:
        network.zero_grad()
        for first in range(0, len(digits.labels), at_once):
            part = digits.take(slice(first, first + at_once))
            result = _finish(network, network(_spikes(network, part)).scores, part)
        return result

    return work


def _eager(network: ConductanceNetwork, digits: Digits, training: bool, step: Any = None) -> Work:
    spikes = torch.from_numpy(_spikes(network, digits).dense()).transpose(0, 1).float().contiguous()

    @torch.set_grad_enabled(training)
    def work() -> Any:
        network.zero_grad()
        state = network.initial_state(len(digits.labels))
        for x in spikes:
            state = (step or network.step)(state, x)
        return _finish(network, state.summed / len(spikes), digits)

    return work


def _compiled(network: ConductanceNetwork, digits: Digits, training: bool) -> Work:
    torch.compiler.reset()
    return _eager(network, digits, training, torch.compile(network.step, fullgraph=True))


def in_jax(network: ConductanceNetwork, digits: Digits, training: bool) -> Work:
    spikes = jax.numpy.asarray(_spikes(network, digits).dense().transpose(1, 0, 2), "float32")
    matrices = (network.w_in, network.w_out, network.w_ei, network.w_ie)
    weights, scores = [jax.numpy.asarray(w.detach().numpy()) for w in matrices], scorer(network)

    def loss(*arguments: Any) -> Any:
        chances = jax.nn.log_softmax(scores(*arguments))
        return -chances[np.arange(len(digits.labels)), digits.labels].sum()

    with_loop = network.w_ie.requires_grad
    function = jax.jit(jax.grad(loss, (0, 1) if with_loop else 0) if training else scores)

    def work() -> Any:
        result = jax.block_until_ready(function(weights[:2], weights[2:], spikes))
        return result[1][1] if with_loop else result[0] if training else result

    return work
