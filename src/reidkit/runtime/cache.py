"""The on-disk LRU cache of converted graphs."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from reidkit.checkpoints.resolve import get_cache_directory
from reidkit.files import remove_path, write_atomically

MAX_CACHE_ENTRIES = 12


@contextmanager
def open_cache_entry(kind: str, key: str, create: Callable[[Path], None]) -> Iterator[Path]:
    """Yield the directory of `key`, and lock the cache so that it is not evicted meanwhile.

    Args:
        kind: The cache's name.
        key: The entry's name.
        create: Writes a missing entry to the path that it is given.
    """
    cache_directory = get_cache_directory(kind)
    entry = cache_directory / key
    with FileLock(cache_directory / ".lock"):
        if not entry.exists():
            entries = sorted(cache_directory.glob("[!.]*"), key=os.path.getmtime, reverse=True)
            for stale_entry in entries[MAX_CACHE_ENTRIES - 1 :]:
                remove_path(stale_entry)
            with write_atomically(entry) as temporary_path:
                create(temporary_path)
        entry.touch()
        yield entry
