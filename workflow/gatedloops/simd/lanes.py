"""A Numba type for WIDTH float32 values that are computed on together.

LLVM maps it to the vector registers of whatever CPU it runs on. Unlike a loop left to the
auto-vectoriser, it keeps intermediate values in registers and turns a comparison into the bits of
one integer. Arithmetic and comparisons take lanes or scalars on either side. A loop with too many
live values for the registers takes narrower lanes from `lanes_of`.
"""

import ctypes
import math
import operator
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from gatedloops.simd.jit import TARGET

WIDTH = 32
REGISTER = 16 if "+avx512f" in TARGET else 8
"""The values in one vector register, or in two of ARM's, which has twice as many."""

Floats = NDArray[np.float32]
type Lanes = Any
"""Annotates lanes in kernels. They exist only in compiled code."""

_WORD = ir.IntType(32)


class Vector(types.Type):
    """The type of lanes, or of a comparison's `flags`."""

    def __init__(self, width: int, flags: bool = False) -> None:
        self.width = width
        self.layout = ir.VectorType(ir.IntType(1) if flags else ir.FloatType(), width)
        super().__init__(f"{'mask' if flags else 'lanes'}{width}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.layout)


def _width(*kinds: Any) -> int | None:
    """That of the vectors among these types, if they agree."""
    widths = {kind.width for kind in kinds if isinstance(kind, Vector)}
    return widths.pop() if len(widths) == 1 else None


def _widen(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    if isinstance(kind, Vector):
        return value
    scalar = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(Vector(width).layout(ir.Undefined), scalar, _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_WORD, width)(None))


def _operands(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    pairs, width = zip(values, signature.args, strict=True), signature.return_type.width
    return [_widen(context, builder, *pair, width) for pair in pairs]


def _define(operation: Any, emit: Callable[..., Any], flags: bool = False) -> None:
    @type_callable(operation)
    def _(context: Any) -> Callable[..., Any]:
        def typer(left: Any, right: Any) -> Any:
            return Vector(width, flags) if (width := _width(left, right)) else None

        return typer

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_operands(context, builder, signature, values))

    for operands in [(Vector, Vector), (Vector, types.Number), (types.Number, Vector)]:
        lower_builtin(operation, *operands)(lower)


def _arithmetic(instruction: str) -> Callable[..., Any]:
    return lambda builder, a, b: getattr(builder, instruction)(a, b, flags=["contract"])


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.fcmp_ordered(symbol, a, b)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, _name), _arithmetic(_instruction))
    _define(getattr(operator, f"i{_name}"), _arithmetic(_instruction))
for _name, _symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "=="}.items():
    _define(getattr(operator, _name), _comparison(_symbol), flags=True)


def larger(a: Lanes, b: Lanes) -> Lanes:
    raise TypeError("lanes exist only in compiled code")


_define(larger, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


def _call(builder: Any, name: str, result: Any, *values: Any, **options: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, values, **options)


def _address(context: Any, builder: Any, signature: Any, values: Any, to: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    pairs = zip(cgutils.unpack_tuple(builder, values[1]), signature.args[1], strict=True)
    index = [context.cast(builder, value, kind, types.intp) for value, kind in pairs]
    first = cgutils.get_item_pointer(context, builder, signature.args[0], array, index)
    return builder.bitcast(first, to.as_pointer())


def _pack(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), ir.IntType(64))


def _is_addressable(array: Any) -> bool:
    return bool(array.dtype == types.float32 and array.layout == "C")


@cache
def lanes_of(width: int) -> tuple[Any, Any]:
    """`load` and `spread` for lanes of a width below 64. All else takes lanes of any width."""
    lanes = Vector(width)

    @intrinsic
    def load(typing: Any, array: Any, index: Any) -> Any:
        """The values of a contiguous array that start at an index tuple. Bounds are unchecked."""

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            first = _address(context, builder, signature, values, lanes.layout)
            return builder.load(first, align=4)

        return (lanes(array, index), lower) if _is_addressable(array) else None

    @intrinsic
    def spread(typing: Any, scalar: Any) -> Any:
        """The same value in every lane."""
        return lanes(scalar), lambda context, builder, *call: _operands(context, builder, *call)[0]

    return load, spread


load, spread = lanes_of(WIDTH)


@intrinsic
def store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    """The reverse of `load`."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = _address(context, builder, signature, values, value.layout)
        builder.store(values[2], first, align=4)
        return context.get_dummy_value()

    return (types.none(array, index, value), lower) if _is_addressable(array) else None


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start to fetch the WIDTH values that `load` would read."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first, whole = _address(context, builder, signature, values, ir.IntType(8)), ir.IntType(32)
        for offset in range(0, 4 * WIDTH, 64):
            line, options = builder.gep(first, [whole(offset)]), map(whole, (0, 3, 1))
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), line, *options)
        return context.get_dummy_value()

    return (types.none(array, index), lower) if _is_addressable(array) else None


@intrinsic
def where(typing: Any, mask: Any, chosen: Any, other: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(*_operands(context, builder, signature, values))

    return Vector(mask.width)(mask, chosen, other), lower


def shuffler(order: Sequence[int]) -> Any:
    """A function that gives the lanes of a value in this order, which may repeat or omit any."""
    picks = ir.VectorType(_WORD, len(order))(list(order))

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.shuffle_vector(values[0], values[0], picks)

    return intrinsic(lambda typing, value: (Vector(len(order))(value), lower))


@intrinsic
def magnitude(typing: Any, value: Any) -> Any:
    return value(value), lambda context, builder, _, values: _call(
        builder, f"llvm.fabs.v{value.width}f32", value.layout, values[0]
    )


@intrinsic
def total(typing: Any, value: Any) -> Any:
    """The sum over lanes."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        name, zero = f"llvm.vector.reduce.fadd.v{value.width}f32", ir.FloatType()(0)
        return _call(builder, name, ir.FloatType(), zero, values[0], fastmath=["reassoc"])

    return types.float32(value), lower


@intrinsic
def largest(typing: Any, value: Any) -> Any:
    """The largest lane. None may be NaN."""
    name = f"llvm.vector.reduce.fmax.v{value.width}f32"
    return types.float32(value), lambda context, builder, _, values: _call(
        builder, name, ir.FloatType(), *values, fastmath=["nnan"]
    )


@intrinsic
def bits(typing: Any, mask: Any) -> Any:
    """An integer whose bit i is lane i of a comparison."""
    return types.int64(mask), lambda context, builder, _, values: _pack(builder, values[0])


@intrinsic
def mark(typing: Any, array: Any, first: Any, mask: Any) -> Any:
    """Write a comparison into a 1-D array of words, from bit `first`, a multiple of its width."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        part = ir.IntType(mask.width)
        offset = builder.lshr(values[1], values[1].type(3))
        place = builder.gep(builder.bitcast(data, ir.IntType(8).as_pointer()), [offset])
        builder.store(builder.bitcast(values[2], part), builder.bitcast(place, part.as_pointer()))
        return context.get_dummy_value()

    return types.none(array, types.intp, mask), lower


@intrinsic
def occupied(typing: Any, array: Any, index: Any) -> Any:
    """An integer whose bit i says whether word i from `index` of a uint32 array is non-zero."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = ir.VectorType(_WORD, WIDTH)
        loaded = builder.load(_address(context, builder, signature, values, words), align=4)
        return _pack(builder, builder.icmp_unsigned("!=", loaded, words(None)))

    return (types.int64(array, index), lower) if array.dtype == types.uint32 else None


@intrinsic
def count_bits(typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, values: builder.ctpop(values[0])


@intrinsic
def lowest_bit(typing: Any, word: Any) -> Any:
    """The position of the lowest set bit, or 64 if there is none."""
    return types.int64(types.int64), lambda context, builder, _, values: builder.cttz(
        values[0], ir.IntType(1)(0)
    )


@intrinsic
def nearest(typing: Any, value: Any) -> Any:
    """The nearest whole number."""
    return value(value), lambda context, builder, _, values: _call(
        builder, f"llvm.rint.v{value.width}f32", value.layout, values[0]
    )


@intrinsic
def power_of_two(typing: Any, exponent: Any) -> Any:
    """2ⁿ, for whole exponents from -126 to 127."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Adding 2^23 leaves the biased exponent in the lowest bits.
        words = ir.VectorType(_WORD, exponent.width)
        biased = builder.fadd(values[0], exponent.layout([2.0**23 + 127] * exponent.width))
        shifted = builder.shl(builder.bitcast(biased, words), words([23] * exponent.width))
        return builder.bitcast(shifted, exponent.layout)

    return exponent(exponent), lower


def padded(size: int) -> int:
    """The size rounded up to whole lanes."""
    return -(-size // WIDTH) * WIDTH


def aligned(*shape: int) -> Floats:
    """An uninitialised array on a cache line, since a load across two lines costs double."""
    size = math.prod(shape)
    memory = np.empty(size + 16, np.float32)
    first = -ctypes.addressof(ctypes.c_char.from_buffer(memory.data)) % 64 // 4
    return memory[first : first + size].reshape(shape)


def zeros(*shape: int) -> Floats:
    array = aligned(*shape)
    array.fill(0)
    return array
