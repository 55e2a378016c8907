"""Appearance sketches, which test whether two data sets give one number to the same individual.

A sketch is a 256-bit perceptual hash of an identity's mean thumbnail. It does not depend on a
model, so it stays valid through fine-tuning and export. One sketch is too coarse to identify
anyone; the test is on the agreement of all the identities that two data sets have in common.
"""

__lazy_modules__ = ["scipy.fft"]

import numpy as np
import pandas as pd
from PIL import Image
from scipy.fft import dctn

from reidkit.data.images import read_crops

SKETCH_WORDS = 4  # uint64 values in one sketch.
THUMBNAIL_SIDE, GRID_SIDE = 32, 8
MAX_IDENTITIES, MAX_IMAGES, MAX_IMAGES_PER_IDENTITY = 1000, 4000, 16
PERMUTATION_COUNT, SIGNIFICANCE = 10_000, 0.001


def _extract_features(thumbnail: np.ndarray) -> np.ndarray:
    """Return the low DCT frequencies of each YCbCr channel, and a grid of edge strengths."""
    pixels = np.asarray(Image.fromarray(thumbnail).convert("YCbCr"), np.float32)
    frequencies = dctn(pixels, axes=(0, 1), norm="ortho")[:GRID_SIDE, :GRID_SIDE]
    edges = np.hypot(*np.gradient(np.log(pixels[..., 0] + 8)))
    grid = edges.reshape(GRID_SIDE, -1, GRID_SIDE, THUMBNAIL_SIDE // GRID_SIDE).mean(axis=(1, 3))
    return np.append(frequencies, grid / max(grid.mean(), 1e-6))


def compute_sketches(rows: pd.DataFrame, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sketch the identities in `rows`, from a bounded, seeded sample of their images.

    Args:
        rows: Rows of a sample table. Unreadable images are skipped.
        keys: Each row's identity digest, uint64 [N]. The lowest `MAX_IDENTITIES` are sketched.

    Returns:
        The sorted keys that were sketched [M], and their sketches, uint64 [M, SKETCH_WORDS].
    """
    selected = np.unique(keys)[:MAX_IDENTITIES]
    image_count = min(MAX_IMAGES_PER_IDENTITY, MAX_IMAGES // max(len(selected), 1))
    sample = rows.assign(key=keys)[np.isin(keys, selected)].sample(frac=1, random_state=0)
    sample = sample.groupby("key").head(image_count).sort_index()
    features: dict[np.uint64, list[np.ndarray]] = {}
    thumbnails = read_crops(sample, (THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    for key, thumbnail in zip(sample["key"].to_numpy(), thumbnails, strict=True):
        if isinstance(thumbnail, np.ndarray):
            features.setdefault(key, []).append(_extract_features(thumbnail))
    if len(features) < 2:  # Each bit compares an identity with the mean of all.
        return np.empty(0, np.uint64), np.empty((0, SKETCH_WORDS), np.uint64)
    sketched = np.array(sorted(features), np.uint64)
    means = np.stack([np.mean(features[key], axis=0) for key in sketched])
    return sketched, np.packbits(means > means.mean(axis=0), axis=1).view("<u8")


def is_agreement_significant(
    sketches: np.ndarray, reference: np.ndarray, indices: np.ndarray
) -> bool:
    """Test whether each `sketches[i]` is closer to `reference[indices[i]]` than chance allows.

    This is a permutation test of the summed Hamming distance, at the level `SIGNIFICANCE`.
    """
    distances = np.bitwise_count(sketches[:, None] ^ reference).sum(axis=2, dtype=np.int32)
    rng = np.random.default_rng(0)
    null_totals = np.zeros(PERMUTATION_COUNT, np.int64)
    for row in distances:
        null_totals += rng.choice(row, PERMUTATION_COUNT)
    total = distances[np.arange(len(indices)), indices].sum()
    return bool((null_totals <= total).mean() < SIGNIFICANCE)
