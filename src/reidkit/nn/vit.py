"""The image encoder of every method: a timm ViT with overlapping patches and a side embedding.

B is the batch size, M the patch count and D the dimension.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import torch
from timm.models.vision_transformer import Block, VisionTransformer
from torch import Tensor, nn
from torch.nn import functional as F

from reidkit.architecture import Architecture
from reidkit.errors import InputError
from reidkit.nn.attention import run_block
from reidkit.nn.pretrained import ImageNormalization, create_timm_model

PLAIN_ATTENTION_KEYS = ["qkv.weight", "qkv.bias", "proj.weight", "proj.bias"]


def compute_patch_grid(size: tuple[int, int], patch_size: int, stride: int) -> tuple[int, int]:
    """PartFormer's eq. 1, whose plus sign is a product: the (rows, columns) of patches."""
    return (size[0] - patch_size) // stride + 1, (size[1] - patch_size) // stride + 1


def resize_positions(positions: Tensor, old: tuple[int, int], new: tuple[int, int]) -> Tensor:
    """Resize position embeddings [1, 1 + M, D] bilinearly from grid `old` to grid `new`."""
    if old == new:
        return positions
    grid = positions[:, 1:].unflatten(1, old).permute(0, 3, 1, 2)
    grid = F.interpolate(grid, new, mode="bilinear")
    return torch.cat([positions[:, :1], grid.flatten(2).mT], dim=1)


def convolve_by_matmul(conv: nn.Conv2d, pixels: Tensor) -> Tensor:
    """Return `conv(pixels)` as one matrix product. cuDNN is slow with three input channels."""
    (height, width), stride = conv.kernel_size, conv.stride[0]
    patches = pixels.unfold(2, height, stride).unfold(3, width, stride).permute(0, 2, 3, 1, 4, 5)
    return F.linear(patches.flatten(3), conv.weight.flatten(1), conv.bias).permute(0, 3, 1, 2)


def _is_plain_vit(model: Any) -> bool:
    return (
        type(model) is VisionTransformer
        and model.cls_token is not None
        and not (model.num_reg_tokens or model.no_embed_class)
        and type(model.blocks[0]) is Block
        and list(model.blocks[0].attn.state_dict()) == PLAIN_ATTENTION_KEYS
        and isinstance(getattr(model.patch_embed, "proj", None), nn.Conv2d)
    )


class ViTBackbone(nn.Module):
    """Calling it runs all blocks but the last, which each method runs in its own way.

    Submodule and parameter names are keys in `model.safetensors`.

    Attributes:
        width: D.
        grid: The (rows, columns) of patches at the full input size.
        blocks: timm's transformer blocks.
        norm: The final LayerNorm.
        has_fixed_grid: Set by a method that selects patches by index, to keep the input size.
        drop_path_rate: The last block's rate of stochastic depth. It rises linearly from 0.
    """

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        vit = create_timm_model(architecture.backbone, pretrained=False, num_classes=0)
        if not _is_plain_vit(vit):
            raise InputError(
                f"model.backbone: {architecture.backbone} is not supported for training. Choose a "
                "plain ViT with a class token, such as vit_small_patch16_224.augreg_in21k_ft_in1k."
            )
        self.architecture = architecture
        self.width: int = vit.embed_dim
        self.patch_size: int = vit.patch_embed.patch_size[0]
        self.stride = architecture.stride or self.patch_size
        self.grid = compute_patch_grid(architecture.size, self.patch_size, self.stride)
        if min(self.grid) < 1:
            raise InputError(
                f"model.size is {list(architecture.size)}; each side must be at least the patch "
                f"size, {self.patch_size}."
            )

        self.normalization = ImageNormalization(architecture)
        self.patches: nn.Conv2d = vit.patch_embed.proj
        self.patches.stride = (self.stride, self.stride)
        self.cls_token: nn.Parameter = vit.cls_token
        positions = resize_positions(vit.pos_embed.data, vit.patch_embed.grid_size, self.grid)
        self.pos_embed = nn.Parameter(positions.contiguous())
        self.norm_pre: nn.Module = vit.norm_pre
        self.norm: nn.Module = vit.norm
        self.blocks = vit.blocks[: architecture.depth]
        # A side embedding that is added after the frozen blocks needs no backward pass in them.
        self.side_block = min(architecture.side_block, len(self.blocks) - 1)
        side_std = 0 if self.side_block else 0.02
        self.side = nn.Parameter(side_std * torch.randn(len(architecture.cameras), self.width))
        self.side.requires_grad_(bool(architecture.cameras))

        self.has_fixed_grid = False
        self.drop_path_rate = 0.0

    @property
    def activation(self) -> str:
        return type(self.blocks[0].mlp.act).__name__

    def get_drop_rate(self, block_index: int = -1) -> float:
        """Return one block's rate of stochastic depth, which is 0 in evaluation mode."""
        depth = len(self.blocks)
        return self.training * self.drop_path_rate * (block_index % depth) / max(depth - 1, 1)

    def freeze(self, block_count: int) -> None:
        """See `Backbone`. The last block is always trained."""
        if block_count:
            for layer in self.patches, self.cls_token, self.pos_embed, self.norm_pre:
                layer.requires_grad_(False)
            self.blocks[: min(block_count, len(self.blocks) - 1)].requires_grad_(False)

    def iter_block_parameters(self) -> Iterator[list[nn.Parameter]]:
        return (list(block.parameters()) for block in self.blocks)

    def scale_input_size(self, scale: float) -> tuple[int, int]:
        if scale >= 1 or self.has_fixed_grid:
            return self.architecture.size
        height, width = (
            self.patch_size + self.stride * (max(1, round(count * scale)) - 1)
            for count in self.grid
        )
        return height, width

    def load_pretrained(self, projection: nn.Linear | None = None) -> None:
        """Load timm's weights and, from a CLIP model, the `projection` into its joint space."""
        vit = create_timm_model(self.architecture.backbone, pretrained=True)
        weights = {
            key.replace("patch_embed.proj", "patches"): tensor
            for key, tensor in vit.state_dict().items()
        }
        self._load_resized_weights(weights, vit.patch_embed.grid_size)
        head = weights.get("head.weight") if "_clip_" in self.architecture.backbone else None
        if projection and head is not None and head.shape == projection.weight.shape:
            projection.load_state_dict({"weight": head})

    @torch.no_grad()
    def initialize_from(self, source: Self) -> None:
        """See `Backbone`. A camera that `source` knows keeps its embedding; others get the mean.

        Raises:
            InputError: `source` has fewer blocks.
        """
        if len(source.blocks) < len(self.blocks):
            raise InputError(
                f"model.depth is {len(self.blocks)}, but the --init model has only "
                f"{len(source.blocks)} blocks."
            )
        self._load_resized_weights(source.state_dict(), source.grid)
        old, new = source.architecture, self.architecture
        if old.cameras and new.cameras:
            for row, camera in zip(self.side, new.cameras, strict=True):
                weights = torch.from_numpy(old.get_side_weights(*camera))
                row.copy_(old.side_weight / new.side_weight * weights @ source.side)
        elif old.cameras and not source.side_block:
            # With no side embedding here, the source's mean is folded into the positions.
            tokens = slice(None) if old.side_tokens == "all" else slice(1)
            self.pos_embed[:, tokens] += old.side_weight * source.side.mean(dim=0)

    def _load_resized_weights(self, weights: Mapping[str, Tensor], grid: tuple[int, int]) -> None:
        """Load the weights of the same ViT with patch grid `grid`, except the side embedding."""
        positions = resize_positions(weights["pos_embed"], grid, self.grid)
        weights = {**weights, "pos_embed": positions, "side": self.side}
        self.load_state_dict({key: weights[key] for key in self.state_dict()})

    def _add_side_embedding(self, tokens: Tensor, side: Tensor | None, block_index: int) -> Tensor:
        if side is None or block_index != self.side_block or not self.architecture.cameras:
            return tokens
        # After block 0 the rows are centered, so that an image with no camera is not shifted.
        rows = self.side - self.side.mean(dim=0) if block_index else self.side
        shift = self.architecture.side_weight * (side @ rows)[:, None]
        if self.architecture.side_tokens == "all":
            return tokens + shift
        return torch.cat([tokens[:, :1] + shift, tokens[:, 1:]], dim=1)

    def embed_patches(self, crops: Tensor, side: Tensor | None) -> Tensor:
        """PartFormer's eq. 2: the first block's input z_0, [B, 1 + M, D]. See `forward`."""
        pixels = self.normalization(crops)
        patches = (
            convolve_by_matmul(self.patches, pixels) if pixels.is_cuda else self.patches(pixels)
        )
        positions = resize_positions(
            self.pos_embed, self.grid, (patches.shape[2], patches.shape[3])
        )
        class_tokens = self.cls_token.expand(patches.shape[0], 1, -1)
        tokens = torch.cat([class_tokens, patches.flatten(2).mT], dim=1)
        return self.norm_pre(self._add_side_embedding(tokens, side, 0) + positions)

    def forward(self, crops: Tensor, side: Tensor | None) -> Tensor:
        """Return the last block's input.

        Args:
            crops: RGB pixels in [0, 255], [B, H, W, 3].
            side: Weights over the side embedding's rows, [B, cameras], or None to add none.

        Returns:
            Tokens [B, 1 + M, D], class token first.
        """
        x = self.embed_patches(crops, side)
        for index, block in enumerate(self.blocks[:-1]):
            x = run_block(block, x, self.get_drop_rate(index))
            x = self._add_side_embedding(x, side, index + 1)
        return x
