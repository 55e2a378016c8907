"""A gallery deletes only the files that it created, and survives a lost or stale manifest."""

import errno
import os
import shutil

import pytest
from galleries import SMALL_MODELS, get_ids, get_names, make_images, make_vectors, read_tree

from reidkit import Gallery, InputError


def test_create_refuses_directory_with_user_files(tmp_path, cli, image_paths):
    shutil.copytree(SMALL_MODELS[0], tmp_path / "model-v1")
    shutil.copytree(SMALL_MODELS[1], tmp_path / "model-v2")
    (tmp_path / "table-2024.csv").write_text("path\n")
    expected = read_tree(tmp_path)
    arguments = "gallery", "add", tmp_path, image_paths[0], "--model", tmp_path / "model-v2"
    assert "other files" in cli(*arguments, fails=True).err
    assert read_tree(tmp_path) == expected
    assert not (tmp_path / ".lock").exists()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("gallery.json", '{"title": "Holiday"}', "no data"),
        ("gallery.json", '{"format": 3}', "Upgrade reidkit"),
        ("gallery.sqlite", "not a database " * 100, "damaged"),
    ],
)
def test_foreign_file_with_a_reserved_name_is_kept(tmp_path, small_models, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        Gallery(tmp_path, small_models[0])
    assert read_tree(tmp_path) == {name: text.encode()}


def test_no_operation_deletes_user_files(tmp_path, small_models, cli):
    gallery = Gallery(tmp_path, small_models[0])
    gallery.add(make_images(2), ["Ada", "Bo"])
    (model_copy,) = tmp_path.glob("model-*")
    cli("gallery", "export", tmp_path, "--out", tmp_path / "table-backup.xlsx")
    names = [".draft-0123abcd.json", "model-0123456789ab/config.json", f"{model_copy.name}/a.txt"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("user data")
    cli("gallery", "list", tmp_path)
    gallery.forget("Ada")
    gallery.reembed(small_models[1])
    assert {*names, "table-backup.xlsx"} <= set(read_tree(Gallery(tmp_path).path))
    assert [path.name for path in model_copy.iterdir()] == ["a.txt"]


def test_model_copy_replaced_by_a_link_is_not_followed(tmp_path, small_models):
    gallery = Gallery(tmp_path / "gallery", small_models[0])
    (model_copy,) = gallery.path.glob("model-*")
    model_copy.symlink_to(shutil.move(model_copy, tmp_path / "own-model"))
    gallery.reembed(small_models[1])
    assert read_tree(tmp_path / "own-model") == read_tree(SMALL_MODELS[0])


@pytest.mark.parametrize("text", [None, "", '{"format": 1, "table": "table-0123456789ab"}'])
def test_lost_or_stale_manifest_is_written_again(gallery, text):
    gallery.add(make_vectors(2), ["Ada", "Bo"])
    gallery.forget("Bo")
    expected, manifest = read_tree(gallery.path), gallery.path / "gallery.json"
    manifest.unlink() if text is None else manifest.write_text(text)
    assert get_names(Gallery(gallery.path)) == ["Ada"]
    assert read_tree(gallery.path) == expected


def test_lost_database_is_not_replaced_by_an_empty_one(gallery, model):
    gallery.store.database_path.unlink()
    expected = read_tree(gallery.path)
    with pytest.raises(InputError, match="Restore"):
        Gallery(gallery.path, model)
    assert read_tree(gallery.path) == expected


def test_lost_model_is_recovered_by_reembed(tmp_path, small_models):
    Gallery(tmp_path, small_models[0]).add(images := make_images(2))
    shutil.rmtree(*tmp_path.glob("model-*"))
    with pytest.raises(InputError, match="lost its model"):
        Gallery(tmp_path).search(images)
    Gallery(tmp_path).reembed(small_models[0])
    assert Gallery(tmp_path).search(images[1])[0][0].id == 1


def test_backup_copied_over_the_directory_is_restored(tmp_path, small_models):
    gallery, images = Gallery(tmp_path / "gallery", small_models[0]), make_images(3)
    gallery.add(images[0], "Ada")
    shutil.copytree(gallery.path, tmp_path / "backup")
    gallery.add(images[1], "Bo")
    gallery.reembed(small_models[1])
    shutil.copytree(tmp_path / "backup", gallery.path, dirs_exist_ok=True)
    expected = read_tree(gallery.path)
    assert get_names(Gallery(gallery.path)) == ["Ada"]
    assert read_tree(gallery.path) == expected
    assert gallery.search(images[0])[0][0].score == pytest.approx(1, abs=1e-5)


def test_reader_notices_a_restored_backup_that_reuses_ids(gallery, tmp_path):
    vectors = make_vectors(3)
    shutil.copytree(gallery.path, tmp_path / "backup")
    gallery.add(vectors[0])
    assert get_ids(gallery.search(vectors[0])[0]) == [0]
    shutil.copytree(tmp_path / "backup", gallery.path, dirs_exist_ok=True)
    for vector in vectors[1:]:
        Gallery(gallery.path).add(vector)
    assert gallery.search(vectors[1])[0][0].score == pytest.approx(1, abs=1e-5)


def test_gallery_opens_without_its_original_model_and_images(image_paths, tmp_path):
    model = shutil.copytree(SMALL_MODELS[1], tmp_path / "model")
    image = shutil.copy(image_paths[0], tmp_path / "ada.jpg")
    Gallery(tmp_path / "gallery", model).add([image, image_paths[40]], ["Ada", "Bo"])
    shutil.rmtree(model)
    image.unlink()
    moved = Gallery(shutil.move(tmp_path / "gallery", tmp_path / "moved #1?"))
    best = moved.search(image_paths[0])[0][0]
    assert (best.identity, best.score) == ("Ada", pytest.approx(1, abs=1e-5))


def test_home_relative_path_on_a_drive_without_hard_links(tmp_path, small_models, monkeypatch):
    def refuse_link(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(os, "link", refuse_link)
    Gallery("~/x", small_models[0]).add(make_images(2), ["Ada", "Bo"])
    Gallery("~/x").forget("Ada")
    assert get_names(Gallery(tmp_path / "x")) == ["Bo"]
    assert {path.stat().st_nlink for path in tmp_path.rglob("*") if path.is_file()} == {1}


def test_size_stays_within_twice_the_live_data(gallery):
    vectors = make_vectors(3100)
    gallery.add(vectors[:3000], ["Ada", "Bo", "Bo"] * 1000)
    for vector in vectors[3000:]:
        gallery.add(vector)

    def get_overhead():
        return gallery.store.database_path.stat().st_size / (len(gallery) * vectors[0].nbytes)

    assert get_overhead() < 2
    gallery.forget("Bo")
    assert get_overhead() < 2
