"""Reading the steps' metrics without stalling the device, and logging them."""

import math
from collections import deque
from pathlib import Path

import torch
from torch.utils.tensorboard import SummaryWriter

from reidkit.distributed import is_main_process
from reidkit.training.step import StepMetrics

MAX_PENDING_STEPS = 8  # How far the host may run ahead of a GPU.


class NonFiniteLossError(ArithmeticError):
    def __init__(self, step: int) -> None:
        self.step = step


class MetricsLog:
    """Writes each step's metrics to TensorBoard in `directory`, replacing any after `first_step`.

    On a GPU a step's metrics are read several steps later, when their copy has long finished.

    Attributes:
        loss: The total loss of the latest step that has been read.
    """

    def __init__(self, directory: Path, first_step: int) -> None:
        self.loss = math.nan
        self._writer = (
            SummaryWriter(directory, purge_step=first_step + 1) if is_main_process() else None
        )
        self._pending: deque[tuple[int, float, StepMetrics, torch.cuda.Event | None]] = deque()

    def record(self, step: int, lr: float, metrics: StepMetrics) -> None:
        """Queue the metrics of `step`, counted from 1. Raises as `flush` does."""
        is_cuda = metrics.values.is_cuda
        host_metrics = StepMetrics(metrics.names, metrics.values.to("cpu", non_blocking=is_cuda))
        copy_event = torch.cuda.current_stream().record_event() if is_cuda else None
        self._pending.append((step, lr, host_metrics, copy_event))
        self.flush(MAX_PENDING_STEPS if is_cuda else 0)

    def flush(self, max_pending: int = 0) -> None:
        """Read and log all but the latest `max_pending` steps.

        Raises:
            NonFiniteLossError: A step's loss or gradient norm is NaN or infinite.
        """
        while len(self._pending) > max_pending:
            step, lr, metrics, copy_event = self._pending.popleft()
            if copy_event:
                copy_event.synchronize()
            values = metrics.values.tolist()
            if not math.isfinite(sum(values)):
                raise NonFiniteLossError(step)
            self.loss = sum(values[:-1])
            if self._writer:
                for name, value in [
                    ("loss", self.loss),
                    ("lr", lr),
                    *zip(metrics.names, values, strict=True),
                ]:
                    self._writer.add_scalar(name, value, step)

    def close(self) -> None:
        if self._writer:
            self._writer.close()
