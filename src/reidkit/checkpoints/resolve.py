"""Resolution of a MODEL argument to a verified model on disk."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from reidkit.checkpoints.config import (
    CONFIG_FILE,
    WEIGHTS_FILE,
    ModelConfig,
    compute_fingerprint,
    parse_config,
)
from reidkit.downloads import guard_download
from reidkit.errors import InputError
from reidkit.files import StrPath, write_atomically, write_text_atomically

if TYPE_CHECKING:
    from reidkit.methods.base import Network

OPENVINO_GRAPH_FILE, OPENVINO_WEIGHTS_FILE = "model.xml", "model.bin"
ONNX_METADATA_KEY = "reidkit"
TIMM_NAME_PATTERN = r"\w+(\.[\w-]+)?"


def get_cache_directory(kind: str) -> Path:
    """Return, after creating it, the subdirectory `kind` of `REIDKIT_CACHE` or the user's cache."""
    directory = Path(os.environ.get("REIDKIT_CACHE") or user_cache_path("reidkit")) / kind
    directory.mkdir(parents=True, exist_ok=True)
    return directory


@dataclass(frozen=True)
class ModelArtifact:
    """A run or model directory, an int8 directory, or an ONNX file."""

    path: Path
    config: ModelConfig
    is_cached: bool = False
    """Whether `path` is in a cache, and therefore must not be modified."""

    @property
    def graph(self) -> Path | None:
        """The graph file of an export, or None for a model with torch weights."""
        if self.config.int8:
            return self.path / OPENVINO_GRAPH_FILE
        return self.path if self.path.is_file() else None

    def list_files(self) -> list[Path]:
        """Return every file that a copy of the model needs."""
        if self.path.is_file():
            return [self.path]
        return [*_list_weight_files(self.path, self.config), self.path / CONFIG_FILE]

    def load_network(self) -> "Network":
        """Return the torch network in evaluation mode. Raises `InputError` for an export."""
        from reidkit.checkpoints.weights import load_network

        if self.graph:
            raise InputError(f"{self.path} is an export. Give the model that it was made from.")
        return load_network(self.path, self.config)

    def write_config(self, config: ModelConfig) -> None:
        """Replace the stored config atomically."""
        if self.path.is_file():
            write_onnx_config(self.path, config)
        else:
            write_text_atomically(self.path / CONFIG_FILE, config.to_json())


def _list_weight_files(directory: Path, config: ModelConfig) -> list[Path]:
    names = [OPENVINO_GRAPH_FILE, OPENVINO_WEIGHTS_FILE] if config.int8 else [WEIGHTS_FILE]
    return [directory / name for name in names]


def write_onnx_config(path: Path, config: ModelConfig) -> None:
    """Store `config` in the metadata of the ONNX file at `path`."""
    import onnx

    graph = onnx.load(path, "protobuf", load_external_data=False)
    onnx.helper.set_model_props(graph, {ONNX_METADATA_KEY: config.to_json()})
    with write_atomically(path) as temporary_path:
        onnx.save(graph, temporary_path, "protobuf")


def _read_onnx_config(path: Path) -> ModelConfig:
    import onnx
    from google.protobuf.message import DecodeError

    try:
        entries = onnx.load(path, "protobuf", load_external_data=False).metadata_props
        return parse_config({entry.key: entry.value for entry in entries}[ONNX_METADATA_KEY], path)
    except (DecodeError, KeyError):
        raise InputError(
            f"{path} is not a reidkit model. Give a run directory or an export; "
            "`reidkit import` converts TransReID and CLIP-ReID checkpoints."
        ) from None


def _read_directory(directory: Path, is_cached: bool = False) -> ModelArtifact:
    config_path = directory / CONFIG_FILE
    if not config_path.exists():
        hint = f"It has no {CONFIG_FILE}."
        if (directory / "run.json").exists():
            hint = "Finish it with `reidkit train --resume`."
        raise InputError(f"{directory} contains no finished model. {hint}")
    config = parse_config(config_path.read_bytes(), config_path)
    artifact, weights = (
        ModelArtifact(directory, config, is_cached),
        _list_weight_files(directory, config),
    )
    if missing := [path.name for path in weights if not path.exists()]:
        raise InputError(f"{directory} lacks {missing[0]}. Copy the whole directory.")
    if compute_fingerprint(config.architecture, *weights) != config.fingerprint:
        if not artifact.graph:
            artifact.load_network()  # Its error names any missing or unexpected tensor.
        raise InputError(f"{directory} has changed since it was saved. Copy it again.")
    return artifact


def _download_from_hub(repository: str) -> Path:
    from huggingface_hub import snapshot_download

    names = [CONFIG_FILE, WEIGHTS_FILE, OPENVINO_GRAPH_FILE, OPENVINO_WEIGHTS_FILE]
    with guard_download(f"hf:{repository}"):
        return Path(snapshot_download(repository, allow_patterns=names))


def _cache_timm_model(name: str) -> Path:
    """Save the timm model `name` in reidkit's format, so that it exports and copies like a run."""
    directory = get_cache_directory("timm") / name
    if not (directory / CONFIG_FILE).exists():
        import timm

        from reidkit.checkpoints.weights import save_network
        from reidkit.methods.zero_shot import build_pretrained_network

        if not timm.is_model(name):
            raise InputError(f"{name} is neither a model's path nor a timm model's name.")
        with FileLock(directory.parent / ".lock"):
            save_network(build_pretrained_network(name), directory)
    return directory


def resolve_model(model: StrPath) -> ModelArtifact:
    """Locate, download if necessary, and verify a model.

    Args:
        model: A run or model directory, an export, `hf:owner/name` or a timm model's name.

    Raises:
        InputError: The model does not exist, cannot be downloaded, or is corrupt.
    """
    name, path = os.fspath(model), Path(model)
    if name.startswith("hf:"):
        return _read_directory(_download_from_hub(name.removeprefix("hf:")), is_cached=True)
    if path.is_dir():
        return _read_directory(path)
    if path.is_file():
        return ModelArtifact(path, _read_onnx_config(path))
    if isinstance(model, str) and re.fullmatch(TIMM_NAME_PATTERN, name) and path.suffix != ".onnx":
        return _read_directory(_cache_timm_model(name), is_cached=True)
    raise InputError(f"{name} does not exist. MODEL is a run directory, an export or a timm name.")
