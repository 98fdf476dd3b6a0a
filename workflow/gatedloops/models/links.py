"""A weight matrix as the kernels hold it from one update to the next."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatedloops.simd import narrow, products
from gatedloops.simd.blocks import on_stack, transpose
from gatedloops.simd.jit import inline, kernel, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, spread, store, zeros
from gatedloops.simd.products import Panels, Spans, pack_into, room_for, spans_of
from gatedloops.simd.tiles import BLOCK

NO_MATRIX = np.empty((0, 0), np.float32)
_NO_PANELS = room_for(0, 0)

_strip = on_stack(np.float32, WIDTH, BLOCK)


class Link(NamedTuple):
    """Rates are multiplied by `forward`, and derivatives by `backward`, which may be empty.

    A kernel adds to `gradient`, which is transposed, and empty if the matrix is not trained.
    """

    forward: Panels
    backward: Panels
    gradient: Floats


class Source(NamedTuple):
    """A link's matrix, indexed [post, pre]: `factor` ⊙ w, or `factor` ⊙ |w| if it is `signed`.

    Without a `factor` it is w itself. `acting` is room for it, and `total` is w's gradient.
    """

    weight: Floats
    total: Floats = NO_MATRIX
    factor: Floats = NO_MATRIX
    signed: bool = False
    acting: Floats = NO_MATRIX


NO_LINK, NO_SOURCE = Link(_NO_PANELS, _NO_PANELS, NO_MATRIX), Source(NO_MATRIX)


def gradient_of(parameter: Tensor) -> Floats:
    if parameter.grad is None:
        parameter.grad = torch.zeros_like(parameter)
    return parameter.grad.numpy()


def link_for(shape: tuple[int, ...], spans: tuple[Spans, Spans] | None, back: bool = True) -> Link:
    """Room for a matrix, given the `spans` of it and of its transpose, without a gradient."""
    (post, pre), (backward, forward) = shape, spans or (None, None)
    both = room_for(pre, post, forward), room_for(post, pre, backward) if back else _NO_PANELS
    for panels in both if spans else ():
        panels.values.fill(0)  # for a reader that ignores the spans
    return Link(*both, NO_MATRIX)


def trained(link: Link) -> Link:
    """The link with a gradient of 0."""
    panels, pre, _ = link.forward.values.shape
    return Link(link.forward, link.backward, zeros(pre, panels * WIDTH))


class Linked:
    """A parameter with its structure. Its `link` lasts, and its `source` while its memory does."""

    def __init__(self, weight: Tensor, factor: Floats, signed: bool, back: bool = True) -> None:
        self.weight, self._structure, spans = weight, NO_SOURCE, None
        if signed or not (factor == 1).all():
            given = (np.ascontiguousarray(factor), signed, zeros(*factor.shape))
            self._structure = Source(NO_MATRIX, NO_MATRIX, *given)
            spans = spans_of(factor != 0), spans_of(factor.T != 0)
        link = link_for(weight.shape, spans, back)
        self.link = trained(link) if weight.requires_grad else link

    def source(self) -> Source:
        total = gradient_of(self.weight) if len(self.link.gradient) else NO_MATRIX
        return self._structure._replace(weight=self.weight.detach().numpy(), total=total)


@inline
def send(left: Floats, panels: Panels, out: Floats, adding: bool) -> None:
    """`products.multiply`, for activity that is padded to whole lanes or is narrow."""
    if out.shape[1] == narrow.COLUMNS:
        narrow.multiply(left, panels.values, out, adding)
    else:
        products.multiply(left, panels, out, adding)


@kernel
def learn(link: Link, rates: Floats, derivatives: Floats) -> None:
    """Add to the gradient, given what was sent and the derivatives by what arrived."""
    stay_separate()
    if derivatives.shape[1] == narrow.COLUMNS:
        narrow.add_outer_products(rates, derivatives, link.gradient)
    else:
        products.add_outer_products(rates, derivatives, link.gradient, link.forward.spans)


@kernel
def pack(source: Source, link: Link) -> None:
    """Fill the link's panels."""
    stay_separate()
    matrix = source.weight
    if len(source.factor):
        _scale(matrix, source.factor, source.signed, link.forward.spans, source.acting)
        matrix = source.acting
    for panels, transposed in ((link.forward, True), (link.backward, False)):
        pack_into(matrix, transposed, panels.values, panels.spans)


@kernel
def hand_over(source: Source, link: Link) -> None:
    """Move the link's gradient to that of its source."""
    stay_separate()
    if len(link.gradient):
        weight, total, factor, signed, _ = source
        _hand_over(weight, factor, signed, link.forward.spans, link.gradient, total)


@inline
def _scale(weight: Floats, factor: Floats, signed: bool, spans: Spans, acting: Floats) -> None:
    for post in range(len(weight)):
        span = slice(spans[post // WIDTH, 0], spans[post // WIDTH, 1])
        w, by, out = weight[post, span], factor[post, span], acting[post, span]
        for k in range(len(w)):
            out[k] = (abs(w[k]) if signed else w[k]) * by[k]


@inline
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
