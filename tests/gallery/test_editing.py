"""Renaming, erasing and re-embedding."""

import numpy as np
import pandas as pd
import pytest
from galleries import find_traces, get_ids, get_names, make_vectors

import reidkit
from reidkit import Gallery, InputError
from reidkit.gallery import index


def test_rename_to_a_name_in_use_needs_merge(gallery):
    gallery.add(make_vectors(2), ["Ada", "Bo"])
    with pytest.raises(InputError, match="already"):
        gallery.rename("Ada", "Bo")
    with pytest.raises(InputError, match="no identity 'Cy'"):
        gallery.rename("Cy", "Di")
    gallery.rename("Ada", "Bo", merge=True)
    assert gallery.identities().to_numpy().tolist() == [["Bo", 2, 0]]


def test_forget_leaves_no_byte_of_three_rows_in_four_hundred(gallery, image_paths, monkeypatch):
    monkeypatch.setattr(index, "MIN_INDEXED_ROWS", 100)
    gallery.add(make_vectors(200), [f"id{number}" for number in range(200)])
    ids = gallery.add(
        image_paths[:3], "Earlier-Name", paths="private-path", columns={"notes": "private-note"}
    )
    gallery.add(make_vectors(197, seed=1), "Others")
    gallery.rename("Earlier-Name", "Private-Name")
    reader = Gallery(gallery.path)
    assert reader.search(image_paths[0])[0][0].identity == "Private-Name"
    traces = [b"Private-Name", b"private-path", b"private-note"]
    traces += map(bytes.fromhex, gallery.table(ids=ids, content_keys=True)["content_key"])
    traces += [gallery.vector(row_id).tobytes()[:32] for row_id in ids]
    traces += [read(i)[-40:] for i in ids for read in (gallery.crop, gallery.thumbnail)]
    with gallery.store.read() as transaction:
        traces += transaction.select_values("SELECT code FROM codes WHERE id = ?", ids[0])
        traces += transaction.select_values("SELECT mean FROM quantizer")
    assert find_traces(gallery.path, traces) == traces
    assert gallery.forget("Private-Name") == 3
    assert find_traces(gallery.path, [*traces, b"Earlier-Name"]) == []
    assert len(reader) == 397
    assert not set(get_ids(reader.search(image_paths[0], top=400)[0])) & set(ids)


def test_forget_leaves_no_copy_of_rows_that_sqlite_moved(tmp_path, small_models):
    """Names of many lengths, renamed and erased in turn, make SQLite split and merge pages."""
    gallery = Gallery(tmp_path, small_models[0])
    rng, vectors = np.random.default_rng(0), make_vectors(3000, dim=gallery.model.dim)
    groups = rng.integers(12, size=len(vectors))
    gallery.add(vectors, [f"<first-{group}>" for group in groups])
    for group in range(12):
        gallery.rename(f"<first-{group}>", f"<second-{group}>" + "x" * 30 * group)
    for group in range(11):
        gallery.forget(f"<second-{group}>" + "x" * 30 * group)
        traces = [f"<first-{group}>".encode(), f"<second-{group}>".encode()]
        assert find_traces(gallery.path, traces) == []
        words = np.frombuffer(gallery.store.database_path.read_bytes(), np.uint8)
        windows = np.lib.stride_tricks.sliding_window_view(words, 8).view("<u8")
        prefixes = np.ascontiguousarray(vectors[:, :2]).view("<u8")[:, 0]
        windows = windows[np.isin(windows & 0xFFFFF, prefixes & 0xFFFFF, kind="table")]
        assert (np.isin(prefixes, windows) == (groups > group)).all()


def test_remove_erases_rows_and_never_reuses_ids(gallery, image_paths, cli):
    gallery.add(image_paths[:5], "Ada")
    with pytest.raises(InputError, match="no row with id 9"):
        gallery.remove([0, 9])
    assert gallery.remove(4) == 1
    output = cli("gallery", "remove", gallery.path, 0, "--image", image_paths[2]).out
    assert "Erased 2 " in output
    cli("gallery", "remove", gallery.path, "--image", image_paths[2], fails=True)
    assert find_traces(gallery.path, [image_paths[2].name.encode()]) == []
    assert gallery.add(image_paths[4]) == [5]
    assert gallery.table()["id"].tolist() == [1, 3, 5]


def test_table_filters_and_revision(gallery):
    gallery.add(make_vectors(5), ["Ada", None, "Ada", None, None])
    revision, change_count = gallery.revision, gallery.change_count
    gallery.label([3], "Bo")
    keys = gallery.table(content_keys=True)["content_key"]
    for options, expected in [
        ({"identity": "Ada"}, [0, 2]),
        ({"unlabelled": True}, [1, 4]),
        ({"after": 0, "limit": 2}, [1, 2]),
        ({"ids": [4, 9, 0]}, [0, 4]),
        ({"changed_since": change_count}, [3]),
        ({"with_content_keys": keys[[2]]}, [2]),
    ]:
        assert gallery.table(**options)["id"].tolist() == expected
    assert gallery.revision != revision
    assert get_names(gallery) == ["Ada", None, "Ada", "Bo", None]


def test_reembed_moves_to_another_model(gallery, apc_run, image_paths):
    gallery.add(image_paths[:4], list("abcd"), columns=pd.DataFrame({"notes": list("wxyz")}))
    reader, old_vector = Gallery(gallery.path), gallery.model.embed(image_paths[0])
    expected = reader.table(content_keys=True)
    gallery.reembed(apc_run)
    assert reader.table(content_keys=True).equals(expected)
    expected_vectors = reidkit.load(apc_run).embed(image_paths[:4])
    assert reader.get_vectors()[1] == pytest.approx(expected_vectors, abs=1e-5)
    assert reader.search(image_paths[2])[0][0].identity == "c"
    with pytest.raises(InputError, match="re-embedded"):
        reader.search(old_vector)
    gallery.add(make_vectors(1, dim=gallery.model.dim))
    with pytest.raises(InputError, match="no crop"):
        gallery.reembed(apc_run)
