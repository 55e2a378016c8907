"""The interface between the trainer and an image encoder."""

from collections.abc import Iterator
from typing import Protocol, Self

from torch import nn


class Backbone(Protocol):
    """All that training needs from a backbone. `reidkit.nn.vit.ViTBackbone` implements it."""

    drop_path_rate: float

    def freeze(self, block_count: int) -> None:
        """Disable gradients for the first `block_count` blocks and all layers before them."""

    def iter_block_parameters(self) -> Iterator[list[nn.Parameter]]:
        """Yield each block's parameters, from input to output."""

    def scale_input_size(self, scale: float) -> tuple[int, int]:
        """Return the supported (height, width) nearest to `scale` times the full input size."""

    def initialize_from(self, source: Self) -> None:
        """Copy the weights of a trained backbone, which may have another size or other cameras."""
