"""A Numba type for WIDTH float32 values that are computed on together.

LLVM maps it to the vector registers of whatever CPU it runs on. Unlike a loop left to the
auto-vectoriser, it keeps intermediate values in registers and turns a comparison into the bits of
one integer. Arithmetic and comparisons take lanes or scalars on either side.
"""

import ctypes
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

WIDTH = 32

Floats = NDArray[np.float32]
type Lanes = Any
"""Annotates lanes in kernels. They exist only in compiled code."""

_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_WORDS = ir.VectorType(ir.IntType(32), WIDTH)
_FLAGS = ir.VectorType(ir.IntType(1), WIDTH)


class _Vector(types.Type):
    def __init__(self, name: str, layout: ir.VectorType) -> None:
        self.layout = layout
        super().__init__(name)


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, vector.layout)


_lanes = _Vector("lanes", _FLOATS)
_mask = _Vector("mask", _FLAGS)


def _widen(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if isinstance(kind, _Vector):
        return value
    scalar = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_FLOATS(ir.Undefined), scalar, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _WORDS(None))


def _define(operation: Any, result: _Vector, emit: Callable[..., Any]) -> None:
    @type_callable(operation)
    def _(context: Any) -> Callable[..., Any]:
        def typer(left: Any, right: Any) -> Any:
            return result if isinstance(left, _Vector) or isinstance(right, _Vector) else None

        return typer

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_widen(context, builder, *pair) for pair in pairs))

    for operands in [(_Vector, _Vector), (_Vector, types.Number), (types.Number, _Vector)]:
        lower_builtin(operation, *operands)(lower)


def _arithmetic(instruction: str) -> Callable[..., Any]:
    return lambda builder, a, b: getattr(builder, instruction)(a, b, flags=["contract"])


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.fcmp_ordered(symbol, a, b)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, _name), _lanes, _arithmetic(_instruction))
    _define(getattr(operator, f"i{_name}"), _lanes, _arithmetic(_instruction))
for _name, _symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "=="}.items():
    _define(getattr(operator, _name), _mask, _comparison(_symbol))


def larger(a: Lanes, b: Lanes) -> Lanes:
    raise TypeError("lanes exist only in compiled code")


_define(larger, _lanes, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


def _call(builder: Any, name: str, result: Any, *values: Any, **options: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, values, **options)


def _address(context: Any, builder: Any, signature: Any, values: Any, to: Any = _FLOATS) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    pairs = zip(cgutils.unpack_tuple(builder, values[1]), signature.args[1], strict=True)
    index = [context.cast(builder, value, kind, types.intp) for value, kind in pairs]
    first = cgutils.get_item_pointer(context, builder, signature.args[0], array, index)
    return builder.bitcast(first, to.as_pointer())


def _pack(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), ir.IntType(64))


def _is_addressable(array: Any) -> bool:
    return bool(array.dtype == types.float32 and array.layout == "C")


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """The WIDTH values of a contiguous array that start at an index tuple. Bounds are unchecked."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return (_lanes(array, index), lower) if _is_addressable(array) else None


@intrinsic
def store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    """The reverse of `load`."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=4)
        return context.get_dummy_value()

    return (types.none(array, index, _lanes), lower) if _is_addressable(array) else None


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start to fetch what `load` would read."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first, whole = _address(context, builder, signature, values, ir.IntType(8)), ir.IntType(32)
        for offset in range(0, 4 * WIDTH, 64):
            line, options = builder.gep(first, [whole(offset)]), map(whole, (0, 3, 1))
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), line, *options)
        return context.get_dummy_value()

    return (types.none(array, index), lower) if _is_addressable(array) else None


@intrinsic
def spread(typing: Any, scalar: Any) -> Any:
    """The same value in every lane."""
    return _lanes(scalar), lambda context, builder, _, values: _widen(
        context, builder, values[0], scalar
    )


@intrinsic
def where(typing: Any, mask: Any, chosen: Any, other: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return builder.select(*(_widen(context, builder, *pair) for pair in pairs))

    return _lanes(_mask, chosen, other), lower


@intrinsic
def magnitude(typing: Any, value: Any) -> Any:
    return _lanes(_lanes), lambda context, builder, _, values: _call(
        builder, f"llvm.fabs.v{WIDTH}f32", _FLOATS, values[0]
    )


@intrinsic
def total(typing: Any, value: Any) -> Any:
    """The sum over lanes."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        name, zero = f"llvm.vector.reduce.fadd.v{WIDTH}f32", ir.FloatType()(0)
        return _call(builder, name, ir.FloatType(), zero, values[0], fastmath=["reassoc"])

    return types.float32(_lanes), lower


@intrinsic
def largest(typing: Any, value: Any) -> Any:
    """The largest lane. None may be NaN."""
    return types.float32(_lanes), lambda context, builder, _, values: _call(
        builder, f"llvm.vector.reduce.fmax.v{WIDTH}f32", ir.FloatType(), *values, fastmath=["nnan"]
    )


@intrinsic
def bits(typing: Any, mask: Any) -> Any:
    """An integer whose bit i is lane i of a comparison."""
    return types.int64(_mask), lambda context, builder, _, values: _pack(builder, values[0])


@intrinsic
def occupied(typing: Any, array: Any, index: Any) -> Any:
    """An integer whose bit i says whether word i from `index` of a uint32 array is non-zero."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        loaded = builder.load(_address(context, builder, signature, values, _WORDS), align=4)
        return _pack(builder, builder.icmp_unsigned("!=", loaded, _WORDS(None)))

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
    return _lanes(_lanes), lambda context, builder, _, values: _call(
        builder, f"llvm.rint.v{WIDTH}f32", _FLOATS, values[0]
    )


@intrinsic
def power_of_two(typing: Any, exponent: Any) -> Any:
    """2ⁿ, for whole exponents from -126 to 127."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Adding 2^23 leaves the biased exponent in the lowest bits.
        biased = builder.fadd(values[0], _FLOATS([2.0**23 + 127] * WIDTH))
        shifted = builder.shl(builder.bitcast(biased, _WORDS), _WORDS([23] * WIDTH))
        return builder.bitcast(shifted, _FLOATS)

    return _lanes(_lanes), lower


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
