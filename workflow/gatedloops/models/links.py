"""A weight matrix as the kernels hold it from one update to the next."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatedloops.simd import listed, narrow, products
from gatedloops.simd.blocks import on_stack, transpose
from gatedloops.simd.jit import inline, kernel, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, spread, store, zeros
from gatedloops.simd.listed import Entries, entries_of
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


class Listing(NamedTuple):
    """In place of a `Link`, for a matrix with few entries. `gradient` is ordered like `forward`."""

    forward: Entries
    backward: Entries
    gradient: Entries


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
NO_LISTING = Listing(*[entries_of(np.empty((0, 0), bool))] * 3)

_SCATTERED = 0.25
"""The share of the entries within the spans below which it is quicker to list them."""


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

    listing = NO_LISTING

    def __init__(self, weight: Tensor, factor: Floats, signed: bool, back: bool = True) -> None:
        self.weight, self._structure, spans = weight, NO_SOURCE, None
        if signed or not (factor == 1).all():
            given = (np.ascontiguousarray(factor), signed, zeros(*factor.shape))
            self._structure = Source(NO_MATRIX, NO_MATRIX, *given)
            spans = spans_of(factor != 0), spans_of(factor.T != 0)
        link, self._is_trained = link_for(weight.shape, spans, back), weight.requires_grad
        self.link = trained(link) if self._is_trained else link

    def list_if_scattered(self) -> None:
        """Then it has a `listing`, and no `link`."""
        support, spans = self._structure.factor != 0, self.link.forward.spans
        is_few = 0 < support.sum() < _SCATTERED * WIDTH * np.diff(spans).sum()
        if is_few and min(support.shape) > WIDTH and max(support.shape) <= listed.LARGEST:
            gradient = entries_of(support.T) if self._is_trained else NO_LISTING.gradient
            self.link = NO_LINK
            self.listing = Listing(entries_of(support.T), entries_of(support), gradient)

    def source(self) -> Source:
        total = gradient_of(self.weight) if self._is_trained else NO_MATRIX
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
    if not len(link.forward.values):
        return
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


@kernel
def fill_listing(source: Source, listing: Listing) -> None:
    """`pack`, for a listing."""
    stay_separate()
    _fill_entries(source.weight.T, source.factor.T, source.signed, listing.forward)
    _fill_entries(source.weight, source.factor, source.signed, listing.backward)


@inline
def _fill_entries(weight: Floats, factor: Floats, signed: bool, entries: Entries) -> None:
    height, starts, rows, values = entries
    for column in range(len(starts) - 1):
        for at in range(starts[column], starts[column + 1]):
            row = rows[at]
            if row < height:
                values[at] = _acting(weight[row, column], factor[row, column], signed)


@kernel
def hand_over_listing(source: Source, listing: Listing) -> None:
    """`hand_over`, for a listing."""
    stay_separate()
    (weight, total, factor, signed, _), (height, starts, rows, values) = source, listing.gradient
    for post in range(len(starts) - 1):
        for at in range(starts[post], starts[post + 1]):
            pre = rows[at]
            if pre < height:
                total[post, pre] += values[at] * _slope(
                    weight[post, pre], factor[post, pre], signed
                )
            values[at] = 0


@inline
def _acting(weight: float, factor: float, signed: bool) -> float:
    return (abs(weight) if signed else weight) * factor


@inline
def _slope(weight: float, factor: float, signed: bool) -> Any:
    """Of `_acting`, by the weight."""
    return factor * (np.float32(weight > 0) - np.float32(weight < 0)) if signed else factor


@inline
def _scale(weight: Floats, factor: Floats, signed: bool, spans: Spans, acting: Floats) -> None:
    for post in range(len(weight)):
        span = slice(spans[post // WIDTH, 0], spans[post // WIDTH, 1])
        w, by, out = weight[post, span], factor[post, span], acting[post, span]
        for k in range(len(w)):
            out[k] = _acting(w[k], by[k], signed)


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
                        found[k] *= _slope(w[k], by[k], signed)
                for k in range(len(out)):
                    out[k] += found[k]
