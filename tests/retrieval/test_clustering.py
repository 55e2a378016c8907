import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist

from reidkit.retrieval.clustering import (
    cluster_embeddings,
    compute_average_linkage,
    compute_silhouette,
)
from reidkit.retrieval.similarity import l2_normalize


def make_clusters(cluster_count, cluster_size, noise):
    rng = np.random.default_rng(0)
    labels = np.arange(cluster_count * cluster_size) % cluster_count
    centroids = rng.normal(size=(cluster_count, 32))
    return l2_normalize(centroids[labels] + noise * rng.normal(size=(len(labels), 32))), labels


def test_average_linkage_equals_scipy():
    vectors, _ = make_clusters(7, 9, noise=1.5)
    expected = linkage(vectors, "average", "cosine")[:, 2]
    assert np.allclose(1 - compute_average_linkage(vectors)[1], expected, atol=1e-5)


def test_silhouette_equals_its_definition():
    vectors, labels = make_clusters(7, 9, noise=1.5)
    membership = labels[:, None] == np.arange(7)
    totals = cdist(vectors, vectors, "cosine") @ membership
    within, between = totals[membership] / 8, np.where(membership, np.inf, totals / 9).min(axis=1)
    expected = np.mean((between - within) / np.maximum(within, between))
    assert compute_silhouette(vectors, labels) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("cluster_count", "cluster_size"), [(2, 30), (37, 5), (150, 3)])
@pytest.mark.parametrize("threshold", [None, 0.75])
def test_clustering_recovers_the_labels(cluster_count, cluster_size, threshold):
    vectors, labels = make_clusters(cluster_count, cluster_size, noise=0.3)
    assert cluster_embeddings(vectors, threshold).tolist() == labels.tolist()


def test_clustering_handles_one_vector_and_duplicates():
    assert cluster_embeddings(l2_normalize([[1, 0]])).tolist() == [0]
    duplicates = l2_normalize([[1, 0]] * 5 + [[0, 1]] * 5)
    assert cluster_embeddings(duplicates).tolist() == [0] * 5 + [1] * 5
