"""VeRi-776, with viewpoints from its optional keypoint files."""

from pathlib import Path

from reidkit.data.formats.annotations import read_file_names, read_lines, require_entries
from reidkit.data.formats.signatures import VEHICLE_DEFAULTS, BenchmarkSignature, identify_benchmark
from reidkit.data.samples import Samples

SPLIT_DIRECTORIES = {"image_train": "train", "image_query": "query", "image_test": "gallery"}
IMAGE_COUNTS = {"train": 37_778, "query": 1_678, "gallery": 11_579}
VERI = BenchmarkSignature("veri776", "veri776", 576, IMAGE_COUNTS, VEHICLE_DEFAULTS)


def read_veri(root: Path) -> Samples:
    require_entries(root, "VeRi-776", SPLIT_DIRECTORIES)
    table = read_file_names(root, SPLIT_DIRECTORIES, "0030_c008_00049745_0.jpg")
    views = {
        line.split()[0].rpartition("/")[2]: line.split()[-1]
        for path in sorted(root.glob("keypoint*.txt"))
        for line in read_lines(path)
    }
    table = table.assign(view=table["name"].map(views))
    return identify_benchmark(table, root, [VERI], "veri-style")
