"""Opening a gallery's directory: creation, recovery of the manifest, and migration."""

import json
from contextlib import suppress

from reidkit.checkpoints.config import parse_versioned_json
from reidkit.checkpoints.resolve import ModelArtifact
from reidkit.errors import InputError
from reidkit.files import write_text_atomically
from reidkit.gallery import DATABASE_FILE, MANIFEST_FILE, find_legacy_tables, is_gallery
from reidkit.gallery.schema import FORMAT
from reidkit.gallery.store import LOCK_FILE, Store, use_model
lazy from reidkit.gallery.migrations import migrate_format_1

# The manifest only tells other releases which format this is, so it can always be written again.
MANIFEST = {"format": FORMAT}


def open_directory(store: Store, model: ModelArtifact | None) -> None:
    """Bring the directory to the current format, or create a gallery for `model` in it.

    Raises:
        InputError: There is no gallery and no `model`, a new gallery's directory is not empty, or
            the directory is in a state that only the user can resolve. Nothing is deleted.
    """
    directory = store.directory
    if not is_gallery(directory):
        _require_model(store, model)
        is_occupied = any(path.name != LOCK_FILE for path in directory.glob("*"))
        # The second check is for a process that has created the gallery in the meantime.
        if (directory.is_file() or is_occupied) and not is_gallery(directory):
            raise InputError(f"{directory} holds other files. Choose a new path for the gallery.")
        directory.mkdir(parents=True, exist_ok=True)
    _read_manifest(store)
    if not store.is_initialized():
        with store.lock:
            if not store.is_initialized():
                _initialize(store, model)
    store.remove_obsolete_files()
    if _read_manifest(store) != MANIFEST:
        _restore_manifest(store)


def _require_model(store: Store, model: ModelArtifact | None) -> ModelArtifact:
    if model is None:
        raise InputError(f"{store.directory} is not a gallery. To create one, give its model too.")
    return model


def _read_manifest(store: Store) -> dict[str, object]:
    """Return the manifest, or {} if it is lost or damaged. Raise if its format is newer."""
    path = store.directory / MANIFEST_FILE
    try:
        text = path.read_bytes()
        int(json.loads(text)["format"])
    except FileNotFoundError, ValueError, KeyError, TypeError:
        return {}
    return parse_versioned_json(text, path, FORMAT)


def _initialize(store: Store, model: ModelArtifact | None) -> None:
    if find_legacy_tables(store.directory):
        migrate_format_1(store, _read_manifest(store))
    elif (store.directory / MANIFEST_FILE).exists():
        raise InputError(
            f"{store.directory} has {MANIFEST_FILE} but no data: {DATABASE_FILE} is missing or "
            "empty. Restore the whole directory from a backup, or choose another path."
        )
    else:
        model = _require_model(store, model)
        store.create_tables()
        name = store.copy_model(model)
        with store.write() as transaction:
            use_model(transaction, name, model)
    _write_manifest(store)


def _restore_manifest(store: Store) -> None:
    manifest = _read_manifest(store)
    table = f"{manifest.get('table')}.lance"
    if manifest.get("format") == 1 and table in find_legacy_tables(store.directory):
        raise InputError(
            f"{store.directory} holds two galleries: {DATABASE_FILE}, and a format 1 copy in "
            f"{table}. Move the one that you do not want out of the directory."
        )
    with suppress(OSError):  # A read-only gallery can be searched without it.
        _write_manifest(store)


def _write_manifest(store: Store) -> None:
    write_text_atomically(store.directory / MANIFEST_FILE, json.dumps(MANIFEST) + "\n")
