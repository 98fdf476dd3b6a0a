"""A weight matrix as the kernels hold it from one update to the next."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatedloops.simd.blocks import on_stack, transpose
from gatedloops.simd.jit import kernel, specialised
from gatedloops.simd.lanes import WIDTH, Floats, padded, spread, store, zeros
from gatedloops.simd.products import Spans, pack_into, room_for, spans_of
from gatedloops.simd.tiles import BLOCK

NO_MATRIX = np.empty((0, 0), np.float32)

_strip = on_stack(np.float32, WIDTH, BLOCK)


Call = Callable[[], None]


class Calls(NamedTuple):
    """Kernels with their arguments: before a forward pass, and before and after a backward one."""

    forward: list[Call]
    backward: list[Call]
    hand_over: list[Call]


def bound(function: Callable[..., None], *arguments: Any) -> Call:
    return partial(specialised(function, *arguments), *arguments)


def gradient_of(parameter: Tensor) -> Floats:
    if parameter.grad is None:
        parameter.grad = torch.zeros_like(parameter)
    return parameter.grad.numpy()


class Link:
    """The matrix `factor` ⊙ w, or `factor` ⊙ |w| if it is `signed`, indexed [post, pre].

    Rates are multiplied by `forward`, and derivatives by `backward`.
    A kernel adds to `gradient`, which is transposed, and empty if w is not trained.
    """

    def __init__(self, weight: Tensor, factor: Floats | None = None, signed: bool = False) -> None:
        self.weight, self._signed, (post, pre) = weight, signed, weight.shape
        if factor is None or (not signed and (factor == 1).all()):
            self._factor = self._acting = NO_MATRIX
            self.forward, self.backward = room_for(pre, post), room_for(post, pre)
        else:
            self._factor, self._acting = np.ascontiguousarray(factor), zeros(post, pre)
            self.forward = room_for(pre, post, spans_of(factor.T != 0))
            self.backward = room_for(post, pre, spans_of(factor != 0))
            self.backward.values.fill(0)  # for a reader that ignores the spans
        self.gradient = zeros(pre, padded(post)) if weight.requires_grad else NO_MATRIX

    def calls(self) -> Calls:
        """They pack the panels, and move `gradient` to w's. They hold while its memory does."""
        matrix = w = self.weight.detach().numpy()
        structure, calls = (w, self._factor, self._signed, self.forward.spans), Calls([], [], [])
        if len(self._factor):
            calls.forward.append(bound(_scale, *structure, matrix := self._acting))
        calls.forward.append(bound(pack_into, matrix, True, *self.forward))
        calls.backward.append(bound(pack_into, matrix, False, *self.backward))
        if len(self.gradient):
            total = gradient_of(self.weight)
            calls.hand_over.append(bound(_hand_over, *structure, self.gradient, total))
        return calls


@kernel
def _scale(weight: Floats, factor: Floats, signed: bool, spans: Spans, acting: Floats) -> None:
    for post in range(len(weight)):
        span = slice(spans[post // WIDTH, 0], spans[post // WIDTH, 1])
        w, by, out = weight[post, span], factor[post, span], acting[post, span]
        for k in range(len(w)):
            out[k] = (abs(w[k]) if signed else w[k]) * by[k]


@kernel
def _hand_over(
    weight: Floats, factor: Floats, signed: bool, spans: Spans, turned: Floats, total: Floats
) -> None:
    strip = _strip()
    for panel in range(len(spans)):
        first = panel * WIDTH
        for start in range(spans[panel, 0], spans[panel, 1], BLOCK):
            stop, count = min(start + BLOCK, spans[panel, 1]), min(WIDTH, len(weight) - first)
            transpose(turned[start:, first:], strip, stop - start, count)
            for pre in range(start, stop):
                store(turned, (pre, first), spread(0))
            for row in range(count):
                found, out = strip[row], total[first + row, start:stop]
                if len(factor):
                    w, by = weight[first + row, start:stop], factor[first + row, start:stop]
                    for k in range(len(out)):
                        sign = np.float32(w[k] > 0) - np.float32(w[k] < 0)
                        found[k] *= by[k] * sign if signed else by[k]
                for k in range(len(out)):
                    out[k] += found[k]
