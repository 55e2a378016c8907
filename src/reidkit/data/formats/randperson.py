"""RandPerson: synthetic training images in one directory. A camera is a (scene, camera) pair."""

from pathlib import Path

from reidkit.data.formats.annotations import read_file_names
from reidkit.data.formats.signatures import BenchmarkSignature, identify_benchmark
from reidkit.data.samples import DatasetDefaults, Samples

FILE_NAME_PATTERN = r"^(?P<identity>\d+)_(?P<camera>s\d+_c\d+)_f\d+"
# No image count: the full set and the usual subset have the same identities.
RANDPERSON = BenchmarkSignature(
    "randperson", "randperson", 8_000, {}, DatasetDefaults(synthetic=True)
)


def read_randperson(root: Path) -> Samples:
    table = read_file_names(root, {".": "train"}, "000000_s00_c00_f000264.jpg", FILE_NAME_PATTERN)
    return identify_benchmark(table, root, [RANDPERSON], "randperson-style")
