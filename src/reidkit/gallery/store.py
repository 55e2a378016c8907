"""A gallery's directory: transactions on its database, the write lock, and the files it owns.

The database is the only authority. A file is deleted only if the `files` table lists it as
obsolete, and it is listed there before it is created.
"""

import json
import shutil
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from reidkit.checkpoints.resolve import ModelArtifact
from reidkit.console import log_info
from reidkit.errors import InputError
from reidkit.files import fsync_paths
from reidkit.gallery import DATABASE_FILE
from reidkit.gallery.schema import APPLICATION_ID, FORMAT, INDEXED_COLUMNS, TABLES, State

LOCK_FILE = ".lock"
CHECKPOINT_FILE = f"{DATABASE_FILE}-checkpoint"
BUSY_TIMEOUT_SECONDS = 3600
MAX_REVISIONS = 1000
IN_JSON_LIST = "IN (SELECT value FROM json_each(?))"
WRITE_PRAGMAS = """
    PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -131072;
    PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;
"""
# Without free pages, a transaction that is rolled back can leave none of its data in the file.
LAYOUT_PRAGMAS = "PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL;"


class DiskFullError(InputError):
    """A write was rolled back because the disk is full."""


@dataclass(frozen=True)
class Transaction:
    """A consistent view of the database."""

    connection: sqlite3.Connection
    state: State

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def select_values(self, sql: str, *parameters: object) -> list:
        """Return the first column of a query's result."""
        return [row[0] for row in self.execute(sql, *parameters)]

    def create_table(self, name: str) -> None:
        self.execute(f"CREATE TABLE {name} ({TABLES[name]})")

    def create_indexes(self, table: str) -> None:
        for column in INDEXED_COLUMNS.get(table, ()):
            self.execute(
                f"CREATE INDEX {table}_{column} ON {table} ({column}) WHERE {column} IS NOT NULL"
            )

    def invalidate_caches(self) -> None:
        """Make readers reload everything: this write does more than add or relabel rows."""
        self.execute("DELETE FROM revisions")

    def register_files(self, paths: Iterable[str], is_obsolete: bool) -> None:
        """Record that the gallery owns `paths`, which are relative to its directory."""
        self.connection.executemany(
            "REPLACE INTO files VALUES (?, ?)", ((path, is_obsolete) for path in paths)
        )


@contextmanager
def connect(path: Path, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Open a database. Closing it rolls back an unfinished transaction.

    Raises:
        InputError: The file is missing, damaged or read-only, or the disk is full.
    """
    uri = f"{path.as_uri()}?mode={'rwc' if create else 'rw'}"
    try:
        connection = sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT_SECONDS, autocommit=True)
        with closing(connection):
            yield connection
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL:
                raise DiskFullError(
                    f"The disk that holds {path.parent} is full. The gallery is unchanged."
                ) from None
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise InputError(f"{path} is damaged ({error}). Restore a backup.") from None
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_IOERR:
                raise InputError(f"{path} cannot be accessed: {error}.") from None
        raise


class Store:
    """Writers hold a file lock. Each transaction has a connection of its own, for thread safety."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory.absolute()
        self.database_path = self.directory / DATABASE_FILE
        self.checkpoint_path = self.directory / CHECKPOINT_FILE
        self.lock = FileLock(self.directory / LOCK_FILE)

    def is_initialized(self) -> bool:
        """Return whether a creation or a migration has committed.

        Raises:
            InputError: The database is another program's, or has a newer format.
        """
        if not self.database_path.exists():
            return False
        with connect(self.database_path) as connection:
            application_id, stored_format, table_count = connection.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_schema) "
                "FROM pragma_application_id, pragma_user_version"
            ).fetchone()
        if not table_count:
            return False
        if application_id != APPLICATION_ID:
            raise InputError(f"{self.database_path} was not written by reidkit.")
        if stored_format > FORMAT:
            raise InputError(
                f"{self.database_path} has format {stored_format}. Upgrade reidkit to open it."
            )
        return bool(self.read_state().model)

    def create_tables(self) -> None:
        """Create an empty database, unless an interrupted attempt has done so."""
        with connect(self.database_path, create=True) as connection:
            if connection.execute("SELECT 1 FROM sqlite_schema").fetchall():
                return
            connection.executescript(f"{LAYOUT_PRAGMAS} {WRITE_PRAGMAS} BEGIN IMMEDIATE")
            transaction = Transaction(connection, State())
            for table in TABLES:
                transaction.create_table(table)
                transaction.create_indexes(table)
            transaction.execute("INSERT INTO state VALUES (?)", State().model_dump_json())
            connection.executescript(
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT"
            )
        fsync_paths(self.directory, self.directory.parent)

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        with connect(self.database_path) as connection:
            # A small page cache reuses its buffers, which halves the time of scattered reads.
            connection.executescript("PRAGMA cache_size = 16; BEGIN")
            yield Transaction(connection, _read_state(connection))

    def read_state(self) -> State:
        with self.read() as transaction:
            return transaction.state

    @contextmanager
    def write(self, keep_checkpoint: bool = False) -> Iterator[Transaction]:
        """Commit the block's changes durably, or none of them if it raises.

        Args:
            keep_checkpoint: Keep the checkpoint (see embedding.py) until the commit, so that a
                failed write can be resumed. By default it is deleted first.
        """
        with self.lock:
            if not keep_checkpoint:
                self.remove_checkpoint()
            with connect(self.database_path) as connection:
                connection.executescript(f"{WRITE_PRAGMAS} BEGIN IMMEDIATE")
                state = _read_state(connection)
                state.version, state.revision = state.version + 1, uuid.uuid4().hex
                yield (transaction := Transaction(connection, state))
                transaction.execute("UPDATE state SET json = ?", state.model_dump_json())
                transaction.execute(
                    "INSERT INTO revisions VALUES (?, ?)", state.version, state.revision
                )
                transaction.execute(
                    "DELETE FROM revisions WHERE version < ?", state.version - MAX_REVISIONS
                )
                try:
                    connection.execute("COMMIT")
                except KeyboardInterrupt:
                    if not connection.in_transaction:
                        log_info(f"Interrupted after the change to {self.directory} was stored.")
                    raise

    def remove_checkpoint(self) -> None:
        for suffix in "", "-journal":
            Path(f"{self.checkpoint_path}{suffix}").unlink(missing_ok=True)

    def copy_model(self, model: ModelArtifact) -> str:
        """Copy `model` into the directory and return its name. It is obsolete until `use_model`."""
        name = f"model-{uuid.uuid4().hex[:12]}" + ".onnx" * model.path.is_file()
        sources = dict(zip(list_model_files(name, model), model.list_files(), strict=True))
        with self.write(keep_checkpoint=True) as transaction:
            transaction.register_files(sources, is_obsolete=True)
        for path, source in sources.items():
            destination = self.directory / path
            destination.parent.mkdir(exist_ok=True)
            fsync_paths(shutil.copyfile(source, destination), destination.parent, self.directory)
        return name

    def remove_obsolete_files(self) -> None:
        """Delete obsolete files, and their directories once empty. A later call retries a failure.

        Does nothing while another writer holds the lock: its files may be about to be used.
        """
        query = "SELECT path FROM files WHERE is_obsolete"
        with self.read() as transaction:
            if not transaction.select_values(query):
                return
        with (
            suppress(OSError, InputError),
            self.lock.acquire(blocking=False),
            self.write(keep_checkpoint=True) as transaction,
        ):
            for path in transaction.select_values(query):
                self._remove_owned_path(Path(path))
            transaction.execute("DELETE FROM files WHERE is_obsolete")
            fsync_paths(self.directory)

    def _remove_owned_path(self, relative_path: Path) -> None:
        root = self.directory.resolve()
        path = root / relative_path
        # A directory that has been replaced by a link leads to someone else's files.
        if path.parent.resolve() != path.parent or not path.parent.is_relative_to(root):
            return
        if not path.is_dir():
            path.unlink(missing_ok=True)
        for directory in relative_path, *relative_path.parents[:-1]:
            with suppress(OSError):  # Not a directory, or not empty.
                (root / directory).rmdir()


def list_model_files(name: str, model: ModelArtifact) -> list[str]:
    """Return the relative paths of the files in a copy of `model` that is called `name`."""
    return (
        [name] if model.path.is_file() else [f"{name}/{file.name}" for file in model.list_files()]
    )


def use_model(transaction: Transaction, name: str, model: ModelArtifact) -> None:
    """Switch the gallery to `name`, a copy of `model`, and mark all other files as obsolete."""
    transaction.execute("UPDATE files SET is_obsolete = TRUE")
    transaction.register_files(list_model_files(name, model), is_obsolete=False)
    state = transaction.state
    state.model, state.fingerprint, state.dim = name, model.config.fingerprint, model.config.dim


def to_json_list(values: Iterable[int] | Iterable[str]) -> str:
    """Return the parameter for `IN_JSON_LIST`, which has no limit on the number of values."""
    return json.dumps(list(values))


def _read_state(connection: sqlite3.Connection) -> State:
    return State.model_validate_json(connection.execute("SELECT json FROM state").fetchall()[0][0])
