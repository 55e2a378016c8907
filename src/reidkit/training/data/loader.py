"""Batches prefetched on threads: the stream for training, and a method's passes between steps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from reidkit.concurrency import prefetch_map
from reidkit.distributed import all_gather_with_grad, get_world_size
from reidkit.methods.base import Batch
from reidkit.training.data.dataset import RawBatch, TrainingSet
from reidkit.training.data.sampler import iter_batches

CPU_CHUNK_SIZE, GPU_CHUNK_SIZE = 16, 256


def iter_training_batches(dataset: TrainingSet, first_step: int) -> Iterator[RawBatch]:
    """Yield the batch of each step from `first_step` on, without end."""
    options = dataset.options
    identity_count = options.batch // options.instances
    steps = enumerate(iter_batches(dataset.labels, identity_count, options.instances, options.seed))
    return prefetch_map(
        lambda step: dataset.load_batch(step[1], (step[0], 0)), islice(steps, first_step, None)
    )


@dataclass(frozen=True)
class TrainingSetView:
    """The `TrainingImages` that a method gets after `step`, which seeds its random choices."""

    dataset: TrainingSet
    step: int

    def sample_one_per_identity(self) -> np.ndarray:
        rng = np.random.default_rng([self.dataset.options.seed, self.step, 1])
        return np.array([rng.choice(rows) for rows in self.dataset.rows_by_label])

    @torch.no_grad()
    def apply(
        self, function: Callable[[Batch], Tensor], row_indices: np.ndarray, augment: bool
    ) -> Tensor:
        device, world_size = self.dataset.device, get_world_size()
        # Chunks seed the augmentation, so their size must not scale with the process count.
        chunk_size = max(CPU_CHUNK_SIZE if device.type == "cpu" else GPU_CHUNK_SIZE, world_size)

        def load_chunk(offset: int) -> RawBatch:
            chunk = row_indices[offset : offset + chunk_size]
            chunk = np.resize(chunk, max(len(chunk), world_size))
            return self.dataset.load_batch(chunk, (self.step, 1 + offset) if augment else None)

        outputs = [
            all_gather_with_grad(function(batch.to(device).augment()).float(), batch.global_size)
            for batch in prefetch_map(load_chunk, range(0, len(row_indices), chunk_size))
        ]
        return torch.cat(outputs)[: len(row_indices)]
