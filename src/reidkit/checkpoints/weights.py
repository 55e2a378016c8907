"""Saving networks to model directories, and loading them."""

from collections.abc import Mapping
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from reidkit.architecture import Architecture
from reidkit.checkpoints.config import CONFIG_FILE, WEIGHTS_FILE, ModelConfig, compute_fingerprint
from reidkit.errors import InputError, format_list
from reidkit.files import write_atomically, write_text_atomically
from reidkit.methods import find_method
from reidkit.methods.base import Network


def build_network(architecture: Architecture) -> Network:
    """Return the network of `architecture`, randomly initialized."""
    return find_method(architecture.method).Network(architecture)


def save_network(network: Network, directory: Path, **config_fields: object) -> ModelConfig:
    """Write the weights and then the config, whose presence marks the model as complete."""
    architecture = network.architecture
    if backbone := getattr(network, "backbone", None):
        resolved_fields = {
            "stride": backbone.stride,
            "activation": backbone.activation,
            "options": network.options.model_dump(mode="json"),
        }
        architecture = architecture.model_copy(update=resolved_fields)
    tensors = {name: tensor.cpu().contiguous() for name, tensor in network.state_dict().items()}
    with write_atomically(directory / WEIGHTS_FILE) as temporary_path:
        temporary_path.write_bytes(save(tensors))
    config = ModelConfig.model_validate(
        {
            "architecture": architecture,
            "dim": network.dim,
            "text_dim": network.text_dim,
            "fingerprint": compute_fingerprint(architecture, directory / WEIGHTS_FILE),
            **config_fields,
        }
    )
    write_text_atomically(directory / CONFIG_FILE, config.to_json())
    return config


def require_tensors(
    actual: Mapping[str, Tensor], expected: Mapping[str, Tensor], path: Path
) -> None:
    """Raise `InputError` naming the tensors that are missing, unexpected or of the wrong shape."""
    mismatches = {
        "lacks": [name for name in expected if name not in actual],
        "has the unexpected": [name for name in actual if name not in expected],
        "has the wrong shape in": [
            f"{name} ({list(actual[name].shape)}; expected {list(tensor.shape)})"
            for name, tensor in expected.items()
            if name in actual and actual[name].shape != tensor.shape
        ],
    }
    errors = [
        f"{kind} tensor {format_list(names, 3)}" for kind, names in mismatches.items() if names
    ]
    if errors:
        raise InputError(f"{path} {' and '.join(errors)}.")


def load_network(directory: Path, config: ModelConfig) -> Network:
    """Return the saved network in evaluation mode, or raise `InputError` if it does not match."""
    architecture, path = config.architecture, directory / WEIGHTS_FILE
    network = build_network(architecture)
    try:
        tensors = load_file(path)
    except SafetensorError as error:
        raise InputError(f"{path} is corrupt ({error}). Copy it again.") from None
    require_tensors(tensors, network.state_dict(), path)
    network.load_state_dict(tensors)
    backbone = getattr(network, "backbone", None)
    if backbone and backbone.activation != architecture.activation:
        raise InputError(
            f"{directory} was trained with {architecture.activation}, but {architecture.backbone} "
            f"has {backbone.activation} in this version of timm."
        )
    return network.eval()
