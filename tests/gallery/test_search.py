"""Search, with and without the index, against a matrix product."""

import numpy as np
import pandas as pd
import pytest
from galleries import get_ids, make_vectors

from reidkit.gallery import index, scan, search
from reidkit.retrieval.similarity import l2_normalize


@pytest.fixture(params=["exact", "indexed"])
def any_gallery(request, gallery, monkeypatch):
    if request.param == "indexed":
        monkeypatch.setattr(index, "MIN_INDEXED_ROWS", 2)
    return gallery


def make_embeddings(identities, seed):
    """Vectors with a shared mean, a power-law spectrum and overlapping identities."""
    spectrum = np.arange(1, 193) ** -0.4
    centres = l2_normalize(make_vectors(1000, seed=7) * spectrum)
    deviations = l2_normalize(make_vectors(len(identities), seed) * spectrum[::-1])
    return l2_normalize(make_vectors(1, seed=8) + 0.6 * centres[identities] + 0.7 * deviations)


def test_search_sees_each_write(any_gallery):
    vectors, queries = make_vectors(300), make_vectors(5, seed=1)
    assert any_gallery.search(queries) == [[]] * 5
    for stop in 100, 200, 300:
        any_gallery.add(vectors[stop - 100 : stop], np.arange(stop - 100, stop) % 7)
        scores = queries @ vectors[:stop].T
        rankings = any_gallery.search(queries, top=10)
        assert list(map(get_ids, rankings)) == np.argsort(-scores)[:, :10].tolist()
    expected = pd.Series(scores[0]).groupby(np.arange(300) % 7).max().nlargest(3)
    matches = any_gallery.search(queries[0], 3, identities=True)[0]
    assert [int(match.identity) for match in matches] == expected.index.tolist()
    assert [match.score for match in matches] == pytest.approx(expected.tolist(), abs=1e-6)
    any_gallery.label([matches[0].id], None)
    assert matches[0].id not in get_ids(any_gallery.search(queries[0], 9, identities=True)[0])
    assert list(map(len, any_gallery.search(np.stack([0 * queries[0], queries[0]])))) == [0, 10]
    assert get_ids(any_gallery.search(queries[0], 5000)[0]) == np.argsort(-scores[0]).tolist()


def test_filters_on_camera_and_time(any_gallery):
    times = ["2024-03-01 09:00", "2024-03-02 23:00", "2024-03-03", None]
    any_gallery.add(make_vectors(4), cameras=list("aabb"), times=times)
    for filters, expected in [
        ({"cameras": ["b", "z"]}, [2, 3]),
        ({"cameras": []}, []),
        ({"since": "2024-03-02"}, [1, 2]),
        ({"until": "2024-03-02"}, [0, 1]),
        ({"until": "9999-12-31"}, [0, 1, 2]),
        ({"cameras": "a", "until": "2024-03-02 12:00"}, [0]),
    ]:
        assert sorted(get_ids(any_gallery.search(make_vectors(1), **filters)[0])) == expected
    assert any_gallery.search(make_vectors(1))[0][0].time == "2024-03-01T09:00:00"


@pytest.mark.parametrize("identity_count", [8, 500])
def test_index_has_high_recall_and_rescores_few_rows(gallery, monkeypatch, identity_count):
    monkeypatch.setattr(index, "MIN_INDEXED_ROWS", 5000)
    monkeypatch.setattr(scan, "MIN_ROWS_PER_THREAD", 4000)
    identities = np.sort(np.arange(10_000) % identity_count)
    vectors, cameras = make_embeddings(identities, 0), np.arange(10_000) % 100
    for rows in np.split(np.arange(10_000), 2):  # The second half is new to the trained index.
        gallery.add(vectors[rows], identities[rows], cameras[rows])
    assert gallery.store.read_state().trained_count == 5000
    queries = make_embeddings(np.r_[np.arange(50) * 9 % identity_count, 950:1000], seed=1)
    scores, rescored_counts, read_vectors = queries @ vectors.T, [], search.read_vectors
    monkeypatch.setattr(
        search,
        "read_vectors",
        lambda transaction, ids: rescored_counts.append(len(ids)) or read_vectors(transaction, ids),
    )
    best_scores = pd.DataFrame(scores.T).groupby(identities).transform("max").to_numpy().T
    for top, options, mask in [
        (1, {}, True),
        (10, {}, True),
        (10, {"cameras": "7"}, cameras == 7),
        (2, {"identities": True}, scores == best_scores),
        (8, {"identities": True}, scores == best_scores),
    ]:
        rescored_counts.clear()
        expected = np.argsort(-np.where(mask, scores, -1))[:, :top]
        pairs = zip(gallery.search(queries, top, **options), expected, strict=True)
        assert np.mean([len(set(get_ids(a)) & set(b)) / top for a, b in pairs]) >= 0.99
        assert sum(rescored_counts) < 0.1 * scores.size
