"""Validation of the arguments of `Gallery`'s methods."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from reidkit.console import log_info
from reidkit.data.dates import require_times
from reidkit.data.exif import fill_exif_times
from reidkit.data.images import ImageInput
from reidkit.data.samples import BOX_COLUMNS, Samples, make_sample_table, normalize_labels
from reidkit.errors import InputError, format_list
from reidkit.gallery.schema import METADATA_COLUMNS
from reidkit.inference.embedder import Labels, broadcast_labels

type ImagesOrVectors = ImageInput | Iterable[ImageInput]

RESERVED_COLUMNS = {"id", *METADATA_COLUMNS, "content_key", "vector"}


def _normalize_label(value: object) -> str | None:
    (label,) = normalize_labels(pd.Series([value], dtype=object))
    return None if pd.isna(label) else label


def require_name(identity: object) -> str:
    """Return the name to store, or raise InputError if a table would read it as unlabelled."""
    if (name := _normalize_label(identity)) is None:
        raise InputError(f"{identity!r} means unlabelled, so it cannot be a name. Choose another.")
    return name


def to_stored_name(name: object) -> str:
    """Return the name to look up. An earlier release may have stored one that is now refused."""
    return _normalize_label(name) or str(name).strip()


def to_vectors(items: ImagesOrVectors) -> np.ndarray | None:
    """Return `items` as [N, D] if they are float vectors, or None if they are images."""
    if isinstance(items, list | tuple) and items and np.ndim(items[0]) == 1:
        items = np.asarray(items)
    if isinstance(items, np.ndarray) and items.dtype.kind == "f" and items.ndim <= 2:
        return np.atleast_2d(items)
    return None


def get_image_path(image: ImageInput) -> str | None:
    return str(Path(image).absolute()) if isinstance(image, str | os.PathLike) else None


def make_metadata_table(
    row_count: int,
    labels: Mapping[str, Labels],
    boxes: ArrayLike | None,
    columns: Mapping[str, Labels] | pd.DataFrame | None,
) -> pd.DataFrame:
    """Return the arguments of `Gallery.add` as a sample table with `user_columns`.

    Args:
        row_count: The number of images or vectors.
        labels: Maps a sample table's column to None, one value, or one value for each row.
        boxes: [row_count, 4], or None.
        columns: The user's own columns, or None.
    """

    def to_series(values: Labels, name: str) -> pd.Series:
        return pd.Series(broadcast_labels(values, row_count, f"values of {name}"), dtype=object)

    if isinstance(identity := labels["identity"], str) and identity.strip():
        require_name(identity)
    given = {name: to_series(values, name) for name, values in labels.items() if values is not None}
    cells = {
        name: values if name == "path" else normalize_labels(values)
        for name, values in given.items()
    }
    if "time" in cells:
        cells["time"] = require_times(cells["time"])
    if "identity" in cells:
        dropped = given["identity"][cells["identity"].isna()].dropna().astype("str").str.strip()
        if markers := sorted(set(dropped) - {""}):
            log_info(f"These identities are stored as unlabelled: {format_list(markers)}.")
    table = make_sample_table(pd.DataFrame(cells, index=range(row_count)))
    if boxes is not None:
        if np.shape(boxes) != (row_count, 4) or not np.isfinite(np.asarray(boxes, float)).all():
            raise InputError(
                f"`boxes` must be finite numbers x1, y1, x2, y2 of shape ({row_count}, 4); "
                f"its shape is {np.shape(boxes)}."
            )
        table[BOX_COLUMNS] = np.asarray(boxes, float)
    if columns is not None:
        user_table = {str(name): to_series(values, str(name)) for name, values in columns.items()}
        table["user_columns"] = encode_user_columns(pd.DataFrame(user_table))
    return table


def fill_times_from_exif(table: pd.DataFrame, images: Sequence[ImageInput]) -> pd.DataFrame:
    """Fill missing times from the image files among `images`. A recorded `path` is never opened."""
    files = table.assign(path=[get_image_path(image) for image in images]).dropna(subset="path")
    if files.empty:
        return table
    times = fill_exif_times(Samples(files, Path(), "table")).table["time"]
    return table.assign(time=table["time"].fillna(times))


def encode_user_columns(table: pd.DataFrame) -> list[str] | None:
    """Return each row as a JSON object of text. A reserved or repeated header gets a suffix."""
    if table.columns.empty:
        return None
    names: list[str] = []
    for header in table.columns:
        name = str(header) or "unnamed"
        while name in RESERVED_COLUMNS or name in names:
            name += "_original"
        names.append(name)
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    cells = (values.astype("str").to_numpy(object, na_value="") for _, values in table.items())
    return [
        encode({name: text or None for name, text in zip(names, row, strict=True)})
        for row in zip(*cells, strict=True)
    ]
