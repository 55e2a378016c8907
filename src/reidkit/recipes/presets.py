"""Fitting a timed run to the machine: the largest preset that has time for enough images."""

import math
import time
from functools import cache

import torch

from reidkit.architecture import Architecture
from reidkit.distributed import get_world_size
from reidkit.nn.vit import ViTBackbone, compute_patch_grid
from reidkit.recipes.schema import ModelOptions, Settings, TrainOptions, parse_section
from reidkit.runtime.hardware import get_device, has_bfloat16

PROBE = Architecture(method="baseline", backbone="vit_small_patch16_224", depth=3, size=(192, 96))
PROBE_STEPS = 8
# A preset must have time for TARGET_EPOCHS, clipped to this range of images.
TARGET_EPOCHS, MIN_TARGET_IMAGES, MAX_TARGET_IMAGES = 1.5, 5_000, 400_000


def _count_block_macs(dim: int, depth: int, token_count: int) -> float:
    """Return the multiply-accumulates for one image. The last block's are negligible."""
    return (depth - 1) * token_count * dim * (12 * dim + 2 * token_count)


def measure_throughput() -> float:
    """Return the forward multiply-accumulates trained per second, timed on a shallow ViT."""
    device = get_device()
    vit = ViTBackbone(PROBE).to(device)
    crops = torch.zeros(16 if device.type == "cpu" else 256, *PROBE.size, 3, device=device)
    durations = []
    for _ in range(PROBE_STEPS):
        start_time = time.perf_counter()
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            loss = vit(crops, None).mean()
        loss.backward()
        loss.item()  # Synchronize with a GPU.
        durations.append(time.perf_counter() - start_time)
    macs = _count_block_macs(vit.width, len(vit.blocks), 1 + math.prod(vit.grid))
    return get_world_size() * len(crops) * macs / min(durations)


@cache
def _get_backbone_shape(backbone: str) -> tuple[int, int, int]:
    """Return its patch size, dimension and depth."""
    with torch.device("meta"):
        vit = ViTBackbone(Architecture(method="baseline", backbone=backbone, size=(224, 224)))
    return vit.patch_size, vit.width, len(vit.blocks)


def _count_model_macs(model: ModelOptions) -> float:
    patch_size, dim, depth = _get_backbone_shape(model.backbone)
    assert model.size
    token_count = 1 + math.prod(
        compute_patch_grid(model.size, patch_size, model.stride or patch_size)
    )
    return _count_block_macs(dim, max(2, model.depth or depth), token_count)


def _match_aspect(preset: Settings, data_size: tuple[int, int], backbone: str) -> Settings:
    """Give `preset`'s input area the aspect ratio of `data_size`, in whole patches."""
    if "model.size" not in preset:
        return preset
    patch_size = _get_backbone_shape(backbone)[0]
    scale = math.sqrt(math.prod(preset["model.size"]) / math.prod(data_size))
    size = [patch_size * max(1, round(length * scale / patch_size)) for length in data_size]
    return preset | {"model.size": size}


def select_preset(
    presets: list[Settings], settings: Settings, overrides: Settings, image_count: int
) -> Settings:
    """Return the last of `presets` that has time for enough images, or else the first.

    A run that is not timed gets the second.
    """

    def parse_model(preset: Settings) -> ModelOptions:
        return parse_section(ModelOptions, settings | preset | overrides, "model")

    presets = [_match_aspect(p, settings["model.size"], parse_model(p).backbone) for p in presets]
    if not (minutes := parse_section(TrainOptions, settings | overrides, "train").minutes):
        return presets[min(1, len(presets) - 1)]
    budget = 60 * minutes * measure_throughput()
    target = min(max(TARGET_EPOCHS * image_count, MIN_TARGET_IMAGES), MAX_TARGET_IMAGES)
    image_counts = [budget / _count_model_macs(parse_model(preset)) for preset in presets]
    index = max((i for i, count in enumerate(image_counts) if count >= target), default=0)
    return presets[index]
