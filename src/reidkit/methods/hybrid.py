"""APC's attribute composition and two streams, with PartFormer's heads on the same backbone."""

from typing import Literal

import torch
from torch import Tensor

from reidkit.methods.apc.generator import AttributePromptGenerator
from reidkit.methods.apc.method import APC
from reidkit.methods.apc.options import APCOptions
from reidkit.methods.base import Tensors
from reidkit.methods.partformer import (
    HeadDisentanglingBlock,
    PartLosses,
    PartOptions,
    compute_mean_feature,
    select_part_maps,
)


class HybridOptions(APCOptions, PartOptions):
    class_token: Literal[False] = False
    """Always false: APC's f_v replaces PartFormer's f^g."""


class HybridNetwork(AttributePromptGenerator):
    Options = HybridOptions
    options: HybridOptions

    def build(self) -> None:
        super().build()
        self.disentangle = HeadDisentanglingBlock(self.backbone, self.options)

    def run_head(self, tokens: Tensor, prompts: Tensor | None) -> Tensors:
        return super().run_head(tokens, prompts) | self.disentangle(self.backbone, tokens)

    def vector(self, crops: Tensor, side: Tensor | None) -> Tensor:
        """Return [PartFormer's mean of f_v and the parts ; f_a]."""
        features = self.features(crops, side)
        visual = compute_mean_feature(features | {"global": features["f_v"][:, None]})
        return torch.cat([visual, features["f_a"]], dim=1) if self.has_attributes else visual

    def maps(self, tokens: Tensor) -> Tensors:
        return super().maps(tokens) | select_part_maps(self.disentangle(self.backbone, tokens))


class Hybrid(APC):
    Network = HybridNetwork
    options: HybridOptions

    def build(self) -> None:
        super().build()
        self.part_losses = PartLosses(self.options, self.feature_dims["f_v"], self.task.identities)

    def losses(self, features: Tensors, labels: Tensor) -> Tensors:
        return super().losses(features, labels) | self.part_losses(features, labels)
