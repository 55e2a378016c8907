"""What a search needs of every row, in memory. After a write, only changed rows are read."""

from itertools import batched

import numpy as np

from reidkit.gallery.index import Quantizer, get_code_dtype
from reidkit.gallery.rows import CHUNK_SIZE, NULL_TIME, read_vectors
from reidkit.gallery.store import Transaction


class RowCache:
    """Arrays in id order. Not thread-safe.

    `cache[name]` is `id`, `time`, `identity` or `camera`; and `vector` if there is no index, or
    else each field of `get_code_dtype`. Names are integer codes, and 0 is a missing name.
    """

    def __init__(self) -> None:
        self._version, self._revision = 0, ""
        self._row_count = 0
        self._arrays: dict[str, np.ndarray] = {}
        self._identity_codes: dict[str | None, int] = {}
        self.camera_codes: dict[str | None, int] = {}
        self.quantizer: Quantizer | None = None

    def __getitem__(self, name: str) -> np.ndarray:
        return self._arrays[name][: self._row_count]

    def refresh(self, transaction: Transaction) -> None:
        """Bring the arrays to the state that `transaction` sees."""
        state = transaction.state
        if self._revision == state.revision:
            return
        query = "SELECT token FROM revisions WHERE version = ?"
        is_ancestor = transaction.select_values(query, self._version) == [self._revision]
        self._revision = ""  # If this is interrupted, the next call starts from nothing.
        if not is_ancestor:
            self._reset(transaction)
        old_count = self._row_count
        self._resize(state.row_count)
        self._read_metadata(transaction, old_count)
        if self.quantizer is None:
            read_vectors(transaction, self["id"][old_count:], out=self["vector"][old_count:])
        elif old_count < state.row_count:
            self._read_codes(transaction, old_count)
        self._version, self._revision = state.version, state.revision

    def _reset(self, transaction: Transaction) -> None:
        state = transaction.state
        self._version = self._row_count = 0
        self._identity_codes, self.camera_codes = {None: 0}, {None: 0}
        self.quantizer = Quantizer.read(transaction) if state.trained_count else None
        fields: list = [("id", "i8"), ("time", "i8"), ("identity", "i4"), ("camera", "i4")]
        fields += (
            get_code_dtype(state.dim).descr if self.quantizer else [("vector", "f4", state.dim)]
        )
        records = np.empty(0, fields)
        self._arrays = {name: records[name].copy() for name, *_ in fields}

    def _resize(self, row_count: int) -> None:
        for name, array in self._arrays.items():
            if len(array) < row_count:
                self._arrays[name] = np.empty((row_count * 5 // 4, *array.shape[1:]), array.dtype)
                self._arrays[name][: self._row_count] = array[: self._row_count]
        self._row_count = row_count

    def _read_metadata(self, transaction: Transaction, old_count: int) -> None:
        select = f"SELECT id, coalesce(time, {NULL_TIME}), identity, camera FROM rows"
        last_id = int(self["id"][old_count - 1]) if old_count else -1
        offset = old_count
        new_rows = transaction.execute(f"{select} WHERE id > ? ORDER BY id", last_id)
        for records in batched(new_rows, CHUNK_SIZE, strict=False):
            self._assign(slice(offset, offset + len(records)), records)
            offset += len(records)
        if old_count:
            # The unary plus makes SQLite use the index on `version`.
            query = f"{select} WHERE version > ? AND +id <= ?"
            changed_rows = transaction.execute(query, self._version, last_id)
            for records in batched(changed_rows, CHUNK_SIZE, strict=False):
                self._assign(np.searchsorted(self["id"], [row[0] for row in records]), records)

    def _assign(self, indices: slice | np.ndarray, records: tuple[tuple, ...]) -> None:
        ids, times, identities, cameras = zip(*records, strict=True)
        self["id"][indices], self["time"][indices] = ids, times
        for name, codes, labels in (
            ("identity", self._identity_codes, identities),
            ("camera", self.camera_codes, cameras),
        ):
            self[name][indices] = [codes.setdefault(label, len(codes)) for label in labels]

    def _read_codes(self, transaction: Transaction, offset: int) -> None:
        dtype, first_id = get_code_dtype(transaction.state.dim), int(self["id"][offset])
        cursor = transaction.execute("SELECT code FROM codes WHERE id >= ? ORDER BY id", first_id)
        for records in batched(cursor, CHUNK_SIZE, strict=False):
            codes = np.frombuffer(b"".join([code for (code,) in records]), dtype)
            for name in dtype.names or ():
                self[name][offset : offset + len(codes)] = codes[name]
            offset += len(codes)
