"""Market-1501's layout, which DukeMTMC-reID, Occluded-Duke and CUHK03-NP also use."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from reidkit.data.formats.annotations import read_file_names, require_entries
from reidkit.data.formats.signatures import BenchmarkSignature, identify_benchmark
from reidkit.data.samples import Samples

SPLIT_DIRECTORIES = {
    "bounding_box_train": "train",
    "query": "query",
    "bounding_box_test": "gallery",
}
JUNK_IDENTITY, DISTRACTOR_IDENTITY = "-1", "0000"
MARKET = BenchmarkSignature(
    "market1501", "market1501", 751, {"train": 12_936, "query": 3_368, "gallery": 15_913}
)
DUKE = BenchmarkSignature(
    "dukemtmc", "dukemtmc", 702, {"train": 16_522, "query": 2_228, "gallery": 17_661}
)
OCCLUDED_DUKE = BenchmarkSignature(
    "occluded-duke", "dukemtmc", 702, {"train": 15_618, "query": 2_210, "gallery": 17_661}
)
CUHK03 = BenchmarkSignature(
    "cuhk03-np", "cuhk03", 767, {"train": 7_365, "query": 1_400, "gallery": 5_332}
)


def read_market(root: Path) -> Samples:
    require_entries(root, "Market-1501's layout", SPLIT_DIRECTORIES)
    table = read_file_names(root, SPLIT_DIRECTORIES, "0002_c1s1_000451_03.jpg")
    table = table[table["identity"] != JUNK_IDENTITY]
    samples = identify_benchmark(table, root, _list_candidates(table, root), "market-style")
    if samples.layout != MARKET.layout:
        return samples
    table = samples.table
    is_distractor = (table["identity"] == DISTRACTOR_IDENTITY) & (table["split"] == "gallery")
    return replace(samples, table=table.assign(identity=table["identity"].mask(is_distractor)))


def read_cuhk03(root: Path) -> Samples:
    return read_market(root / ("detected" if (root / "detected").is_dir() else "labeled"))


def _list_candidates(table: pd.DataFrame, root: Path) -> list[BenchmarkSignature]:
    """Return the benchmarks whose file name pattern all images have."""
    if table["name"].str.match(r"\d+_c\d+s\d+_").all():
        return [MARKET]
    if table["name"].str.match(r"\d+_c\d+_f\d+").all():
        # Their test splits differ by less than the tolerance, so the exact query count goes first.
        is_occluded = (table["split"] == "query").sum() == OCCLUDED_DUKE.image_counts["query"]
        return [OCCLUDED_DUKE, DUKE] if is_occluded else [DUKE, OCCLUDED_DUKE]
    if table["name"].str.fullmatch(r"\d+_c\d_\d+\.png").all():
        return [replace(CUHK03, layout="cuhk03-np-labeled") if root.name == "labeled" else CUHK03]
    return []
