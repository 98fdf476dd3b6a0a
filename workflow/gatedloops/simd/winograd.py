"""Winograd's F(4 × 4, 3 × 3): a tile of a convolution from 36 products, in place of 144.

With `d` a patch of 6 × 6 and `g` a filter, the tile is A (G g Gᵀ ⊙ B d Bᵀ) Aᵀ (Lavin and Gray
2016). The three matrices evaluate and interpolate polynomials at five points and at infinity.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from gatedloops.simd.lanes import REGISTER

TILE, PATCH = 4, 6
PRODUCTS = PATCH**2

_POINTS = (0, 2 / 3, -2 / 3, 3 / 2, -3 / 2)
"""These round less than the usual whole numbers."""

_LANES = ir.VectorType(ir.FloatType(), REGISTER)
_PLACE = types.containers.UniTuple(types.intp, 3)


def _evaluation(terms: int) -> NDArray[np.float64]:
    return np.vstack([np.vander(_POINTS, terms, increasing=True), np.eye(terms)[-1]])


def _transform(matrix: NDArray[np.float64], adding: bool = False) -> Any:
    """`function(source, place, target, place)` writes or adds M X Mᵀ, for REGISTER channels.

    A square's place in a contiguous array is its first entry, and its strides down and along.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def address(which: int, row: int, column: int) -> Any:
            at = context.make_array(signature.args[which])(context, builder, values[which]).data
            for k, times in enumerate((1, row, column)):
                stride = builder.extract_value(values[which + 1], k)
                at = builder.gep(at, [builder.mul(stride, stride.type(times))])
            return builder.bitcast(at, _LANES.as_pointer())

        def combine(factors: NDArray[np.float64], line: Any, total: Any = None) -> Any:
            for factor, value in zip(factors.tolist(), line, strict=True):
                if abs(factor) > 1e-9:
                    term = builder.fmul(value, _LANES([factor] * REGISTER), flags=["contract"])
                    total = builder.fadd(total, term, flags=["contract"]) if total else term
            return total

        side, rows = range(matrix.shape[1]), []
        for row in side:
            line = [builder.load(address(0, row, column), align=4) for column in side]
            rows.append([combine(factors, line) for factors in matrix])
        for column, mixed in enumerate(zip(*rows, strict=True)):
            for row, factors in enumerate(matrix):
                target = address(2, row, column)
                before = builder.load(target, align=4) if adding else None
                builder.store(combine(factors, mixed, before), target, align=4)
        return context.get_dummy_value()

    return intrinsic(lambda typing, x, at, y, to: (types.none(x, _PLACE, y, _PLACE), lower))


_A, _B, _G = _evaluation(TILE).T, np.linalg.inv(_evaluation(PATCH)).T, _evaluation(3)

FILTER = np.kron(_G, _G).astype(np.float32)
"""From the 9 weights of a filter to its 36 factors."""

from_patch, add_to_patch = _transform(_B), _transform(_B.T, adding=True)
to_tile, from_tile = _transform(_A), _transform(_A.T)
