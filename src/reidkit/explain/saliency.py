"""A network's internal feature maps, and EigenCAM."""

import numpy as np
import torch

from reidkit.methods.base import Network
from reidkit.runtime.engine import FunctionEngine, run_batched
from reidkit.runtime.hardware import has_bfloat16


def compute_feature_maps(
    network: Network, crops: np.ndarray, sides: np.ndarray
) -> dict[str, np.ndarray]:
    """Return `network.maps` for uint8 `crops` [B, H, W, 3] and side weights [B, cameras]."""
    engine = FunctionEngine(lambda *batch: network.maps(network.tokens(*batch)))
    with torch.autocast("cpu", enabled=has_bfloat16(torch.device("cpu"))):
        return run_batched(engine, crops, sides)


def compute_eigencam(patches: np.ndarray, grid: tuple[int, int]) -> np.ndarray:
    """EigenCAM (Muhammad and Yeasin, 2020): each patch's score on the first principal component.

    Args:
        patches: Patch tokens [B, M, D].
        grid: The numbers of patch rows and columns, whose product is M.

    Returns:
        [B, M], of unit norm for each image.
    """
    centered = patches - patches.mean(axis=1, keepdims=True)
    scores = np.linalg.eigh(centered @ centered.mT)[1][:, :, -1]
    # An eigenvector's sign is arbitrary: choose the one that makes the border's mean negative.
    is_border = np.ones(grid, bool)
    is_border[1:-1, 1:-1] = False
    return scores * np.where(scores[:, is_border.ravel()].mean(axis=1, keepdims=True) > 0, -1, 1)
