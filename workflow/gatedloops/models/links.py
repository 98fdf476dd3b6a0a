"""A weight matrix as the kernels hold it from one update to the next."""

import numpy as np
import torch
from torch import Tensor

from gatedloops.simd.blocks import on_stack, transpose
from gatedloops.simd.jit import kernel
from gatedloops.simd.lanes import WIDTH, Floats, padded, spread, store, zeros
from gatedloops.simd.products import BLOCK, Panels, Spans, pack_into, room_for, spans_of

NO_MATRIX = np.empty((0, 0), np.float32)

_strip = on_stack(np.float32, WIDTH, BLOCK)


class Held:
    """A parameter and its gradient as arrays, which follow them if their memory is replaced."""

    def __init__(self, parameter: Tensor) -> None:
        self.parameter, self._addresses = parameter, [0, 0]
        self._arrays = [NO_MATRIX, NO_MATRIX]

    def values(self) -> Floats:
        return self._array(0, self.parameter)

    def gradient(self) -> Floats:
        if self.parameter.grad is None:
            self.parameter.grad = torch.zeros_like(self.parameter)
        return self._array(1, self.parameter.grad)

    def _array(self, which: int, tensor: Tensor) -> Floats:
        if self._addresses[which] != tensor.data_ptr():
            self._addresses[which], self._arrays[which] = tensor.data_ptr(), tensor.detach().numpy()
        return self._arrays[which]


class Link:
    """The matrix `factor` ⊙ w, or `factor` ⊙ |w| if it is `signed`, indexed [post, pre].

    Rates are multiplied by `forward`, and derivatives by `backward`. Each is packed on request.
    A kernel adds to `gradient`, which is transposed, and empty if w is not trained.
    """

    def __init__(self, weight: Tensor, factor: Floats | None = None, signed: bool = False) -> None:
        self._held, self._signed, (post, pre) = Held(weight), signed, weight.shape
        if factor is None or (not signed and (factor == 1).all()):
            self._factor = self._acting = NO_MATRIX
            self.forward, self.backward = room_for(pre, post), room_for(post, pre)
        else:
            self._factor, self._acting = np.ascontiguousarray(factor), zeros(post, pre)
            self.forward = room_for(pre, post, spans_of(factor.T != 0))
            self.backward = room_for(post, pre, spans_of(factor != 0))
        self.gradient = zeros(pre, padded(post)) if weight.requires_grad else NO_MATRIX

    def pack_forward(self) -> None:
        """Take up the present weights."""
        if len(self._factor):
            _scale(self._held.values(), self._factor, self._signed, self.forward, self._acting)
        pack_into(self._matrix(), True, *self.forward)

    def pack_backward(self) -> None:
        pack_into(self._matrix(), False, *self.backward)

    def hand_over(self) -> None:
        """Add what `gradient` holds to the parameter's, and clear it."""
        if len(self.gradient):
            weight, total = self._held.values(), self._held.gradient()
            _hand_over(self.gradient, self.forward.spans, weight, self._factor, self._signed, total)

    def _matrix(self) -> Floats:
        return self._acting if len(self._factor) else self._held.values()


@kernel
def _scale(weight: Floats, factor: Floats, signed: bool, within: Panels, acting: Floats) -> None:
    for post in range(len(weight)):
        span = slice(within.spans[post // WIDTH, 0], within.spans[post // WIDTH, 1])
        w, by, out = weight[post, span], factor[post, span], acting[post, span]
        for k in range(len(w)):
            out[k] = (abs(w[k]) if signed else w[k]) * by[k]


@kernel
def _hand_over(
    turned: Floats, spans: Spans, weight: Floats, factor: Floats, signed: bool, total: Floats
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
