"""Checks of a sample table's images and labels."""

from collections.abc import Iterator, Sequence
from itertools import batched
from typing import NotRequired, TypedDict

import numpy as np
import pandas as pd

from reidkit.concurrency import prefetch_map
from reidkit.console import show_progress
from reidkit.data.images import (
    ImageReference,
    clip_boxes,
    format_box_error,
    iter_image_references,
    read_upright_size,
)
from reidkit.data.samples import (
    BOX_COLUMNS,
    SPLITS,
    Samples,
    drop_duplicate_images,
    format_location,
)
from reidkit.data.splits import ALL_IDENTITIES, compute_content_keys
from reidkit.errors import InputError, format_list

FILES_PER_TASK = 64


class SplitCounts(TypedDict):
    """The size of one split."""

    images: int
    """The number of images or boxes."""
    identities: int
    """The number of distinct identities."""
    cameras: int
    """The number of distinct cameras."""
    captions: NotRequired[int]
    """The number of captions, if there are any."""


def count_splits(samples: Samples) -> dict[str, SplitCounts]:
    """Count each non-empty split. Test rows count in both `query` and `gallery`."""
    table = samples.table
    members = {
        "train": ["train"],
        "val": ["val"],
        "query": ["query", "test"],
        "gallery": ["gallery", "test"],
    }
    members |= {name: [name] for name in table["split"].dropna().unique() if name not in SPLITS}
    splits = {name: samples.select_rows(*names) for name, names in members.items()}
    remainder_name = "unassigned" if table["identity"].notna().any() else "unlabelled"
    splits[remainder_name] = table[table["split"].isna()]

    def count_rows(rows: pd.DataFrame) -> SplitCounts:
        counts = SplitCounts(
            images=len(rows if samples.layout == "table" else drop_duplicate_images(rows)),
            identities=rows["identity"].nunique(),
            cameras=rows["camera"].nunique(),
        )
        if caption_count := int(rows["caption"].count()):
            counts["captions"] = caption_count
        return counts

    return {name: count_rows(rows) for name, rows in splits.items() if len(rows)}


def _read_sizes(references: Sequence[ImageReference]) -> list[tuple[int, int] | str]:
    """Return each image's (width, height), or its error message."""
    results: list[tuple[int, int] | str] = []
    for path, _, name in references:
        try:
            results.append(read_upright_size(path, name))
        except InputError as error:
            results.append(str(error))
    return results


def find_image_errors(table: pd.DataFrame) -> Iterator[str]:
    """Yield unreadable files, and boxes outside their image. Each file is decoded once."""
    files, results = table.drop_duplicates("path"), []
    with show_progress("Reading images", len(files)) as update:
        chunks = batched(iter_image_references(files), FILES_PER_TASK)
        for chunk_results in prefetch_map(_read_sizes, chunks):
            results += chunk_results
            update(completed=len(results))
    yield from (result for result in results if isinstance(result, str))
    file_sizes = np.array([(np.nan, np.nan) if isinstance(r, str) else r for r in results])
    sizes = file_sizes[table["path"].factorize()[0]]
    _, is_empty = clip_boxes(table[BOX_COLUMNS].to_numpy(), sizes)
    for index in np.flatnonzero(is_empty):
        name = format_location(*table[["path", "row"]].iloc[index])
        yield format_box_error(name, *sizes[index].astype(int))


def find_label_warnings(samples: Samples) -> Iterator[str]:
    """Yield missing, singleton, near-duplicate and leaking labels."""
    table = samples.table
    labelled = table.dropna(subset="identity")
    if labelled.empty:
        if samples.layout == "table":
            yield "No row has an identity. If a column holds them, pass --column identity=NAME."
        return
    if (count := len(table) - len(labelled)) and not samples.defaults:
        yield f"{count:,} images are unlabelled, and are not trained on or used as queries."
    if count := labelled["split"].isna().sum():
        yield f"{count:,} labelled images have no split, and are neither trained on nor scored."
    if samples.split_rule == ALL_IDENTITIES:
        yield "With under four identities none is held out, so scores will be on training images."
    image_counts = drop_duplicate_images(labelled)["identity"].value_counts()
    if singletons := sorted(image_counts.index[image_counts == 1]):
        yield f"{len(singletons):,} identities have only one image: {format_list(singletons, 20)}."
    names = pd.Series(image_counts.index).sort_values()
    folded = names.str.normalize("NFKC").str.casefold().str.replace(r"\.0*$|\s", "", regex=True)
    if near_duplicates := names[folded.duplicated(keep=False)].tolist():
        yield (
            "These differ only in letter case or spelling, and count as separate identities: "
            f"{format_list(near_duplicates, 20)}."
        )
    tested = labelled[labelled["split"].notna() & ~labelled["split"].isin(["train", "val"])]
    trained = samples.get_training_rows()["identity"]
    if leaks := sorted(trained[trained.isin(tested["identity"])].unique()):
        yield (
            f"{len(leaks):,} identities leak from the training split into the test: "
            f"{format_list(leaks, 20)}."
        )
    if 0 < (count := labelled["camera"].isna().sum()) < len(labelled):
        yield f"{count:,} images have no camera, so the camera filter never excludes them."


def find_duplicate_warnings(table: pd.DataFrame) -> Iterator[str]:
    """Yield each set of rows with the same file contents and box."""
    table = table.assign(content_key=compute_content_keys(table))
    duplicates = table[table["content_key"].duplicated(keep=False)]
    identities, splits, paths, row_numbers = (
        duplicates[name].to_numpy(object, na_value=None)
        for name in ("identity", "split", "path", "row")
    )
    for indices in duplicates.groupby("content_key", sort=False).indices.values():
        names = format_list([format_location(paths[i], row_numbers[i]) for i in indices], 3)
        distinct_splits = set(splits[indices]) - {None}
        message = f"Duplicate images: {names}."
        if len(set(identities[indices]) - {None}) > 1:
            message += " They have different identities."
        if len(distinct_splits) > 1 and "train" in distinct_splits:
            message += " They leak from the training split."
        yield message
