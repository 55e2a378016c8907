"""Agglomerative clustering by average linkage, cut at the highest silhouette score."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from reidkit.retrieval.similarity import iter_similarity_blocks

SEARCH_ROUNDS, CANDIDATES_PER_ROUND = 3, 16
MAX_SILHOUETTE_SAMPLES = 3000


def compute_average_linkage(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Compute the average-linkage hierarchy of unit `vectors` [N, D].

    The mean cosine between two clusters is the dot product of their centroids, so no distance
    matrix is stored. All pairs of mutual nearest neighbours merge in one iteration.

    Returns:
        One member of each of the two clusters in each merge [N − 1, 2], and the merge's mean
        cosine [N − 1], in descending order of cosine.
    """
    centroids, sizes = vectors.copy(), np.ones(len(vectors), np.float32)
    active = stale = np.arange(len(vectors))
    nearest, similarity = np.zeros(len(vectors), np.int64), np.zeros(len(vectors), np.float32)
    merges, heights = [np.empty((0, 2), np.int64)], [np.empty(0, np.float32)]
    while len(active) > 1:
        offset = 0
        for block in iter_similarity_blocks(centroids[stale], centroids[active]):
            indices = stale[offset : offset + len(block)]
            block[np.arange(len(block)), np.searchsorted(active, indices)] = -np.inf
            nearest[indices], similarity[indices] = active[block.argmax(axis=1)], block.max(axis=1)
            offset += len(block)
        targets = active[(nearest[nearest[active]] == active) & (active < nearest[active])]
        if not len(targets):  # With ties there may be no mutual pair.
            targets = active[[similarity[active].argmax()]]
        sources = nearest[targets]
        merges.append(np.stack([targets, sources], axis=1))
        heights.append(similarity[targets])
        weights = sizes[sources] / (sizes[targets] + sizes[sources])
        centroids[targets] += weights[:, None] * (centroids[sources] - centroids[targets])
        sizes[targets] += sizes[sources]
        active = np.setdiff1d(active, sources)
        stale = active[np.isin(nearest[active], np.concatenate([targets, sources]))]
    order = np.argsort(-np.concatenate(heights), kind="stable")
    return np.concatenate(merges)[order], np.concatenate(heights)[order]


def _label_components(edges: np.ndarray, node_count: int) -> np.ndarray:
    graph = sparse.coo_array((np.ones(len(edges)), tuple(edges.T)), shape=(node_count, node_count))
    return connected_components(graph, directed=False)[1]


def compute_silhouette(vectors: np.ndarray, labels: np.ndarray) -> float:
    """Return the mean cosine silhouette of a strided sample of `vectors`. Singletons score 0."""
    sizes = np.bincount(labels)
    membership = sparse.csr_array(
        ((1 / sizes[labels]).astype(np.float32), (labels, np.arange(len(labels))))
    )
    stride, scores, offset = len(vectors) // MAX_SILHOUETTE_SAMPLES + 1, [], 0
    for block in iter_similarity_blocks(vectors[::stride], membership @ vectors):
        rows, clusters = np.arange(len(block)), labels[::stride][offset : offset + len(block)]
        within = (1 - block[rows, clusters]) * sizes[clusters] / np.maximum(sizes[clusters] - 1, 1)
        block[rows, clusters] = -1
        between = 1 - block.max(axis=1)
        scale = np.maximum(np.maximum(within, between), 1e-6)
        scores.append((sizes[clusters] > 1) * (between - within) / scale)
        offset += len(block)
    return float(np.concatenate(scores).mean())


def cluster_embeddings(vectors: np.ndarray, threshold: float | None = None) -> np.ndarray:
    """Cluster unit `vectors` [N, D].

    Args:
        vectors: The embeddings.
        threshold: Clusters merge while their mean cosine exceeds this. With None, the number of
            clusters is the one with the highest silhouette, which is at least two.

    Returns:
        A cluster label for each vector [N], numbered in order of first appearance.
    """
    merges, heights = compute_average_linkage(vectors)
    count = len(vectors)
    if threshold is not None or count < 3:
        return _label_components(merges[heights > (1 if threshold is None else threshold)], count)
    lower, upper = 2, count - 1
    silhouettes: dict[int, float] = {}
    for _ in range(SEARCH_ROUNDS):  # Each round narrows the range around the best candidate.
        candidates = np.unique(np.geomspace(lower, upper, CANDIDATES_PER_ROUND).round().astype(int))
        silhouettes |= {
            k: compute_silhouette(vectors, _label_components(merges[: count - k], count))
            for k in candidates
            if k not in silhouettes
        }
        best = int(np.argmax([silhouettes[k] for k in candidates]))
        lower, upper = candidates[max(best - 1, 0)], candidates[min(best + 1, len(candidates) - 1)]
    cluster_count = max(silhouettes, key=silhouettes.__getitem__)
    return _label_components(merges[: count - cluster_count], count)
