"""MSMT17, versions 1 and 2."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from reidkit.data.formats.annotations import extract_fields, read_list_file, require_entries
from reidkit.data.formats.signatures import BenchmarkSignature, identify_benchmark
from reidkit.data.samples import Samples

LIST_FILES = {
    "list_train.txt": "train",
    "list_val.txt": "train",
    "list_query.txt": "query",
    "list_gallery.txt": "gallery",
}
V1_DIRECTORIES, V2_DIRECTORIES = ("train", "test"), ("mask_train_v2", "mask_test_v2")
CAMERA_PATTERN = r"(?:^|/)\d+_\d+_(?P<camera>\d+)_[^/]*$"
MSMT17 = BenchmarkSignature(
    "msmt17-v1", "msmt17", 1_041, {"train": 32_621, "query": 11_659, "gallery": 82_161}
)


def read_msmt17(root: Path) -> Samples:
    is_v2 = any((root / name).exists() for name in V2_DIRECTORIES)
    train_directory, test_directory = V2_DIRECTORIES if is_v2 else V1_DIRECTORIES
    require_entries(root, "MSMT17", [train_directory, test_directory, *LIST_FILES])
    parts = []
    for file_name, split in LIST_FILES.items():
        rows = read_list_file(path := root / file_name)
        fields = extract_fields(rows["name"], CAMERA_PATTERN, path, "0000/0000_045_12_….jpg")
        directory = root / (train_directory if split == "train" else test_directory)
        # Training and test identities are both numbered from 0.
        identities = ("train-" if split == "train" else "test-") + rows["identity"]
        paths = f"{directory}/" + rows["name"]
        parts.append(fields.assign(path=paths, identity=identities, split=split))
    signature = replace(MSMT17, layout="msmt17-v2") if is_v2 else MSMT17
    return identify_benchmark(pd.concat(parts), root, [signature], "msmt17-style")
