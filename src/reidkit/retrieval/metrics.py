"""mAP, CMC and mINP, without sorting the gallery or holding the whole similarity matrix."""

__lazy_modules__ = ["reidkit.retrieval.reranking"]

import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from reidkit.errors import InputError
from reidkit.retrieval.reranking import iter_reranked_blocks
from reidkit.retrieval.similarity import iter_similarity_blocks, l2_normalize

# Integer codes for the queries [Q] and for the gallery [G]; -1 means missing.
type CodePair = tuple[np.ndarray, np.ndarray]
# By name, the attributes that a match must not share with its query.
type ExclusionKeys = Mapping[str, CodePair]

BOOTSTRAP_SAMPLE_COUNT = 1000


@dataclass(frozen=True)
class Scores:
    """Retrieval metrics from 0 to 1. Each array has one entry per query that was scored."""

    query: np.ndarray
    """The query's index."""
    identity: np.ndarray
    """The integer code of the query's identity."""
    ap: np.ndarray
    """Average precision: the mean of the precision at each match."""
    inp: np.ndarray
    """Inverse negative penalty: the number of matches over the rank of the last."""
    first_rank: np.ndarray
    """The rank of the first match, from 1."""
    skipped: int
    """The number of queries that had no match to find."""
    max_rank: int = 50
    """The length of `cmc`."""

    @property
    def mAP(self) -> float:  # noqa: N802
        """Mean average precision."""
        return float(self.ap.mean())

    @property
    def mINP(self) -> float:  # noqa: N802
        """Mean inverse negative penalty."""
        return float(self.inp.mean())

    @property
    def cmc(self) -> np.ndarray:
        """The CMC curve: `cmc[k - 1]` is the fraction of queries with a match in the first k."""
        return (self.first_rank <= np.arange(1, self.max_rank + 1)[:, None]).mean(axis=1)

    def compute_interval(self, values: np.ndarray) -> tuple[float, float]:
        """Compute the 95% bootstrap interval of a mean, by resampling identities.

        Args:
            values: One value per scored query, such as `ap`.

        Returns:
            The lower and the upper limit.
        """
        _, identities = np.unique(self.identity, return_inverse=True)
        sums, counts = np.bincount(identities, values), np.bincount(identities)
        rng = np.random.default_rng(0)
        samples = (rng.integers(len(sums), size=len(sums)) for _ in range(BOOTSTRAP_SAMPLE_COUNT))
        means = [sums[sample].sum() / counts[sample].sum() for sample in samples]
        lower, upper = np.quantile(means, [0.025, 0.975])
        return float(lower), float(upper)


class GroundTruth:
    """The gallery rows that match each query, and those that the protocol excludes."""

    def __init__(self, identities: CodePair, exclusion_keys: ExclusionKeys) -> None:
        self.query_ids, gallery_ids = identities
        self.exclusion_keys = exclusion_keys
        self._order = np.argsort(gallery_ids, kind="stable")
        self._start = np.searchsorted(gallery_ids[self._order], self.query_ids, "left")
        self._stop = np.searchsorted(gallery_ids[self._order], self.query_ids, "right")
        self._stop[self.query_ids < 0] = 0

    def get_positives(self, query_index: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the gallery indices of a query's identity, and a mask of those not excluded."""
        positives = self._order[self._start[query_index] : self._stop[query_index]]
        is_valid = np.ones(len(positives), bool)
        for query_keys, gallery_keys in self.exclusion_keys.values():
            if query_keys[query_index] >= 0:
                is_valid &= gallery_keys[positives] != query_keys[query_index]
        return positives, is_valid

    def require_a_match(self) -> None:
        """Raise `InputError` unless some query has a match that is not excluded."""
        query_indices = np.flatnonzero(self._stop > self._start)
        if not len(query_indices):
            raise InputError(
                "No query identity is in the gallery, so nothing can be scored. "
                "Check that both spell their identities alike."
            )
        if not any(self.get_positives(index)[1].any() for index in query_indices.tolist()):
            hint = "Each identity needs images that differ in that."
            if "group" in self.exclusion_keys:
                hint += " A group is one encounter; if yours is not, pass --column group=."
            elif "camera" in self.exclusion_keys:
                hint += " To count such matches, use the camera-free protocol."
            if "day" in self.exclusion_keys:
                hint += (
                    " Days come from the time column or from EXIF; to count same-day matches, "
                    "pass --column time=."
                )
            shared = " or ".join(self.exclusion_keys)
            raise InputError(f"Every match shares its query's {shared}, and is left out. {hint}")


def factorize_jointly(query_labels: ArrayLike, gallery_labels: ArrayLike) -> CodePair:
    """Encode two lists of labels as integers, with equal codes for equal labels."""
    query, gallery = (
        pd.Series(np.asarray(labels, dtype=object)) for labels in (query_labels, gallery_labels)
    )
    codes = pd.factorize(pd.concat([query, gallery]))[0]
    return codes[: len(query)], codes[len(query) :]


def compute_match_ranks(
    scores: np.ndarray, positives: np.ndarray, is_valid: np.ndarray
) -> np.ndarray:
    """Return the ascending ranks of the valid `positives` in `scores` [G], which is overwritten.

    A match ranks after every negative with an equal score, so ties never raise a metric.
    """
    match_scores = np.sort(scores[positives[is_valid]])[::-1]
    if not len(match_scores):
        return np.empty(0, np.int64)
    scores[positives] = -np.inf
    outranks = scores >= match_scores[-1]
    # Selecting before sorting is faster only if few are selected, as with a trained model.
    negatives = scores[outranks] if np.count_nonzero(outranks) < len(scores) // 16 else scores
    negatives.sort()
    negative_counts = len(negatives) - np.searchsorted(negatives, match_scores)
    return np.arange(1, len(match_scores) + 1) + negative_counts


def _iter_match_ranks(blocks: Iterable[np.ndarray], truth: GroundTruth) -> Iterator[np.ndarray]:
    thread_count, offset = os.cpu_count() or 1, 0

    def rank_queries(indices: np.ndarray) -> list[np.ndarray]:
        return [compute_match_ranks(block[i - offset], *truth.get_positives(i)) for i in indices]

    with ThreadPoolExecutor(thread_count) as pool:
        for block in blocks:
            chunks = np.array_split(offset + np.arange(len(block)), thread_count)
            for ranks in pool.map(rank_queries, chunks):
                yield from ranks
            offset += len(block)


def score_embeddings(
    query: np.ndarray,
    gallery: np.ndarray,
    truth: GroundTruth,
    rerank: bool = False,
    max_rank: int = 50,
) -> Scores:
    """Score unit vectors `query` [Q, D] against `gallery` [G, D]; see `evaluate`."""
    truth.require_a_match()
    blocks = (iter_reranked_blocks if rerank else iter_similarity_blocks)(query, gallery)
    rows = [
        (index, (np.arange(1, len(ranks) + 1) / ranks).mean(), len(ranks) / ranks[-1], ranks[0])
        for index, ranks in enumerate(_iter_match_ranks(blocks, truth))
        if len(ranks)
    ]
    indices, ap, inp, first_rank = map(np.array, zip(*rows, strict=True))
    skipped_count = len(query) - len(rows)
    return Scores(indices, truth.query_ids[indices], ap, inp, first_rank, skipped_count, max_rank)


def evaluate(
    query: ArrayLike,
    gallery: ArrayLike,
    query_ids: ArrayLike,
    gallery_ids: ArrayLike,
    query_cameras: ArrayLike | None = None,
    gallery_cameras: ArrayLike | None = None,
    rerank: bool = False,
    max_rank: int = 50,
) -> Scores:
    """Score query embeddings against gallery embeddings by cosine similarity.

    Gallery rows that share both identity and camera with a query are excluded. If the queries are
    the gallery itself, so is each query's own row.

    Args:
        query: Embeddings [Q, D], of any length.
        gallery: Embeddings [G, D].
        query_ids: The queries' identities [Q].
        gallery_ids: The gallery's identities [G]. A row with None is a distractor.
        query_cameras: The queries' cameras [Q].
        gallery_cameras: The gallery's cameras [G].
        rerank: Whether to apply k-reciprocal re-ranking.
        max_rank: The length of the CMC curve.

    Returns:
        The metrics. A query with no match is skipped, and counted.

    Raises:
        InputError: If the shapes disagree, a value is not finite, or no query has a match.
    """
    query = l2_normalize(query, "The query vectors")
    gallery = l2_normalize(gallery, "The gallery vectors")
    if query.shape[1] != gallery.shape[1]:
        raise InputError(
            f"`query` has dimension {query.shape[1]}; `gallery` has dimension {gallery.shape[1]}."
        )
    if (query_cameras is None) != (gallery_cameras is None):
        raise InputError("Give both `query_cameras` and `gallery_cameras`, or neither.")

    def encode_labels(kind: str, query_labels: ArrayLike, gallery_labels: ArrayLike) -> CodePair:
        sides = ("query", query, query_labels), ("gallery", gallery, gallery_labels)
        for side, vectors, labels in sides:
            if np.shape(labels) != (len(vectors),):
                raise InputError(
                    f"{len(vectors)} {side} vectors came with {np.size(labels)} {kind}. "
                    "Give one for each, in a flat list."
                )
        return factorize_jointly(query_labels, gallery_labels)

    identities = encode_labels("identities", query_ids, gallery_ids)
    exclusion_keys = {}
    if query_cameras is not None and gallery_cameras is not None:
        exclusion_keys["camera"] = encode_labels("cameras", query_cameras, gallery_cameras)
    if len(query) > 1 and np.array_equal(*identities) and np.array_equal(query, gallery):
        exclusion_keys["image"] = (np.arange(len(query)),) * 2
    truth = GroundTruth(identities, exclusion_keys)
    return score_embeddings(query, gallery, truth, rerank, max_rank)
