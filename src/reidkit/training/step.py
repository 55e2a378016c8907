"""One training step: the same function of tensors on every device, with no host synchronization."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel
from torch.optim import Optimizer

from reidkit.distributed import get_world_size
from reidkit.methods.base import AnyMethod
from reidkit.recipes.schema import TrainOptions
from reidkit.training.data.dataset import RawBatch
from reidkit.training.data.transforms import resize_crops
from reidkit.training.optim.factory import build_optimizers
from reidkit.training.optim.muon import Muon

PRECONDITIONER_REFRESH_STEPS = 25


@dataclass(frozen=True)
class StepSchedule:
    """What the schedule sets for one step.

    Attributes:
        index: The number of steps before this one.
        lr_multiplier: The fraction of each group's peak learning rate.
        input_size: The (height, width) that crops are resized to.
        is_prelude: Whether the run is in its first stage.
    """

    index: int
    lr_multiplier: float
    input_size: tuple[int, int]
    is_prelude: bool = False


@dataclass(frozen=True)
class StepMetrics:
    """A step's loss terms and then its gradient norm, in `values`, which stays on the device."""

    names: tuple[str, ...]
    values: Tensor


class TrainingStep:
    """Augments a batch, runs the forward and backward passes, and updates the weights.

    Randomness is seeded from `train.seed` and the step's index, so none of it needs saving.

    Args:
        method: The method, on its device.
        options: The run's training options.
    """

    def __init__(self, method: AnyMethod, options: TrainOptions) -> None:
        self.method, self.options = method, options
        self.device = next(method.parameters()).device
        self.optimizers: list[Optimizer] = build_optimizers(method, options)
        self._forward: nn.Module = method
        if get_world_size() > 1:
            self._forward = DistributedDataParallel(
                method, broadcast_buffers=False, find_unused_parameters=True
            )
        self._lr_multiplier = torch.zeros((), device=self.device)

    def __call__(self, batch: RawBatch, schedule: StepSchedule) -> StepMetrics:
        """Train on `batch`, which may be in host memory."""
        self.prepare(schedule)
        with self._collect_input_statistics(schedule):
            return self.compute(batch.to(self.device), schedule)

    def prepare(self, schedule: StepSchedule) -> None:
        """Set the seed and the learning rate. A CUDA graph cannot record this part."""
        entropy = np.random.SeedSequence([self.options.seed, schedule.index])
        torch.manual_seed(int(entropy.generate_state(1)[0]))
        self._lr_multiplier.fill_(schedule.lr_multiplier)

    def compute(self, raw_batch: RawBatch, schedule: StepSchedule) -> StepMetrics:
        """Run the device's part. Of `schedule` it reads only `input_size` and `is_prelude`."""
        batch = raw_batch.augment()
        crops = resize_crops(batch.crops, schedule.input_size)
        losses = self._forward(replace(batch, crops=crops, is_prelude=schedule.is_prelude))
        terms = torch.stack(list(losses.values()))
        terms.sum().backward()

        parameters = [p for p in self.method.parameters() if p.grad is not None]
        norm = nn.utils.get_total_norm([p.grad for p in parameters if p.grad is not None])
        if self.options.clip:
            nn.utils.clip_grads_with_norm_(parameters, self.options.clip, norm)
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                torch.mul(self._lr_multiplier, group["peak_lr"], out=group["lr"])
            optimizer.step()
            optimizer.zero_grad()
        return StepMetrics((*losses, "gradient_norm"), torch.cat([terms.detach(), norm[None]]))

    def refreshes_preconditioners(self, schedule: StepSchedule) -> bool:
        """Return whether this step also measures its layers' inputs, for Muon."""
        optimizer, is_due = self.optimizers[-1], schedule.index % PRECONDITIONER_REFRESH_STEPS == 0
        return isinstance(optimizer, Muon) and optimizer.boost > 1 and is_due

    def _collect_input_statistics(self, schedule: StepSchedule) -> AbstractContextManager[None]:
        optimizer = self.optimizers[-1]
        if isinstance(optimizer, Muon) and self.refreshes_preconditioners(schedule):
            return optimizer.collect_input_statistics(self.method.modules())
        return nullcontext()

    def list_state_tensors(self) -> list[Tensor]:
        """Return every tensor that a step may change in place."""
        states = [state for optimizer in self.optimizers for state in optimizer.state.values()]
        return [
            *(parameter for parameter in self.method.parameters() if parameter.requires_grad),
            *self.method.buffers(),
            *(value for state in states for value in state.values() if torch.is_tensor(value)),
        ]
