"""Simulated embeddings, in which the images of one identity are correlated."""

from itertools import count

import numpy as np

from reidkit.retrieval.similarity import l2_normalize

LATENT_DIM = 24


class Population:
    """Draws identities. Some are near the mean, and so resemble more of the others."""

    def __init__(self, seed, dim=LATENT_DIM):
        self.rng, self.dim = np.random.default_rng(seed), dim
        self.centroids, self._numbers = {}, count()

    def draw_identities(self, identity_count, image_count):
        """Return the vectors and the names of new identities."""
        names = [f"id-{next(self._numbers)}" for _ in range(identity_count)]
        for name in names:
            self.centroids[name] = self.rng.normal(self.rng.uniform(0, 1), size=LATENT_DIM)
        names = np.repeat(names, image_count)
        return self.draw_images(names), names

    def draw_images(self, names, noise=0.3):
        """Return one new vector for each of `names`."""
        latents = self.rng.normal(np.stack([self.centroids[name] for name in names]), noise)
        return l2_normalize(np.pad(latents, [(0, 0), (0, self.dim - LATENT_DIM)]))
