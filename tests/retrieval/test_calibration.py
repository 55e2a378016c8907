"""Thresholds, measured on identities that they were not estimated from."""

import numpy as np
import pytest
from populations import Population
from scipy.stats import norm, zscore

from reidkit import InputError
from reidkit.retrieval.calibration import estimate_impostor_threshold, estimate_pair_threshold

DRAW_COUNT = 40


@pytest.mark.parametrize(("identity_count", "max_miss_rate"), [(8, 0.5), (94, 0.05)])
def test_pair_rate_holds_in_nine_of_ten_draws(identity_count, max_miss_rate):
    population = Population(0)
    first, names = population.draw_identities(20_000, 1)
    impostor_scores = (first * np.roll(first, 1, axis=0)).sum(axis=1)
    genuine_scores = (first[:500] * population.draw_images(names[:500])).sum(axis=1)
    draws = (population.draw_identities(identity_count, 5) for _ in range(DRAW_COUNT))
    thresholds = np.array([[estimate_pair_threshold(*draw, 0.01).threshold] for draw in draws])
    assert np.mean((impostor_scores > thresholds).mean(axis=1) <= 0.01) >= 0.9
    assert (genuine_scores <= thresholds).mean() < max_miss_rate


@pytest.mark.parametrize(
    ("identity_count", "image_count", "max_miss_rate"), [(8, 60, 0.5), (94, 6, 0.2), (400, 1, 0.2)]
)
def test_impostor_rate_holds_in_nine_of_ten_draws(identity_count, image_count, max_miss_rate):
    population = Population(1)
    gallery, enrolled = population.draw_identities(30, 3)

    def compute_best_scores(vectors):
        return (vectors @ gallery.T).max(axis=1)

    impostor_scores = compute_best_scores(population.draw_identities(20_000, 1)[0])
    draws = (population.draw_identities(identity_count, image_count) for _ in range(DRAW_COUNT))
    points = [estimate_impostor_threshold(compute_best_scores(v), n, 0.01) for v, n in draws]
    thresholds = np.array([[point.threshold] for point in points])
    assert np.mean((impostor_scores > thresholds).mean(axis=1) <= 0.01) >= 0.9
    genuine_scores = compute_best_scores(population.draw_images(enrolled))
    assert (genuine_scores <= thresholds).mean() < max_miss_rate


def make_scores(identity_count, image_count):
    """Return scores whose Fisher transform has mean 0.5, deviation 0.1 and correlation 0.5."""
    rng, identities = np.random.default_rng(0), np.arange(identity_count).repeat(image_count)
    effects = norm.ppf(np.linspace(0, 1, identity_count + 2)[1:-1])
    noise = rng.normal(size=len(identities))
    return np.tanh(0.5 + (zscore(effects)[identities] + noise) * np.sqrt(0.005)), identities


def test_interval_narrows_with_identities_and_not_with_images():
    def compute_width(*shape):
        point = estimate_impostor_threshold(*make_scores(*shape), 0.05)
        return np.ptp(np.arctanh(point.threshold_interval))

    assert compute_width(10, 1000) == pytest.approx(compute_width(10, 100), rel=0.1)
    assert compute_width(1000, 10) < compute_width(10, 1000) / 10


def test_threshold_equals_the_documented_formula():
    correlation = 0.5 * 50 / 49
    correlation += (1 - correlation) / 50
    margin = 4 * 0.1 * np.sqrt((correlation + (1.645 * correlation) ** 2 / 2) / 49)
    point = estimate_impostor_threshold(*make_scores(50, 2000), 0.05)
    expected = np.tanh(0.5 + 0.1 * 1.645 + np.array([-margin, margin]))
    assert point.threshold_interval == pytest.approx(expected, abs=2e-3)
    assert point.threshold == point.threshold_interval[1]


def test_identity_with_many_images_has_the_weight_of_one():
    scores, identities = np.linspace(0, 0.5, 1000), np.arange(1000) % 50
    scores, identities = np.append(scores, 0.1), np.append(identities, 50)
    repeats = np.append(np.ones(1000, int), 100_000)
    expected = estimate_impostor_threshold(scores, identities, 0.05)
    actual = estimate_impostor_threshold(scores.repeat(repeats), identities.repeat(repeats), 0.05)
    assert actual.threshold == pytest.approx(expected.threshold, abs=1e-3)


@pytest.mark.parametrize(
    ("identity_count", "rate", "message"),
    [
        (3, 0.001, r"too few.*needs 3,000 pairs.*has 12"),
        (1, 0.5, "at least 2 identities"),
        (3, 5, "between 0 and 1"),
        (3, float("nan"), "between 0 and 1"),
    ],
)
def test_insufficient_data_is_refused(identity_count, rate, message):
    with pytest.raises(InputError, match=message):
        estimate_pair_threshold(*Population(0).draw_identities(identity_count, 2), rate)
