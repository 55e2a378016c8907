"""Atomic, durable writes that never overwrite by accident."""

import os
import shutil
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reidkit.errors import InputError

type StrPath = str | os.PathLike[str]

TEMP_PREFIX = ".draft-"
PLATFORM = sys.platform
F_FULLFSYNC = 51  # From macOS's <fcntl.h>.
REPLACE_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2)


def require_new_path(path: StrPath) -> Path:
    """Return `path`, or raise InputError if it is anything but absent or an empty directory."""
    path = Path(path)
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} exists already, and is never overwritten. Choose another name.")
    return path


def remove_path(path: Path) -> None:
    """Delete a file or a directory tree, if it exists."""
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _fsync_descriptor(descriptor: int) -> None:
    if PLATFORM == "darwin":  # There, fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # Network file systems do not support it.
            fcntl.fcntl(descriptor, F_FULLFSYNC)
            return
    os.fsync(descriptor)


def fsync_paths(*paths: Path) -> None:
    """Flush the contents of files, and the entries of directories, to the storage device."""
    is_windows = PLATFORM == "win32"
    for path in paths:
        # Windows cannot open a directory, and flushes only a handle that has write access.
        if is_windows and path.is_dir():
            continue
        descriptor = os.open(path, os.O_RDWR if is_windows else os.O_RDONLY)
        try:
            _fsync_descriptor(descriptor)
        finally:
            os.close(descriptor)


def _replace_path(source: Path, destination: Path) -> None:
    """Rename durably. Windows refuses while a reader has `destination` open, so retry there."""
    for delay in REPLACE_RETRY_SECONDS if PLATFORM == "win32" else ():
        with suppress(PermissionError):
            source.replace(destination)
            break
        time.sleep(delay)
    else:
        source.replace(destination)
    # On Windows, flushing a file also flushes its metadata, which includes its name.
    fsync_paths(destination if PLATFORM == "win32" else destination.parent)


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path for a file or directory, and rename it to `path` on success."""
    path = path.absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f"{TEMP_PREFIX}{uuid.uuid4().hex[:8]}{path.suffix}")
    try:
        yield temporary_path
        fsync_paths(*temporary_path.rglob("*"), temporary_path)
        _replace_path(temporary_path, path)
    finally:
        remove_path(temporary_path)


def write_text_atomically(path: Path, text: str) -> None:
    """Write `text` as UTF-8, so that a reader sees the old contents or the new."""
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(text, encoding="utf-8")
