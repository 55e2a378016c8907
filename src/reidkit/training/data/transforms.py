"""Training augmentation: horizontal flip, pad and crop, and random erasing.

Each image's parameters come from its own seeded generator on the host, so they do not depend on
the device or the process count. The pixels are transformed on the device, a batch at a time.
"""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from reidkit.recipes.schema import TrainOptions

PAD_REFERENCE_LENGTH = 256  # `train.pad` is scaled down for smaller inputs.
MIN_ERASE_AREA, MAX_ERASE_AREA, MIN_ERASE_ASPECT, MAX_ERASE_ATTEMPTS = 0.02, 1 / 3, 0.3, 10


def _sample_erase_box(size: tuple[int, int], rng: np.random.Generator) -> tuple[int, ...]:
    """Return (top, left, height, width) for random erasing (Zhong et al., AAAI 2020)."""
    for _ in range(MAX_ERASE_ATTEMPTS):
        area = rng.uniform(MIN_ERASE_AREA, MAX_ERASE_AREA) * size[0] * size[1]
        aspect = MIN_ERASE_ASPECT ** rng.uniform(-1, 1)
        height, width = round(math.sqrt(area * aspect)), round(math.sqrt(area / aspect))
        if height < size[0] and width < size[1]:
            top, left = rng.integers([size[0] - height + 1, size[1] - width + 1])
            return top, left, height, width
    return 0, 0, 0, 0


def sample_augmentation(
    size: tuple[int, int], options: TrainOptions, rngs: Sequence[np.random.Generator]
) -> tuple[np.ndarray, np.ndarray]:
    """Sample the augmentation of one image of `size` from each of `rngs`.

    Returns:
        `parameters`, int32 [B, 7]: the flip flag, the row and column shifts, and the erased box's
        top, left, height and width. And `noise`, uint8 [B, H, W, 3], filled inside that box.
    """
    pad = round(options.pad * min(1, max(size) / PAD_REFERENCE_LENGTH))
    parameters = np.zeros((len(rngs), 7), np.int32)
    noise = np.zeros((len(rngs), *size, 3), np.uint8)
    for row, image_noise, rng in zip(parameters, noise, rngs, strict=True):
        row[0] = options.flip and rng.random() < 0.5
        row[1:3] = rng.integers(2 * pad + 1, size=2) - pad
        if rng.random() < options.erase:
            row[3:] = top, left, height, width = _sample_erase_box(size, rng)
            values = rng.integers(256, size=(height, width, 3), dtype=np.uint8)
            image_noise[top : top + height, left : left + width] = values
    return parameters, noise


def apply_augmentation(crops: Tensor, parameters: Tensor, noise: Tensor) -> Tensor:
    """Return uint8 `crops` [B, H, W, 3] transformed as `sample_augmentation` specified."""
    batch_size, height, width, _ = crops.shape
    flip, row_shift, column_shift, top, left, box_height, box_width = parameters.T[..., None]
    rows, columns = (torch.arange(length, device=crops.device) for length in (height, width))

    def is_within(indices: Tensor, start: Tensor | int, length: Tensor | int) -> Tensor:
        return (indices >= start) & (indices < start + length)

    def make_mask(row_mask: Tensor, column_mask: Tensor) -> Tensor:
        return row_mask[:, :, None, None] & column_mask[:, None, :, None]

    source_rows, source_columns = rows + row_shift, columns + column_shift
    source_columns = torch.where(flip.bool(), width - 1 - source_columns, source_columns)
    is_image = make_mask(is_within(source_rows, 0, height), is_within(source_columns, 0, width))
    is_erased = make_mask(is_within(rows, top, box_height), is_within(columns, left, box_width))
    shifted = crops[
        torch.arange(batch_size, device=crops.device)[:, None, None],
        source_rows.clamp(0, height - 1)[:, :, None],
        source_columns.clamp(0, width - 1)[:, None],
    ]
    return torch.where(is_erased, noise, shifted * is_image)


def resize_crops(crops: Tensor, size: tuple[int, int]) -> Tensor:
    """Resize `crops` [B, H, W, 3] to `size`. A resized batch is float32, in [0, 255]."""
    if crops.shape[1:3] == size:
        return crops
    planes = F.interpolate(crops.permute(0, 3, 1, 2).float(), size, mode="bicubic", antialias=True)
    return planes.permute(0, 2, 3, 1).clamp(0, 255)
