"""Dispatch from a directory's entries to the reader of its benchmark layout."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from reidkit.data.formats import market, msmt17, pedes, randperson, vehicleid, veri
from reidkit.data.formats.directories import list_image_names
from reidkit.data.samples import Samples

# A directory that contains any one of the entries is read with that reader.
READERS: list[tuple[Sequence[str], Callable[[Path], Samples]]] = [
    (["bounding_box_train", "bounding_box_test"], market.read_market),
    (["detected/query", "labeled/query"], market.read_cuhk03),
    ([*msmt17.LIST_FILES, *msmt17.V2_DIRECTORIES], msmt17.read_msmt17),
    (list(veri.SPLIT_DIRECTORIES), veri.read_veri),
    (["train_test_split"], vehicleid.read_vehicleid),
    ([*pedes.SIGNATURES, "imgs/CUHK01"], pedes.read_pedes),
]


def read_benchmark(root: Path) -> Samples | None:
    """Read the benchmark layout in `root` or its only subdirectory. Return None if it has none."""
    root = root.absolute()
    for entries, read_layout in READERS:
        if any((root / entry).exists() for entry in entries):
            return read_layout(root)
    if names := list_image_names(root):
        is_randperson = re.match(randperson.FILE_NAME_PATTERN, names[0])
        return randperson.read_randperson(root) if is_randperson else None
    match [path for path in root.glob("[!._]*") if path.is_dir()]:
        case [subdirectory] if not subdirectory.is_symlink():
            return read_benchmark(subdirectory)
    return None
