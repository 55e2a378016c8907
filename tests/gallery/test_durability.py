"""Kills, interrupts, full disks and concurrent writers."""

import random
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from galleries import (
    SMALL_MODELS,
    find_traces,
    get_names,
    make_images,
    make_vectors,
    read_tree,
    snapshot_each_step,
)
from helpers import start_subprocess
from writers import add_and_kill, add_each, write_until_killed

from reidkit import Gallery, InputError
from reidkit.gallery import embedding, erasure, index, store


def count_rows(gallery):
    return gallery.identities().set_index("identity")["pictures"].to_dict()


def apply_log_line(counts, line):
    match line.split():
        case ["add", count, name]:
            return counts | {name: int(count)}
        case ["rename", old, new]:
            return {new if name == old else name: count for name, count in counts.items()}
        case ["forget", old]:
            return {name: count for name, count in counts.items() if name != old}
    return counts


def test_sigkill_loses_no_acknowledged_write(tmp_path, image_paths, request):
    Gallery(path := tmp_path / "gallery", SMALL_MODELS[0])
    rng, counts = random.Random(0), {}
    for attempt in range(50 if request.config.getoption("--soak") else 4):
        (log := tmp_path / f"log-{attempt}").touch()
        writer = start_subprocess(
            write_until_killed, path, log, image_paths[0], SMALL_MODELS, 1001 * attempt
        )
        # Kill during each kind of write in turn, at a random time.
        while log.read_text().count("done") < 1 + attempt % 4:
            assert writer.is_alive()
            time.sleep(0.001)
        time.sleep(rng.uniform(0, [0.03, 0.01, 0.02, 0.1][attempt % 4]))
        writer.kill()
        writer.join()
        lines = log.read_text().splitlines()
        for line in lines[: len(lines) // 2 * 2]:
            counts = apply_log_line(counts, line)
        gallery = Gallery(path)
        assert count_rows(gallery) in (counts, apply_log_line(counts, lines[-1]))
        counts = count_rows(gallery)
        assert gallery.search(gallery.crop(0))[0][0].score == pytest.approx(1, abs=1e-4)
        assert len(list(path.glob("model-*"))) == 1


@pytest.mark.parametrize("next_write", ["same add", "forget"])
def test_killed_add_leaves_no_crop_and_resumes(tmp_path, small_models, next_write, monkeypatch):
    model, images = small_models[0], make_images(20)
    reference = Gallery(tmp_path / "reference", model)
    reference.add(images)
    crop_traces = [reference.crop(row_id)[100:132] for row_id in range(20)]
    gallery = Gallery(tmp_path / "gallery", model)
    gallery.add(make_images(1, seed=1), "Ada")
    writer = start_subprocess(add_and_kill, gallery.path, images, "Private-Name", 4, 3)
    writer.join()
    assert writer.exitcode == -signal.SIGKILL
    assert find_traces(gallery.path, [b"Private-Name", *crop_traces]) == []
    assert get_names(Gallery(gallery.path)) == ["Ada"]
    assert gallery.store.checkpoint_path.exists()
    if next_write == "forget":
        with pytest.raises(InputError, match="no identity"):
            gallery.forget("Private-Name")
    else:
        embedded_counts, embed_crops = [], model.embed_crops
        monkeypatch.setattr(embedding, "CHUNK_SIZE", 4)
        monkeypatch.setattr(
            model,
            "embed_crops",
            lambda crops, sides: embedded_counts.append(len(sides)) or embed_crops(crops, sides),
        )
        assert gallery.add(images, "Private-Name").count_outcome("added") == 20
        assert sum(embedded_counts) == 8
        assert gallery.get_vectors()[1][1:] == pytest.approx(reference.get_vectors()[1], abs=1e-5)
    assert not gallery.store.checkpoint_path.exists()


def test_rolled_back_add_leaves_no_bytes_in_space_that_erasure_freed(tmp_path, small_models):
    gallery = Gallery(tmp_path / "gallery", small_models[0])
    gallery.add(make_vectors(900, dim=gallery.model.dim), ["Ada"] * 899 + ["Bo"])
    gallery.forget("Ada")
    vectors = make_vectors(300, seed=1, dim=gallery.model.dim)
    traces = [b"Private-Name", *(vector.tobytes()[:32] for vector in vectors[::10])]
    add = partial(gallery.add, vectors, "Private-Name")
    snapshot = snapshot_each_step(gallery.path, tmp_path, add)[-3]
    assert find_traces(snapshot, traces)
    assert get_names(Gallery(snapshot)) == ["Bo"]
    assert find_traces(snapshot, traces) == []


def test_create_can_be_repeated_after_a_kill_at_any_step(tmp_path, small_models):
    path = tmp_path / "gallery"
    snapshots = snapshot_each_step(path, tmp_path, lambda: Gallery(path, small_models[0]))
    assert len(snapshots) > 5
    for snapshot in snapshots:
        assert Gallery(snapshot, small_models[0]).add(make_images(1)) == [0]
        assert len(list(snapshot.glob("model-*"))) == 1
        assert Gallery(snapshot).model.fingerprint == small_models[0].fingerprint


def test_interrupt_while_indexing_stores_nothing(gallery, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    gallery.add(make_vectors(5))
    monkeypatch.setattr(index, "MIN_INDEXED_ROWS", 10)
    monkeypatch.setattr(index.Quantizer, "encode", interrupt)
    expected = read_tree(gallery.path)
    with pytest.raises(KeyboardInterrupt):
        gallery.add(make_vectors(10, seed=1))
    assert read_tree(gallery.path) == expected


def fill_disk(monkeypatch):
    """SQLite reports a file that may not grow as it reports a full disk."""
    monkeypatch.setattr(store, "WRITE_PRAGMAS", f"{store.WRITE_PRAGMAS} PRAGMA max_page_count = 1;")


def test_full_disk_changes_nothing_and_forget_states_its_need(gallery, monkeypatch):
    gallery.add(make_vectors(100), ["Ada", "Bo"] * 50)
    expected = read_tree(gallery.path)
    fill_disk(monkeypatch)
    with pytest.raises(InputError, match=r"is full\. The gallery is unchanged"):
        gallery.add(make_vectors(100, seed=1))
    with pytest.raises(InputError, match=r"Nothing was erased: this needs about \d+ MB"):
        gallery.forget("Ada")
    assert read_tree(gallery.path) == expected


def test_full_disk_while_compacting_reports_the_erasure(gallery, monkeypatch):
    vectors, reclaim_space = make_vectors(100), erasure._reclaim_space
    gallery.add(vectors, ["Private-Name", "Bo"] * 50)
    monkeypatch.setattr(
        erasure, "_reclaim_space", lambda store: (fill_disk(monkeypatch), reclaim_space(store))
    )
    assert gallery.forget("Private-Name") == gallery.store.read_state().erased_count == 50
    assert find_traces(gallery.path, [b"Private-Name", vectors[0].tobytes()[:32]]) == []


def test_processes_share_one_gallery(tmp_path, image_paths):
    gallery = Gallery(tmp_path / "gallery", SMALL_MODELS[0])
    writers = [
        start_subprocess(add_each, gallery.path, "Ada", image_paths[:20]),
        start_subprocess(add_each, gallery.path, "Ada", image_paths[10:30]),
    ]
    while any(writer.is_alive() for writer in writers):
        gallery.add(image_paths[50], "Visitor")
        assert gallery.search(image_paths[50])[0][0].identity == "Visitor"
        gallery.forget("Visitor")
        time.sleep(0.2)
    assert [writer.exitcode for writer in writers] == [0, 0]
    assert count_rows(gallery) == {"Ada": 30}


def test_threads_share_one_gallery(gallery):
    def add_and_search(vector):
        return gallery.add(vector)[0], gallery.search(vector, 1)[0][0].id

    with ThreadPoolExecutor(4) as executor:
        results = list(executor.map(add_and_search, make_vectors(24)))
    assert sorted(results) == [(row_id, row_id) for row_id in range(24)]


def test_database_passes_integrity_check_after_erasure(gallery):
    gallery.add(make_images(30), ["Ada", "Bo", "Cy"] * 10)
    gallery.forget("Ada", "Bo")
    connection = sqlite3.connect(gallery.store.database_path)
    assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    connection.close()
