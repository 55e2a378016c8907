"""Thresholds that keep the false-match rate at or below a requested value.

The images of one identity are correlated, so the sample size is the number of identities. A
threshold is the empirical quantile of the impostor scores plus a multiple of its standard error in
a random-effects model. docs/calibration.md gives the formula.
"""

__lazy_modules__ = ["scipy.special"]

import math
from statistics import NormalDist
from typing import Literal

import numpy as np
from scipy.special import bdtrik

from reidkit.architecture import Options
from reidkit.errors import InputError
from reidkit.retrieval.similarity import iter_similarity_blocks

type TrialKind = Literal["pair", "stranger"]  # "stranger" is the stored name of an impostor image.

TRIAL_NAMES = {"pair": "pairs of different identities", "stranger": "impostor images"}
CONFIDENCE = 0.9
# The margin in standard errors. It exceeds a normal distribution's 1.28 for that confidence,
# because look-alike identities make the tail heavier than a small sample shows.
MARGIN_FACTOR = 4.0
MIN_EXPECTED_FALSE_MATCHES, MIN_IDENTITIES = 3, 2
# Scores are counted in bins of their Fisher transform, artanh(cosine), from high to low.
MAX_FISHER_Z, BINS_PER_UNIT, BIN_COUNT = 9, 2**11, 13 * 2**11
BIN_UPPER_EDGES = MAX_FISHER_Z - np.arange(BIN_COUNT) / BINS_PER_UNIT
SCALE_TAIL_FRACTION, SCALE_TAIL_MEAN = 0.25, 1.2711  # A standard normal's top quarter and its mean.


class OperatingPoint(Options):
    """A threshold and its error rates. A score above the threshold is a match."""

    threshold: float
    """The cosine that a match must exceed."""
    threshold_interval: tuple[float, float] | None = None
    """Where the threshold with exactly the requested rate lies. `threshold` is its upper end."""
    false_match_interval: tuple[float, float] | None = None
    """Where the false-match rate at `threshold` lies. The requested rate is its upper end."""
    miss_rate: float | None = None
    """The fraction of genuine pairs or queries that are not matched; null if there were none."""


class CalibrationSummary(OperatingPoint):
    """The output of `reidkit calibrate --json`. Its threshold is for queries with no camera."""

    per: TrialKind
    """The unit of the rate: `pair` for a model, `stranger` (an impostor image) for a gallery."""
    false_matches: float
    """The requested false-match rate."""
    trials: int
    """The number of impostor pairs or images that were scored."""
    identities: int
    """The number of identities that those came from."""
    trained_identities: int | None = None
    """The number of identities left out as trained on; null if the model has no record."""
    gallery_size: int = 0
    """The gallery's number of labelled rows when it was calibrated; 0 for a model."""
    with_cameras: OperatingPoint | None = None
    """The same for queries with a camera; null if the model knows no camera in the data."""


class Calibration(CalibrationSummary):
    """A calibration as a model or a gallery stores it. Releases up to 0.2 stored no intervals."""

    change_count: int = 0
    """The gallery's `change_count` when its probes' scores were stored."""
    highest_wrong: tuple[float, ...] = ()
    """Stored by releases up to 0.2, in place of probes: a gallery's highest impostor scores."""


def require_enough_trials(
    rate: float, trial_count: int, identity_count: int, per: TrialKind
) -> None:
    """Raise `InputError` if `rate` is not a probability, or the data is too small to show it."""
    if not 0 < rate < 1:
        raise InputError(f"The false-match rate must be between 0 and 1, as in 0.01; it is {rate}.")
    if identity_count < MIN_IDENTITIES:
        raise InputError(
            f"Calibration needs at least {MIN_IDENTITIES} identities that the model was not "
            f"trained on, and has {identity_count}."
        )
    if rate * trial_count < MIN_EXPECTED_FALSE_MATCHES:
        raise InputError(
            f"The data are too few for a rate of {rate:g}: it needs "
            f"{math.ceil(MIN_EXPECTED_FALSE_MATCHES / rate):,} {TRIAL_NAMES[per]}, and has "
            f"{trial_count:,}. Label more images, or ask for a higher rate."
        )


def count_impostor_pairs(identities: np.ndarray) -> int:
    """Return the number of unordered pairs of rows whose integer `identities` differ."""
    sizes = np.bincount(identities)
    return int(len(identities) ** 2 - sizes @ sizes) // 2


def _to_fisher_z(scores: np.ndarray) -> np.ndarray:
    return np.arctanh(scores.astype(np.float64).clip(-0.999, 1 - 1e-7))


def _compute_histogram(fisher_z: np.ndarray, weights: np.ndarray) -> np.ndarray:
    bins = ((MAX_FISHER_Z - fisher_z) * BINS_PER_UNIT).astype(np.intp)
    return np.bincount(bins.ravel(), weights.ravel(), BIN_COUNT)


def _estimate_threshold(
    histogram: np.ndarray, identity_effects: np.ndarray, rate: float, trial_count: int
) -> OperatingPoint:
    """Estimate a threshold in the Fisher domain, and return it as a cosine.

    Args:
        histogram: The weighted counts of the impostor scores [BIN_COUNT].
        identity_effects: One value per identity, whose mean has the variance of the mean score.
        rate: The false-match rate.
        trial_count: The number of impostor scores.
    """
    probabilities, identity_count = histogram / histogram.sum(), len(identity_effects)
    tail = probabilities.cumsum()
    deviations = BIN_UPPER_EDGES - probabilities @ BIN_UPPER_EDGES

    def get_quantile(tail_fraction: float) -> float:
        """Return the lowest bin edge with at most `tail_fraction` of the scores above it."""
        return BIN_UPPER_EDGES[np.searchsorted(tail[:-1], tail_fraction, "right")]

    # The scale comes from the upper tail, because only that side gives false matches.
    top_weights = np.diff(np.minimum(tail, SCALE_TAIL_FRACTION), prepend=0) / SCALE_TAIL_FRACTION
    scale = top_weights @ deviations / SCALE_TAIL_MEAN
    # The intraclass correlation, shrunk towards its worst case, 1, by the weight of one identity.
    variance = max(probabilities @ deviations**2, 1e-12)
    correlation = min(identity_effects.var(ddof=1) / variance, 1)
    correlation += (1 - correlation) / identity_count
    normal_quantile = NormalDist().inv_cdf(1 - rate)
    relative_variance = correlation + (normal_quantile * correlation) ** 2 / 2
    standard_error = scale * math.sqrt(relative_variance / (identity_count - 1))
    # With few images, the binomial bound on the order statistic can be the wider one.
    allowed_count = math.floor(bdtrik(1 - CONFIDENCE, trial_count, rate))
    quantile = get_quantile(rate)
    margin = max(
        MARGIN_FACTOR * standard_error, get_quantile(allowed_count / trial_count) - quantile
    )
    threshold = math.tanh(quantile + margin)
    min_rate = probabilities[quantile + 2 * margin < BIN_UPPER_EDGES].sum()
    return OperatingPoint(
        threshold=threshold,
        threshold_interval=(math.tanh(quantile - margin), threshold),
        false_match_interval=(min_rate, rate),
    )


def estimate_pair_threshold(
    vectors: np.ndarray, identities: np.ndarray, rate: float
) -> OperatingPoint:
    """Estimate the threshold that at most `rate` of pairs of different identities exceed.

    Args:
        vectors: Unit vectors [N, D]. Memory does not grow with the number of pairs.
        identities: Their labels [N]. Each pair of identities has equal weight.
        rate: The false-match rate per pair.

    Raises:
        InputError: If there are too few pairs or identities for `rate`.
    """
    _, codes, sizes = np.unique(identities, return_inverse=True, return_counts=True)
    pair_count = count_impostor_pairs(codes)
    require_enough_trials(rate, pair_count, len(sizes), "pair")
    histogram, weights, offset = np.zeros(BIN_COUNT), 1 / sizes[codes], 0
    row_sums = np.empty(len(vectors))
    for block in iter_similarity_blocks(vectors, vectors, max_elements=2**21):
        rows, fisher_z = slice(offset, offset + len(block)), _to_fisher_z(block)
        pair_weights = np.outer(weights[rows], weights) * (codes[rows, None] != codes)
        histogram += _compute_histogram(fisher_z, pair_weights)
        row_sums[rows] = np.vecdot(fisher_z, pair_weights)
        offset += len(block)
    identity_means = np.bincount(codes, row_sums) / (len(sizes) - 1)
    # An identity can take either side of a pair, which doubles its effect on the mean.
    return _estimate_threshold(histogram, 2 * identity_means, rate, pair_count)


def estimate_impostor_threshold(
    scores: np.ndarray, identities: np.ndarray, rate: float
) -> OperatingPoint:
    """Estimate the threshold that at most `rate` of impostor images exceed.

    Args:
        scores: Each impostor image's highest score in a gallery [N].
        identities: The images' labels [N]. Each identity has equal weight.
        rate: The false-match rate per image.

    Raises:
        InputError: If there are too few images or identities for `rate`.
    """
    _, codes, sizes = np.unique(identities, return_inverse=True, return_counts=True)
    require_enough_trials(rate, len(scores), len(sizes), "stranger")
    fisher_z = _to_fisher_z(scores)
    histogram = _compute_histogram(fisher_z, 1 / sizes[codes])
    return _estimate_threshold(histogram, np.bincount(codes, fisher_z) / sizes, rate, len(scores))
