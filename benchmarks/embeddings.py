"""Generated vectors with the statistics of real embeddings.

`python benchmarks/embeddings.py FILE.parquet` fits a profile to a labelled `reidkit embed` file.
"""

import sys
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from reidkit.retrieval.similarity import l2_normalize


class Spectrum(NamedTuple):
    """The variance along principal direction i is proportional to (i + offset) ** -exponent."""

    variance: float
    offset: float
    exponent: float

    def get_variances(self, dim):
        weights = (1 + np.arange(dim) / self.offset) ** -self.exponent
        return self.variance * weights / weights.sum()


class Profile(NamedTuple):
    """A vector is a shared mean, plus its identity's centre, plus a deviation from that centre."""

    between: Spectrum
    within: Spectrum
    scale_spread: float  # The standard deviation of the logarithm of a deviation's norm.


PROFILES = {
    # OSNet x0.25, trained on MSMT17: 8,208 images of every second test identity of Market-1501.
    "osnet": Profile(Spectrum(0.29, 10.186, 2.186), Spectrum(0.251, 114.566, 4.138), 0.175),
    # Pretrained DINOv2 ViT-B at 98×98: every fourth image of MacaqueFaces, 34 individuals.
    "dinov2": Profile(Spectrum(0.06, 5.341, 2.481), Spectrum(0.329, 1.014, 1.086), 0.238),
    # Not fitted: no mean and no principal directions, which is the index's worst case.
    "isotropic": Profile(Spectrum(0.6, 1, 0), Spectrum(0.4, 1, 0), 0),
}


def fit_spectrum(deviations):
    variances = np.linalg.eigvalsh(deviations.T @ deviations / len(deviations))[::-1]
    ranks = 2 ** np.arange(int(np.log2(len(variances)))) - 1

    def compute_errors(parameters):
        fitted = Spectrum(variances.sum(), *parameters).get_variances(len(variances))
        return (fitted.cumsum() - variances.cumsum())[ranks]

    parameters = least_squares(compute_errors, [5, 1.5], bounds=([0.01, 0], [500, 10])).x
    return Spectrum(*(round(float(value), 3) for value in (variances.sum(), *parameters)))


def fit_profile(vectors, identities):
    vectors = l2_normalize(vectors).astype(float)
    centres = pd.DataFrame(vectors).groupby(identities).transform("mean").to_numpy()
    norms = np.linalg.norm(vectors - centres, axis=1)
    return Profile(
        fit_spectrum(centres - vectors.mean(axis=0)),
        fit_spectrum(vectors - centres),
        round(float(np.log(norms[norms > 1e-6]).std()), 3),
    )


class Population:
    """`identity_count` identities. Centres and deviations have unrelated principal directions."""

    def __init__(self, profile, identity_count, dim):
        rng = np.random.default_rng(0)
        self.profile, self.dim = profile, dim
        self.between_axes, self.within_axes = (
            (np.sqrt(spectrum.get_variances(dim))[:, None] * rotation).astype(np.float32)
            for spectrum, rotation in zip(
                profile[:2], np.linalg.qr(rng.standard_normal((2, dim, dim))).Q, strict=True
            )
        )
        mean_norm = (1 - profile.between.variance - profile.within.variance) ** 0.5
        self.mean = mean_norm * l2_normalize(rng.standard_normal((1, dim)))
        self.centres = self.sample_centres(identity_count, rng)

    def sample_centres(self, count, rng):
        return self.mean + rng.standard_normal((count, self.dim), np.float32) @ self.between_axes

    def sample_vectors(self, centres, rng):
        spread = self.profile.scale_spread
        scales = rng.lognormal(-(spread**2), spread, (len(centres), 1)).astype(np.float32)
        deviations = rng.standard_normal(centres.shape, np.float32) @ self.within_axes
        return l2_normalize(centres + scales * deviations)


if __name__ == "__main__":
    table = pd.read_parquet(sys.argv[1]).dropna(subset=["identity", "vector"])
    print(fit_profile(np.stack(table["vector"]), table["identity"].to_numpy()))
