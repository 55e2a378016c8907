"""One pass over the index's codes, which finds every row that may be among a query's best.

A row's score is estimated twice: from its head and the first `PREFIX_BITS` signs, and, if that
does not exclude it, from all of its signs. Each estimate has a margin for its known error.
"""

import math
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import pairwise
from typing import cast

import numpy as np
from numba import njit

from reidkit.concurrency import THREAD_COUNT
from reidkit.gallery.index import HEAD_DIM, PREFIX_BITS
from reidkit.gallery.intrinsics import count_bits, dot_heads, prefetch

# The margin, in standard deviations. A match is lost only if its estimate is lower than that.
CONFIDENCE = 2.5
# The query's residual is rounded to 8 levels, with the step that is best for a normal variable.
# The prefix uses only the top two bits of each level.
QUERY_STEP = 0.586
# The variance of a cosine that is estimated from one sign, including the query's rounding error.
SIGN_VARIANCE, PREFIX_SIGN_VARIANCE = math.pi / 2 * 1.04, math.pi / 2 * 1.15
MAX_TRACKED_TOP = 2048  # Tracking the best rows takes time in proportion to the square of `top`.
BLOCK_SIZE = 512
MIN_ROWS_PER_THREAD = 100_000


def find_candidates(
    codes: Mapping[str, np.ndarray],
    head: np.ndarray,
    residual: np.ndarray,
    mask: np.ndarray,
    groups: np.ndarray | None,
    top: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the indices of the candidate rows, and an upper bound on each one's score.

    The bounds lack a constant: the dot product of `head` with the quantizer's mean.

    Args:
        codes: Maps each field of `get_code_dtype` to a contiguous array [N, ...].
        head: The query's head [HEAD_DIM].
        residual: The query's rotated residual [bit count].
        mask: Bool [N]: the rows to consider.
        groups: Int32 [N] to find the best row of each of the `top` groups, or None for `top` rows.
        top: The number of results that the caller needs.
    """
    head_step = max(float(np.abs(head).max()) / 32767, 1e-12)
    norm, bit_count = float(np.linalg.norm(residual)), len(residual)
    step = max(QUERY_STEP * norm / math.sqrt(bit_count), 1e-12)
    levels = np.clip(np.floor(residual / step) + 4, 0, 7).astype(np.uint8)
    planes = np.packbits(levels & np.array([[1], [2], [4]], np.uint8), axis=1).view("<u8")
    level_scale = norm**2 / max(float(residual @ (2.0 * levels - 7)), 1e-12)
    prefix_level_scale = norm**2 / max(float(residual @ (2.0 * (levels >> 1) - 3)), 1e-12)
    coefficients = [
        head_step,
        CONFIDENCE * np.linalg.norm(head) / math.sqrt(12),  # Of uniform rounding errors.
        prefix_level_scale * math.sqrt(math.pi / 2 * bit_count) / PREFIX_BITS,
        CONFIDENCE * norm * math.sqrt(PREFIX_SIGN_VARIANCE / PREFIX_BITS - 1 / bit_count),
        level_scale,
        CONFIDENCE * norm * math.sqrt((SIGN_VARIANCE - 1) / bit_count),
    ]
    # Lower bounds on the last result's score, and on each group's best. Threads share them without
    # a lock: a lost update leaves a bound that is only looser.
    shared_floor = np.full(1, -np.inf, np.float32)
    group_floors = np.full(0 if groups is None else groups.max() + 1, -np.inf, np.float32)
    scan_range = partial(
        cast("Callable[..., tuple[np.ndarray, np.ndarray]]", _scan_codes),
        *(codes[name] for name in ("head", "norms", "prefix_signs", "sign_scale", "signs")),
        mask,
        groups,
        np.rint(head / head_step).astype(np.int16),
        planes,
        np.array(coefficients, np.float32),
        top if top <= MAX_TRACKED_TOP else 0,
        shared_floor,
        group_floors,
    )
    thread_count = max(1, min(THREAD_COUNT, len(mask) // MIN_ROWS_PER_THREAD))
    ranges = list(pairwise(len(mask) * part // thread_count for part in range(thread_count + 1)))
    futures = [_get_executor(os.getpid()).submit(scan_range, *rows) for rows in ranges[1:]]
    parts = [scan_range(*ranges[0]), *(future.result() for future in futures)]
    indices, upper_bounds = map(np.concatenate, zip(*parts, strict=True))
    return indices, upper_bounds


@cache
def _get_executor(_process_id: int) -> ThreadPoolExecutor:
    """A forked process needs its own: it does not inherit threads."""
    return ThreadPoolExecutor(THREAD_COUNT)


@njit(cache=True, nogil=True)
def _scan_codes(
    heads: np.ndarray,
    norms: np.ndarray,
    prefix_signs: np.ndarray,
    sign_scales: np.ndarray,
    signs: np.ndarray,
    mask: np.ndarray,
    groups: np.ndarray | None,
    query_head: np.ndarray,
    planes: np.ndarray,
    coefficients: np.ndarray,
    top: int,
    shared_floor: np.ndarray,
    group_floors: np.ndarray,
    first_index: int,
    end_index: int,
) -> tuple[np.ndarray, np.ndarray]:
    """`find_candidates` for the rows in `range(first_index, end_index)`.

    `planes` holds the bits of the query's levels. With b planes, the dot product of n signs with
    the levels is (2**b - 1) * n - 2 * distance, where `distance` is a weighted Hamming distance.

    The loops are kept simple, so that LLVM vectorizes them. Unsigned indices skip Numba's check for
    negative ones. No array is sliced in them: threads would contend for its reference count.
    """
    head_step, head_margin, prefix_scale, prefix_margin, level_scale, sign_margin = coefficients
    word_count = signs.shape[1]
    flat_prefixes, flat_norms = prefix_signs.ravel(), norms.ravel()
    heads_address, query_address = np.int64(heads.ctypes.data), np.int64(query_head.ctypes.data)
    signs_address, norms_address = np.int64(signs.ctypes.data), np.int64(norms.ctypes.data)
    prefixes_address = np.int64(prefix_signs.ctypes.data)
    middle_bits, high_bits = (planes[1, 0], planes[1, 1]), (planes[2, 0], planes[2, 1])

    dots, distances = np.empty(BLOCK_SIZE, np.int32), np.empty(BLOCK_SIZE, np.int32)
    bounds, estimates = np.empty(BLOCK_SIZE, np.float32), np.empty(BLOCK_SIZE, np.float32)
    survivors = np.empty(BLOCK_SIZE, np.uint64)
    # The highest lower bounds so far, one for each row or group.
    top_bounds, top_groups = np.full(top, -np.inf, np.float32), np.full(top, -1)
    indices = np.empty(end_index - first_index, np.int64)
    upper_bounds = np.empty(end_index - first_index, np.float32)
    count, floor = 0, np.float32(-np.inf)
    for start in range(first_index, end_index, BLOCK_SIZE):
        size, floor = min(BLOCK_SIZE, end_index - start), max(floor, shared_floor[0])

        # Bound every row's score by its head and its prefix.
        for position in range(size):
            next_index = start + position + BLOCK_SIZE
            prefetch(prefixes_address + next_index * (PREFIX_BITS // 8))
            prefetch(norms_address + next_index * 8)
            dots[position] = dot_heads(heads_address + (start + position) * HEAD_DIM, query_address)
        for position in range(size):
            offset = 2 * (start + position)
            first, second = flat_prefixes[np.uint64(offset)], flat_prefixes[np.uint64(offset + 1)]
            distance = count_bits(first ^ middle_bits[0]) + count_bits(second ^ middle_bits[1])
            distance += 2 * (count_bits(first ^ high_bits[0]) + count_bits(second ^ high_bits[1]))
            distances[position] = distance
        for position in range(size):
            offset = 2 * (start + position)
            step, norm = flat_norms[np.uint64(offset)], flat_norms[np.uint64(offset + 1)]
            agreement = np.float32(np.int32(3 * PREFIX_BITS - 2 * distances[position]))
            head_bound = (np.float32(dots[position]) * head_step + head_margin) * step
            bounds[position] = head_bound + (agreement * prefix_scale + prefix_margin) * norm

        # Select the rows whose bound reaches the floor, without branching.
        survivor_count = np.uint64(0)
        for position in range(size):
            prefetch(heads_address + (start + position + BLOCK_SIZE) * HEAD_DIM)
            survivors[survivor_count] = index = np.uint64(start + position)
            survivor_count += np.uint64(mask[index] & (bounds[position] >= floor))
        if groups is not None:
            ungrouped_count, survivor_count = survivor_count, np.uint64(0)
            for position in range(ungrouped_count):
                survivors[survivor_count] = index = survivors[position]
                group_floor = group_floors[groups[index]]
                survivor_count += np.uint64(bounds[index - np.uint64(start)] >= group_floor)

        # Estimate their scores from all of their signs.
        for position in range(survivor_count):
            address = signs_address + np.int64(survivors[position]) * word_count * 8
            prefetch(address)
            prefetch(address + word_count * 8 - 1)
        for position in range(survivor_count):
            index, distance = survivors[position], 0
            for word in range(word_count):
                bits = signs[index, word]
                distance += count_bits(bits ^ planes[0, word])
                distance += 2 * count_bits(bits ^ planes[1, word])
                distance += 4 * count_bits(bits ^ planes[2, word])
            estimates[position] = (
                dots[index - np.uint64(start)] * head_step * norms[index, 0]
                + (7 * 64 * word_count - 2 * distance) * level_scale * sign_scales[index]
            )

        # Keep the candidates, and raise the floors.
        for position in range(survivor_count):
            index = survivors[position]
            margin = head_margin * norms[index, 0] + sign_margin * norms[index, 1]
            lower_bound, upper_bound = estimates[position] - margin, estimates[position] + margin
            group, row_floor = np.int64(index), floor
            if groups is not None:
                group = groups[index]
                row_floor = max(floor, group_floors[group])
                group_floors[group] = max(group_floors[group], lower_bound)
            if upper_bound >= row_floor:
                indices[count], upper_bounds[count] = index, upper_bound
                count += 1
            if top and lower_bound > row_floor:
                slot = int(top_bounds.argmin())
                for other_slot in range(top):
                    if top_groups[other_slot] == group:
                        slot = other_slot
                top_bounds[slot], top_groups[slot] = lower_bound, group
                floor = shared_floor[0] = max(floor, top_bounds.min())
    is_candidate = upper_bounds[:count] >= floor
    return indices[:count][is_candidate], upper_bounds[:count][is_candidate]
