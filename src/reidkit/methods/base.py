"""The base classes of a method: a `Network` that embeds, and a `Method` that trains it.

B is the batch size, M the patch count and D the backbone's dimension.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reidkit import architecture as schema
from reidkit.architecture import Architecture
from reidkit.distributed import all_gather_with_grad
from reidkit.nn.vit import ViTBackbone

type Tensors = dict[str, Tensor]


@dataclass(frozen=True)
class Task:
    """What a method needs to know of a run to build its layers.

    Attributes:
        identities: The number of training identities.
        image_count: The number of training images.
        noun: The kind of object, for text prompts.
        pretrained: Whether to load pretrained weights into layers that only training uses.
        precision: The autocast dtype of `Method.features`.
    """

    identities: int
    image_count: int
    noun: str = "person"
    pretrained: bool = True
    precision: torch.dtype = torch.float32


@dataclass(frozen=True)
class Batch:
    """One process's slice of a training batch.

    Attributes:
        crops: RGB pixels in [0, 255], [B, H, W, 3].
        side: Weights over the side embedding's rows, [B, cameras].
        labels: Identity indices, [B].
        row_indices: Indices into the training set, [B].
        captions: One for each image; empty strings where the data has none.
        global_size: The batch size over all processes.
        is_prelude: Whether the run is in its first stage, `train.prelude`.
    """

    crops: Tensor
    side: Tensor
    labels: Tensor
    row_indices: Tensor
    captions: Sequence[str]
    global_size: int
    is_prelude: bool = False


@dataclass(frozen=True)
class StepInfo:
    """The position of a run after a step.

    Attributes:
        step: The number of completed steps.
        total_steps: The run's length; an estimate where the run is timed.
        progress: The completed fraction. It is exactly 1 after the last step, and only then.
    """

    step: int
    total_steps: int
    progress: float


class TrainingImages(Protocol):
    """A method's access to the training set between steps."""

    def sample_one_per_identity(self) -> np.ndarray:
        """Return one random row index for each identity, in label order."""

    def apply(
        self, function: Callable[[Batch], Tensor], row_indices: np.ndarray, augment: bool
    ) -> Tensor:
        """Return `function`'s float32 output for each row, without gradients, in all processes."""


class Network[OptionsT: schema.Options](nn.Module):
    """The part of a method that is saved. A subclass implements `vector`.

    Attributes:
        Options: The class of the method's recipe options.
        options: Its instance, from `architecture.options`.
        dim: The embedding's dimension.
        text_dim: The number of trailing embedding columns that captions are matched against.
    """

    Options: ClassVar[type[schema.Options]] = schema.Options
    text_dim = 0

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        self.options = cast(OptionsT, self.Options(**architecture.options))
        self.build()

    def build(self) -> None:
        """Create the layers, and set `dim`."""
        self.backbone = ViTBackbone(self.architecture)
        self.dim: int = self.backbone.width

    def load_pretrained(self) -> None:
        """Load the general pretrained weights that training starts from."""
        self.backbone.load_pretrained()

    def vector(self, crops: Tensor, side: Tensor | None) -> Tensor:
        """Return the test feature.

        Args:
            crops: uint8 RGB, [B, H, W, 3].
            side: Weights over the side embedding's rows, [B, cameras], or None to add none.

        Returns:
            [B, dim], not normalized.
        """
        raise NotImplementedError

    def text_vector(self, captions: Sequence[str]) -> Tensor:
        """Return caption features [B, text_dim], not normalized."""
        raise NotImplementedError

    def tokens(self, crops: Tensor, side: Tensor | None) -> Tensor:
        """Return the input of `maps`: the last block's input, [B, 1 + M, D]."""
        return self.backbone(crops, side)

    def maps(self, tokens: Tensor) -> Tensors:
        """Return the tensors that `reidkit explain` draws. `patches` [B, M, D] is for EigenCAM."""
        return {"patches": self.backbone.blocks[-1].norm1(tokens)[:, 1:]}

    def forward(self, crops: Tensor, side: Tensor | None = None) -> Tensor:
        """Return `vector` as L2-normalized float32."""
        return F.normalize(self.vector(crops, side).float())


class Method[NetworkT: Network[Any], OptionsT: schema.Options](nn.Module):
    """How a network is trained. A subclass sets `Network`, and implements `features` and `losses`.

    Attributes:
        Network: The class of `network`.
        needs_captions: Whether every training row must have a caption.
        is_capturable: Whether a step may be recorded once as a CUDA graph and replayed. Then
            `features` and `losses` must depend only on tensors, and read none on the host.
    """

    Network: ClassVar[type[Network[Any]]]
    needs_captions = False
    is_capturable = False

    def __init__(self, network: NetworkT, task: Task) -> None:
        super().__init__()
        self.network, self.task = network, task
        self.options: OptionsT = network.options
        self.build()

    def build(self) -> None:
        """Create the layers and buffers that only training needs."""

    def features(self, batch: Batch) -> Tensors:
        """Return tensors with one row for each image, or scalars. This runs under autocast."""
        raise NotImplementedError

    def losses(self, features: Tensors, labels: Tensor) -> Tensors:
        """Return named, weighted scalar losses of the global batch. This runs in float32."""
        raise NotImplementedError

    def start(self, images: TrainingImages) -> None:
        """Run before the first step. Keep state in buffers, so that a resume restores it."""

    def after_step(self, info: StepInfo, images: TrainingImages) -> None:
        """Run after each optimizer step. Update buffers in place."""

    def result(self) -> NetworkT:
        """Return the network to save."""
        return self.network

    def autocast(self) -> torch.autocast:
        """Return the mixed-precision context for `task.precision`."""
        device_type = next(self.parameters()).device.type
        enabled = self.task.precision == torch.bfloat16
        return torch.autocast(device_type, torch.bfloat16, enabled=enabled)

    def forward(self, batch: Batch) -> Tensors:
        """Return `losses` of the `features` gathered from all processes."""
        with self.autocast():
            local_features = self.features(batch)
        features = {
            name: all_gather_with_grad(x.float(), batch.global_size) if x.ndim else x
            for name, x in local_features.items()
        }
        return self.losses(features, all_gather_with_grad(batch.labels, batch.global_size))


type AnyNetwork = Network[Any]
type AnyMethod = Method[Any, Any]
