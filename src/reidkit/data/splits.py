"""Train/test splits, default protocols, and the keys that exclude trivial matches."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from reidkit.data.samples import BOX_COLUMNS, Samples
from reidkit.errors import InputError

TEST_FRACTION = 0.25
MIN_TEST_IDENTITIES, MIN_SPLIT_IDENTITIES = 2, 4
ALL_IDENTITIES = "all identities: too few to hold any out"


def shuffle_identities(identities: pd.Series, salt: str = "") -> list[str]:
    """Return the distinct identities in hash order, which is independent of the row order."""
    names = identities.dropna().unique().tolist()
    return sorted(names, key=lambda name: hashlib.sha256((salt + name).encode()).digest())


def assign_splits(samples: Samples) -> Samples:
    """Hold out `TEST_FRACTION` of the identities, unless the data has its own splits."""
    table = samples.table
    if table["split"].notna().any() or table["identity"].isna().all():
        return samples
    # Identities that can have a match come first, so that the test split is not all singletons.
    match_column = "camera" if table["camera"].nunique() > 1 else "path"
    is_scorable = table.groupby("identity")[match_column].nunique().gt(1).to_dict()
    order = sorted(shuffle_identities(table["identity"]), key=lambda name: not is_scorable[name])
    test_count = max(MIN_TEST_IDENTITIES, round(TEST_FRACTION * sum(is_scorable.values())))
    test_identities = order[:test_count] if len(order) >= MIN_SPLIT_IDENTITIES else []
    is_test = table["identity"].isin(test_identities)
    split = pd.Series(np.where(is_test, "test", "train"), dtype="str")
    table = table.assign(split=split.mask(table["identity"].isna()))
    return replace(samples, table=table, split_rule="seeded" if test_identities else ALL_IDENTITIES)


def assign_protocols(samples: Samples) -> Samples:
    """Infer the applicable protocols from the columns, unless the format has set them."""
    if samples.protocols:
        return samples
    table = samples.table
    scored = table[table["split"] != "train"] if samples.split_rule != ALL_IDENTITIES else table
    protocols = ["standard"] if scored["camera"].nunique() > 1 else []
    protocols += ["camera-free", "text"] if scored["caption"].notna().any() else ["camera-free"]
    return replace(samples, protocols=protocols)


def compute_content_keys(table: pd.DataFrame) -> np.ndarray:
    """Return an integer per row, equal for rows with the same file contents and box."""
    paths = pd.Series(table["path"].unique(), dtype="str")
    sizes = paths[paths.map(os.path.isfile).astype(bool)].map(os.path.getsize)
    candidates = paths[sizes.index[sizes.duplicated(keep=False)]]
    digests = {path: hashlib.sha1(Path(path).read_bytes()).hexdigest() for path in candidates}
    content = table["path"].map(digests).astype("str").fillna(table["path"])
    keys = table[BOX_COLUMNS].assign(content=content)
    return keys.groupby(["content", *BOX_COLUMNS], dropna=False).ngroup().to_numpy()


def select_scored_rows(samples: Samples, split: str = "test") -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the query rows and the gallery rows. Unlabelled gallery rows are distractors.

    Raises:
        InputError: The data has no identities, or `split` has no query or no gallery rows.
    """
    if split == "val":
        query = gallery = samples.select_rows("val")
    elif samples.split_rule == ALL_IDENTITIES:
        query = gallery = samples.select_rows("train")
    else:
        query = samples.select_rows("query", "test")
        gallery = samples.select_rows("gallery", "test")
    query = query.dropna(subset="identity")
    if samples.table["identity"].isna().all():
        raise InputError(
            f"{samples.location} has no identities. Use one directory per identity, or name "
            "the table's column with --column identity=NAME."
        )
    if query.empty or gallery.empty:
        empty_split = "val" if split == "val" else "query" if query.empty else "gallery"
        raise InputError(f"{samples.location} has no labelled rows whose split is {empty_split}.")
    return query, gallery


def compute_exclusion_keys(
    samples: Samples, query: pd.DataFrame, gallery: pd.DataFrame, by_camera: bool
) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Return the attributes that a counted match must not share with its query.

    Returns:
        For each attribute, integer codes of shapes [queries] and [gallery rows]; -1 is missing.
    """
    rows = pd.concat([query, gallery])
    cameras = rows["camera"] if by_camera else pd.Series(index=rows.index, dtype="str")
    attributes = {
        "camera": cameras,
        "group": rows["group"],
        "day": rows["time"].dt.normalize().where(cameras.isna().to_numpy()),
        # A benchmark keeps its duplicate files, so that its scores compare with published ones.
        "image": rows["path"] if samples.defaults else compute_content_keys(rows),
    }
    codes_by_name = {name: pd.factorize(values)[0] for name, values in attributes.items()}
    return {
        name: (codes[: len(query)], codes[len(query) :])
        for name, codes in codes_by_name.items()
        if codes.max() >= 0
    }
