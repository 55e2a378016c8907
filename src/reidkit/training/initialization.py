"""Building the method that a run trains, with its initial weights."""

import pandas as pd
import torch

from reidkit.architecture import Camera
from reidkit.checkpoints.resolve import ModelArtifact
from reidkit.checkpoints.weights import build_network
from reidkit.console import log_info
from reidkit.errors import InputError, format_list
from reidkit.methods import find_method
from reidkit.methods.base import AnyMethod, AnyNetwork, Task, Tensors
from reidkit.nn.backbone import Backbone
from reidkit.recipes.schema import RunSettings
from reidkit.runtime.hardware import has_bfloat16


def _get_head_tensors(network: AnyNetwork) -> Tensors:
    return {k: v for k, v in network.state_dict().items() if not k.startswith("backbone.")}


def _initialize_from_model(network: AnyNetwork, initial: ModelArtifact, pretrained: bool) -> None:
    """Copy the backbone, and each head tensor of the same name and shape."""
    source_network = initial.load_network()
    if not hasattr(source_network, "backbone"):
        raise InputError(
            f"--init takes a trained model, not {initial.path}. For pretrained timm weights, set "
            "model.backbone."
        )
    source_tensors, tensors = _get_head_tensors(source_network), _get_head_tensors(network)
    matching = {
        key: source_tensors[key]
        for key, tensor in tensors.items()
        if key in source_tensors and source_tensors[key].shape == tensor.shape
    }
    if missing := sorted({key.split(".")[0] for key in tensors if key not in matching}):
        log_info(f"The --init model has no weights for {format_list(missing)}.")
        if pretrained:
            network.load_pretrained()
    network.load_state_dict(matching, strict=False)
    network.backbone.initialize_from(source_network.backbone)


def initialize_method(
    settings: RunSettings,
    cameras: tuple[Camera, ...],
    table: pd.DataFrame,
    noun: str,
    device: torch.device,
    initial: ModelArtifact | None = None,
    load_weights: bool = True,
) -> AnyMethod:
    """Return the method on `device`.

    Args:
        settings: The run's settings.
        cameras: The rows of the side embedding.
        table: The training rows, with a `label` column.
        noun: The kind of object, for text prompts.
        device: Where it trains.
        initial: The `--init` model.
        load_weights: False where a saved state will overwrite every weight.

    Raises:
        InputError: The settings do not fit the backbone, `initial` or `table`.
    """
    options = settings.train
    torch.manual_seed(options.seed)
    network = build_network(settings.build_architecture(cameras))
    pretrained = settings.model.pretrained and load_weights
    if initial and load_weights:
        _initialize_from_model(network, initial, pretrained)
    elif pretrained:
        network.load_pretrained()
    backbone: Backbone = network.backbone
    backbone.drop_path_rate = options.drop_path
    backbone.freeze(options.frozen_blocks)

    is_half = options.precision == "bfloat16" or (
        options.precision == "auto" and has_bfloat16(device)
    )
    precision = torch.bfloat16 if is_half else torch.float32
    task = Task(table["label"].nunique(), len(table), noun, pretrained, precision)
    method = find_method(settings.method_name)(network, task)
    if method.needs_captions and (is_missing := table["caption"].isna()).any():
        raise InputError(
            f"This recipe trains on captions, and {table['path'][is_missing].iloc[0]} has none. "
            "Add a caption column."
        )
    return method.to(device)
