"""The training rows of one or more datasets, as one table with integer labels."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from reidkit.architecture import Camera
from reidkit.console import log_info
from reidkit.data.samples import BOX_COLUMNS, Samples
from reidkit.errors import InputError


def build_training_table(datasets: Sequence[Samples]) -> pd.DataFrame:
    """Return the training rows, with their dataset's index in `data` and an integer `label`.

    Datasets never share an identity or a camera.

    Raises:
        InputError: A dataset has no labelled training rows, or there is only one identity.
    """
    tables, used_sources = [], set[str]()
    for index, samples in enumerate(datasets):
        rows = samples.get_training_rows()
        if rows.empty:
            raise InputError(
                f"{samples.location} has no labelled training rows. Give each identity a "
                "directory, or name the table's column with --column identity=NAME; a split column "
                "needs rows marked train."
            )
        if unused_count := samples.table["split"].isin(["train", np.nan]).sum() - len(rows):
            log_info(
                f"{unused_count:,} rows of {samples.location} have no identity or no split, and "
                "are not trained on."
            )
        source = rows["source"]
        source = source.mask(source.isin(used_sources), source + f"#{index + 1}")
        used_sources |= set(source)
        tables.append(rows.assign(source=source, data=index))
    table = pd.concat(tables, ignore_index=True)
    table["label"] = table.groupby(["data", "identity"]).ngroup()
    if table["label"].max() < 1:
        raise InputError(
            f"{datasets[0].location} has one identity to train on; at least two are needed."
        )
    return table


def list_cameras(table: pd.DataFrame) -> tuple[Camera, ...]:
    """Return the side embedding's rows for `table`; none if it has a single camera."""
    keys = table.dropna(subset=["camera", "view"], how="all")[["source", "camera", "view"]]
    cameras = sorted(Camera(*key) for key in keys.fillna("").drop_duplicates().to_numpy())
    return tuple(cameras) if len(cameras) > 1 else ()


def compute_data_digests(table: pd.DataFrame) -> dict[str, str]:
    """Return digests of what must not change for a run to resume. The files may move."""

    def compute_digest(values: pd.Series | pd.DataFrame) -> str:
        return hashlib.sha256(values.to_csv(index=False).encode()).hexdigest()[:16]

    files = [
        (path.name, path.exists() and path.stat().st_size) for path in map(Path, table["path"])
    ]
    return {
        "images": compute_digest(pd.DataFrame(files)),
        "identities": compute_digest(table[["data", "identity"]]),
        "cameras": compute_digest(table[["camera", "view"]]),
        "boxes": compute_digest(table[BOX_COLUMNS]),
        "captions": compute_digest(table["caption"]),
    }
