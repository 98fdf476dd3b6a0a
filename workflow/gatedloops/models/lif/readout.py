"""The cross-entropy of a linear readout of the LIF layer's rates, with its whole gradient.

Each tile of trials goes forward and back before the next, so that its tape stays in the cache.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.models.lif.adjoint import Scratch, differentiate
from gatedloops.models.lif.kernel import Cell, simulate
from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import WIDTH, Floats, load, spread, store, total
from gatedloops.simd.products import pack_into
from gatedloops.simd.stdp import Plasticity
from gatedloops.simd.synapses import Activity, Indices, Synapses


class Weights(NamedTuple):
    """Or their gradients. `bias` is a column. A gradient with no rows is not wanted."""

    w_in: Floats
    w: Floats
    w_out: Floats
    bias: Floats


class Memory(NamedTuple):
    """Working memory, padded to whole lanes. `counts` and `tape` hold a tile of trials."""

    weights: Weights
    gradients: Weights
    now: Activity
    state: Floats
    tape: Floats
    counts: Floats
    logits: Floats


@kernel
def add_gradient(
    cell: Cell,
    synapses: Synapses,
    no_rule: Plasticity,
    weights: Weights,
    gradients: Weights,
    memory: Memory,
    scratch: Scratch,
    starts: NDArray[np.int64],
    channels: Indices,
    labels: NDArray[np.int64],
) -> float:
    """Add the mean loss's gradient, and return the loss. `synapses` views `memory.weights`."""
    by, loss = memory.gradients, 0.0
    for k in range(len(weights)):
        _pad(weights[k], memory.weights[k], by[k])
    pack_into(weights.w, True, scratch.panels.values, scratch.panels.spans)
    for lead in range(0, len(labels), len(memory.tape)):
        tile = starts[lead : lead + len(memory.tape)]
        tape, counts = memory.tape[: len(tile)], memory.counts
        simulate(cell, synapses, no_rule, tile, channels, memory.now, memory.state, tape, counts)
        for row in range(len(tile)):
            loss += _read_out(memory, counts[row], labels[lead + row], 1 / len(labels))
        differentiate(cell, synapses, tile, channels, tape, counts, scratch, by.w_in, by.w)
    for k in range(len(gradients)):
        _add_unpadded(by[k], gradients[k])
    return loss / len(labels)


@inline
def _read_out(memory: Memory, counts: Floats, label: int, share: float) -> float:
    """One trial's loss. Its `counts` become the derivatives by them of that `share` of it."""
    w_out, logits, by = memory.weights.w_out, memory.logits, memory.gradients
    per_step, most = 1 / memory.tape.shape[1], -math.inf
    for kind in range(len(logits)):
        summed = spread(0)
        for first in range(0, len(counts), WIDTH):
            summed += load(w_out, (kind, first)) * load(counts, (first,))
        logits[kind] = total(summed) * per_step + memory.weights.bias[kind, 0]
        most = max(most, logits[kind])
    odds = 0.0
    for logit in logits:
        odds += math.exp(logit - most)
    loss = math.log(odds) + most - logits[label]
    for kind in range(len(logits)):
        # In float32, as in the definition, where a trial that is all but certain pulls no further.
        by_logit = share * (np.float32(math.exp(logits[kind] - most) / odds) - (kind == label))
        by.bias[kind, 0] += by_logit
        logits[kind] = by_logit * per_step
    for first in range(0, len(counts), WIDTH):
        fired, by_count = load(counts, (first,)), spread(0)
        for kind in range(len(logits)):
            store(by.w_out, (kind, first), load(by.w_out, (kind, first)) + logits[kind] * fired)
            by_count += logits[kind] * load(w_out, (kind, first))
        store(counts, (first,), by_count)
    return loss


@inline
def _pad(matrix: Floats, padded: Floats, gradient: Floats) -> None:
    """Copy the matrix, and clear its gradient."""
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            padded[np.uint64(row), np.uint64(column)] = matrix[np.uint64(row), np.uint64(column)]
        for first in range(0, gradient.shape[1], WIDTH):
            store(gradient, (row, first), spread(0))


@inline
def _add_unpadded(padded: Floats, matrix: Floats) -> None:
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            matrix[np.uint64(row), np.uint64(column)] += padded[np.uint64(row), np.uint64(column)]
