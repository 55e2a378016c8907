"""PartFormer's network, with losses for short runs."""

from typing import Literal

import torch
from pydantic import NonNegativeFloat, PositiveFloat
from torch import Tensor
from torch.nn import functional as F

from reidkit.methods.base import Tensors
from reidkit.methods.partformer import (
    PartFormer,
    PartFormerNetwork,
    PartOptions,
    compute_mean_feature,
)
from reidkit.nn.memory_bank import memory_bank_loss, update_memory_bank


class QuickOptions(PartOptions):
    ranking: Literal["triplet", "pairs"] = "pairs"
    """The metric loss: PartFormer's triplet loss, or the pair loss."""
    pair_temperature: PositiveFloat = 0.12
    """The temperature of the pair loss."""
    identity_weight: NonNegativeFloat = 2.0
    """The weight of the identity losses."""
    memory_weight: NonNegativeFloat = 0.5
    """The weight of the loss against a memory bank of all identities."""


class QuickNetwork(PartFormerNetwork):
    Options = QuickOptions


class Quick(PartFormer):
    Network = QuickNetwork
    options: QuickOptions
    memory_bank: Tensor

    def build(self) -> None:
        super().build()
        self.register_buffer("memory_bank", torch.zeros(self.task.identities, self.network.dim))

    def losses(self, features: Tensors, labels: Tensor) -> Tensors:
        losses, options = super().losses(features, labels), self.options
        for name in losses.keys() & {"identity", "part_identity"}:
            losses[name] = options.identity_weight * losses[name]
        feature = compute_mean_feature(features)
        centered = F.normalize(feature - feature.mean(dim=0))
        memory_loss = memory_bank_loss(centered, self.memory_bank, labels)
        losses["memory"] = options.memory_weight * memory_loss
        update_memory_bank(self.memory_bank, centered, labels)
        return losses
