"""A numba type for many floats in SIMD registers.

Left to vectorise a loop over lanes, LLVM keeps the running sums in memory, which halves the speed. numba's
cache does not see this file: after a change here, delete the cached kernels.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 32
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, _VECTOR)


_lanes = _Lanes()


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _VECTOR.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, array: Any, start: Any) -> Any:
    """From a flat float32 array, with no check of bounds."""
    return _lanes(array, types.intp), lambda *call: call[1].load(_address(*call), align=4)


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, array: Any, start: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.none(array, types.intp, _lanes), emit


@intrinsic  # type: ignore[untyped-decorator]
def repeat(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _lanes(types.float32), emit


def _binary(instruction: Callable[[Any, Any, Any], Any], result: Any = _lanes) -> Any:
    @intrinsic  # type: ignore[untyped-decorator]
    def operation(_: Any, left: Any, right: Any) -> Any:
        return result(_lanes, _lanes), lambda context, builder, signature, both: instruction(builder, *both)

    return operation


def _bits_above(builder: Any, left: Any, right: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered(">", left, right), ir.IntType(LANES))
    return builder.zext(bits, ir.IntType(64))


above = _binary(_bits_above, types.uint64)  # A bit for each lane.
least = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_add = _binary(lambda builder, a, b: builder.fadd(a, b, flags=["contract"]))
_multiply = _binary(lambda builder, a, b: builder.fmul(a, b, flags=["contract"]))
overload(operator.add)(lambda a, b: (lambda a, b: _add(a, b)) if a == b == _lanes else None)
overload(operator.mul)(lambda a, b: (lambda a, b: _multiply(a, b)) if a == b == _lanes else None)
