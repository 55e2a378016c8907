import json
import re
from itertools import cycle
from pathlib import Path

import pytest
from helpers import write_image

from reidkit import InputError
from reidkit.data.formats import annotations, signatures
from reidkit.data.reader import read_samples
from reidkit.data.samples import get_default_source
from reidkit.evaluation.scoring import score_model
from reidkit.evaluation.validation import validate_data

MARKET_DIRECTORIES = ["bounding_box_train", "query", "bounding_box_test"]
VERI_DIRECTORIES = ["image_train", "image_query", "image_test"]
MARKET_NAME = "{:04}_c{}s1_{:06}_03.jpg"
DUKE_NAME = "{:04}_c{}_f{:07}.jpg"
CUHK03_NAME = "{:04}_c{}_{}.png"
VERI_NAME = "{:04}_c{:03}_{:08}_0.jpg"


@pytest.fixture
def any_counts(monkeypatch):
    monkeypatch.setattr(signatures, "matches_signature", lambda table, signature: True)


def write_named_images(root, directories, name_format):
    """Train on identities 1 and 2. Query 3 and 4 from camera 1, against cameras 1 and 2."""
    for directory, identities, cameras in zip(
        directories, [(1, 2), (3, 4), (3, 4)], [(1, 2), (1,), (1, 2)], strict=True
    ):
        for identity in identities:
            for camera in cameras:
                write_image(root / directory / name_format.format(identity, camera, 1))


def write_market(root):
    write_named_images(root, MARKET_DIRECTORIES, MARKET_NAME)


def write_veri(root):
    write_named_images(root, VERI_DIRECTORIES, VERI_NAME)


def write_msmt17(root, train_directory="train", test_directory="test"):
    lists = {
        "train": (train_directory, [1]),
        "val": (train_directory, [12]),
        "query": (test_directory, [1]),
        "gallery": (test_directory, [1, 12]),
    }
    for split, (directory, cameras) in lists.items():
        identities = {
            f"000{identity}/000{identity}_{len(split):03}_{camera:02}_0303noon_0006_2.jpg": identity
            for identity in (0, 1)
            for camera in cameras
        }
        for name in identities:
            write_image(root / directory / name)
        lines = [f"{name} {identity}\r\n" for name, identity in identities.items()]
        (root / f"list_{split}.txt").write_text("".join(lines))


def write_vehicleid(root):
    (root / "train_test_split").mkdir(parents=True)
    lists = {
        "train_list": [1, 2],
        "test_list_800": [3, 4],
        "test_list_1600": [3, 4, 5],
        "test_list_2400": [3, 4, 5, 6],
    }
    for name, identities in lists.items():
        lines = [
            f"{write_image(root / f'image/{identity}00{index}.jpg').stem} {identity}"
            for identity in identities
            for index in range(3)
        ]
        (root / f"train_test_split/{name}.txt").write_text("\n".join(lines))


def write_randperson(root):
    for name in "000000_s00_c00", "000000_s01_c00", "000001_s01_c01":
        write_image(root / f"{name}_f000264.jpg")


def make_pedes_entry(identity, split, index):
    path = f"cam/{split}_{identity}_{index}.png"
    return {"id": identity, "split": split, "captions": ["a red coat", "tall"], "file_path": path}


def write_pedes(root, file_name="reid_raw.json"):
    entries = [
        make_pedes_entry(identity, split, index)
        for identity, split in enumerate(["train", "train", "test", "test"])
        for index in range(2)
    ]
    for entry in entries:
        write_image(root / "imgs" / entry["file_path"])
    (root / file_name).write_text(json.dumps(entries))


CAMERA_LAYOUTS = {
    "market1501": write_market,
    "dukemtmc": lambda root: write_named_images(root, MARKET_DIRECTORIES, DUKE_NAME),
    "cuhk03-np": lambda root: write_named_images(
        root / "detected", MARKET_DIRECTORIES, CUHK03_NAME
    ),
    "msmt17-v1": write_msmt17,
    "msmt17-v2": lambda root: write_msmt17(root, "mask_train_v2", "mask_test_v2"),
    "veri776": write_veri,
}
ALL_LAYOUTS = CAMERA_LAYOUTS | {
    "vehicleid": write_vehicleid,
    "randperson": write_randperson,
    "cuhk-pedes": write_pedes,
    "icfg-pedes": lambda root: write_pedes(root, "ICFG-PEDES.json"),
}


@pytest.mark.parametrize("layout", CAMERA_LAYOUTS)
def test_layout_is_parsed_counted_and_scored(tmp_path, model, any_counts, layout):
    CAMERA_LAYOUTS[layout](tmp_path / layout)
    report = validate_data(tmp_path)  # The directory that the archive was extracted in.
    assert (report.layout, report.errors, report.warnings) == (layout, [], [])
    assert report.splits == {
        "train": {"images": 4, "identities": 2, "cameras": 2},
        "query": {"images": 2, "identities": 2, "cameras": 1},
        "gallery": {"images": 4, "identities": 2, "cameras": 2},
    }
    result = score_model(model, read_samples(tmp_path / layout))
    assert (result["protocol"], result["queries"]) == ("standard", 2)


@pytest.mark.parametrize("layout", ALL_LAYOUTS)
def test_user_data_in_a_benchmark_layout_is_its_own_source(tmp_path, layout):
    ALL_LAYOUTS[layout](tmp_path)
    samples = read_samples(tmp_path)
    assert samples.layout.endswith("-style")
    assert samples.defaults is None
    assert set(samples.table["source"]) == {get_default_source(samples.location)}
    assert re.search(f"layout of {layout} but not its counts", samples.warnings[0])


def test_user_identity_0000_keeps_its_queries(tmp_path, model):
    write_market(tmp_path)
    write_image(tmp_path / "query" / MARKET_NAME.format(0, 1, 1))
    write_image(tmp_path / "bounding_box_test" / MARKET_NAME.format(0, 2, 1))
    result = score_model(model, read_samples(tmp_path))
    assert (result["queries"], result["skipped"]) == (3, 0)


def list_identities(identity_count, image_count):
    """Return (image index, identity) pairs."""
    return list(zip(range(image_count), cycle(range(1, identity_count + 1))))


def mock_listing(monkeypatch, root, directories, name_format, identity_count, image_counts):
    """Make `directories` appear to hold `image_counts` images, without creating the files."""
    listing = {}
    for directory, image_count in zip(directories, image_counts, strict=True):
        (root / directory).mkdir(parents=True, exist_ok=True)
        listing[root / directory] = [
            name_format.format(identity, 1, index)
            for index, identity in list_identities(identity_count, image_count)
        ]
    monkeypatch.setattr(annotations, "list_image_names", listing.get)


@pytest.mark.parametrize(
    ("layout", "name_format", "identity_count", "image_counts"),
    [
        ("market1501", MARKET_NAME, 751, (12_936, 3_368, 15_913)),
        ("market1501", MARKET_NAME, 751, (12_936, 3_362, 15_895)),
        ("market1501", MARKET_NAME, 751, (0, 3_368, 15_913)),
        ("market-style", MARKET_NAME, 750, (12_936, 3_368, 15_913)),
        ("market-style", MARKET_NAME, 751, (12_936, 414, 1_953)),
        ("market-style", MARKET_NAME, 751, (12_936, 3_368, 17_000)),
        ("dukemtmc", DUKE_NAME, 702, (16_522, 2_228, 17_661)),
        ("occluded-duke", DUKE_NAME, 702, (15_618, 2_210, 17_661)),
        ("occluded-duke", DUKE_NAME, 702, (0, 2_210, 17_661)),
        ("cuhk03-np", CUHK03_NAME, 767, (7_365, 1_400, 5_332)),
        ("veri776", VERI_NAME, 576, (37_778, 1_678, 11_579)),
    ],
)
def test_counts_identify_a_benchmark(
    tmp_path, monkeypatch, layout, name_format, identity_count, image_counts
):
    directories = VERI_DIRECTORIES if layout == "veri776" else MARKET_DIRECTORIES
    mock_listing(monkeypatch, tmp_path, directories, name_format, identity_count, image_counts)
    assert read_samples(tmp_path).layout == layout


def test_counts_identify_randperson(tmp_path, monkeypatch):
    write_randperson(tmp_path)
    mock_listing(monkeypatch, tmp_path, ["."], "{:06}_s00_c{:02}_f{:06}.jpg", 8_000, [16_000])
    assert read_samples(tmp_path).defaults.synthetic


def test_counts_identify_msmt17(tmp_path):
    write_msmt17(tmp_path)
    for name, count in {"train": 30_248, "val": 2_373, "query": 11_659, "gallery": 82_161}.items():
        lines = [f"{i}/{i}_{n}_01_{name}.jpg {i}" for n, i in list_identities(1_041, count)]
        (tmp_path / f"list_{name}.txt").write_text("\n".join(lines))
    assert set(read_samples(tmp_path).table["source"]) == {"msmt17"}


def test_counts_identify_vehicleid(tmp_path):
    write_vehicleid(tmp_path)
    lines = [f"{index} {identity}" for index, identity in list_identities(13_164, 20_000)]
    (tmp_path / "train_test_split/train_list.txt").write_text("\n".join(lines))
    assert read_samples(tmp_path).layout == "vehicleid"


@pytest.mark.parametrize(
    ("layout", "identity_count", "image_counts"),
    [
        ("cuhk-pedes", 11_003, {"train": 34_054, "test": 3_074}),
        ("icfg-pedes", 3_102, {"train": 34_674, "test": 19_848}),
    ],
)
def test_counts_identify_a_caption_benchmark(tmp_path, layout, identity_count, image_counts):
    ALL_LAYOUTS[layout](tmp_path)
    entries = [
        make_pedes_entry(identity, split, index)
        for split, image_count in image_counts.items()
        for index, identity in list_identities(identity_count, image_count)
    ]
    next(tmp_path.glob("*.json")).write_text(json.dumps(entries))
    assert read_samples(tmp_path).layout == layout


def test_market_drops_junk_and_keeps_distractors_and_double_suffixes(tmp_path, any_counts):
    write_market(tmp_path)
    for name in "-1_c1s1_000401_03.jpg", "0000_c1s1_000151_01.jpg", "0003_c5s1_000001_00.jpg.jpg":
        write_image(tmp_path / "bounding_box_test" / name)
    for name in "Thumbs.db", ".DS_Store", "._0003_c1s1_000451_03.jpg":
        (tmp_path / "query" / name).write_bytes(b"junk")
    splits = validate_data(tmp_path).splits
    assert splits["gallery"] == {"images": 6, "identities": 2, "cameras": 3}
    assert splits["query"]["images"] == 2


def test_only_the_file_name_is_parsed(tmp_path):
    root = tmp_path / "7_c1 2024"
    for directory in MARKET_DIRECTORIES:
        write_image(root / directory / "10001_c002_0.jpg")
        write_image(root / directory / "10002_c016_0.jpg")
    rows = read_samples(root).select_rows("train")[["identity", "camera"]]
    assert rows.to_numpy().tolist() == [["10001", "c002"], ["10002", "c016"]]


def test_veri_keeps_images_without_a_viewpoint(tmp_path, any_counts):
    write_veri(tmp_path)
    path = Path("VeRi/image_train", VERI_NAME.format(1, 1, 1))
    (tmp_path / "keypoint_train.txt").write_text(f"{path.as_posix()} -1 -1 6\n")
    samples = read_samples(tmp_path)
    assert samples.select_rows("train")["view"].fillna("-").tolist() == ["6", "-", "-", "-"]
    assert (samples.defaults.size, samples.defaults.noun) == ((256, 256), "vehicle")


def test_vehicleid_has_ten_seeded_trials_at_three_sizes(tmp_path, model):
    write_vehicleid(tmp_path)
    for protocol, count in (None, 2), ("vehicleid-1600", 3), ("vehicleid-2400", 4):
        result = score_model(model, read_samples(tmp_path), protocol)
        assert (result["trials"], result["gallery"], result["queries"]) == (10, count, 2 * count)
        assert result == score_model(model, read_samples(tmp_path), protocol)


def test_randperson_camera_is_a_scene_and_camera_pair(tmp_path):
    write_randperson(tmp_path)
    assert validate_data(tmp_path).splits == {"train": {"images": 3, "identities": 2, "cameras": 3}}


@pytest.mark.parametrize("layout", ["cuhk-pedes", "icfg-pedes"])
def test_caption_layout_counts_images_and_captions(tmp_path, layout):
    ALL_LAYOUTS[layout](tmp_path)
    report = validate_data(tmp_path)
    assert report.protocol == "text"
    assert report.splits["query"] == {"images": 4, "identities": 2, "cameras": 0, "captions": 8}


@pytest.mark.parametrize(
    ("write_layout", "entry"),
    [
        (write_market, "query"),
        (write_msmt17, "list_val.txt"),
        (write_vehicleid, "image"),
        (write_pedes, "imgs"),
        (write_veri, "image_test"),
    ],
)
def test_incomplete_layout_names_the_missing_entry(tmp_path, write_layout, entry):
    write_layout(tmp_path)
    (tmp_path / entry).rename(tmp_path / "renamed")
    with pytest.raises(InputError, match=f"looks like .* but lacks {entry}"):
        read_samples(tmp_path)
