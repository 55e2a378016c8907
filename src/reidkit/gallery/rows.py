"""Reading and writing rows: conversion between sample tables and SQL."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from reidkit.data.samples import BOX_COLUMNS
from reidkit.errors import InputError
from reidkit.gallery.schema import (
    METADATA_COLUMNS,
    PROBE_COLUMNS,
    TEXT_COLUMNS,
    VECTOR_DTYPE,
    Payload,
    quote_columns,
)
from reidkit.gallery.store import IN_JSON_LIST, Transaction, to_json_list

CHUNK_SIZE = 8192
NULL_TIME = np.iinfo(np.int64).min  # NumPy's NaT.
COLUMN_DTYPES = (
    dict.fromkeys([*TEXT_COLUMNS, "content_key"], "str")
    | dict.fromkeys(BOX_COLUMNS, "float64")
    | {"id": "int64", "time": "datetime64[us]", "score": "float64", "match_id": "Int64"}
)
SQL_EXPRESSIONS = {
    "time": f"coalesce(time, {NULL_TIME})",
    "content_key": "nullif(lower(hex(content_key)), '')",
}
INSERT_ROW = f"INSERT INTO rows VALUES ({', '.join('?' * 17)})"


class Metadata(NamedTuple):
    """`METADATA_COLUMNS` as SQL values, and the user's own columns as a JSON object."""

    identity: str | None
    path: str | None
    camera: str | None
    view: str | None
    source: str | None
    group: str | None
    time: int | None
    x1: float | None
    y1: float | None
    x2: float | None
    y2: float | None
    user_columns: str | None

    @property
    def box(self) -> list[float] | None:
        corners = self.x1, self.y1, self.x2, self.y2
        return [value for value in corners if value is not None] or None


def _iter_sql_values(table: pd.DataFrame, columns: Sequence[str]) -> Iterator[tuple]:
    """Yield `columns` of each row, with None for a missing value or column."""
    for offset in range(0, len(table), CHUNK_SIZE):
        chunk = table.iloc[offset : offset + CHUNK_SIZE]
        values: list[list[object]] = []
        for name in columns:
            if name not in chunk:
                values.append([None] * len(chunk))
                continue
            if name == "time":
                cells = chunk[name].astype("datetime64[us]").to_numpy().view(np.int64)
            else:
                cells = chunk[name].to_numpy(object)
            cells = cells.astype(object)
            cells[chunk[name].isna().to_numpy()] = None
            values.append(cells.tolist())
        yield from zip(*values, strict=True)


def iter_metadata(table: pd.DataFrame) -> Iterator[Metadata]:
    """Yield the rows of a sample table, which may have a `user_columns` column."""
    return map(Metadata._make, _iter_sql_values(table, Metadata._fields))


def insert_row(
    transaction: Transaction,
    metadata: Metadata,
    content_key: bytes,
    location_key: bytes | None,
    payload: Payload,
) -> int:
    """Append one row, and return its id."""
    state, row_id = transaction.state, transaction.state.next_id
    crop_key = payload.crop_keys[0] if payload.crop_keys else None
    transaction.execute(
        INSERT_ROW, row_id, state.version, *metadata, content_key, crop_key, location_key
    )
    transaction.execute("INSERT INTO vectors VALUES (?, ?)", row_id, payload.vector)
    if payload.crop is not None:
        transaction.execute(
            "INSERT INTO images VALUES (?, ?, ?)", row_id, payload.thumbnail, payload.crop
        )
    state.next_id, state.row_count = row_id + 1, state.row_count + 1
    return row_id


def select_frame(
    transaction: Transaction, columns: Sequence[str], clauses: str, *parameters: object
) -> pd.DataFrame:
    """Return `SELECT columns clauses`, with the dtypes of a sample table."""
    expressions = (SQL_EXPRESSIONS.get(name, f'"{name}"') for name in columns)
    cursor = transaction.execute(f"SELECT {', '.join(expressions)} {clauses}", *parameters)

    def to_frame(records: Sequence[tuple]) -> pd.DataFrame:
        cells = list(zip(*records, strict=True)) or [()] * len(columns)
        return pd.DataFrame(
            dict(zip(columns, map(to_series, columns, cells, strict=True), strict=True))
        )

    def to_series(name: str, cells: Sequence[object]) -> pd.Series:
        values = np.array(cells, np.int64).view("datetime64[us]") if name == "time" else cells
        return pd.Series(values, dtype=COLUMN_DTYPES.get(name, object))

    frames = [to_frame(records) for records in batched(cursor, 8 * CHUNK_SIZE, strict=False)]
    return pd.concat(frames, ignore_index=True) if frames else to_frame([])


def read_table(
    transaction: Transaction,
    conditions: dict[str, object],
    limit: int | None,
    content_keys: bool,
    vectors: bool,
) -> pd.DataFrame:
    """Return rows in id order. `conditions` maps SQL conditions to their one parameter each."""
    columns = ["id", *METADATA_COLUMNS, "user_columns", *["content_key"] * content_keys]
    # The unary plus stops SQLite from scanning every row in id order to save the sort.
    order = "+id" if "version > ?" in conditions else "id"
    table = select_frame(
        transaction,
        columns,
        f"FROM rows WHERE {' AND '.join(conditions) or 'TRUE'} ORDER BY {order} LIMIT ?",
        *conditions.values(),
        -1 if limit is None else limit,
    )
    user_table = pd.DataFrame([json.loads(text or "{}") for text in table.pop("user_columns")])
    table = pd.concat([table, user_table.astype("str")], axis="columns")
    if vectors:
        table["vector"] = list(read_vectors(transaction, table["id"].to_numpy()))
    return table


def decode_vectors(blobs: Iterable[bytes], dim: int) -> np.ndarray:
    return np.frombuffer(b"".join(blobs), VECTOR_DTYPE).reshape(-1, dim)


def read_vectors(
    transaction: Transaction, ids: np.ndarray, out: np.ndarray | None = None
) -> np.ndarray:
    """Return float32 [len(ids), dim]. `ids` are ascending ids of existing rows."""
    dim = transaction.state.dim
    vectors = np.empty((len(ids), dim), np.float32) if out is None else out
    for offset in range(0, len(ids), 256):  # Small enough to stay in the CPU's cache.
        chunk = to_json_list(ids[offset : offset + 256].tolist())
        query = f"SELECT vector FROM vectors WHERE id {IN_JSON_LIST} ORDER BY id"
        vectors[offset : offset + 256] = decode_vectors(
            transaction.select_values(query, chunk), dim
        )
    return vectors


def read_ids(transaction: Transaction) -> np.ndarray:
    return np.array(transaction.select_values("SELECT id FROM rows ORDER BY id"), np.int64)


def require_ids(transaction: Transaction, ids: Iterable[int]) -> list[int]:
    """Return `ids` sorted and distinct, or raise InputError for the first that has no row."""
    requested = {int(row_id) for row_id in ids}
    query = f"SELECT id FROM rows WHERE id {IN_JSON_LIST}"
    if missing := requested.difference(transaction.select_values(query, to_json_list(requested))):
        raise InputError(f"The gallery has no row with id {min(missing)}.")
    return sorted(requested)


def find_identity_ids(transaction: Transaction, identity: str) -> list[int]:
    return transaction.select_values("SELECT id FROM rows WHERE identity = ? ORDER BY id", identity)


def require_identity_ids(transaction: Transaction, identity: str) -> list[int]:
    if not (ids := find_identity_ids(transaction, identity)):
        raise InputError(
            f"The gallery has no identity {identity!r}. `reidkit gallery list` shows those it has."
        )
    return ids


def set_identity(transaction: Transaction, ids: Iterable[int], identity: str | None) -> None:
    transaction.execute(
        f"UPDATE rows SET identity = ?, version = ? WHERE id {IN_JSON_LIST}",
        identity,
        transaction.state.version,
        to_json_list(ids),
    )


def insert_probes(transaction: Transaction, probes: pd.DataFrame) -> None:
    """Store a calibration's probes: `PROBE_COLUMNS`, of which only `vector` is required."""
    transaction.connection.executemany(
        f"INSERT INTO probes ({quote_columns(PROBE_COLUMNS)}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (identity, key and bytes.fromhex(key), *rest, vector.astype(VECTOR_DTYPE).tobytes())
            for identity, key, *rest, vector in _iter_sql_values(probes, PROBE_COLUMNS)
        ),
    )


def read_probes(transaction: Transaction) -> pd.DataFrame:
    probes = select_frame(transaction, PROBE_COLUMNS, "FROM probes ORDER BY rowid")
    return probes.assign(vector=list(decode_vectors(probes["vector"], transaction.state.dim)))


def read_image(
    transaction: Transaction, row_id: int, column: Literal["crop", "thumbnail"]
) -> bytes | None:
    (row_id,) = require_ids(transaction, [row_id])
    images = transaction.select_values(f"SELECT {column} FROM images WHERE id = ?", row_id)
    return images[0] if images else None
