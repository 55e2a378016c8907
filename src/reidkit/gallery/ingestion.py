"""Adding rows: all of them or none, and each image or vector once.

Images are embedded before the transaction starts, so readers wait only while rows are copied in.
"""

import json
import marshal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from tempfile import TemporaryFile
from typing import NamedTuple

import numpy as np
import pandas as pd

from reidkit.console import log_info, show_progress
from reidkit.data.images import ImageInput, iter_image_references
from reidkit.errors import InputError
from reidkit.gallery.content import compute_image_keys, compute_location_key, compute_vector_key
from reidkit.gallery.embedding import embed_crops, iter_crops, open_checkpoint
from reidkit.gallery.index import maintain_index
from reidkit.gallery.rows import CHUNK_SIZE, Metadata, insert_row, iter_metadata, set_identity
from reidkit.gallery.schema import VECTOR_DTYPE, AddResult, ConflictError, Outcome, Payload
from reidkit.gallery.store import Store, Transaction
from reidkit.inference.embedder import Embedder
from reidkit.retrieval.similarity import l2_normalize

# Two engines' vectors of one image file and box are at least this similar.
MIN_DUPLICATE_SCORE = 0.999
MAX_LOCATION_MATCHES = 16
MAX_WARNINGS = 10


class Candidate(NamedTuple):
    """A row to add. It has no `payload` if its `content_key` is known to be stored."""

    metadata: Metadata
    content_key: bytes
    location_key: bytes | None
    payload: Payload | None


@contextmanager
def spool_payloads(
    store: Store, payloads: Iterable[Payload], row_count: int
) -> Iterator[Iterator[Payload]]:
    """Compute `payloads` into a file that has no name, so that a kill leaves no crop behind."""
    with TemporaryFile(dir=store.directory) as spool:
        with show_progress("Embedding", row_count) as update:
            for payload in payloads:
                marshal.dump(tuple(payload), spool)
                update(advance=1)
        spool.seek(0)
        yield (Payload(*marshal.load(spool)) for _ in range(row_count))


@contextmanager
def prepare_images(
    store: Store, model: Embedder, table: pd.DataFrame, images: Sequence[ImageInput]
) -> Iterator[Iterator[Candidate]]:
    """Embed those of `images` that are not stored. The caller holds the lock until it has added."""
    references = [
        (image, box, name)
        for image, (_, box, name) in zip(
            images, iter_image_references(table.fillna({"path": ""})), strict=True
        )
    ]
    keys, is_new = compute_image_keys(references), []
    with store.read() as transaction:
        legacy_sizes, seen_keys = transaction.state.legacy_crop_sizes, set()
        for key in keys:
            is_new.append(key not in seen_keys and not _find_ids(transaction, "content_key", key))
            seen_keys.add(key)
    sides = model.architecture.compute_side_weights(table[is_new])
    crops = iter_crops(compress(references, is_new), model.size, legacy_sizes)

    def iter_payloads() -> Iterator[Payload]:
        with open_checkpoint(store, len(sides)) as checkpoint:
            yield from embed_crops(model, crops, sides, checkpoint)

    with spool_payloads(store, iter_payloads(), len(sides)) as payloads:
        yield (
            Candidate(
                metadata,
                key,
                compute_location_key(metadata.path, metadata.box),
                next(payloads) if new else None,
            )
            for metadata, key, new in zip(iter_metadata(table), keys, is_new, strict=True)
        )


def prepare_vectors(
    table: pd.DataFrame, vectors: np.ndarray, has_image_paths: bool = False
) -> Iterator[Candidate]:
    """Yield a candidate for each of `vectors` [N, D].

    `has_image_paths` says that `path` and the box identify the image that a vector was made from.
    """
    if not (is_nonzero := vectors.any(axis=1)).all():
        raise InputError(f"Vector {is_nonzero.argmin()} is all zeros, as from an empty box.")
    unit_vectors = (
        vector
        for offset in range(0, len(vectors), CHUNK_SIZE)
        for vector in np.ascontiguousarray(
            l2_normalize(vectors[offset : offset + CHUNK_SIZE]), VECTOR_DTYPE
        )
    )
    for metadata, vector in zip(iter_metadata(table), unit_vectors, strict=True):
        box = metadata.box
        location_key = compute_location_key(metadata.path, box) if has_image_paths else None
        yield Candidate(
            metadata, compute_vector_key(vector, box), location_key, Payload(vector.tobytes())
        )


def add_candidates(store: Store, candidates: Iterable[Candidate], keep_names: bool) -> AddResult:
    """Store `candidates` and update the index, in one transaction.

    Raises:
        ConflictError: A candidate contradicts a stored name, and `keep_names` is false. Real data
            sets do file one image under two names, so an input that also gives the stored name for
            that content is only warned of.
    """
    result, named_ids = AddResult(), set()
    conflicts: list[tuple[int, Metadata]] = []
    # A candidate that matched by another key than its own is not found under its own afterwards.
    matched_ids: dict[bytes, list[int]] = {}
    with store.write(keep_checkpoint=True) as transaction:
        first_id = transaction.state.next_id
        for candidate in candidates:
            metadata, content_key, location_key, payload = candidate
            outcome: Outcome = "added"
            if ids := matched_ids.get(content_key) or _find_duplicates(transaction, candidate):
                matched_ids[content_key] = ids
                row_id, outcome = _merge_duplicate(transaction, ids, metadata)
            else:
                assert payload is not None
                row_id = insert_row(transaction, metadata, content_key, location_key, payload)
            if outcome == "conflict":
                conflicts.append((row_id, metadata))
            elif metadata.identity is not None:
                named_ids.add(row_id)
            result.append(row_id)
            result.outcomes.append(outcome)
        errors = [conflict for conflict in conflicts if conflict[0] not in named_ids]
        if errors and not keep_names:
            raise ConflictError(f"{_describe_conflict(transaction, *errors[0])} Nothing was added.")
        warnings = [_describe_conflict(transaction, *item) for item in conflicts[:MAX_WARNINGS]]
        maintain_index(transaction, first_id)
    store.remove_checkpoint()
    for warning in warnings:
        log_info(f"Warning: {warning} That name is kept.")
    return result


def _describe_conflict(transaction: Transaction, row_id: int, metadata: Metadata) -> str:
    ((name, path),) = transaction.execute("SELECT identity, path FROM rows WHERE id = ?", row_id)
    origin = f", from {path}" if path not in (None, metadata.path) else ""
    return (
        f"{metadata.path or 'An input'} is given as {metadata.identity!r}, but the same content "
        f"is stored as {name!r} (row {row_id}{origin})."
    )


def _find_ids(transaction: Transaction, column: str, key: bytes) -> list[int]:
    return transaction.select_values(f"SELECT id FROM rows WHERE {column} = ?", key)


def _find_duplicates(transaction: Transaction, candidate: Candidate) -> list[int]:
    """Return the rows with this content. Only a migrated gallery can have more than one."""
    ids, payload = _find_ids(transaction, "content_key", candidate.content_key), candidate.payload
    if payload is None:
        return ids
    for crop_key in payload.crop_keys:
        if not ids and (ids := _find_ids(transaction, "crop_key", crop_key)):
            # A migrated row gets the key of its file, which the next add finds without decoding.
            transaction.execute(
                "UPDATE rows SET content_key = ? WHERE crop_key = ? AND content_key = crop_key",
                candidate.content_key,
                crop_key,
            )
    if ids or candidate.location_key is None:
        return ids
    # A vector has no pixels to compare, so it matches by location and similarity. Two images never
    # do: a file that a fixed camera overwrites is very similar, and not the same.
    rows = transaction.execute(
        "SELECT id, vector FROM rows JOIN vectors USING (id) "
        "WHERE location_key = ? AND (? OR crop_key IS NULL) ORDER BY id DESC LIMIT ?",
        candidate.location_key,
        payload.crop is None,
        MAX_LOCATION_MATCHES,
    )
    vector = np.frombuffer(payload.vector, VECTOR_DTYPE)
    return [
        row_id
        for row_id, blob in rows
        if np.frombuffer(blob, VECTOR_DTYPE) @ vector >= MIN_DUPLICATE_SCORE
    ]


def _merge_duplicate(
    transaction: Transaction, ids: list[int], metadata: Metadata
) -> tuple[int, Outcome]:
    """Fill in what the stored rows lack. Return the id of the one that stands for the duplicate."""
    query = "SELECT identity FROM rows WHERE id = ?"
    names = {row_id: transaction.select_values(query, row_id)[0] for row_id in sorted(ids)}
    unlabelled_ids = [row_id for row_id, name in names.items() if name is None]
    row_id, identity = min(ids), metadata.identity
    if identity is not None and identity not in names.values() and len(unlabelled_ids) < len(ids):
        return min(set(ids) - set(unlabelled_ids)), "conflict"
    outcome: Outcome = "skipped"
    if identity is not None and unlabelled_ids:
        set_identity(transaction, unlabelled_ids, identity)
        row_id, outcome = unlabelled_ids[0], "labelled"
    _fill_missing_values(transaction, row_id, metadata)
    return row_id, outcome


def _fill_missing_values(transaction: Transaction, row_id: int, metadata: Metadata) -> None:
    """The camera is left alone: the stored vector depends on it."""
    query = 'SELECT time, "group", user_columns FROM rows WHERE id = ?'
    time, group, user_columns = stored = transaction.execute(query, row_id).fetchall()[0]
    if metadata.user_columns not in (None, user_columns):
        cells = json.loads(user_columns or "{}")
        for name, text in json.loads(metadata.user_columns or "{}").items():
            cells[name] = cells.get(name) or text
        user_columns = json.dumps(cells, ensure_ascii=False, separators=(",", ":"))
    merged = metadata.time if time is None else time, group or metadata.group, user_columns
    if merged != stored:
        transaction.execute(
            'UPDATE rows SET time = ?, "group" = ?, user_columns = ?, version = ? WHERE id = ?',
            *merged,
            transaction.state.version,
            row_id,
        )
