import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from reidkit import InputError, evaluate
from reidkit.retrieval import reranking
from reidkit.retrieval.similarity import iter_similarity_blocks, l2_normalize


def make_unit_vectors(*degrees):
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=1)


def test_single_match_at_rank_two():
    scores = evaluate(make_unit_vectors(0), make_unit_vectors(1, 2, 3, 4, 5), ["a"], list("babbb"))
    assert (scores.mAP, scores.mINP) == (0.5, 0.5)
    assert scores.cmc.tolist() == [0] + [1] * 49


def test_camera_filter_on_a_worked_example():
    scores = evaluate(
        make_unit_vectors(0),
        make_unit_vectors(1, 2, 3, 4, 5),
        [7],
        [7, 7, 1, 1, 7],
        ["x"],
        list("xyxyz"),
    )
    assert scores.mAP == pytest.approx((1 / 1 + 2 / 4) / 2)
    assert scores.mINP == 2 / 4


def test_query_without_a_match_is_skipped_and_counted():
    scores = evaluate(make_unit_vectors(0, 9), make_unit_vectors(1, 2), ["a", "z"], ["a", "b"])
    assert (scores.mAP, scores.skipped) == (1, 1)


def test_constant_embedding_scores_below_chance():
    scores = evaluate(np.ones((2, 4)), np.ones((10, 4)), [0, 1], np.arange(10))
    assert (scores.mAP, scores.cmc[8]) == (0.1, 0)


def test_query_never_matches_its_own_row():
    vectors = make_unit_vectors(0, 90, 1, 91)
    assert evaluate(vectors, vectors, list("aabb"), list("aabb")).cmc[0] == 0


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"gallery_ids": [1, 2]}, "3 gallery vectors came with 2 identities"),
        ({"query_ids": ["1"]}, "No query identity is in the gallery"),
        ({"query_cameras": [0], "gallery_cameras": [0, 1, 1]}, "shares its query's camera"),
        ({"query_cameras": [0]}, "Give both"),
        ({"query": [[np.nan, 1]]}, "NaN"),
        ({"query": [[1, 1, 1]]}, "dimension 3"),
    ],
)
def test_invalid_arguments_are_refused(overrides, message):
    arguments = {
        "query": make_unit_vectors(0),
        "gallery": make_unit_vectors(1, 2, 3),
        "query_ids": [1],
        "gallery_ids": [1, 2, 3],
    }
    with pytest.raises(InputError, match=message):
        evaluate(**arguments | overrides)


@given(st.integers(0, 10**6), st.integers(1, 9), st.integers(2, 200), st.integers(1, 30))
def test_scores_equal_those_of_a_full_sort(seed, query_count, gallery_size, identity_count):
    rng = np.random.default_rng(seed)
    query, gallery = (
        rng.choice([-0.5, 0.5], (n, 4)) for n in (query_count, gallery_size)
    )  # With ties.
    ids, cameras = (
        [rng.integers(k, size=n) for n in (query_count, gallery_size)] for k in (identity_count, 3)
    )
    expected = []
    for vector, identity, camera in zip(query, ids[0], cameras[0], strict=True):
        is_valid = (ids[1] != identity) | (cameras[1] != camera)
        hits = [
            hit
            for _, hit in sorted(
                zip(-gallery[is_valid] @ vector, ids[1][is_valid] == identity, strict=True)
            )
        ]
        if any(hits):
            ranks = np.flatnonzero(hits) + 1
            expected.append(
                [np.mean(np.cumsum(hits)[ranks - 1] / ranks), len(ranks) / ranks[-1], ranks[0] <= 5]
            )
    assume(expected)
    scores = evaluate(query, gallery, *ids, *cameras)
    assert [scores.mAP, scores.mINP, scores.cmc[4]] == pytest.approx(np.mean(expected, axis=0))
    assert scores.skipped == query_count - len(expected)


def test_blocks_concatenate_to_the_full_matrix():
    a, b = (l2_normalize(np.random.default_rng(n).normal(size=(n, 5))) for n in (11, 7))
    assert np.allclose(
        np.concatenate([block.copy() for block in iter_similarity_blocks(a, b, max_elements=21)]),
        a @ b.T,
    )


def test_interval_resamples_identities_not_queries():
    gallery, gallery_ids = make_unit_vectors(0, 90), ["a", "b"]
    scores = evaluate(make_unit_vectors(*[1] * 100), gallery, ["a"] * 50 + ["b"] * 50, gallery_ids)
    assert scores.compute_interval(scores.ap) == (0.5, 1)


def compute_dense_distances(query, gallery, k1=20, k2=6, weight=0.3):
    points = np.concatenate([query, gallery]).astype(float)
    distance = ((points[:, None] - points) ** 2).sum(axis=2)
    distance /= distance.max(axis=1, keepdims=True)
    order = distance.argsort(axis=1)

    def find_reciprocal_set(i, k):
        return {j for j in order[i, : k + 1] if i in order[j, : k + 1]}

    encoding = np.zeros_like(distance)
    for i in range(len(points)):
        neighbors = find_reciprocal_set(i, k1)
        half_sets = [find_reciprocal_set(j, round(k1 / 2)) for j in neighbors]
        members = list(
            neighbors.union(*(h for h in half_sets if len(h & neighbors) > 2 / 3 * len(h)))
        )
        encoding[i, members] = np.exp(-distance[i, members]) / np.exp(-distance[i, members]).sum()
    encoding = encoding[order[:, :k2]].mean(axis=1)
    query_encoding, gallery_encoding = encoding[: len(query), None], encoding[len(query) :]
    intersection = np.minimum(query_encoding, gallery_encoding).sum(axis=2)
    jaccard = 1 - intersection / np.maximum(query_encoding, gallery_encoding).sum(axis=2)
    return (1 - weight) * jaccard + weight * distance[: len(query), len(query) :]


@pytest.mark.parametrize("count", [5, 150])
def test_sparse_reranking_equals_dense_reranking(count, monkeypatch):
    monkeypatch.setattr(reranking, "TILE_SIZE", 64)
    rng = np.random.default_rng(0)
    points = l2_normalize(
        rng.normal(size=(12, 8))[rng.integers(12, size=count)] + 0.6 * rng.normal(size=(count, 8))
    )
    query, gallery = np.split(points, [count // 4])
    assert np.allclose(
        -next(reranking.iter_reranked_blocks(query, gallery)),
        compute_dense_distances(query, gallery),
        atol=1e-5,
    )
