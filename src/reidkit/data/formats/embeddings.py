"""The Parquet metadata with which a file from `reidkit embed` reads like its input."""

import json
import os
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from reidkit.data.samples import ReadOptions, Samples
from reidkit.errors import InputError

READ_OPTIONS_KEY = "reidkit.read_options"


def encode_read_options(samples: Samples, output_path: Path) -> dict[str, str]:
    """Return the metadata for a Parquet file at `output_path` with the rows of `samples`."""
    # Rows from a directory have absolute paths and a single source.
    options = samples.read_options or ReadOptions(source=samples.table["source"].iloc[0])
    output_directory = output_path.resolve().parent
    base_directory = options.base_directory.resolve() if samples.read_options else output_directory
    directories = [str(base_directory)]
    if base_directory.drive == output_directory.drive:
        directories.append(os.path.relpath(base_directory, output_directory))
    stored = {"columns": dict(options.columns), "source": options.source}
    return {READ_OPTIONS_KEY: json.dumps(stored | {"base_directories": directories})}


def read_stored_options(path: Path) -> ReadOptions | None:
    """Return the options that `encode_read_options` stored in `path`, if there are any.

    The absolute base directory applies while it exists. The relative one applies after the file
    and its images have been moved together.
    """
    if path.suffix.lower() != ".parquet":
        return None
    try:
        text = (pq.read_schema(path).metadata or {}).get(READ_OPTIONS_KEY.encode())
        if text is None:
            return None
        stored = json.loads(text)
        candidates = [(path.resolve().parent / d).resolve() for d in stored["base_directories"]]
        base_directory = next(filter(Path.is_dir, candidates), candidates[0])
        return ReadOptions(stored["columns"], base_directory, stored["source"])
    except (pa.ArrowException, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} cannot be read as a table ({error}). Save it again.") from None
