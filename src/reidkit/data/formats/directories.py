"""Plain directories: one subdirectory per identity, or a flat directory of unlabelled images."""

import os
from pathlib import Path

import pandas as pd

from reidkit.data.images import IMAGE_SUFFIXES
from reidkit.data.samples import (
    SPLITS,
    Samples,
    get_default_source,
    make_sample_table,
    normalize_labels,
)
from reidkit.errors import InputError, format_list

UNSUPPORTED_SUFFIXES = (".heic", ".heif", ".cr2", ".cr3", ".nef", ".arw", ".dng")


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "@eaDir")


def list_image_names(directory: Path) -> list[str]:
    """Return the sorted names of the visible image files in `directory`."""
    names = os.listdir(directory)  # noqa: PTH208 - a Path for each of a million names is slow.
    return sorted(n for n in names if n.lower().endswith(IMAGE_SUFFIXES) and not _is_hidden(n))


def read_directory(root: Path) -> Samples:
    """Read `root/[split/][identity/...]image`."""
    rows: list[tuple[str, str | None, str]] = []
    unsupported_files: list[str] = []
    nested_directories: list[str] = []
    visited: set[Path] = set()
    for directory, children, files in root.absolute().walk(follow_symlinks=True):
        visited.add(directory.resolve())
        children[:] = sorted(
            c for c in children if not _is_hidden(c) and (directory / c).resolve() not in visited
        )
        parts = directory.relative_to(root.absolute()).parts
        split = parts[0].lower() if parts and parts[0].lower() in SPLITS else None
        identity, *nested_parts = parts[bool(split) :] or [""]
        names = list_image_names(directory)
        rows += [(f"{directory}/{name}", split, identity) for name in names]
        unsupported_files += [name for name in files if name.lower().endswith(UNSUPPORTED_SUFFIXES)]
        nested_directories += ["/".join(parts)] if nested_parts and names else []
    warnings = []
    if unsupported_files:
        warnings.append(
            f"Skipped until converted to JPEG: {format_list(sorted(unsupported_files))}."
        )
    if nested_directories:
        warnings.append(
            f"Images in {format_list(nested_directories, 3)} take the outer directory's name as "
            "their identity. If the inner directories are the identities, use a table."
        )
    if not rows:
        raise InputError(" ".join([f"{root} contains no images.", *warnings]))
    table = pd.DataFrame(rows, columns=["path", "split", "identity"])
    table = table.assign(
        identity=normalize_labels(table["identity"]), source=get_default_source(root)
    )
    layout = "identity-folders" if table["identity"].notna().any() else "flat"
    return Samples(make_sample_table(table), root, layout, warnings=warnings)
