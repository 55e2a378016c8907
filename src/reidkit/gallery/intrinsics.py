"""Portable LLVM instructions that Numba does not offer. They can be called only from its code."""

# mypy: allow-untyped-defs

from collections.abc import Callable
from typing import cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from reidkit.gallery.index import HEAD_DIM

INT32 = ir.IntType(32)


def _define_count_bits(_typing_context, _word):
    def generate(_context, builder, _signature, arguments):
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate


def _define_dot_heads(_typing_context, _row_address, _query_address):
    """The dot product of int8 and int16 [HEAD_DIM]. LLVM does not vectorize so short a loop."""

    def generate(_context, builder, _signature, addresses):
        product_type, factors = ir.VectorType(INT32, HEAD_DIM), []
        for address, width in zip(addresses, (8, 16), strict=True):
            vector_type = ir.VectorType(ir.IntType(width), HEAD_DIM)
            pointer = builder.inttoptr(address, vector_type.as_pointer())
            factors.append(builder.sext(builder.load(pointer, align=1), product_type))
        add_elements = builder.module.declare_intrinsic(
            f"llvm.vector.reduce.add.v{HEAD_DIM}i32", fnty=ir.FunctionType(INT32, [product_type])
        )
        return builder.call(add_elements, [builder.mul(*factors)])

    return types.int32(types.int64, types.int64), generate


def _define_prefetch(_typing_context, _address):
    """Start loading an address into the cache. An invalid address has no effect."""

    def generate(_context, builder, _signature, addresses):
        pointer_type = ir.IntType(8).as_pointer()
        function = builder.module.declare_intrinsic(
            "llvm.prefetch.p0", fnty=ir.FunctionType(ir.VoidType(), [pointer_type, *[INT32] * 3])
        )
        for_reading, into_all_caches, of_data = INT32(0), INT32(3), INT32(1)
        pointer = builder.inttoptr(addresses[0], pointer_type)
        builder.call(function, [pointer, for_reading, into_all_caches, of_data])

    return types.void(types.int64), generate


count_bits = cast("Callable[[np.uint64], int]", intrinsic(_define_count_bits))
dot_heads = cast("Callable[[np.int64, np.int64], int]", intrinsic(_define_dot_heads))
prefetch = cast("Callable[[np.int64], None]", intrinsic(_define_prefetch))
