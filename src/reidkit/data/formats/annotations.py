"""Parsers for the file names and list files in which benchmarks record their labels."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from reidkit.data.formats.directories import list_image_names
from reidkit.errors import InputError

IDENTITY_CAMERA_PATTERN = r"^(?P<identity>-1|\d+)_(?P<camera>c\d+)"


def require_entries(root: Path, layout_name: str, entries: Iterable[str]) -> None:
    """Raise `InputError` naming those of `entries` that do not exist under `root`."""
    if missing := [entry for entry in entries if not (root / entry).exists()]:
        raise InputError(f"{root} looks like {layout_name}, but lacks {', '.join(missing)}.")


def extract_fields(names: pd.Series, pattern: str, location: Path, example: str) -> pd.DataFrame:
    """Return a column per named group of `pattern`, or raise `InputError` for a mismatch."""
    fields = names.str.extract(pattern)
    if (is_invalid := fields.isna().any(axis=1)).any():
        raise InputError(
            f"{location}: {names[is_invalid].iloc[0]!r} is not of the form {example!r}."
        )
    return fields


def read_file_names(
    root: Path, splits: Mapping[str, str], example: str, pattern: str = IDENTITY_CAMERA_PATTERN
) -> pd.DataFrame:
    """Return `name`, `path`, `split` and the fields of `pattern` for each image.

    Args:
        root: The benchmark's directory.
        splits: The split of each subdirectory.
        example: A valid file name, for error messages.
        pattern: A regular expression with named groups.
    """
    parts = []
    for subdirectory, split in splits.items():
        directory = root / subdirectory
        names = pd.Series(list_image_names(directory), dtype="str")
        fields = extract_fields(names, pattern, directory, example)
        parts.append(fields.assign(name=names, path=f"{directory}/" + names, split=split))
    return pd.concat(parts, ignore_index=True)


def read_lines(path: Path) -> pd.Series:
    """Return the stripped, non-empty lines of a text file."""
    lines = pd.Series(path.read_text(encoding="utf-8-sig").splitlines(), dtype="str").str.strip()
    return lines[lines != ""]


def read_list_file(path: Path) -> pd.DataFrame:
    """Parse lines of the form `name identity`."""
    pattern = r"^(?P<name>\S+)\s+(?P<identity>\S+)$"
    return extract_fields(read_lines(path), pattern, path, "name identity")
