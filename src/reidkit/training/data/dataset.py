"""The decoded training images, and the batches that are made of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from reidkit.architecture import Architecture
from reidkit.console import show_progress
from reidkit.data.images import iter_image_references, read_crop, read_crops
from reidkit.distributed import get_local_slice
from reidkit.errors import InputError, raise_first_error
from reidkit.methods.base import Batch
from reidkit.recipes.schema import TrainOptions
from reidkit.training.data.sampler import group_rows_by_label
from reidkit.training.data.transforms import apply_augmentation, sample_augmentation

MAX_CACHE_BYTES = 3 * 2**30  # Crops beyond this are decoded again at each use.


@dataclass(frozen=True)
class RawBatch:
    """One process's slice of a batch, before augmentation.

    Attributes:
        tensors: `Batch`'s crops, side, labels and row_indices; then, if the batch is augmented,
            the two results of `sample_augmentation`.
    """

    tensors: tuple[Tensor, ...]
    captions: Sequence[str]
    global_size: int

    def to(self, device: torch.device) -> Self:
        return replace(self, tensors=tuple(t.to(device, non_blocking=True) for t in self.tensors))

    def augment(self) -> Batch:
        crops, side, labels, row_indices, *augmentation = self.tensors
        crops = apply_augmentation(crops, *augmentation) if augmentation else crops
        return Batch(crops, side, labels, row_indices, self.captions, self.global_size)


class TrainingSet:
    """Decodes every image at construction, so that an unreadable one fails before step 0.

    Raises:
        InputError: An image cannot be read.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        architecture: Architecture,
        options: TrainOptions,
        device: torch.device,
    ) -> None:
        self.size, self.options, self.device = architecture.size, options, device
        self.labels = table["label"].to_numpy()
        self.rows_by_label = group_rows_by_label(self.labels)
        self._sides, self._mean_side = (
            architecture.compute_side_weights(table),
            architecture.get_side_weights(None, None),
        )
        self._captions = table["caption"].fillna("").to_numpy()
        self._references = list(iter_image_references(table))
        self._cache = self._decode_images(table)

    def _decode_images(self, table: pd.DataFrame) -> list[np.ndarray]:
        capacity, errors = MAX_CACHE_BYTES // (3 * self.size[0] * self.size[1]), []
        cache: list[np.ndarray] = []
        with show_progress("Reading images", len(table)) as update:
            for crop in read_crops(table, self.size):
                if isinstance(crop, InputError):
                    errors.append(str(crop))
                elif len(cache) < capacity:
                    cache.append(crop)
                update(advance=1)
        raise_first_error(errors)
        return cache

    def _get_crop(self, row_index: int) -> np.ndarray:
        if row_index < len(self._cache):
            return self._cache[row_index]
        path, box, name = self._references[row_index]
        return read_crop(path, self.size, box, name)

    def load_batch(self, row_indices: np.ndarray, seed_key: Sequence[int] | None) -> RawBatch:
        """Return this process's slice of `row_indices`, in host memory that is pinned for CUDA.

        Each image's augmentation is a function of `train.seed`, `seed_key` and its index in the
        global batch. With no `seed_key` there is none.
        """
        local_slice = get_local_slice(len(row_indices))
        rows, options = row_indices[local_slice], self.options
        sides = self._sides[rows]
        arrays = [np.stack([self._get_crop(row) for row in rows]), sides, self.labels[rows], rows]
        if seed_key is not None:
            positions = range(local_slice.start, local_slice.stop)
            rngs = [np.random.default_rng([options.seed, *seed_key, i]) for i in positions]
            arrays += sample_augmentation(self.size, options, rngs)
            sides[[rng.random() < options.hide_camera for rng in rngs]] = self._mean_side
        tensors = tuple(map(torch.from_numpy, arrays))
        if self.device.type == "cuda":
            tensors = tuple(tensor.pin_memory() for tensor in tensors)
        return RawBatch(tensors, list(self._captions[rows]), len(row_indices))
