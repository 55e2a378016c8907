"""The durable store of vectors and identities. Importing this package imports no library."""

import re
from pathlib import Path

from reidkit.files import StrPath

MANIFEST_FILE = "gallery.json"
DATABASE_FILE = "gallery.sqlite"
LEGACY_TABLE_NAME = re.compile(r"table-[0-9a-f]{12}\.lance")


def find_legacy_tables(directory: Path) -> list[str]:
    """Return the names of the format 1 tables in `directory`."""
    names = (path.name for path in directory.glob("table-*.lance"))
    return sorted(filter(LEGACY_TABLE_NAME.fullmatch, names))


def is_gallery(path: StrPath) -> bool:
    """Return whether `path` holds a gallery of any format, with or without its manifest."""
    directory = Path(path).expanduser()
    has_file = any((directory / name).is_file() for name in (MANIFEST_FILE, DATABASE_FILE))
    return has_file or bool(find_legacy_tables(directory))
