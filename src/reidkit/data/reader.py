"""The entry point for reading DATA."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from reidkit.console import log_info
from reidkit.data.exif import fill_exif_times
from reidkit.data.formats.benchmarks import read_benchmark
from reidkit.data.formats.directories import read_directory
from reidkit.data.formats.tables import Columns, read_table
from reidkit.data.images import IMAGE_SUFFIXES
from reidkit.data.samples import (
    MARKER_LIKE_NAMES,
    Samples,
    get_default_source,
    make_sample_table,
)
from reidkit.data.splits import assign_protocols, assign_splits
from reidkit.errors import InputError, raise_first_error
from reidkit.files import StrPath


def read_unchecked(
    data: StrPath, columns: Columns | None = None, legacy_labels: bool = False
) -> Samples:
    """Like `read_samples`, but return row errors in `Samples.errors` and log nothing."""
    path, columns = Path(data), columns or {}
    samples = _read_format(path, columns)
    if samples.table.empty:
        raise InputError(f"{path} contains no images.")
    if legacy_labels:
        labels = samples.table[["identity", "camera", "view", "group", "caption"]]
        labels = labels.mask(labels.isin(MARKER_LIKE_NAMES))
        samples = replace(samples, table=samples.table.assign(**labels))
    columns = samples.read_options.columns if samples.read_options else columns
    # A benchmark is scored by its published protocol alone.
    if not samples.defaults and columns.get("time") != "":
        samples = fill_exif_times(samples)
    return assign_protocols(assign_splits(samples))


def _read_format(path: Path, columns: Columns) -> Samples:
    if not path.exists():
        raise InputError(f"{path} does not exist. DATA is a directory of images or a table.")
    if path.is_dir():
        try:
            return read_benchmark(path) or read_directory(path)
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object!r} is not a UTF-8 file name. Rename it.") from None
    if path.suffix.lower() in IMAGE_SUFFIXES:
        row = {"path": [str(path.absolute())], "source": get_default_source(path)}
        return Samples(make_sample_table(row), path, "picture")
    return read_table(path, columns)


def read_samples(
    data: StrPath, columns: Columns | None = None, legacy_labels: bool = False
) -> Samples:
    """Read DATA, assign its splits and protocols, and log the reader's warnings.

    Args:
        data: A benchmark, a directory of images, a table or one image.
        columns: The input column for each sample column; see `read_table`.
        legacy_labels: Read `Nan` and `Na` as missing, as runs of formats 1 and 2 did.

    Raises:
        InputError: `data` is missing, empty or malformed.
    """
    samples = read_unchecked(data, columns, legacy_labels)
    raise_first_error(samples.errors)
    for warning in samples.warnings:
        log_info(f"Warning: {warning}")
    return samples


def read_datasets(
    data: StrPath | Sequence[StrPath],
    columns: Columns | None = None,
    legacy_labels: bool = False,
) -> list[Samples]:
    """Apply `read_samples` to one path or to each of several."""
    paths = [data] if isinstance(data, str | os.PathLike) else data
    return [read_samples(path, columns, legacy_labels) for path in paths]
