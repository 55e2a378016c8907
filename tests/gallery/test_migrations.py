"""Stored galleries of every format open, whole."""

import json
import shutil
from io import BytesIO

import lancedb
import numpy as np
import pyarrow as pa
import pytest
from galleries import (
    STORED,
    find_traces,
    get_names,
    make_vectors,
    read_tree,
    snapshot_each_step,
)
from PIL import Image

from reidkit import Gallery, InputError
from reidkit.gallery import index

# Both have gallery format 1. They are named for the format of their model.
LEGACY_GALLERIES = ["format-1", "format-2"]


def copy_stored(name, tmp_path):
    return shutil.copytree(STORED / name, tmp_path / "site")


def read_manifest(path):
    return json.loads((path / "gallery.json").read_text())


def open_legacy_table(path):
    return lancedb.connect(path).open_table(read_manifest(path)["table"])


def append_legacy_rows(path, rows, **manifest_changes):
    """Append rows, each of which overrides columns of the first stored row."""
    table = open_legacy_table(path)
    template = table.to_arrow().to_pylist()[0]
    table.add(pa.Table.from_pylist([template | row for row in rows], table.schema))
    (path / "gallery.json").write_text(json.dumps(read_manifest(path) | manifest_changes))


@pytest.mark.parametrize("name", LEGACY_GALLERIES)
def test_format_1_migrates_whole(name, tmp_path):
    path = copy_stored(name, tmp_path)
    manifest, expected = read_manifest(path), open_legacy_table(path).to_pandas()
    gallery = Gallery(path)
    rows = gallery.table(vectors=True)
    columns = expected.columns.drop(["vector", "crop"])
    assert rows[columns].equals(expected[columns].astype(rows[columns].dtypes))
    assert get_names(gallery) == ["Zoë", "007"]
    assert np.array_equal(np.stack(rows["vector"]), np.stack(expected["vector"]))
    crops = [gallery.crop(row_id) for row_id in rows["id"]]
    assert crops == expected["crop"].tolist()
    vectors = gallery.model.embed(crops, rows["camera"])
    assert vectors == pytest.approx(np.stack(rows["vector"]), abs=1e-5)
    assert gallery.threshold() == manifest["calibration"]["threshold"]
    assert gallery.identify(vectors)[0].identity == "Zoë"
    assert gallery.add(crops).outcomes == ["skipped"] * 2
    assert not list(path.glob("table-*"))
    assert read_manifest(path) == {"format": 2}


def test_format_2_opens_unchanged(tmp_path):
    path = copy_stored("gallery-2", tmp_path)
    expected = read_tree(path)
    gallery = Gallery(path)
    rows = gallery.table(vectors=True)
    assert rows[["id", "identity", "camera", "group", "Chip"]].to_numpy().tolist() == [
        [1, "Zoë", "gate", "burst-1", "0042"],
        [2, "007", "hall", "burst-2", "7"],
    ]
    assert rows["time"].astype(str).tolist() == ["2024-03-01 09:00:00", "2024-03-02 23:30:00"]
    assert Image.open(BytesIO(gallery.thumbnail(1))).size == (40, 30)
    vectors = gallery.model.embed([gallery.crop(1), gallery.crop(2)], rows["camera"])
    assert vectors == pytest.approx(np.stack(rows["vector"]), abs=1e-5)
    assert gallery.store.read_state().trained_count == 2
    assert [matches[0].id for matches in gallery.search(vectors, 1)] == [1, 2]
    assert read_tree(path) == expected
    image = STORED / "run-2/photos/pictures/person-001/001-gate-01.jpg"
    assert gallery.table(content_keys=True)["content_key"][0] == "8107eb41fae030b6a1817e2d9e6f5e87"
    assert gallery.add(image, boxes=[[0, 10, 40, 40]]) == [1]


def test_ids_vector_rows_and_irregular_values_migrate(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "MIN_INDEXED_ROWS", 4)
    path = copy_stored("format-2", tmp_path)
    vector = make_vectors(1, dim=open_legacy_table(path).schema.field("vector").type.list_size)[0]
    year_zero = int(np.datetime64("0000-01-01", "us").astype(np.int64))
    rows = [
        {"id": 9, "identity": "Unidentified", "vector": vector, "crop": None, "time": year_zero},
        {"id": 5, "identity": None},
        {"id": 6, "identity": "Bo", "x1": 0, "y1": 0, "x2": 400, "y2": 100},
    ]
    append_legacy_rows(path, rows, next_id=20)
    gallery = Gallery(path)
    assert gallery.table()["id"].tolist() == [0, 1, 5, 6, 9]
    assert gallery.table()["invalid_time"].iloc[-1].startswith("0000-01-01")
    assert (gallery.search(vector, 1)[0][0].id, gallery.crop(9)) == (9, None)
    width, height = Image.open(BytesIO(gallery.thumbnail(6))).size
    assert width == 4 * height
    assert gallery.add([vector, -vector]) == [9, 20]
    assert gallery.forget("Zoë", "Unidentified") == 3  # With the unlabelled copy of Zoë's image.


def test_onnx_model_copy_migrates(tmp_path, small_models):
    path = copy_stored("format-2", tmp_path)
    shutil.rmtree(*path.glob("model-*"))
    # Only the config in the file's metadata is read, until an image is embedded.
    import onnx

    graph = onnx.helper.make_model(onnx.helper.make_graph([], "empty", [], []))
    onnx.helper.set_model_props(graph, {"reidkit": small_models[1].config.to_json()})
    onnx.save(graph, path / "model-0123456789ab.onnx")
    append_legacy_rows(path, [{"id": 2}], model="model-0123456789ab.onnx", next_id=3)
    gallery = Gallery(path)
    assert (len(gallery), gallery.model.artifact.path.suffix) == (3, ".onnx")
    gallery.reembed(small_models[0])
    assert not list(path.glob("*.onnx"))


def test_migration_survives_a_kill_at_any_step(tmp_path):
    path = copy_stored("format-1", tmp_path)
    snapshots = snapshot_each_step(path, tmp_path, lambda: Gallery(path))
    assert len(snapshots) > 10
    for snapshot in snapshots:
        gallery = Gallery(snapshot)
        assert (get_names(gallery), gallery.threshold()) == (["Zoë", "007"], 0.9998096227645874)
        assert not list(snapshot.glob("table-*"))


def test_migration_deletes_lance_files_and_keeps_user_files(tmp_path):
    path = copy_stored("format-1", tmp_path)
    (table,) = path.glob("table-*")
    (table / "data/.tmpAb12Cd").write_text("crops of a killed add")
    user_files = [table / "data/notes.txt", table / "export.lance", path / "table-2024.csv"]
    for file in user_files:
        file.write_text("user data")
    Gallery(path).forget("Zoë")
    assert find_traces(path, [b"crops of a killed add", "Zoë".encode()]) == []
    assert all(file.exists() for file in user_files)


@pytest.mark.parametrize("state", ["lost", "stale"])
def test_lost_or_stale_format_1_manifest_is_recovered(tmp_path, state, cli):
    path = copy_stored("format-1", tmp_path)
    manifest = read_manifest(path) | {"table": "table-0123456789ab", "next_id": 1}
    (path / "gallery.json").unlink()
    if state == "stale":
        (path / "gallery.json").write_text(json.dumps(manifest))
    second_table = shutil.copytree(*path.glob("table-*"), path / "table-ba9876543210.lance")
    expected = read_tree(path)
    assert "leave only the current table" in cli("gallery", "list", path, fails=True).err
    assert read_tree(path) == expected
    shutil.rmtree(second_table)
    gallery = Gallery(path)
    assert get_names(gallery) == ["Zoë", "007"]
    assert gallery.add(make_vectors(1, dim=gallery.model.dim)) == [2]


def test_table_that_the_manifest_does_not_name_is_kept_and_reported(tmp_path, cli):
    path = copy_stored("format-1", tmp_path)
    other = shutil.copytree(*path.glob("table-*"), path / "table-ba9876543210.lance")
    expected = read_tree(other)
    assert other.name in cli("gallery", "list", path).err
    assert other.name in cli("gallery", "forget", path, "Zoë").err
    assert read_tree(other) == expected


def test_format_1_backup_copied_over_a_migrated_gallery_is_refused(tmp_path):
    Gallery(path := copy_stored("format-1", tmp_path)).forget("Zoë")
    shutil.copytree(STORED / "format-1", path, dirs_exist_ok=True)
    expected = read_tree(path)
    with pytest.raises(InputError, match="two galleries"):
        Gallery(path)
    assert read_tree(path) == expected
    (path / "gallery.sqlite").unlink()
    assert get_names(Gallery(path)) == ["Zoë", "007"]
