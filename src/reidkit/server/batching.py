"""Dynamic batching: concurrent requests share one forward pass and one gallery search."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from reidkit.inference.embedder import Embedder

MAX_BATCH_SIZE = 32


@dataclass(frozen=True)
class Job[Result]:
    """The crops of one request, and the function to apply to their embeddings."""

    model: Embedder
    crops: np.ndarray
    """uint8 [N, H, W, 3]."""
    sides: np.ndarray
    """Side embedding weights [N, cameras]."""
    postprocess: Callable[[np.ndarray], Sequence[Result]]
    """Maps embeddings [N, D] to N results."""
    batch_key: Hashable
    """Jobs with equal keys have equivalent `postprocess` functions, and may share one call."""


def _run_batch[Result](jobs: Sequence[Job[Result]]) -> list[list[Result]]:
    crops = np.concatenate([job.crops for job in jobs])
    sides = np.concatenate([job.sides for job in jobs])
    results = iter(jobs[0].postprocess(jobs[0].model.embed_crops(crops, sides)))
    return [list(islice(results, len(job.crops))) for job in jobs]


class Batcher:
    """Adds no delay: a batch is the compatible jobs that arrived while the previous one ran."""

    def __init__(self) -> None:
        self._pending: dict[asyncio.Future[list], Job] = {}
        self._worker: asyncio.Task[None] | None = None

    async def submit_job[Result](self, job: Job[Result]) -> list[Result]:
        """Queue `job`, and return one result for each of its crops."""
        future = asyncio.get_running_loop().create_future()
        self._pending[future] = job
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._process_queue())
        return await asyncio.shield(future)

    def _pop_batch(self) -> dict[asyncio.Future[list], Job]:
        oldest, batch, crop_count = next(iter(self._pending.values())), {}, 0
        for future, job in list(self._pending.items()):
            is_compatible = (job.model, job.batch_key) == (oldest.model, oldest.batch_key)
            if is_compatible and crop_count < MAX_BATCH_SIZE:
                batch[future] = self._pending.pop(future)
                crop_count += len(job.crops)
        return batch

    async def _process_queue(self) -> None:
        while self._pending:
            batch = self._pop_batch()
            try:
                results = await asyncio.to_thread(_run_batch, list(batch.values()))
            except Exception as error:
                for future in batch:
                    future.set_exception(error)
            else:
                for future, result in zip(batch, results, strict=True):
                    future.set_result(result)
