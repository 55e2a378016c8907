"""`reidkit gallery add`: any DATA, or the vectors that `reidkit embed` wrote."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from reidkit.data.formats.embeddings import read_stored_options
from reidkit.data.samples import Samples
from reidkit.data.spreadsheets import normalize_header
from reidkit.errors import InputError
from reidkit.gallery.gallery import Gallery
from reidkit.gallery.ingestion import Candidate, add_candidates, prepare_images, prepare_vectors
from reidkit.gallery.inputs import encode_user_columns, require_name
from reidkit.gallery.rows import CHUNK_SIZE
from reidkit.gallery.schema import METADATA_COLUMNS, AddResult
from reidkit.inference.embedder import Embedder
from reidkit.inference.tables import FINGERPRINT_KEY, log_unknown_cameras


def add_datasets(
    gallery: Gallery,
    datasets: Sequence[Samples],
    identity: str | None = None,
    source: str | None = None,
    keep_names: bool = False,
) -> AddResult:
    """Add every row of `datasets`, with the user's own columns, in one transaction.

    Args:
        gallery: The gallery to add to.
        datasets: Images, or files from `reidkit embed`. The result lists the images first.
        identity: Overrides every row's identity.
        source: Overrides every row's source.
        keep_names: As in `Gallery.add`.
    """
    overrides = {"identity": require_name(identity)} if identity is not None else {}
    overrides |= {"source": source} if source is not None else {}
    with gallery.lock(), ExitStack() as stack:
        model, image_tables, streams = gallery.model, [], []
        for samples in datasets:
            fingerprint = _read_fingerprint(samples)
            user_columns = encode_user_columns(_select_user_columns(samples))
            table = samples.table.assign(**overrides, user_columns=user_columns)
            if fingerprint is None:
                image_tables.append(table)
            elif fingerprint == model.fingerprint:
                streams.append(_read_vector_file(model, samples, table))
            else:
                raise InputError(
                    f"{samples.location} holds another model's vectors. Add its images instead."
                )
        if image_tables:
            table = pd.concat(image_tables, ignore_index=True)
            log_unknown_cameras(model, table)
            prepared = prepare_images(gallery.store, model, table, table["path"].tolist())
            streams.insert(0, stack.enter_context(prepared))
        return add_candidates(gallery.store, chain(*streams), keep_names)


def _read_fingerprint(samples: Samples) -> str | None:
    """Return the fingerprint of the model whose vectors the file holds, if it holds any."""
    if samples.location.suffix.lower() != ".parquet" or not samples.location.is_file():
        return None
    metadata = pq.read_schema(samples.location).metadata or {}
    return metadata.get(FINGERPRINT_KEY.encode(), b"").decode() or None


def _select_user_columns(samples: Samples) -> pd.DataFrame:
    """Return the columns of the user's table that are not stored under their own name already."""
    table = samples.get_original_table()
    stored = set(METADATA_COLUMNS) - set(
        samples.read_options.columns if samples.read_options else ()
    )
    return table.loc[:, [normalize_header(str(name)) not in stored for name in table.columns]]


def _read_vector_file(
    model: Embedder, samples: Samples, table: pd.DataFrame
) -> Iterator[Candidate]:
    # Earlier releases wrote relative paths, and not the directory that they are relative to.
    path, directory = Path(table["path"].iloc[0]), samples.location.absolute().parent
    is_unanchored = path.is_relative_to(directory) and not read_stored_options(samples.location)
    if is_unanchored and not path.exists():
        raise InputError(
            f"{samples.location} refers to {path}, which does not exist. Move the file into the "
            "directory of the table that it was embedded from, or run `reidkit embed` again."
        )
    with pq.ParquetFile(samples.location, pre_buffer=False, buffer_size=2**20) as file:
        if file.metadata.num_rows != len(table):
            raise InputError(
                f"{samples.location} has {file.metadata.num_rows:,} vectors for {len(table):,} "
                "images. Run `reidkit embed` again."
            )
        offset = 0
        for batch in file.iter_batches(CHUNK_SIZE, columns=[file.schema_arrow.names[-2]]):
            if batch[0].null_count:
                raise InputError(
                    f"{samples.location} has rows with no vector. Repair or remove their images, "
                    "and run `reidkit embed` again."
                )
            vectors = batch[0].flatten().to_numpy().reshape(len(batch), model.dim)
            rows = table.iloc[offset : offset + len(batch)]
            yield from prepare_vectors(rows, vectors, has_image_paths=True)
            offset += len(batch)
