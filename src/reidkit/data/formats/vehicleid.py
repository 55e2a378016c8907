"""VehicleID, with its three test sets."""

from pathlib import Path

import pandas as pd

from reidkit.data.formats.annotations import read_list_file, require_entries
from reidkit.data.formats.signatures import VEHICLE_DEFAULTS, BenchmarkSignature, identify_benchmark
from reidkit.data.samples import Samples

TEST_SIZES = (800, 1600, 2400)
LIST_FILES = {"train": "train_test_split/train_list.txt"} | {
    f"test-{size}": f"train_test_split/test_list_{size}.txt" for size in TEST_SIZES
}
VEHICLEID = BenchmarkSignature("vehicleid", "vehicleid", 13_164, {}, VEHICLE_DEFAULTS)


def read_vehicleid(root: Path) -> Samples:
    require_entries(root, "VehicleID", ["image", *LIST_FILES.values()])
    table = pd.concat(
        read_list_file(root / file_name).assign(split=split)
        for split, file_name in LIST_FILES.items()
    )
    table["path"] = f"{root / 'image'}/" + table["name"] + ".jpg"
    protocols = [f"vehicleid-{size}" for size in TEST_SIZES]
    return identify_benchmark(table, root, [VEHICLEID], "vehicleid-style", protocols)
