"""The training step on one CUDA device: compiled regions, recorded once as a CUDA graph."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from textwrap import shorten

import torch

from reidkit.console import log_info
from reidkit.nn.compilation import compile_regions
from reidkit.runtime.cuda_graph import capture_graph
from reidkit.training.data.dataset import RawBatch
from reidkit.training.step import StepMetrics, StepSchedule, TrainingStep

type StepFunction = Callable[[RawBatch, StepSchedule], StepMetrics]

# Fused kernels round bfloat16 differently, and hard mining amplifies that in the gradient norm.
RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE = 0.1, 0.02
CHECKED_STEP_COUNT = 2  # The second step's losses show the first one's update.


class GraphedStep:
    """Runs `step` from a CUDA graph, and falls back to eager execution if that fails or differs.

    The first step of each input size is eager, which creates the optimizers' state. The second
    records the graph and checks it. Only the full input size is compiled: the smaller sizes of
    `train.start_scale` last too few steps to repay it.
    """

    def __init__(self, step: TrainingStep) -> None:
        self._step = step
        self._is_enabled = True
        self._key: Hashable = None
        self._previous_batch: RawBatch | None = None
        self._replay: StepFunction | None = None

    def __call__(self, batch: RawBatch, schedule: StepSchedule) -> StepMetrics:
        key = schedule.input_size, schedule.is_prelude
        if not self._is_enabled or self._step.refreshes_preconditioners(schedule):
            return self._step(batch, schedule)
        if key != self._key or self._previous_batch is None:
            self._key, self._previous_batch, self._replay = key, batch, None
            return self._step(batch, schedule)
        if self._replay is None:
            self._replay = self._build_checked_replay(self._previous_batch, batch, schedule)
        return self._replay(batch, schedule)

    def _build_checked_replay(
        self, example: RawBatch, batch: RawBatch, schedule: StepSchedule
    ) -> StepFunction:
        """Record on `example` and check on `batch`, which exposes any input that was baked in."""

        def run_trial(function: StepFunction) -> torch.Tensor:
            with self._restore_state():
                steps = [function(batch, schedule) for _ in range(CHECKED_STEP_COUNT)]
            return torch.stack([metrics.values for metrics in steps])

        expected = run_trial(self._step)
        try:
            with self._restore_state():
                replay = self._record(example, schedule)
            torch.testing.assert_close(
                run_trial(replay), expected, rtol=RELATIVE_TOLERANCE, atol=ABSOLUTE_TOLERANCE
            )
        except Exception as error:  # The compiler stack has no common base class for its errors.
            log_info(
                "The compiled training step failed or differs from the eager one, so training "
                f"continues eagerly: {shorten(str(error), 400)}"
            )
            self._is_enabled = False
            return self._step
        return replay

    def _record(self, example: RawBatch, schedule: StepSchedule) -> StepFunction:
        step, static_batch = self._step, example.to(self._step.device)
        with compile_regions(schedule.input_size == static_batch.tensors[0].shape[1:3]):
            replay_graph, metrics = capture_graph(lambda: step.compute(static_batch, schedule))

        def replay(batch: RawBatch, schedule: StepSchedule) -> StepMetrics:
            step.prepare(schedule)
            for destination, source in zip(static_batch.tensors, batch.tensors, strict=True):
                destination.copy_(source, non_blocking=True)
            replay_graph()
            return replace(metrics, values=metrics.values.clone())

        return replay

    @contextmanager
    def _restore_state(self) -> Iterator[None]:
        """Undo, in place, the steps that are taken inside this context."""
        tensors = [tensor.detach() for tensor in self._step.list_state_tensors()]
        snapshots = [tensor.clone() for tensor in tensors]
        try:
            yield
        finally:
            self._step.method.zero_grad()
            for tensor, snapshot in zip(tensors, snapshots, strict=True):
                tensor.copy_(snapshot)
