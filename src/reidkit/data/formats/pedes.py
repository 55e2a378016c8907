"""CUHK-PEDES and ICFG-PEDES: images with captions, listed in one JSON file."""

import json
from pathlib import Path

import pandas as pd

from reidkit.data.formats.annotations import require_entries
from reidkit.data.formats.signatures import BenchmarkSignature, identify_benchmark
from reidkit.data.samples import Samples
from reidkit.errors import InputError

CUHK_FILE, ICFG_FILE = "reid_raw.json", "ICFG-PEDES.json"
SIGNATURES = {
    CUHK_FILE: BenchmarkSignature(
        "cuhk-pedes", "cuhk-pedes", 11_003, {"train": 34_054, "test": 3_074}
    ),
    ICFG_FILE: BenchmarkSignature(
        "icfg-pedes", "icfg-pedes", 3_102, {"train": 34_674, "test": 19_848}
    ),
}


def read_pedes(root: Path) -> Samples:
    file_name = ICFG_FILE if (root / ICFG_FILE).exists() else CUHK_FILE
    signature, path = SIGNATURES[file_name], root / file_name
    require_entries(root, signature.layout.upper(), ["imgs", file_name])
    try:
        rows = [
            (f"{root}/imgs/{entry['file_path']}", str(entry["id"]), entry["split"], caption)
            for entry in json.loads(path.read_bytes())
            for caption in entry["captions"]
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} must list entries with split, captions, file_path and id ({error})."
        ) from None
    table = pd.DataFrame(rows, columns=["path", "identity", "split", "caption"])
    return identify_benchmark(table, root, [signature], "pedes-style", ["text", "camera-free"])
