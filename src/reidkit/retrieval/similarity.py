"""Cosine similarity and top-k selection, computed in blocks of bounded size."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from reidkit.errors import InputError

MAX_BLOCK_ELEMENTS = 2**26  # 256 MB of float32.


def l2_normalize(vectors: ArrayLike, name: str = "The vectors") -> np.ndarray:
    """Return `vectors` [N, D] as float32 rows of unit length. A zero row stays zero.

    Raises:
        InputError: If `vectors` is not a finite matrix. The message begins with `name`.
    """
    matrix = np.asarray(vectors, dtype=np.float32)
    if matrix.ndim != 2:
        raise InputError(f"{name} must have the shape [count, dimension], not {matrix.shape}.")
    norms = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    if not np.isfinite(norms).all():
        raise InputError(f"{name} hold NaN or infinity, in row {np.isfinite(norms).argmin()}.")
    if np.allclose(norms, 1, rtol=0, atol=1e-6):
        return matrix
    return matrix / np.maximum(norms, 1e-12)[:, None]


def iter_similarity_blocks(
    query: np.ndarray, gallery: np.ndarray, max_elements: int = MAX_BLOCK_ELEMENTS
) -> Iterator[np.ndarray]:
    """Yield successive rows of `query @ gallery.T`. The blocks share one buffer."""
    block_height = max(1, min(len(query), max_elements // max(len(gallery), 1)))
    buffer = np.empty((block_height, len(gallery)), np.float32)
    for offset in range(0, len(query), block_height):
        rows = query[offset : offset + block_height]
        yield np.matmul(rows, gallery.T, out=buffer[: len(rows)])


def iter_similarity_rows(query: np.ndarray, gallery: np.ndarray) -> Iterator[np.ndarray]:
    """Yield each query's similarities [G]. A row is valid until the next is requested."""
    for block in iter_similarity_blocks(query, gallery):
        yield from block


def select_top_k(scores: np.ndarray, k: int) -> np.ndarray:
    """Return the indices of the `k` highest `scores`, in descending order; ties keep theirs."""
    if k < len(scores):
        candidates = np.flatnonzero(scores >= np.partition(scores, -k)[-k])
    else:
        candidates = np.arange(len(scores))
    return candidates[np.argsort(-scores[candidates], kind="stable")[:k]]


def search_nearest(query: np.ndarray, gallery: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each query's `k` nearest gallery indices and their scores, both [Q, min(k, G)]."""
    shape = (len(query), min(k, len(gallery)))
    indices, scores = np.empty(shape, np.int64), np.empty(shape, np.float32)
    for index, row in enumerate(iter_similarity_rows(query, gallery)):
        indices[index] = select_top_k(row, k)
        scores[index] = row[indices[index]]
    return indices, scores
