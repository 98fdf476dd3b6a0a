"""Products for matrices of at most four columns, which would leave most of a row of lanes idle.

Activity is padded to `COLUMNS`, and to a multiple of `ROWS`, so that lanes hold that many rows.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from gatedloops.simd.jit import inline
from gatedloops.simd.lanes import WIDTH, Floats, Vector, lanes_of, load, shuffler, spread, store

COLUMNS = 4
ROWS = WIDTH // COLUMNS

_load_row, _ = lanes_of(COLUMNS)
_repeated = shuffler([*range(COLUMNS)] * ROWS)
_turned = shuffler([(lane + WIDTH // 2) % WIDTH for lane in range(WIDTH)])
_first, _second, _third, _fourth = (
    shuffler(range(first, first + COLUMNS)) for first in range(0, WIDTH // 2, COLUMNS)
)
_widened = shuffler([lane // COLUMNS for lane in range(WIDTH)])


@intrinsic
def _column(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Lanes of the entries in a column, for `ROWS` from this one."""
    lanes = Vector(ROWS)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(matrix)(context, builder, values[0])
        found = lanes.layout(ir.Undefined)
        for k in range(ROWS):
            index = [builder.add(values[1], values[1].type(k)), values[2]]
            entry = builder.load(cgutils.get_item_pointer(context, builder, matrix, array, index))
            found = builder.insert_element(found, entry, ir.IntType(32)(k))
        return found

    return lanes(matrix, types.intp, types.intp), lower


@inline
def multiply(left: Floats, values: Floats, out: Floats, adding: bool) -> None:
    """`products.multiply`, given the values of one panel. It skips nothing."""
    for row in range(0, len(out), ROWS):
        summed = load(out, (row, 0)) if adding else spread(0)
        for k in range(values.shape[1]):
            summed += _widened(_column(left, row, k)) * _repeated(_load_row(values, (0, k, 0)))
        store(out, (row, 0), summed)


@inline
def add_outer_products(left: Floats, right: Floats, out: Floats) -> None:
    """out += left.T @ right."""
    for k in range(len(out)):
        summed = spread(0)
        for row in range(0, len(left), ROWS):
            summed += _widened(_column(left, row, k)) * load(right, (row, 0))
        summed += _turned(summed)
        folded = (_first(summed) + _second(summed)) + (_third(summed) + _fourth(summed))
        store(out, (k, 0), _load_row(out, (k, 0)) + folded)
