"""Any pretrained timm model, used zero-shot for its pooled features."""

import math
from typing import Any

import torch
from torch import Tensor

from reidkit.architecture import Architecture, Options
from reidkit.errors import InputError
from reidkit.methods.base import Method, Network, Tensors
from reidkit.nn.pretrained import ImageNormalization, create_timm_model, get_timm_config

INPUT_SIZE = (224, 224)


class ZeroShotNetwork(Network[Options]):
    def build(self) -> None:
        self.normalization = ImageNormalization(self.architecture)
        self.model = self._create_model(pretrained=False).eval()
        with torch.no_grad():
            self.dim = self.vector(torch.zeros(1, *INPUT_SIZE, 3, dtype=torch.uint8), None).shape[1]

    def _create_model(self, pretrained: bool) -> torch.nn.Module:
        name = self.architecture.backbone
        has_fixed_size = get_timm_config(name.split(".")[0]).fixed_input_size
        options = {"img_size": INPUT_SIZE} if has_fixed_size else {}
        return create_timm_model(name, pretrained, num_classes=0, **options)

    def load_pretrained(self) -> None:
        self.model = self._create_model(pretrained=True).eval()

    def vector(self, crops: Tensor, side: Tensor | None) -> Tensor:
        return self.model(self.normalization(crops))

    def tokens(self, crops: Tensor, side: Tensor | None) -> Tensor:
        return self.model.forward_features(self.normalization(crops))  # type: ignore[operator]

    def maps(self, x: Tensor) -> Tensors:
        """`x` is a token sequence that ends in the patches, or a square NHWC or NCHW grid."""
        if x.ndim == 3:
            return {"patches": x[:, -(math.isqrt(x.shape[1]) ** 2) :]}
        return {"patches": x.flatten(1, 2) if x.shape[1] == x.shape[2] else x.flatten(2).mT}


class ZeroShot(Method[ZeroShotNetwork, Options]):
    Network = ZeroShotNetwork

    def build(self) -> None:
        raise InputError("method.name: zero-shot has nothing to train. Use baseline.")


def build_pretrained_network(name: str) -> ZeroShotNetwork:
    """Return the timm model `name` with its pretrained weights and its own pixel statistics."""
    config = get_timm_config(name)
    statistics: dict[str, Any] = {"mean": config.mean, "std": config.std}
    network = ZeroShotNetwork(
        Architecture(method="zero-shot", backbone=name, size=INPUT_SIZE, **statistics)
    )
    network.load_pretrained()
    return network
