"""Exact t-SNE (van der Maaten and Hinton, 2008). It is O(N²): meant for a few hundred points."""

import numpy as np
from scipy.spatial.distance import pdist, squareform
from scipy.special import entr, softmax

from reidkit.retrieval.similarity import l2_normalize

MAX_PERPLEXITY = 20
BISECTION_STEPS = 40
ITERATIONS, EXAGGERATION_ITERATIONS = 500, 150
EXAGGERATION = 12
MIN_GAIN = 0.01


def compute_conditional_probabilities(
    squared_distances: np.ndarray, perplexity: float
) -> np.ndarray:
    """Eq. 1: p(j | i), with each row's bandwidth bisected to reach `perplexity`.

    Args:
        squared_distances: [N, N].
        perplexity: The effective number of neighbours, from 1 to N - 1.

    Returns:
        [N, N], with rows that sum to 1 and a zero diagonal.
    """
    point_count = len(squared_distances)
    logits = np.where(np.eye(point_count, dtype=bool), -np.inf, -squared_distances)
    low, high = np.full((point_count, 1), -30.0), np.full((point_count, 1), 30.0)
    for _ in range(BISECTION_STEPS):
        log_precision = (low + high) / 2
        probabilities = softmax(np.exp(log_precision) * logits, axis=1)
        is_too_wide = entr(probabilities).sum(axis=1, keepdims=True) > np.log(perplexity)
        low = np.where(is_too_wide, log_precision, low)
        high = np.where(is_too_wide, high, log_precision)
    return probabilities


def compute_kl_gradient(joint_probabilities: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Eq. 5: the gradient [N, 2] of KL(P ‖ Q), for P [N, N] and Student-t Q of `points` [N, 2]."""
    kernel = squareform(1 / (1 + pdist(points, "sqeuclidean")))
    weights = (joint_probabilities - kernel / kernel.sum()) * kernel
    return 4 * (weights.sum(axis=1, keepdims=True) * points - weights @ points)


def compute_tsne(vectors: np.ndarray) -> np.ndarray:
    """Project `vectors` [N, D], N >= 4, to [N, 2] by cosine distance. The result is seeded."""
    point_count = len(vectors)
    conditional = compute_conditional_probabilities(
        squareform(pdist(l2_normalize(vectors), "sqeuclidean")),
        perplexity=min(MAX_PERPLEXITY, (point_count - 1) / 3),
    )
    joint = (conditional + conditional.T) / (2 * point_count)
    points = np.random.default_rng(0).normal(0, 1e-4, (point_count, 2))
    velocity, gains = np.zeros_like(points), np.ones_like(points)
    for iteration in range(ITERATIONS):
        exaggeration, momentum = (
            (EXAGGERATION, 0.5) if iteration < EXAGGERATION_ITERATIONS else (1, 0.8)
        )
        gradient = compute_kl_gradient(exaggeration * joint, points)
        gains = np.where(velocity * gradient < 0, gains + 0.2, gains * 0.8).clip(MIN_GAIN)
        # Attraction grows with exaggeration / N, so this learning rate is stable at every N.
        learning_rate = point_count / (4 * exaggeration)
        velocity = momentum * velocity - learning_rate * gains * gradient
        points += velocity
    return points
