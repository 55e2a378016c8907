"""Migration from gallery format 1: a manifest that named one LanceDB table and one model copy."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from PIL import Image

from reidkit.checkpoints.resolve import ModelArtifact, resolve_model
from reidkit.console import log_info, show_progress
from reidkit.errors import InputError, format_list
from reidkit.files import write_text_atomically
from reidkit.gallery import MANIFEST_FILE, find_legacy_tables
from reidkit.gallery.content import compute_location_key, compute_pixel_key, compute_vector_key
from reidkit.gallery.index import maintain_index
from reidkit.gallery.rows import insert_row, iter_metadata
from reidkit.gallery.schema import FORMAT, METADATA_COLUMNS, VECTOR_DTYPE, Payload
from reidkit.gallery.store import Store, Transaction, use_model

os.environ.setdefault("LANCE_LOG", "error")
import lancedb

MODEL_NAME = re.compile(r"model-[0-9a-f]{12}(\.onnx)?")
# What LanceDB writes in a table's directory, including the temporary files of a killed write.
LANCE_PATH = re.compile(
    r"(data|_versions|_transactions|_deletions|_indices(/[0-9a-f-]{36})?)"
    r"(/([\w-]+\.(lance|manifest|txn|idx|arrow|bin)([#-][\w-]+)?|latest_version_hint\.json))?"
    r"|(.*/)?\.tmp\w{6}"
)
BATCH_SIZE = 1024
MIN_TIME = np.datetime64("0001-01-01")


def migrate_format_1(store: Store, manifest: Mapping[str, object]) -> None:
    """Copy the table into the database in one transaction, and mark its files as obsolete.

    Args:
        store: The gallery, whose lock the caller holds.
        manifest: The contents of gallery.json, which may be empty or stale. If it names no
            existing table or model, the only one in the directory is used.

    Raises:
        InputError: The table or the model is ambiguous or unreadable. Nothing is deleted.
    """
    directory = store.directory
    table_names = find_legacy_tables(directory)
    model_names = sorted(filter(MODEL_NAME.fullmatch, (path.name for path in directory.iterdir())))
    table_name = _select_entry(directory, "table", f"{manifest.get('table')}.lance", table_names)
    model_name = _select_entry(directory, "model", str(manifest.get("model")), model_names)
    model = resolve_model(directory / model_name)
    is_current = f"{manifest.get('table')}.lance" == table_name
    if not is_current and len(model_names) > 1:  # A stale manifest cannot vouch for a model.
        _select_entry(directory, "model", "", model_names)

    log_info(f"Migrating {directory} to gallery format {FORMAT}.")
    store.create_tables()
    with store.write() as transaction:
        use_model(transaction, model_name, model)
        _copy_rows(transaction, directory, table_name, model)
        state = transaction.state
        state.next_id = max(state.next_id, int(str(manifest.get("next_id", 0))))
        if manifest.get("calibration") and manifest.get("fingerprint") == state.fingerprint:
            transaction.execute(
                "INSERT INTO calibration VALUES (?)", json.dumps(manifest["calibration"])
            )
        maintain_index(transaction)
        transaction.register_files(_list_table_paths(directory, table_name), is_obsolete=True)
        # Before the commit, so that an older release cannot write to a table that is obsolete.
        write_text_atomically(directory / MANIFEST_FILE, json.dumps({**manifest, "format": FORMAT}))
    if not is_current:
        log_info(f"{MANIFEST_FILE} was lost or stale. Recovered {state.row_count:,} rows.")
    if unused := sorted({*table_names, *model_names} - {table_name, model_name}):
        log_info(f"{directory} does not use {format_list(unused)}. Delete what you do not need.")


def _select_entry(directory: Path, kind: str, expected: str, names: list[str]) -> str:
    if expected in names:
        return expected
    if len(names) != 1:
        raise InputError(
            f"{directory / MANIFEST_FILE} is lost or stale, and the directory has {len(names)} "
            f"{kind}s ({format_list(names) or 'none'}); expected 1. Restore the latest "
            f"{MANIFEST_FILE}, or leave only the current {kind} in the directory."
        )
    return names[0]


def _list_table_paths(directory: Path, table_name: str) -> list[str]:
    root = directory / table_name
    paths = (path.relative_to(root).as_posix() for path in root.rglob("*"))
    return [f"{table_name}/{path}" for path in paths if LANCE_PATH.fullmatch(path)]


def _iter_batches(directory: Path, table_name: str) -> Iterator[pa.RecordBatch]:
    """Yield the rows in id order, which compaction may not have kept."""
    try:
        table = lancedb.connect(directory).open_table(table_name.removesuffix(".lance"))
        ids = table.search().select(["id"]).with_row_id(True).limit(None).to_arrow().sort_by("id")
        with show_progress("Migrating", len(ids)) as update:
            for offset in range(0, len(ids), BATCH_SIZE):
                row_ids = ids["_rowid"].slice(offset, BATCH_SIZE).to_pylist()
                batch = table.take_row_ids(row_ids).to_arrow().sort_by("id")
                yield from batch.to_batches()
                update(advance=len(batch))
    except (RuntimeError, ValueError, OSError) as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"{directory / table_name} cannot be read: {reason}") from None


def _copy_rows(
    transaction: Transaction, directory: Path, table_name: str, model: ModelArtifact
) -> None:
    state = transaction.state
    for batch in _iter_batches(directory, table_name):
        vectors = batch["vector"].flatten().to_numpy().astype(VECTOR_DTYPE).reshape(len(batch), -1)
        if vectors.shape[1] != state.dim:
            raise InputError(
                f"{directory / table_name} has vectors of dimension {vectors.shape[1]}; "
                f"{model.path} gives {state.dim}. Restore the whole directory from a backup."
            )
        rows = zip(
            batch["id"].to_pylist(),
            iter_metadata(_to_sample_table(batch)),
            vectors,
            batch["crop"].to_pylist(),
            strict=True,
        )
        for row_id, metadata, vector, crop in rows:
            if crop is None:
                key, payload = compute_vector_key(vector, metadata.box), Payload(vector.tobytes())
            else:
                pixels = np.asarray(Image.open(BytesIO(crop), formats=["PNG"]))
                key = compute_pixel_key(pixels, metadata.box)
                payload = Payload(vector.tobytes(), crop, crop_keys=(key,))
                if (size := (pixels.shape[0], pixels.shape[1])) not in state.legacy_crop_sizes:
                    state.legacy_crop_sizes.append(size)
            state.next_id = row_id
            location_key = compute_location_key(metadata.path, metadata.box)
            insert_row(transaction, metadata, key, location_key, payload)


def _to_sample_table(batch: pa.RecordBatch) -> pd.DataFrame:
    """Format 1 accepted the year 0, which no reader can represent: it becomes a user column."""
    table = batch.drop_columns(["vector", "crop"]).to_pandas().reindex(columns=METADATA_COLUMNS)
    times = table["time"].to_numpy()
    is_invalid = times < MIN_TIME
    table["user_columns"] = [
        json.dumps({"invalid_time": str(time)}) if invalid else None
        for time, invalid in zip(times, is_invalid, strict=True)
    ]
    return table.assign(time=table["time"].mask(is_invalid))
