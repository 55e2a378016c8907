"""The tables of gallery.sqlite (gallery format 2), and the types that describe them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel

from reidkit.data.samples import BOX_COLUMNS
from reidkit.errors import InputError

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"reid")
VECTOR_DTYPE = "<f4"

TEXT_COLUMNS = ["identity", "path", "camera", "view", "source", "group"]
METADATA_COLUMNS = [*TEXT_COLUMNS, "time", *BOX_COLUMNS]
PROBE_COLUMNS = [
    "identity",
    "content_key",
    "camera",
    "group",
    "time",
    "score",
    "match_id",
    "vector",
]

# Times are microseconds since 1970, on the camera's clock. `vectors` and `images` are append-only:
# see erasure.py before deleting or resizing a row in them.
TABLES = {
    "state": "json TEXT NOT NULL",
    "revisions": "version INTEGER PRIMARY KEY, token TEXT NOT NULL",
    "files": "path TEXT PRIMARY KEY, is_obsolete INTEGER NOT NULL",
    "rows": """id INTEGER PRIMARY KEY, version INTEGER NOT NULL,
        identity TEXT, path TEXT, camera TEXT, view TEXT, source TEXT, "group" TEXT, time INTEGER,
        x1 REAL, y1 REAL, x2 REAL, y2 REAL, user_columns TEXT,
        content_key BLOB NOT NULL, crop_key BLOB, location_key BLOB""",
    "vectors": "id INTEGER PRIMARY KEY, vector BLOB NOT NULL",
    "images": "id INTEGER PRIMARY KEY, thumbnail BLOB NOT NULL, crop BLOB NOT NULL",
    "quantizer": "basis BLOB NOT NULL, mean BLOB NOT NULL, rotation BLOB NOT NULL",
    "codes": "id INTEGER PRIMARY KEY, code BLOB NOT NULL",
    "calibration": "json TEXT NOT NULL",
    "probes": """identity TEXT, content_key BLOB, camera TEXT, "group" TEXT, time INTEGER,
        score REAL, match_id INTEGER, vector BLOB NOT NULL""",
}
INDEXED_COLUMNS = {"rows": ["version", "identity", "content_key", "crop_key", "location_key"]}


def quote_columns(names: Iterable[str]) -> str:
    """Return a column list for SQL. `names` are the schema's, never a user's."""
    return ", ".join(f'"{name}"' for name in names)


class State(BaseModel):
    """The single row of the `state` table. A write transaction saves changes to it."""

    model: str = ""  # The model copy's file name. Empty until creation has finished.
    fingerprint: str = ""
    dim: int = 0
    version: int = 0  # Counts writes. A row holds the version that last changed it.
    revision: str = ""  # Random, so that it also differs between two copies of a gallery.
    next_id: int = 0
    row_count: int = 0
    erased_count: int = 0  # Zeroed rows that `vectors` and `images` still have space for.
    trained_count: int = 0  # `row_count` when the index was trained; 0 if there is no index.
    legacy_crop_sizes: list[tuple[int, int]] = []  # Of migrated rows, which have no file digest.


class Payload(NamedTuple):
    """The binary content of one row. A row that is added as a vector has no images."""

    vector: bytes
    crop: bytes | None = None
    thumbnail: bytes = b""
    crop_keys: tuple[bytes, ...] = ()  # The first is that of `crop`.


type Outcome = Literal["added", "labelled", "skipped", "conflict"]


class AddResult(list[int]):
    """The row id of each input of `Gallery.add`. A duplicate has the id of the stored row.

    Attributes:
        outcomes: For each input: "added"; "labelled", a duplicate whose row had no identity;
            "skipped", any other duplicate; or "conflict", a duplicate whose row has another
            identity, which it kept.
    """

    def __init__(self) -> None:
        super().__init__()
        self.outcomes: list[Outcome] = []

    def count_outcome(self, outcome: Outcome) -> int:
        """Return the number of inputs that had `outcome`."""
        return self.outcomes.count(outcome)


class ConflictError(InputError):
    """An image or vector is already stored under another identity."""
