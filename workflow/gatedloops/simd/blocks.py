"""Blocks of a matrix: room for one on the stack, and transposition in registers."""

import math
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from gatedloops.simd.jit import separate, stay_separate
from gatedloops.simd.lanes import Floats

_SIDE = 8
_ROW = ir.VectorType(ir.FloatType(), _SIDE)
_ORDER = ir.VectorType(ir.IntType(32), _SIDE)

# In each round, rows that are this far apart are shuffled in two ways, each an instruction of AVX.
_ROUNDS = (
    (1, [0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]),
    (2, [0, 1, 8, 9, 4, 5, 12, 13], [2, 3, 10, 11, 6, 7, 14, 15]),
    (4, [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]),
)
_COLUMNS = (0, 2, 1, 3, 4, 6, 5, 7)
"""The column that each row holds after them."""


def on_stack(kind: type, *shape: int) -> Any:
    """A function that gives a kernel an uninitialised array, which lasts until that returns."""
    array = types.Array(numba.from_dtype(np.dtype(kind)), len(shape), "C")

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        memory = cgutils.alloca_once(builder, context.get_data_type(array.dtype), math.prod(shape))
        memory.align = 64
        layout: np.ndarray = np.empty(shape, kind)
        made = context.make_array(array)(context, builder)
        sizes, strides = (
            [context.get_constant(types.intp, n) for n in each] for each in (shape, layout.strides)
        )
        context.populate_array(
            made, data=memory, shape=sizes, strides=strides, itemsize=layout.itemsize, meminfo=None
        )
        return cgutils.make_anonymous_struct(builder, list(made))

    return intrinsic(lambda typing: (array(), lower))


@intrinsic
def further(typing: Any, matrix: Any, row: Any, column: Any, offset: Any) -> Any:
    """matrix[row, column + offset], so written that a loop over the offset adds nothing up."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(matrix)(context, builder, values[0])
        first = cgutils.get_item_pointer(context, builder, matrix, array, values[1:3])
        return builder.load(builder.gep(first, [values[3]]))

    return matrix.dtype(matrix, types.intp, types.intp, types.intp), lower


@intrinsic
def _turn(typing: Any, source: Any, target: Any, row: Any, column: Any) -> Any:
    """Transpose the square that starts at this row and column of the source."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def line(which: int, first: Any, offset: int, second: Any) -> Any:
            kind = signature.args[which]
            array = context.make_array(kind)(context, builder, values[which])
            index = [builder.add(first, first.type(offset)), second]
            start = cgutils.get_item_pointer(context, builder, kind, array, index)
            return builder.bitcast(start, _ROW.as_pointer())

        rows = [builder.load(line(0, values[2], k, values[3]), align=4) for k in range(_SIDE)]
        for gap, *orders in _ROUNDS:
            rows = [
                builder.shuffle_vector(rows[k & ~gap], rows[k | gap], _ORDER(orders[k & gap > 0]))
                for k in range(_SIDE)
            ]
        for k, turned in zip(_COLUMNS, rows, strict=True):
            builder.store(turned, line(1, values[3], k, values[2]), align=4)
        return context.get_dummy_value()

    return types.none(source, target, types.intp, types.intp), lower


@separate
def transpose(source: Floats, target: Floats, rows: int, columns: int) -> None:
    """target[:columns, :rows] = source[:rows, :columns].T. The rows of each must be contiguous."""
    stay_separate()
    whole_rows, whole_columns = rows - rows % _SIDE, columns - columns % _SIDE
    for row in range(0, whole_rows, _SIDE):
        for column in range(0, whole_columns, _SIDE):
            _turn(source, target, row, column)
    for column in range(0 if whole_rows < rows else whole_columns, columns):
        for row in range(whole_rows if column < whole_columns else 0, rows):
            at = (np.uint64(row), np.uint64(column))  # unsigned, so that no index is wrapped
            target[at[1], at[0]] = source[at]
