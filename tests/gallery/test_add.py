"""Adding: validation, duplicates, user columns, thumbnails and sources."""

import shutil
from io import BytesIO

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from galleries import find_traces, get_ids, get_names, make_images, make_vectors
from helpers import make_tiny_settings, write_image, write_table
from PIL import Image

import reidkit
from reidkit import Gallery, InputError
from reidkit.distributed import get_world_size
from reidkit.gallery.schema import ConflictError


def test_failed_add_changes_nothing(gallery, image_paths, tmp_path):
    gallery.add(make_vectors(2), "Ada")
    (damaged := tmp_path / "damaged.jpg").write_text("not an image")
    for items, options, message in [
        ([*image_paths[:3], tmp_path / "gone.jpg"], {}, r"gone\.jpg does not exist"),
        ([*image_paths[:3], damaged], {}, r"damaged\.jpg"),
        (image_paths[:1], {"boxes": [[0, 0, 5]]}, "shape"),
        (make_vectors(3, seed=1), {"identities": ["a", "b"]}, "identity"),
        (make_vectors(3, dim=5), {}, "dimension 5; expected 192"),
        (np.full((1, 192), np.nan), {}, "NaN"),
        (np.zeros((1, 192)), {}, "zeros"),
        (make_vectors(1, seed=1), {"times": "0000-01-01"}, "0000-01-01"),
    ]:
        with pytest.raises(InputError, match=message):
            gallery.add(items, **options)
    assert get_names(Gallery(gallery.path)) == ["Ada", "Ada"]


def test_year_zero_in_a_table_is_refused(gallery, tmp_path, cli):
    table = write_table(tmp_path, "path,time\na.jpg,0000-01-01\n")
    assert "0000-01-01" in cli("gallery", "add", gallery.path, table, fails=True).err
    assert len(gallery) == 0


def test_same_table_is_added_once(gallery, tmp_path, cli):
    text = "path,identity,x1,y1,x2,y2\na.jpg,Ada,0,0,9,9\na.jpg,Bo,9,9,20,30\nb.jpg,Cy,,,,\n"
    table = write_table(tmp_path / "photos", text)
    assert "Added 3 " in cli("gallery", "add", gallery.path, table).out
    moved = shutil.move(tmp_path / "photos", tmp_path / "moved") / table.name
    output = cli("gallery", "add", gallery.path, moved).out
    assert ("Added 0 " in output, "Skipped 3 " in output) == (True, True)
    assert get_names(gallery) == ["Ada", "Bo", "Cy"]


def test_duplicates_are_recognised_in_every_form(gallery, tmp_path):
    path = write_image(tmp_path / "a.png")
    forms = [path, path.read_bytes(), Image.open(path), np.asarray(Image.open(path))]
    assert gallery.add([*forms, *forms]) == [0] * 8
    assert [gallery.add(form).outcomes for form in forms] == [["skipped"]] * 4
    assert gallery.add([path, path], boxes=[[0, 0, 9, 9], [0, 0, 9.2, 9]]) == [1, 1]
    write_image(path, seed=1)
    assert gallery.add(path).outcomes == ["added"]
    assert gallery.add(make_vectors(2)[[0, 1, 0]]).outcomes == ["added", "added", "skipped"]


def test_second_add_labels_rows_and_forget_leaves_nothing(gallery, tmp_path, cli):
    paths = [write_image(tmp_path / "Adelaide" / f"{index}.jpg") for index in range(3)]
    cli("gallery", "add", gallery.path, tmp_path / "Adelaide")
    output = cli("gallery", "add", gallery.path, paths[0].parent, "--identity", "Adelaide").out
    assert "Labelled 3 " in output
    assert find_traces(gallery.path, [b"Adelaide"])
    cli("gallery", "forget", gallery.path, "Adelaide")
    assert gallery.search(paths[0]) == [[]]
    assert find_traces(gallery.path, [b"Adelaide"]) == []


def test_conflicting_name_is_never_overwritten(gallery, tmp_path, cli):
    table = write_table(tmp_path, "path,identity\na.jpg,Ada\nb.jpg,Bo\n")
    gallery.add(tmp_path / "b.jpg", "Cy")
    assert "--keep-names" in cli("gallery", "add", gallery.path, table, fails=True).err
    assert get_names(gallery) == ["Cy"]
    assert "another name" in cli("gallery", "add", gallery.path, table, "--keep-names").out
    assert gallery.add(tmp_path / "b.jpg").outcomes == ["skipped"]
    with pytest.raises(ConflictError, match="stored as 'Ada'"):
        gallery.add(tmp_path / "a.jpg", "Di")
    assert get_names(gallery) == ["Cy", "Ada"]


def test_copy_under_two_names_in_one_table_is_reported_each_time(gallery, tmp_path, cli):
    table = write_table(tmp_path, "path,identity\na.jpg,Ada\ncopy.jpg,Bo\n")
    shutil.copy(tmp_path / "a.jpg", tmp_path / "copy.jpg")
    for _ in range(2):
        output = cli("gallery", "add", gallery.path, table)
        assert "copy.jpg is given as 'Bo'" in output.err
        assert "Skipped 1 that are stored under another name" in output.out
        assert get_names(gallery) == ["Ada"]


@pytest.mark.parametrize("name", ["Nan", "Na", "unknown", "N/A"])
def test_every_interface_stores_or_refuses_a_name_alike(gallery, image_paths, cli, name):
    is_valid = name in ("Nan", "Na")
    gallery.add(make_vectors(3), ["a", "b", "c"])
    for write in (
        lambda: gallery.add(image_paths[0], name),
        lambda: gallery.label([0], name),
        lambda: gallery.rename("b", name, merge=True),
    ):
        if is_valid:
            write()
        else:
            with pytest.raises(InputError, match="means unlabelled"):
                write()
    cli("gallery", "add", gallery.path, image_paths[1], "--identity", name, fails=not is_valid)
    cli("gallery", "rename", gallery.path, "c", name, "--merge", fails=not is_valid)
    assert get_names(gallery) == ([name] * 5 if is_valid else ["a", "b", "c"])


@pytest.mark.parametrize(
    "name", ["O'Brien", "x' OR '1'='1", 'a"b`c\\', "<b>Zoë</b>", "100%_", "007"]
)
def test_names_are_stored_as_text(gallery, name):
    gallery.add(make_vectors(3), [name, "Ada", "7"], cameras=[name, "gate", "gate"])
    assert get_ids(gallery.search(make_vectors(1), cameras=name)[0]) == [0]
    assert gallery.rename(name, name + "'") == [0]
    assert get_names(gallery) == [name + "'", "Ada", "7"]
    assert (gallery.forget(name + "'"), len(gallery)) == (1, 2)


def test_user_columns_are_kept_and_exported(gallery, tmp_path, cli):
    text = "path,Name,id,Chip,group,notes\na.jpg,Ada,9,007,g1,\nb.jpg,Bo,8,7,g2,=1+1\n"
    table = write_table(tmp_path, text)
    cli("gallery", "add", gallery.path, table, "--column", "identity=Name")
    gallery.add(tmp_path / "a.jpg", columns={"notes": "limps", "Chip": "other"})
    gallery.add(make_vectors(1), columns={"weight": [4.5]}, groups="g3")
    cli("gallery", "export", gallery.path, "--out", tmp_path / "all.xlsx")
    expected = {
        "identity": ["Ada", "Bo", ""],
        "group": ["g1", "g2", "g3"],
        "id_original": ["9", "8", ""],
        "Chip": ["007", "7", ""],
        "notes": ["limps", "=1+1", ""],
        "weight": ["", "", "4.5"],
    }
    for rows in gallery.table(), pd.read_excel(tmp_path / "all.xlsx", dtype=str, engine="openpyxl"):
        assert rows[list(expected)].fillna("").to_dict("list") == expected


def test_exif_time_is_stored_unless_a_time_is_given(gallery, tmp_path):
    exif = Image.Exif()
    exif[0x0132] = "2024:03:31 14:05:00"
    paths = [tmp_path / "a.jpg", tmp_path / "b.jpg"]
    for path, pixels in zip(paths, make_images(2), strict=True):
        Image.fromarray(pixels).save(path, exif=exif)
    gallery.add(paths, times=[None, "2020-01-02"])
    assert gallery.table()["time"].dt.year.tolist() == [2024, 2020]


def test_thumbnail_has_the_true_shape(gallery, tmp_path):
    path = write_image(tmp_path / "wide.png", size=(2048, 512))
    gallery.add(path)
    gallery.add(path, boxes=[[100, 50, 400, 150]])
    gallery.add(make_vectors(1))
    whole, boxed = (Image.open(BytesIO(gallery.thumbnail(row_id))) for row_id in (0, 1))
    assert (whole.size, boxed.size, gallery.thumbnail(2)) == ((512, 128), (300, 100), None)
    expected = np.asarray(Image.open(path), int)[50:150, 100:400]
    assert np.abs(np.asarray(boxed) - expected).mean() < 3
    with pytest.raises(InputError, match="no row with id 3"):
        gallery.thumbnail(3)


def test_source_selects_among_cameras_with_one_name(tmp_path, image_paths, cli):
    tables = [
        write_table(
            tmp_path / source,
            "path,identity,camera,source,split\n"
            + "".join(f"{n}.jpg,{n // 2},gate,{source},train\n" for n in range(8)),
        )
        for source in ("north", "south")
    ]
    settings = make_tiny_settings("transreid")
    model = reidkit.load(reidkit.train(tables, tmp_path / "run", "transreid", settings))
    gallery = Gallery(tmp_path / "gallery", model)
    north, south = (model.embed(image_paths[:2], "gate", name) for name in ("north", "south"))
    assert np.abs(north - south).max() > 1e-3
    with pytest.raises(InputError, match="source="):
        gallery.add(image_paths[0], "Ada", "gate")
    gallery.add(image_paths[0], "Ada", "gate", source="north")
    table = write_table(tmp_path, "path,identity,camera\nbo.jpg,Bo,gate\n")
    shutil.copy(image_paths[1], tmp_path / "bo.jpg")
    cli("gallery", "add", gallery.path, table, "--source", "south")
    assert gallery.get_vectors()[1] == pytest.approx(np.stack([north[0], south[1]]), abs=1e-5)
    match = gallery.search(image_paths[1], camera="gate", source="south")[0][0]
    decision = gallery.identify(image_paths[0], "gate", source="north")[0]
    assert [match.score, decision.score] == pytest.approx([1, 1], abs=1e-5)
    assert "1.000" in cli("search", gallery.path, table, "--source", "south").out


def test_embed_file_in_another_directory_keeps_paths_and_is_a_duplicate(
    gallery, run, tmp_path, cli
):
    table = write_table(tmp_path / "photos", "path,identity,notes\na.jpg,Ada,x\nb.jpg,Bo,y\n")
    vector_file = tmp_path / "elsewhere/vectors.parquet"
    cli("embed", run, table, "--out", vector_file)
    gallery.add(tmp_path / "photos/a.jpg")
    cli("gallery", "add", gallery.path, vector_file)
    assert "Skipped 2 " in cli("gallery", "add", gallery.path, table).out
    assert gallery.table().iloc[:, [1, 2, -1]].to_numpy().tolist() == [
        ["Ada", str(tmp_path / "photos/a.jpg"), "x"],
        ["Bo", str(tmp_path / "photos/b.jpg"), "y"],
    ]
    # An earlier release's file has the fingerprint, and no record of the table's directory.
    contents = pq.read_table(vector_file)
    metadata = {"reidkit.fingerprint": gallery.model.fingerprint}
    pq.write_table(contents.replace_schema_metadata(metadata), vector_file)
    assert "does not exist" in cli("gallery", "add", gallery.path, vector_file, fails=True).err


def test_another_model_of_the_same_dimension_is_refused(gallery, dataset_csv, tmp_path, cli):
    settings = make_tiny_settings("baseline")
    other = reidkit.train(dataset_csv, tmp_path / "other", "baseline", settings)
    assert reidkit.load(other).dim == gallery.model.dim
    with pytest.raises(InputError, match="another model's vectors"):
        Gallery(gallery.path, other)
    cli("embed", other, dataset_csv, "--out", vector_file := tmp_path / "vectors.parquet")
    error = cli("gallery", "add", gallery.path, vector_file, fails=True).err
    assert "another model's vectors" in error


def test_add_under_torchrun_stores_rows_once(gallery, image_paths, cli, monkeypatch):
    monkeypatch.setenv("MASTER_ADDR", "127.0.0.1")
    monkeypatch.setenv("WORLD_SIZE", "2")
    for rank, expected_count in (1, 0), (0, 2):
        monkeypatch.setenv("RANK", str(rank))
        output = cli("gallery", "add", gallery.path, *image_paths[:2]).out
        assert len(gallery) == expected_count
    assert "Added 2 " in output
    assert get_world_size() == 1  # So that its engine does not wait for the other process.
