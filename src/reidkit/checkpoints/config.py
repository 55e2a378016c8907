"""config.json: the schema of a model's metadata. Reading it does not import torch."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from reidkit.architecture import Architecture, Options
from reidkit.errors import InputError
from reidkit.retrieval.calibration import Calibration

FORMAT = 3  # Formats 1 and 2 only lack keys that have defaults.
CONFIG_FILE, WEIGHTS_FILE = "config.json", "model.safetensors"


class Source(Options):
    """The name and kind of a data set that a model was trained on."""

    name: str
    benchmark: bool = False
    synthetic: bool = False


class TrainingRecord(Options):
    """Salted digests of one training set. Each array is base64 of little-endian uint64 values."""

    salt: str
    benchmark: str | None
    """The benchmark's source name, or None for a user's data."""
    images: str
    """For each image, a 48-bit digest of its content and box, and 16 bits of its identity's."""
    identities: str
    """A digest of each identity's name."""
    scopes: str
    """A digest of each source name and of each directory that held images."""
    sketched_identities: str
    """The entries of `identities` that have an appearance sketch."""
    sketches: str
    """Their sketches, in the same order: see `checkpoints.appearance`."""


class Provenance(Options):
    """Every training set of a model and of the models that it was initialised from."""

    records: tuple[TrainingRecord, ...]
    complete: bool
    """False if one of those models has no record."""


class ModelConfig(Options):
    """The contents of config.json."""

    format: int = FORMAT
    architecture: Architecture
    dim: int
    text_dim: int = 0
    fingerprint: str
    trained_on: tuple[Source, ...] = ()
    recipe: dict[str, Any] = {}
    int8: bool = False
    calibration: Calibration | None = None
    provenance: Provenance | None = None

    def to_json(self) -> str:
        """Serialise in the current format, whichever format was read."""
        return self.model_copy(update={"format": FORMAT}).model_dump_json(indent=2) + "\n"


def parse_versioned_json(text: str | bytes, path: Path, max_format: int) -> dict[str, Any]:
    """Parse the JSON object that was read from `path`.

    Raises:
        InputError: If it is malformed, or its `format` exceeds `max_format`.
    """
    try:
        document = json.loads(text)
        is_too_new = document["format"] > max_format
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged, or was not written by reidkit.") from None
    if is_too_new:
        raise InputError(f"{path} has format {document['format']}. Upgrade reidkit to open it.")
    return document


def parse_config(text: str | bytes, path: Path) -> ModelConfig:
    """Parse and validate the config that was read from `path`.

    Raises:
        InputError: If it is malformed, or has a newer format.
    """
    try:
        return ModelConfig(**parse_versioned_json(text, path, FORMAT))
    except ValidationError as error:
        key = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"{path} is damaged: {key}: {error.errors()[0]['msg']}.") from None


def compute_fingerprint(architecture: Architecture, *weight_paths: Path) -> str:
    """Hash the weights and the preprocessing, but not the calibration, provenance or engine."""
    digest = hashlib.sha256(architecture.model_dump_json(exclude_defaults=True).encode())
    for path in weight_paths:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:32]
