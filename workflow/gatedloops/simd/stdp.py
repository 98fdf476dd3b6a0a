"""One step of trace STDP, touching only the synapses of cells that fire."""

from typing import NamedTuple

import numpy as np
from numpy import float32

from gatedloops.simd.jit import inline, separate, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, Lanes, bits, larger, load, store, where
from gatedloops.simd.synapses import Indices, Synapses

_NEGLIGIBLE = 1e-20  # below this a trace is 0, since denormal numbers are slow on many CPUs


class Plasticity(NamedTuple):
    """The rule's constants and its three traces."""

    active: bool
    recurrent: bool
    potentiation: float32
    depression: float32
    pre_increment: float32
    post_increment: float32
    decay: float32
    lowest: float32
    highest: float32
    input_trace: Floats
    recurrent_trace: Floats
    post_trace: Floats


@inline
def forget(rule: Plasticity) -> None:
    rule.input_trace[:] = 0
    rule.recurrent_trace[:] = 0
    rule.post_trace[:] = 0


@inline
def bounded(rule: Plasticity, weight: Lanes) -> Lanes:
    return where(weight > rule.highest, rule.highest, larger(weight, rule.lowest))


@inline
def learn(
    rule: Plasticity, synapses: Synapses, inputs: Indices, previous: Indices, spikes: Floats
) -> None:
    """Apply the rule to the presynaptic `inputs` and `previous`, and the postsynaptic `spikes`."""
    _decay(rule, rule.post_trace)
    for first in range(0, len(spikes), WIDTH):
        trace = load(rule.post_trace, (first,)) + rule.post_increment * load(spikes, (first,))
        store(rule.post_trace, (first,), trace)
    _adapt(rule, synapses.w_in, rule.input_trace, inputs, spikes)
    if rule.recurrent:
        _adapt(rule, synapses.w, rule.recurrent_trace, previous, spikes)


@inline
def _decay(rule: Plasticity, trace: Floats) -> None:
    for first in range(0, len(trace), WIDTH):
        value = rule.decay * load(trace, (first,))
        store(trace, (first,), where(value < _NEGLIGIBLE, 0, value))


@separate
def _adapt(
    rule: Plasticity, weights: Floats, trace: Floats, arrived: Indices, spikes: Floats
) -> None:
    stay_separate()
    _decay(rule, trace)
    for source in arrived:
        trace[source] += rule.pre_increment
    for first in range(0, len(spikes), WIDTH):
        post, fired = load(rule.post_trace, (first,)), load(spikes, (first,))
        if not bits(post > 0):
            continue
        for source in arrived:
            weight = load(weights, (source, first)) - rule.depression * post
            # A weight that is about to be potentiated is bounded only after that.
            store(weights, (source, first), where(fired > 0, weight, bounded(rule, weight)))
        for source in range(len(weights) if bits(fired > 0) else 0):
            if trace[np.uint64(source)] > 0:
                change = rule.potentiation * trace[np.uint64(source)] * fired
                weight = load(weights, (source, first)) + change
                store(weights, (source, first), bounded(rule, weight))


@inline
def bound_all(rule: Plasticity, synapses: Synapses) -> None:
    """Bound the weights that start out of bounds, since `learn` bounds only what it changes."""
    _bound(rule, synapses.w_in)
    if rule.recurrent:
        _bound(rule, synapses.w)


@inline
def _bound(rule: Plasticity, weights: Floats) -> None:
    for source in range(len(weights)):
        for first in range(0, weights.shape[1], WIDTH):
            store(weights, (source, first), bounded(rule, load(weights, (source, first))))
