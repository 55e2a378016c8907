"""timm models by name, and the input normalization that goes with them."""

from contextlib import nullcontext
from typing import Any

import timm
import torch
from timm.models import PretrainedCfg
from torch import Tensor, nn

from reidkit.architecture import Architecture
from reidkit.downloads import guard_download
from reidkit.errors import InputError

CLIP_REPOSITORY = "timm/vit_base_patch16_clip_224.openai"
CLIP_FILE = "open_clip_model.safetensors"  # It holds both encoders, so one download serves.


def get_timm_config(name: str) -> PretrainedCfg:
    """Return timm's description of the model `name`, with no network access.

    Raises:
        InputError: timm has no such model or no such weights tag.
    """
    try:
        # timm treats a name with a colon as a remote or local source of a model's description.
        config = timm.get_pretrained_cfg(name) if timm.is_model(name) and ":" not in name else None
    except RuntimeError as error:
        raise InputError(f"{name}: {error}") from None
    if config is None:
        raise InputError(f"{name!r} is not a timm model name.")
    return config


def create_timm_model(name: str, pretrained: bool, **options: Any) -> Any:
    """Return `timm.create_model(name, pretrained, **options)`.

    Raises:
        InputError: `name` is unknown, or its weights could not be downloaded.
    """
    if get_timm_config(name).hf_hub_id == CLIP_REPOSITORY:
        options["pretrained_cfg_overlay"] = {"hf_hub_filename": CLIP_FILE}
    with guard_download(name) if pretrained else nullcontext():
        return timm.create_model(name, pretrained=pretrained, **options)


class ImageNormalization(nn.Module):
    """uint8 [B, H, W, 3] to normalized float32 [B, 3, H, W]. Every model and export includes it."""

    mean: Tensor
    std: Tensor

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.register_buffer("mean", 255 * torch.tensor(architecture.mean), persistent=False)
        self.register_buffer("std", 255 * torch.tensor(architecture.std), persistent=False)

    def forward(self, crops: Tensor) -> Tensor:
        return ((crops.float() - self.mean) / self.std).permute(0, 3, 1, 2)
