"""A run's directory: its manifest, its last saved state and, once it has finished, its model."""

import json
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout

from reidkit.architecture import Camera, Options
from reidkit.checkpoints.config import CONFIG_FILE, parse_versioned_json
from reidkit.errors import InputError, format_list
from reidkit.files import TEMP_PREFIX, remove_path, write_atomically, write_text_atomically
from reidkit.recipes.schema import Settings
from reidkit.training.migrations import FORMAT, migrate_manifest

MANIFEST_FILE, STATE_FILE, LOCK_FILE = "run.json", "state.pt", ".lock"
MUTABLE_KEY = "train.save_every"  # The only setting that a resume may change.


class RunRequest(Options):
    """The arguments of one call to `train`."""

    recipe: Settings
    """The recipe's settings; empty where a resume names no recipe."""
    overrides: Settings
    data_digests: dict[str, str]
    init: str | None
    """The fingerprint of the `--init` model."""


class RunManifest(Options):
    """`run.json`: a request and all that was resolved from it, which a resume reuses."""

    format: int = FORMAT
    request: RunRequest
    settings: Settings
    cameras: tuple[Camera, ...]
    sources: list[str]
    provenance: dict[str, Any] | None = None
    """The model config's record of the training data. Formats 1 and 2 have none."""
    legacy_labels: bool = False
    """Whether the run began when `Nan` and `Na` were read as missing labels."""

    def list_changes(self, new: RunRequest) -> list[str]:
        """Describe how `new` conflicts with this run. A resume may omit its settings."""
        old = self.request
        old_values, recipe = self.settings | old.overrides, new.recipe or old.recipe
        edits = {
            k: recipe.get(k) for k in old.recipe | recipe if recipe.get(k) != old.recipe.get(k)
        }
        new_values = json.loads(json.dumps(edits | old.overrides | new.overrides))
        changes = [
            f"{key} was {old_values.get(key)!r} and is now {value!r}"
            for key, value in new_values.items()
            if value != old_values.get(key) and key != MUTABLE_KEY
        ]
        changes += [
            f"the data's {name} changed"
            for name, digest in new.data_digests.items()
            if digest != old.data_digests[name]
        ]
        return changes + ["the --init model changed"] * (new.init not in (None, old.init))


class RunDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def is_finished(self) -> bool:
        return (self.path / CONFIG_FILE).exists()

    def read_manifest(self, resume: bool) -> RunManifest | None:
        """Return the manifest of the run to resume, or None for a new run.

        Raises:
            InputError: The directory has contents that a new run would overwrite.
        """
        path, manifest_path = self.path, self.path / MANIFEST_FILE
        if resume and manifest_path.exists():
            manifest = parse_versioned_json(manifest_path.read_bytes(), manifest_path, FORMAT)
            return RunManifest(**migrate_manifest(manifest))
        entries = [p for p in path.glob("*") if not p.name.startswith((LOCK_FILE, TEMP_PREFIX))]
        if not entries and not path.is_file():
            return None
        contents, hint = "other files", "Choose"
        if self.is_finished:
            contents = "a finished run"
        elif manifest_path.exists():
            contents, hint = "a run", "Continue with --resume, or choose"
        raise InputError(
            f"{path} already holds {contents}, and is never overwritten. {hint} another --out."
        )

    def validate_resume(self, manifest: RunManifest, request: RunRequest) -> None:
        if changes := manifest.list_changes(request):
            raise InputError(
                f"{self.path} cannot resume: {format_list(changes, 4)}. "
                "Revert that, or start a new run."
            )

    @contextmanager
    def lock(self, manifest: RunManifest, resume: bool) -> Iterator[None]:
        """Hold the directory for one run. On success the saved state is removed.

        Raises:
            InputError: Another process holds it.
        """
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / LOCK_FILE).acquire(timeout=0)
        except Timeout:
            raise InputError(f"Another process is training in {self.path}.") from None
        with lock:
            if not self.read_manifest(resume):
                text = manifest.model_dump_json(indent=2) + "\n"
                write_text_atomically(self.path / MANIFEST_FILE, text)
            for temp_path in self.path.glob(f"{TEMP_PREFIX}*"):  # From a killed process.
                remove_path(temp_path)
            yield
            remove_path(self.path / STATE_FILE)

    def load_state(self) -> dict[str, Any] | None:
        """Return `state.pt` as it was saved, read as tensors only, or None if there is none."""
        path = self.path / STATE_FILE
        try:
            return torch.load(path, "cpu", weights_only=True) if path.exists() else None
        except (RuntimeError, EOFError, pickle.UnpicklingError):
            raise InputError(f"{path} is damaged. Remove it to restart the run.") from None

    def save_state(self, state: dict[str, Any]) -> None:
        path = self.path / STATE_FILE
        try:
            with write_atomically(path) as temp_path:
                torch.save({"format": FORMAT} | state, temp_path)
        except (OSError, RuntimeError) as error:  # torch reports a failed write as RuntimeError.
            raise InputError(
                f"{path} could not be written; is the disk full? Any earlier state is kept: free "
                f"some space, then use --resume. ({str(error).splitlines()[0]})"
            ) from None
