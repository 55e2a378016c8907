import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import pdist, squareform
from scipy.special import entr, rel_entr

from reidkit.explain.tsne import (
    compute_conditional_probabilities,
    compute_kl_gradient,
    compute_tsne,
)


@pytest.mark.parametrize("scale", [1e-3, 1])
def test_conditional_probabilities_have_requested_perplexity(scale):
    points = np.random.default_rng(0).normal(0, scale, (50, 8))
    probabilities = compute_conditional_probabilities(squareform(pdist(points, "sqeuclidean")), 7)
    assert np.exp(entr(probabilities).sum(axis=1)) == pytest.approx(np.full(50, 7))
    assert not probabilities.diagonal().any()


def test_kl_gradient_matches_finite_differences():
    rng = np.random.default_rng(0)
    pair_weights, points = rng.random(15), rng.normal(size=(6, 2))
    joint = squareform(pair_weights) / (2 * pair_weights.sum())

    def compute_divergence(flat_points):
        kernel = squareform(1 / (1 + pdist(flat_points.reshape(6, 2), "sqeuclidean")))
        return rel_entr(joint, kernel / kernel.sum()).sum()

    expected = approx_fprime(points.ravel(), compute_divergence)
    assert compute_kl_gradient(joint, points).ravel() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("cluster_count", "cluster_size"), [(2, 2), (4, 8), (20, 10)])
def test_tsne_keeps_nearest_neighbours_within_clusters(cluster_count, cluster_size):
    rng = np.random.default_rng(0)
    labels = np.repeat(np.arange(cluster_count), cluster_size)
    vectors = rng.normal(size=(cluster_count, 64))[labels] + rng.normal(0, 0.7, (len(labels), 64))
    distances = squareform(pdist(compute_tsne(vectors)))
    np.fill_diagonal(distances, np.inf)
    assert labels[distances.argmin(axis=1)].tolist() == labels.tolist()


def test_tsne_of_identical_vectors_is_finite():
    assert np.isfinite(compute_tsne(np.ones((6, 3)))).all()
