"""The training loop. It knows no method by name, and a backbone only by its protocol."""

import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from time import monotonic
from typing import Any

from reidkit.console import is_interactive, log_info, show_progress
from reidkit.distributed import all_gather_objects, get_world_size, is_main_process
from reidkit.errors import InputError
from reidkit.methods.base import AnyMethod, StepInfo
from reidkit.nn.backbone import Backbone
from reidkit.training.data.dataset import TrainingSet
from reidkit.training.data.loader import TrainingSetView, iter_training_batches
from reidkit.training.graphed_step import GraphedStep, StepFunction
from reidkit.training.metrics import MetricsLog, NonFiniteLossError
from reidkit.training.optim.schedule import compute_lr_multiplier
from reidkit.training.run_directory import RunDirectory
from reidkit.training.step import StepSchedule, TrainingStep

SAVE_INTERVAL_SECONDS = 300
FULL_SIZE_FRACTION = 0.7  # The fraction of the run at which growing inputs reach `model.size`.
MIN_GRAPHED_STEPS, MIN_GRAPHED_SECONDS = 1000, 100  # A shorter run does not repay compiling.


@dataclass
class TrainingProgress:
    """A run ends at `max_steps` or after `max_seconds`, whichever comes first."""

    max_steps: float
    max_seconds: float
    step: int = 0
    elapsed_seconds: float = 0.0

    @property
    def fraction(self) -> float:
        if self.step >= self.max_steps:
            return 1.0
        time_fraction = self.elapsed_seconds / self.max_seconds if self.step else 0
        return min(1.0, max(self.step / self.max_steps, time_fraction))

    @property
    def expected_steps(self) -> int:
        return round(self.step / self.fraction if self.fraction else min(self.max_steps, 1000))


@contextmanager
def _defer_signals() -> Iterator[list[int]]:
    """Collect SIGINT and SIGTERM in the yielded list, so that the step can finish and be saved."""
    received: list[int] = []
    is_main_thread = threading.current_thread() is threading.main_thread()
    previous_handlers = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in ((signal.SIGINT, signal.SIGTERM) if is_main_thread else ())
    }
    try:
        yield received
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)


class Trainer:
    """Trains `method` on `dataset` until `progress` ends, saving its state in `directory`."""

    def __init__(
        self,
        method: AnyMethod,
        dataset: TrainingSet,
        directory: RunDirectory,
        progress: TrainingProgress,
    ) -> None:
        self.method, self.dataset, self.directory = method, dataset, directory
        self.options, self.progress = dataset.options, progress
        self.step = TrainingStep(method, self.options)
        self._saved_step = 0

    def state_dict(self) -> dict[str, Any]:
        return {
            "method": self.method.state_dict(),
            "optimizers": [optimizer.state_dict()["state"] for optimizer in self.step.optimizers],
            "progress": asdict(self.progress),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.method.load_state_dict(state["method"])
        for optimizer, saved in zip(self.step.optimizers, state["optimizers"], strict=True):
            # The groups follow from the settings, and hold tensors for the current device.
            optimizer.load_state_dict(optimizer.state_dict() | {"state": saved})
        self.progress = TrainingProgress(**state["progress"])
        self._saved_step = self.progress.step

    def run(self) -> None:
        """Train to the end.

        Raises:
            InputError: The loss became NaN or infinite, or the state could not be saved.
            KeyboardInterrupt: SIGINT arrived; the state is saved.
            SystemExit: SIGTERM arrived; the state is saved.
        """
        with closing(MetricsLog(self.directory.path / "tensorboard", self.progress.step)) as log:
            try:
                self._run_steps(log)
                log.flush()
            except NonFiniteLossError as error:
                kept = f" The state of step {self._saved_step} is kept." if self._saved_step else ""
                raise InputError(
                    f"The loss became NaN or infinite at step {error.step}. "
                    f"Start a new run with a lower train.lr.{kept}"
                ) from None

    def _run_steps(self, log: MetricsLog) -> None:
        progress, save_every = self.progress, self.options.save_every
        start_time, last_save_seconds = (
            monotonic() - progress.elapsed_seconds,
            progress.elapsed_seconds,
        )
        if not progress.step and progress.max_steps:
            self.method.eval().start(TrainingSetView(self.dataset, 0))
        self.method.train()
        run_step, batches = self._select_step(), iter_training_batches(self.dataset, progress.step)
        with _defer_signals() as signals, show_progress("Training", 1) as update_bar:
            while (previous_fraction := progress.fraction) < 1:
                schedule = self._get_schedule()
                metrics = run_step(next(batches), schedule)
                progress.step += 1
                log.record(progress.step, self.options.lr * schedule.lr_multiplier, metrics)
                # All processes must follow one schedule, and stop at the same step.
                reports = all_gather_objects((monotonic() - start_time, max(signals, default=0)))
                progress.elapsed_seconds = max(seconds for seconds, _ in reports)
                stop_signal = max(number for _, number in reports)
                info = StepInfo(progress.step, progress.expected_steps, progress.fraction)
                self.method.after_step(info, TrainingSetView(self.dataset, progress.step))

                status = f"Step {progress.step:,}, loss {log.loss:.3f}"
                update_bar(completed=info.progress, description=status)
                if not is_interactive() and int(info.progress * 10) > int(previous_fraction * 10):
                    minutes_left = progress.elapsed_seconds * (1 / info.progress - 1) / 60
                    log_info(f"{status}, {info.progress:.0%} done, {minutes_left:.1f} minutes left")

                is_overdue = progress.elapsed_seconds - last_save_seconds > SAVE_INTERVAL_SECONDS
                is_save_due = progress.step % save_every == 0 if save_every else is_overdue
                if stop_signal or (is_save_due and info.progress < 1):
                    log.flush()  # A state with a non-finite step must never replace a good one.
                    self._save_state()
                    last_save_seconds = progress.elapsed_seconds
                if stop_signal:
                    log_info(f"Stopped and saved at step {progress.step}. Continue with --resume.")
                    is_interrupt = stop_signal == signal.SIGINT
                    raise KeyboardInterrupt if is_interrupt else SystemExit(128 + stop_signal)

    def _select_step(self) -> StepFunction:
        progress = self.progress
        is_long = (
            progress.max_steps - progress.step >= MIN_GRAPHED_STEPS
            and progress.max_seconds - progress.elapsed_seconds >= MIN_GRAPHED_SECONDS
        )
        is_single_gpu = self.step.device.type == "cuda" and get_world_size() == 1
        use_graph = is_long and is_single_gpu and self.method.is_capturable
        return GraphedStep(self.step) if use_graph else self.step

    def _get_schedule(self) -> StepSchedule:
        progress, options = self.progress, self.options
        backbone: Backbone = self.method.network.backbone
        growth = min(1, progress.fraction / FULL_SIZE_FRACTION)
        midpoint = min(1, progress.fraction + 0.5 / max(progress.expected_steps, 1))
        return StepSchedule(
            index=progress.step,
            lr_multiplier=compute_lr_multiplier(options, midpoint),
            input_size=backbone.scale_input_size(
                options.start_scale + (1 - options.start_scale) * growth
            ),
            is_prelude=midpoint < options.prelude,
        )

    def _save_state(self) -> None:
        if is_main_process():
            self.directory.save_state(self.state_dict())
        self._saved_step = self.progress.step
