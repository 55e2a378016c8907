"""Recognition of a benchmark by its published identity and image counts.

Users copy benchmark layouts for their own data. Such data must not get the benchmark's source
name, which selects camera embeddings and recipe settings, or its scoring rules.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from reidkit.data.samples import DatasetDefaults, Samples, get_default_source, make_sample_table

COUNT_TOLERANCE = 0.01  # Copies in circulation differ by a few files.
PERSON_DEFAULTS = DatasetDefaults()
VEHICLE_DEFAULTS = DatasetDefaults(size=(256, 256), noun="vehicle")


@dataclass(frozen=True)
class BenchmarkSignature:
    layout: str
    source: str
    training_identity_count: int
    image_counts: Mapping[str, int]
    """The number of images in each split."""
    defaults: DatasetDefaults = PERSON_DEFAULTS


def matches_signature(table: pd.DataFrame, signature: BenchmarkSignature) -> bool:
    """Return whether `table` has the published counts. The training split may be absent."""
    actual = table.drop_duplicates(["path", "split"])["split"].value_counts()
    expected = dict(signature.image_counts)
    identity_count = table.loc[table["split"] == "train", "identity"].nunique()
    if not identity_count and expected.keys() - {"train"}:
        expected.pop("train", None)
    elif identity_count != signature.training_identity_count:
        return False
    return all(
        abs(actual.get(split, 0) - count) <= COUNT_TOLERANCE * count
        for split, count in expected.items()
    )


def identify_benchmark(
    table: pd.DataFrame,
    root: Path,
    candidates: Sequence[BenchmarkSignature],
    generic_layout: str,
    protocols: Sequence[str] = (),
) -> Samples:
    """Return `table` as the first of `candidates` that it matches, or else as the user's data.

    Args:
        table: Rows with at least `path`, `identity` and `split`.
        root: The directory that they were read from.
        candidates: The benchmarks that have this layout and these file names.
        generic_layout: The layout's name if no candidate matches.
        protocols: The layout's own protocols, if it has any.
    """
    for signature in candidates:
        if matches_signature(table, signature):
            table = make_sample_table(table.assign(source=signature.source))
            return Samples(table, root, signature.layout, signature.defaults, protocols)
    warnings = [
        f"{root} has the layout of {signature.layout} but not its counts "
        f"({_format_counts(signature)}), so it is read as a separate data set."
        for signature in candidates[:1]
    ]
    table = make_sample_table(table.assign(source=get_default_source(root)))
    return Samples(table, root, generic_layout, protocols=protocols, warnings=warnings)


def _format_counts(signature: BenchmarkSignature) -> str:
    counts = [f"{count:,} {split} images" for split, count in signature.image_counts.items()]
    return ", ".join([f"{signature.training_identity_count:,} training identities", *counts])
