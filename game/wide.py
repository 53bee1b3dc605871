"""Teaches Numba signed integers of several 64-bit words, and a few instructions of the processor.

A kernel that is written for `int` then runs on wider ones unchanged, if it shifts by 1 to 63 places and does
not multiply. Take these functions from `game.jit`. The Kaggle file has them in plain Python as well.
"""

import functools
import itertools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typeconv import Conversion
from numba.extending import (
    NativeValue,
    box,
    intrinsic,
    lower_cast,
    models,
    overload,
    register_model,
    typeof_impl,
    unbox,
)
from numpy.typing import NDArray

_WORD = ir.IntType(64)
_GOLDEN = 0x1E3779B97F4A7C15
_CACHE_LINE = 64


class Wide(types.Type):  # type: ignore[misc]
    def __init__(self, words: int) -> None:
        self.words = words
        super().__init__(f"wide{words}")

    def can_convert_from(self, _context: Any, other: Any) -> Any:
        return Conversion.promote if isinstance(other, types.Integer) else None

    def unify(self, _context: Any, other: Any) -> Any:
        return self if isinstance(other, types.Integer) else None


@register_model(Wide)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Wide) -> None:
        super().__init__(manager, kind, ir.IntType(64 * kind.words))


class _WideRecord(types.Record):  # type: ignore[misc]
    @property
    def dtype(self) -> np.dtype[np.void]:
        """Numba asks only for its size."""
        return np.dtype(f"V{self.size}")


register_model(_WideRecord)(models.RecordModel)


class _WideInt(int):
    words: int


class _Records(np.ndarray):
    """Kernels see its fields of raw bytes as wide integers."""


@functools.cache
def integer_type(words: int) -> type[int]:
    """A Python integer must be of this type to reach a kernel with so many words."""
    return int if words == 1 else type(f"Int{64 * words}", (_WideInt,), {"words": words})


def new_records(shape: tuple[int, ...], names: str, wide_names: str, words: int) -> NDArray[Any]:
    """Zeros, whose fields are attributes. Memory is only taken up as it is written to.

    A record's size is a power of two, and the first begins a cache line.
    """
    fields = dict.fromkeys(names.split(), "i8") | dict.fromkeys(
        wide_names.split(), "i8" if words == 1 else f"V{8 * words}"
    )
    size = 1 << (8 * (len(names.split()) + words * len(wide_names.split())) - 1).bit_length()
    kind = np.dtype((np.record, {"names": list(fields), "formats": list(fields.values()), "itemsize": size}))
    room = np.zeros(size * int(np.prod(shape)) + _CACHE_LINE, np.uint8)
    return (np.ndarray if words == 1 else _Records)(shape, kind, room, -room.ctypes.data % _CACHE_LINE)


@typeof_impl.register(_WideInt)
def _type_of_integer(value: _WideInt, _context: Any) -> Wide:
    return Wide(value.words)


@typeof_impl.register(_Records)
def _type_of_records(array: Any, _context: Any) -> Any:
    fields = [
        (name, {"type": Wide(kind.itemsize // 8) if kind.kind == "V" else types.int64, "offset": offset})
        for name, (kind, offset) in array.dtype.fields.items()
    ]
    return types.Array(_WideRecord(fields, array.itemsize, False), array.ndim, "C")


def _split(builder: Any, value: Any) -> list[Any]:
    """The lowest word first."""
    if value.type.width == 64:
        return [value]
    return [
        builder.trunc(builder.lshr(value, value.type(place)), _WORD)
        for place in range(0, value.type.width, 64)
    ]


def _join(builder: Any, words: list[Any]) -> Any:
    whole = ir.IntType(64 * len(words))
    parts = (builder.shl(builder.zext(word, whole), whole(64 * place)) for place, word in enumerate(words))
    return functools.reduce(builder.or_, parts)


@unbox(Wide)
def _unbox(kind: Wide, value: Any, c: Any) -> Any:
    low_bits = c.pyapi._get_function(ir.FunctionType(_WORD, [c.pyapi.pyobj]), "PyLong_AsUnsignedLongLongMask")
    words = []
    for place in range(kind.words):
        shifted = c.pyapi.number_rshift(value, shift := c.pyapi.long_from_longlong(_WORD(64 * place)))
        words.append(c.builder.call(low_bits, [shifted]))
        c.pyapi.decref(shifted)
        c.pyapi.decref(shift)
    return NativeValue(_join(c.builder, words))


@box(Wide)
def _box(_kind: Wide, value: Any, c: Any) -> Any:
    *lower, top = _split(c.builder, value)
    whole, shift = c.pyapi.long_from_longlong(top), c.pyapi.long_from_longlong(_WORD(64))
    for word in reversed(lower):
        parts = whole, c.pyapi.number_lshift(whole, shift), c.pyapi.long_from_ulonglong(word)
        whole = c.pyapi.number_or(*parts[1:])
        for part in parts:
            c.pyapi.decref(part)
    c.pyapi.decref(shift)
    return whole


@lower_cast(types.Integer, Wide)
@lower_cast(types.IntegerLiteral, Wide)
def _widen(context: Any, builder: Any, source: Any, target: Wide, value: Any) -> Any:
    return builder.sext(context.cast(builder, value, source, types.int64), context.get_value_type(target))


@lower_cast(Wide, types.Boolean)
def _truth(_context: Any, builder: Any, _source: Any, _target: Any, value: Any) -> Any:
    return builder.icmp_signed("!=", value, value.type(0))


def _shift_up(builder: Any, value: Any, places: Any) -> Any:
    words, back = _split(builder, value), builder.sub(_WORD(64), places)
    carried = [_WORD(0), *(builder.lshr(word, back) for word in words[:-1])]
    return _join(
        builder, [builder.or_(builder.shl(w, places), c) for w, c in zip(words, carried, strict=True)]
    )


def _shift_down(builder: Any, value: Any, places: Any) -> Any:
    words, back = _split(builder, value), builder.sub(_WORD(64), places)
    lower = [
        builder.or_(builder.lshr(low, places), builder.shl(high, back))
        for low, high in itertools.pairwise(words)
    ]
    return _join(builder, [*lower, builder.ashr(words[-1], places)])


def _teach(operators: str, make: Callable[..., Any], result: Any = None, second: Any = None) -> None:
    """`make` writes the instructions.

    The operands are made wide, and so is the result, unless told otherwise.
    """

    @intrinsic
    def apply(_context: Any, a: Any, b: Any) -> Any:
        wide = a if isinstance(a, Wide) else b
        return (result or wide)(wide, second or wide), lambda _c, builder, _s, operands: make(
            builder, *operands
        )

    def choose(a: Any, b: Any) -> Any:
        kinds = [isinstance(operand, Wide) for operand in (a, b) if isinstance(operand, Wide | types.Integer)]
        return (lambda a, b: apply(a, b)) if len(kinds) == 2 and any(kinds) else None

    for name in operators.split():
        overload(getattr(operator, name), jit_options={"forceinline": True}, strict=False)(choose)


_teach("and_ iand", ir.IRBuilder.and_)
_teach("or_ ior", ir.IRBuilder.or_)
_teach("xor ixor", ir.IRBuilder.xor)
_teach("add iadd", ir.IRBuilder.add)
_teach("sub isub", ir.IRBuilder.sub)
_teach("lshift ilshift", _shift_up, second=types.int64)
_teach("rshift irshift", _shift_down, second=types.int64)
_teach("eq", lambda builder, a, b: builder.icmp_signed("==", a, b), types.boolean)
_teach("ne", lambda builder, a, b: builder.icmp_signed("!=", a, b), types.boolean)
_teach("lt", lambda builder, a, b: builder.icmp_signed("<", a, b), types.boolean)


def _teach_unary(function: Callable[[Any], Any], body: Callable[[Any], Any]) -> None:
    overload(function, jit_options={"forceinline": True}, strict=False)(
        lambda a: body if isinstance(a, Wide) else None
    )


_teach_unary(operator.invert, lambda a: a ^ -1)
_teach_unary(operator.neg, lambda a: 0 - a)
_teach_unary(operator.not_, lambda a: a == 0)
_teach_unary(bool, lambda a: a != 0)


@intrinsic
def count_bits(_context: Any, value: Any) -> Any:
    def make(_c: Any, builder: Any, _s: Any, operands: Any) -> Any:
        return functools.reduce(builder.add, map(builder.ctpop, _split(builder, operands[0])))

    return types.int64(value), make


@intrinsic
def hashed(_context: Any, value: Any) -> Any:
    """One word, whose bits from 30 up depend on all of the value."""

    def make(_c: Any, builder: Any, _s: Any, operands: Any) -> Any:
        mixed = _WORD(0)
        for word in _split(builder, operands[0]):
            mixed = builder.xor(mixed, word)
            mixed = builder.mul(builder.xor(mixed, builder.lshr(mixed, _WORD(29))), _WORD(_GOLDEN))
        return mixed

    return types.int64(value), make


@intrinsic
def fence(_context: Any) -> Any:
    """Other threads see the writes on either side of it in order, and reads do not cross it.

    It is free on x86.
    """

    def make(context: Any, builder: Any, _s: Any, _operands: Any) -> Any:
        builder.fence("acq_rel")
        return context.get_dummy_value()

    return types.none(), make


@intrinsic
def claim(_context: Any, record: Any, _expected: Any) -> Any:
    """Adds 1 to a record's first field if that is as expected, and says so. Only one thread can succeed."""

    def make(_c: Any, builder: Any, _s: Any, operands: Any) -> Any:
        first, expected = builder.bitcast(operands[0], _WORD.as_pointer()), operands[1]
        return builder.extract_value(
            builder.cmpxchg(first, expected, builder.add(expected, _WORD(1)), "acq_rel", "acquire"), 1
        )

    return types.boolean(record, types.int64), make
