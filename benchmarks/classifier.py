"""Training and inference of the MNIST classifier, in seconds an image.

Our time grows with the number of spikes, so input weights are scaled until E cells fire at the
rate of a fully trained network. Our time includes the encoding; the peers are handed dense spikes.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import numpy as np
import torch
from scipy.optimize import brentq
from torch.nn.functional import cross_entropy

from benchmarks.conductance_jax import scorer
from benchmarks.conductance_snnlab import COMPILING_STEPS, executor
from benchmarks.timing import Row, fastest, fastest_of_compiled, require_close
from gatedloops import api
from gatedloops.api import ConductanceNetwork
from gatedloops.data.mnist import Digits
from gatedloops.studies.ping.train import CPU_PART

TRAINED_E_RATE_HZ = {0.0: 86.0, 1.0: 16.6}
OUR_BATCH, TORCH_BATCH = 256, 32
# E cells, I cells, milliseconds and JAX's batch. The peers' batches are limited by their memory.
PUBLISHED, SMALL, LARGE = (1024, 256, 200, 128), (100, 25, 50, 256), (4000, 1000, 100, 32)

Work = Callable[[], Any]
Peers = dict[str, tuple[Callable[[ConductanceNetwork, Digits, bool], Work], int]]
"""For each, what compiles its work, and its batch."""


def rows() -> Iterator[Row]:
    digits = api.mnist("train", OUR_BATCH)
    for shape in (PUBLISHED, SMALL, LARGE):
        n_e, n_i, duration, jax_batch = shape
        circuit = {
            "excitatory": {"count": n_e},
            "inhibitory": {"count": n_i},
            "duration_ms": duration,
        }
        settings = api.settings("ping", {"ping": {"circuit": circuit}})
        peers: Peers = {"JAX lax.scan": (in_jax, jax_batch)}
        if shape == PUBLISHED:
            in_torch = {"torch eager": _eager, "torch.compile": _compiled, "snnlab": _in_snnlab}
            peers |= {name: (prepare, TORCH_BATCH) for name, prepare in in_torch.items()}
        for strength in TRAINED_E_RATE_HZ:
            network, loop = as_if_trained(settings, strength, digits), "on" if strength else "off"
            yield from _compare(f"training loop {loop}", network, digits, True, peers)
            yield from _compare(f"inference loop {loop}", network, digits, False, peers)
        if shape != LARGE:
            network.unfreeze_loop()
            yield from _compare("training loop trained", network, digits, True, peers)


def _compare(
    name: str, network: ConductanceNetwork, digits: Digits, training: bool, peers: Peers
) -> Iterator[Row]:
    c = network.circuit
    size = f"{c.excitatory.count}+{c.inhibitory.count} cells x {c.steps} steps"
    own = digits.take(slice(CPU_PART)) if network.w_ie.requires_grad else digits
    our_seconds = fastest(ours(network, own, training, CPU_PART))[0] / len(own.labels)
    for peer, (prepare, batch) in peers.items():
        part = digits.take(slice(batch))
        seconds, theirs = fastest_of_compiled(prepare(network, part, training))
        require_close(f"{name} in {peer}", ours(network, part, training, batch)(), theirs, 0.02)
        yield Row(f"classifier {name}", size, peer, seconds / batch, our_seconds)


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


def _checked(network: ConductanceNetwork) -> str:
    """The matrix whose gradient both sides must agree on."""
    return "w_ie" if network.w_ie.requires_grad else "w_in"


def _finish(checked: torch.Tensor, scores: torch.Tensor, digits: Digits) -> Any:
    """The scores, or with autograd on, the gradient of the `checked` weights."""
    if not scores.requires_grad:
        return scores
    labels = torch.from_numpy(digits.labels).to(scores.device)
    cross_entropy(scores, labels, reduction="sum").backward()
    return checked.grad


def ours(network: ConductanceNetwork, digits: Digits, training: bool, at_once: int) -> Work:
    checked = getattr(network, _checked(network))

    @torch.set_grad_enabled(training)
    def work() -> Any:
        network.zero_grad()
        for first in range(0, len(digits.labels), at_once):
            part = digits.take(slice(first, first + at_once))
            result = _finish(checked, network(_spikes(network, part)).scores, part)
        return result

    return work


def _in_torch(
    network: ConductanceNetwork, digits: Digits, work: Callable[[torch.Tensor], Any]
) -> Work:
    spikes = torch.from_numpy(_spikes(network, digits).dense()).transpose(0, 1).float().contiguous()
    work(spikes[:COMPILING_STEPS])
    return partial(work, spikes)


def _eager(network: ConductanceNetwork, digits: Digits, training: bool, step: Any = None) -> Work:
    @torch.set_grad_enabled(training)
    def work(spikes: torch.Tensor) -> Any:
        network.zero_grad()
        state = network.initial_state(len(digits.labels))
        for x in spikes:
            state = (step or network.step)(state, x)
        return _finish(getattr(network, _checked(network)), state.summed / len(spikes), digits)

    return _in_torch(network, digits, work)


def _in_snnlab(network: ConductanceNetwork, digits: Digits, training: bool) -> Work:
    torch.compiler.reset()
    model = executor(network)

    @torch.set_grad_enabled(training)
    def work(spikes: torch.Tensor) -> Any:
        model.zero_grad()
        scores = model({"x": spikes}, diagnostics=False).outputs["scores"]
        return _finish(model.parameter_map()[f"{_checked(network)}.weight"], scores, digits)

    return _in_torch(network, digits, work)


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
    arguments = (weights[:2], weights[2:], spikes)
    compiled = function.lower(*arguments).compile()

    def work() -> Any:
        result = jax.block_until_ready(compiled(*arguments))
        return result[1][1] if with_loop else result[0] if training else result

    return work
