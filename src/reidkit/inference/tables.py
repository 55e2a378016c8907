"""Embedding a sample table in chunks, in one process or several."""

from collections.abc import Iterator
from contextlib import ExitStack

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from reidkit.console import log_info, show_progress
from reidkit.data.formats.embeddings import encode_read_options
from reidkit.data.images import read_crops
from reidkit.data.samples import Samples
from reidkit.data.spreadsheets import append_columns
from reidkit.distributed import all_gather_objects, get_local_slice, get_world_size, is_main_process
from reidkit.errors import InputError, format_list, raise_first_error
from reidkit.files import StrPath, require_new_path, write_atomically
from reidkit.inference.embedder import Embedder

type EmbeddedChunk = tuple[np.ndarray, list[str | None]]  # Vectors, and each row's error.

CHUNK_SIZE = 512
FINGERPRINT_KEY = "reidkit.fingerprint"


def _embed_rows(model: Embedder, rows: pd.DataFrame) -> EmbeddedChunk:
    errors: list[str | None] = []

    def iter_crops() -> Iterator[np.ndarray]:
        for crop in read_crops(rows, model.size):
            errors.append(str(crop) if isinstance(crop, InputError) else None)
            yield np.zeros((*model.size, 3), np.uint8) if isinstance(crop, InputError) else crop

    return model.embed_crops(iter_crops(), model.architecture.compute_side_weights(rows)), errors


def _embed_rows_distributed(model: Embedder, rows: pd.DataFrame) -> EmbeddedChunk:
    from reidkit.runtime.hardware import get_device

    get_device()  # Initializes the process group.
    chunks = all_gather_objects(_embed_rows(model, rows.iloc[get_local_slice(len(rows))]))
    return np.concatenate([v for v, _ in chunks]), [e for _, errors in chunks for e in errors]


def log_unknown_cameras(model: Embedder, table: pd.DataFrame) -> None:
    """Log the cameras in `table` for which the model has no side embedding."""
    known = {(camera.source, camera.name) for camera in model.architecture.cameras}
    used = table[["source", "camera"]].dropna().drop_duplicates().itertuples(index=False, name=None)
    if known and (unknown := sorted(set(used) - known)):
        sources = format_list(sorted({source for source, _ in known}))
        log_info(
            f"The model knows the cameras of {sources}. These get the mean side embedding: "
            f"{format_list([' '.join(camera) for camera in unknown], 3)}."
        )


def embed_chunks(model: Embedder, table: pd.DataFrame) -> Iterator[EmbeddedChunk]:
    """Yield the vectors [chunk rows, dim] of successive chunks, and each row's error or None."""
    embed_rows = _embed_rows_distributed if get_world_size() > 1 else _embed_rows
    chunk_size = CHUNK_SIZE * get_world_size()
    log_unknown_cameras(model, table)
    with show_progress("Embedding", len(table)) as update:
        for offset in range(0, len(table), chunk_size):
            yield embed_rows(model, table.iloc[offset : offset + chunk_size])
            update(completed=offset + chunk_size)


def embed_table(model: Embedder, table: pd.DataFrame) -> np.ndarray:
    """Return float32 [rows, dim], or raise `InputError` for the first unreadable image."""
    vectors, offset = np.empty((len(table), model.dim), np.float32), 0
    for chunk, errors in embed_chunks(model, table):
        raise_first_error([error for error in errors if error])
        vectors[offset : offset + len(chunk)] = chunk
        offset += len(chunk)
    return vectors


def embed_query_and_gallery(
    model: Embedder, query: pd.DataFrame, gallery: pd.DataFrame
) -> tuple[np.ndarray, np.ndarray]:
    """Embed two selections of one table. A row that is in both is embedded once."""
    rows = pd.concat([gallery, query[~query.index.isin(gallery.index)]])
    vectors = embed_table(model, rows)
    return vectors[rows.index.get_indexer(query.index)], vectors[: len(gallery)]


def _make_vector_column(vectors: np.ndarray, errors: list[str | None]) -> pa.ListArray:
    """Return the vectors as an Arrow column, with null for each row that has an error."""
    is_valid = np.array([error is None for error in errors])
    offsets = pa.array(np.append(0, is_valid.cumsum()) * vectors.shape[1], pa.int32())
    return pa.ListArray.from_arrays(offsets, vectors[is_valid].ravel(), mask=pa.array(~is_valid))


def write_vectors(model: Embedder, samples: Samples, output_path: StrPath) -> list[str]:
    """Stream the input rows, with the columns `vector` and `problem`, to a new Parquet file.

    Returns:
        The error of each unreadable image. Its row has a null `vector`.
    """
    path, offset = require_new_path(output_path), 0
    if path.suffix.lower() != ".parquet":
        raise InputError(f"{path}: vectors are written as Parquet, so end the name in .parquet.")
    sheet = append_columns(samples.get_original_table(), vector="", problem="")
    *names, vector_name, problem_name = sheet.columns
    rows = pa.table([pa.array(sheet.iloc[:, index]) for index in range(len(names))], names=names)
    metadata = {FINGERPRINT_KEY: model.fingerprint} | encode_read_options(samples, path)
    all_errors: list[str] = []
    with ExitStack() as stack:
        for vectors, errors in embed_chunks(model, samples.table):
            chunk = (
                rows.slice(offset, len(vectors))
                .append_column(vector_name, _make_vector_column(vectors, errors))
                .append_column(problem_name, pa.array(errors, pa.string()))
                .replace_schema_metadata(metadata)
            )
            if is_main_process():
                if not offset:
                    temporary_path = stack.enter_context(write_atomically(path))
                    writer = pq.ParquetWriter(temporary_path, chunk.schema, use_dictionary=False)
                    stack.enter_context(writer)
                writer.write_table(chunk)
            all_errors += filter(None, errors)
            offset += len(vectors)
    return all_errors
