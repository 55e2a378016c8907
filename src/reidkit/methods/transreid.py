"""TransReID: Transformer-based Object Re-Identification (He et al., ICCV 2021)."""

import copy

import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F

from reidkit.architecture import Options
from reidkit.errors import InputError
from reidkit.methods.base import Batch, Method, Network, Tensors
from reidkit.nn.attention import compute_class_output
from reidkit.nn.losses import Neck, triplet_loss


class TransReIDOptions(Options):
    shift: NonNegativeInt = 4
    """How far the patches are rotated. The authors' `SHIFT_NUM` is one higher."""
    groups: PositiveInt = 4
    """The number of patch groups, each of which gives a local feature."""


def build_jigsaw_indices(patch_count: int, shift: int, group_count: int) -> Tensor:
    """The jigsaw patch module: token indices [groups, 1 + patches // groups], class token first."""
    order = torch.arange(1, patch_count + 1).roll(-shift)
    if patch_count % 2:
        order = torch.cat([order, order[-2:-1]])
    order = order.view(2, -1).T.flatten()[: patch_count // group_count * group_count]
    return F.pad(order.view(group_count, -1), (1, 0))


class TransReIDNetwork(Network[TransReIDOptions]):
    Options = TransReIDOptions
    group_indices: Tensor

    def build(self) -> None:
        super().build()
        vit, options = self.backbone, self.options
        if (patch_count := vit.grid[0] * vit.grid[1]) < options.groups:
            raise InputError(f"{patch_count} patches are too few for {options.groups} groups.")
        self.dim *= 1 + options.groups
        vit.has_fixed_grid = True
        self.local_block, self.local_norm = copy.deepcopy((vit.blocks[-1], vit.norm))
        indices = build_jigsaw_indices(patch_count, options.shift, options.groups)
        self.register_buffer("group_indices", indices, persistent=False)

    def load_pretrained(self) -> None:
        super().load_pretrained()
        self.local_block, self.local_norm = copy.deepcopy(
            (self.backbone.blocks[-1], self.backbone.norm)
        )

    def features(self, crops: Tensor, side: Tensor | None) -> Tensor:
        """Return the global feature, then each group's: [B, 1 + groups, D]."""
        vit = self.backbone
        tokens = vit(crops, side)
        global_feature = vit.norm(
            compute_class_output(vit.blocks[-1], tokens, drop_rate=vit.get_drop_rate())
        )
        local = compute_class_output(
            self.local_block,
            tokens[:, self.group_indices].flatten(0, 1),
            drop_rate=vit.get_drop_rate(),
        )
        local = self.local_norm(local).reshape(-1, self.options.groups, vit.width)
        return torch.cat([global_feature[:, None], local], dim=1)

    def vector(self, crops: Tensor, side: Tensor | None) -> Tensor:
        features = self.features(crops, side)
        return torch.cat([features[:, 0], features[:, 1:].flatten(1) / self.options.groups], dim=1)


class TransReID(Method[TransReIDNetwork, TransReIDOptions]):
    Network = TransReIDNetwork
    is_capturable = True

    def build(self) -> None:
        dim, count = self.network.backbone.width, 1 + self.options.groups
        self.necks = nn.ModuleList(Neck(dim, self.task.identities) for _ in range(count))

    def features(self, batch: Batch) -> Tensors:
        return {"f": self.network.features(batch.crops, batch.side)}

    def losses(self, features: Tensors, labels: Tensor) -> Tensors:
        branches = list(zip(self.necks, features["f"].unbind(1), strict=True))
        losses = {
            "identity": torch.stack([F.cross_entropy(neck(f), labels) for neck, f in branches]),
            "triplet": torch.stack([triplet_loss(f, labels) for _, f in branches]),
        }
        return {name: (terms[0] + terms[1:].mean()) / 2 for name, terms in losses.items()}
