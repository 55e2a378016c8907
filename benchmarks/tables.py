"""Write the tables that the recorded runs use. The images are not copied.

python benchmarks/tables.py market-eighth MARKET OUT.csv
python benchmarks/tables.py market-train-eighth MARKET OUT.csv
python benchmarks/tables.py market-val MARKET OUT.csv
python benchmarks/tables.py macaques-good MacaqueFaces_ImageInfo.csv OUT.csv
python benchmarks/tables.py vehicles VEHICLE_RE_ID_DATASET OUT.csv
python benchmarks/tables.py captions MARKET OUT.csv val_reid.json test_reid.json
"""

import json
import sys
from pathlib import Path

import pandas as pd

from reidkit.data.reader import read_samples
from reidkit.data.splits import shuffle_identities
from reidkit.data.spreadsheets import write_sheet

COLUMNS = ["path", "identity", "camera", "split", "source"]


def build_market_eighth(market: str) -> pd.DataFrame:
    """Every eighth query identity, and every eighth distractor."""
    test = read_samples(market).select_rows("query", "gallery")
    identities = sorted(test.loc[test["split"] == "query", "identity"].unique())[::8]
    distractors = test[test["identity"].isna()].sort_values("path").iloc[::8]
    return pd.concat([test[test["identity"].isin(identities)], distractors])[COLUMNS]


def build_market_train_eighth(market: str) -> pd.DataFrame:
    """The whole training split and Market-eighth in one table, for a sweep."""
    return pd.concat(
        [read_samples(market).select_rows("train")[COLUMNS], build_market_eighth(market)]
    )


def build_macaques_good(table: str) -> pd.DataFrame:
    """The 1,700 images that MacaqueFaces's own table calls Good."""
    columns = {"path": "Path+FileName", "identity": "ID", "time": "DateTaken", "group": ""}
    rows = read_samples(table, columns).table
    good = rows[rows["path"].map(lambda path: Path(path).parts[-3] == "Good")]
    return good[["path", "identity", "time"]]


def build_market_val(market: str) -> pd.DataFrame:
    """The training split alone, with 100 of its identities held out to choose options on."""
    train = read_samples(market).select_rows("train")
    held_out = train["identity"].isin(shuffle_identities(train["identity"])[:100])
    return train.assign(split=held_out.map({True: "val", False: "train"}))[COLUMNS]


def build_vehicles(root: str) -> pd.DataFrame:
    """Numbers restart in each split, so the split is part of the identity."""
    rows = []
    for path in sorted(Path(root).absolute().glob("images/*/*.jpg")):
        vehicle, _, camera = path.stem.rpartition("_")
        split = path.parent.name
        rows.append((str(path), f"{split}-{vehicle}", camera, split, "two-camera-vehicles"))
    return pd.DataFrame(rows, columns=COLUMNS)


def build_captions(market: str, val: str, test: str) -> pd.DataFrame:
    """CUHK-PEDES's captions of Market images: its val part trains, its test part scores."""
    images = {
        path.name.split(".")[0]: path for path in Path(market).absolute().glob("gt_bbox/*.jpg")
    }
    rows = [
        (str(images[Path(entry["file_path"]).name.split(".")[0]]), entry["id"], split, caption)
        for file, split in [(val, "train"), (test, "test")]
        for entry in json.loads(Path(file).read_bytes())
        if entry["file_path"].startswith("Market/")
        for caption in entry["captions"]
    ]
    return pd.DataFrame(rows, columns=["path", "identity", "split", "caption"])


BUILDERS = {
    "market-eighth": build_market_eighth,
    "market-train-eighth": build_market_train_eighth,
    "market-val": build_market_val,
    "macaques-good": build_macaques_good,
    "vehicles": build_vehicles,
    "captions": build_captions,
}

if __name__ == "__main__":
    name, source, output_path, *extra_arguments = sys.argv[1:]
    write_sheet(BUILDERS[name](source, *extra_arguments), output_path)
