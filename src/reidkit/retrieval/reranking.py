"""k-reciprocal re-ranking (Zhong, Zheng, Cao and Li, CVPR 2017), with sparse matrices."""

from collections.abc import Iterator

import numpy as np
from numba import njit, prange
from scipy import sparse

from reidkit.retrieval.similarity import iter_similarity_blocks

type SparseArrays = tuple[np.ndarray, np.ndarray, np.ndarray]  # indptr, indices, data

TILE_SIZE = 2048


def iter_reranked_blocks(
    query: np.ndarray, gallery: np.ndarray, k1: int = 20, k2: int = 6, weight: float = 0.3
) -> Iterator[np.ndarray]:
    """Yield rows of −((1 − λ) × Jaccard distance + λ × original distance): eq. 12, negated.

    Args:
        query: Unit vectors [Q, D].
        gallery: Unit vectors [G, D].
        k1: The size of the k-reciprocal neighbourhood.
        k2: The number of neighbours in local query expansion.
        weight: λ.

    Yields:
        Blocks [rows, G] of scores, higher for closer. The blocks share one buffer.
    """
    points = np.concatenate([query, gallery])
    neighbors, max_distances = _find_neighbors(points, min(max(k1 + 1, k2), len(points)))

    # Eq. 4: add a reciprocal neighbour's own half-size set if two thirds of that set overlap.
    full_sets = _find_reciprocal_neighbors(neighbors, k1)
    half_sets = _find_reciprocal_neighbors(neighbors, round(k1 / 2))
    overlap = (full_sets @ half_sets.T).multiply(full_sets).tocsr()
    half_sizes = half_sets.sum(axis=1)[overlap.indices]
    overlap.data = (3 * overlap.data > 2 * half_sizes).astype(np.float32)
    encoding = (full_sets + overlap @ half_sets).tocsr()
    encoding.eliminate_zeros()

    # Eq. 7, then the local query expansion of eq. 11.
    _fill_gaussian_weights(points, max_distances, encoding.indptr, encoding.indices, encoding.data)
    encoding = _build_adjacency(neighbors[:, :k2]) @ encoding / neighbors[:, :k2].shape[1]

    rows, columns = encoding[: len(query)].tocsr(), encoding[len(query) :].tocsc()
    inverted_index, offset = (columns.indptr, columns.indices, columns.data), 0
    for block in iter_similarity_blocks(query, gallery):
        query_encoding = (rows.indptr[offset:], rows.indices, rows.data)
        _combine_distances(block, max_distances[offset:], query_encoding, inverted_index, weight)
        offset += len(block)
        yield block


def _find_neighbors(points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each point's `k` nearest indices, itself first, and its largest squared distance.

    Similarity is symmetric, so only the upper triangle of tiles is computed.
    """
    indices = np.zeros((len(points), k), np.int64)
    scores = np.full((len(points), k), -np.inf, np.float32)
    min_scores = np.ones(len(points), np.float32)
    for top in range(0, len(points), TILE_SIZE):
        for left in range(top, len(points), TILE_SIZE):
            rows, columns = slice(top, top + TILE_SIZE), slice(left, left + TILE_SIZE)
            tile = points[rows] @ points[columns].T
            min_scores[rows] = np.minimum(min_scores[rows], tile.min(axis=1))
            min_scores[columns] = np.minimum(min_scores[columns], tile.min(axis=0))
            if top == left:
                np.fill_diagonal(tile, 2)
            _update_top_k(tile, top, left, indices, scores)
    return indices, np.maximum(2 - 2 * min_scores, 1e-12)


@njit(cache=True, inline="always")
def _insert_sorted(indices: np.ndarray, scores: np.ndarray, index: int, score: float) -> None:
    slot = len(scores) - 1
    while slot and scores[slot - 1] < score:
        indices[slot], scores[slot] = indices[slot - 1], scores[slot - 1]
        slot -= 1
    indices[slot], scores[slot] = index, score


@njit(cache=True)
def _update_top_k(
    tile: np.ndarray, top: int, left: int, indices: np.ndarray, scores: np.ndarray
) -> None:
    column_thresholds = scores[left : left + tile.shape[1], -1].copy()
    for i in range(tile.shape[0]):
        row_threshold = scores[top + i, -1]
        for j in range(tile.shape[1]):
            if tile[i, j] > row_threshold:
                _insert_sorted(indices[top + i], scores[top + i], left + j, tile[i, j])
                row_threshold = scores[top + i, -1]
            if top != left and tile[i, j] > column_thresholds[j]:
                _insert_sorted(indices[left + j], scores[left + j], top + i, tile[i, j])
                column_thresholds[j] = scores[left + j, -1]


def _build_adjacency(neighbors: np.ndarray) -> sparse.csr_array:
    point_count, k = neighbors.shape
    data, indptr = np.ones(neighbors.size, np.float32), np.arange(point_count + 1) * k
    return sparse.csr_array((data, neighbors.flatten(), indptr), shape=(point_count, point_count))


def _find_reciprocal_neighbors(neighbors: np.ndarray, k: int) -> sparse.csr_array:
    """Eq. 3: the pairs of points that are each among the other's `k` nearest."""
    adjacency = _build_adjacency(neighbors[:, : k + 1])
    return adjacency.multiply(adjacency.T).tocsr()


@njit(cache=True, parallel=True, fastmath=True)
def _fill_gaussian_weights(
    points: np.ndarray,
    max_distances: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
) -> None:
    """Eq. 7: overwrite a CSR matrix's `data` with Gaussian weights that sum to 1 in each row."""
    for i in prange(len(points)):
        for entry in range(indptr[i], indptr[i + 1]):
            neighbor, cosine = points[indices[entry]], np.float32(0)
            for d in range(points.shape[1]):
                cosine += points[i, d] * neighbor[d]
            data[entry] = np.exp(-(2 - 2 * cosine) / max_distances[i])
        data[indptr[i] : indptr[i + 1]] /= data[indptr[i] : indptr[i + 1]].sum()


@njit(cache=True, parallel=True)
def _combine_distances(
    block: np.ndarray,
    max_distances: np.ndarray,
    query_encoding: SparseArrays,
    inverted_index: SparseArrays,
    weight: float,
) -> None:
    """Eq. 10 and eq. 12: overwrite a block of cosines with negated final distances."""
    query_indptr, query_indices, query_data = query_encoding
    gallery_indptr, gallery_indices, gallery_data = inverted_index
    for i in prange(len(block)):
        intersection = np.zeros(block.shape[1], np.float32)
        for entry in range(query_indptr[i], query_indptr[i + 1]):
            column = query_indices[entry]
            for k in range(gallery_indptr[column], gallery_indptr[column + 1]):
                intersection[gallery_indices[k]] += min(query_data[entry], gallery_data[k])
        for j in range(block.shape[1]):
            jaccard = 1 - intersection[j] / (2 - intersection[j])
            original = (2 - 2 * block[i, j]) / max_distances[i]
            block[i, j] = -(1 - weight) * jaccard - weight * original
