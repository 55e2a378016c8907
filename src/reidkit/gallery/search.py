"""Nearest rows: a matrix product in a small gallery, and the index in a large one.

Either way, a returned score is computed from the stored float32 vector.
"""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import Self

import numpy as np
from threadpoolctl import ThreadpoolController

from reidkit.data.dates import parse_time_bound
from reidkit.gallery.index import Quantizer, get_code_dtype
from reidkit.gallery.inputs import to_stored_name
from reidkit.gallery.row_cache import RowCache
from reidkit.gallery.rows import CHUNK_SIZE, NULL_TIME, read_vectors
from reidkit.gallery.store import IN_JSON_LIST, Transaction, to_json_list
from reidkit.inference.embedder import Embedder
from reidkit.inference.search import Match
from reidkit.retrieval.similarity import iter_similarity_blocks, select_top_k
lazy from reidkit.gallery.scan import find_candidates

type TimeInput = str | datetime | None
type Ranking = tuple[np.ndarray, np.ndarray]  # Indices into a `RowCache`, and their scores.

EPOCH, MICROSECOND = datetime(1970, 1, 1), timedelta(microseconds=1)
BLAS = ThreadpoolController().select(user_api="blas")
MIN_THREADED_PRODUCT = 10**8
MIN_RESCORED_ROWS = 32

# Parsing with pandas takes as long as a search, and successive searches have the same filter.
_parse_camera, _parse_time = lru_cache(typed=True)(to_stored_name), lru_cache(parse_time_bound)


@dataclass(frozen=True)
class RowFilter:
    """The rows to search. Times are inclusive, in microseconds since `EPOCH`."""

    cameras: frozenset[str] | None = None
    start: int | None = None
    end: int | None = None

    @classmethod
    def parse(cls, cameras: str | Iterable[str] | None, since: TimeInput, until: TimeInput) -> Self:
        names = start = end = None
        if cameras is not None:
            names = frozenset(map(_parse_camera, [cameras] if np.isscalar(cameras) else cameras))
        if since is not None:
            start = (_parse_time(str(since)) - EPOCH) // MICROSECOND
        if until is not None:
            last = _parse_time(str(until))
            if ":" not in str(until) and last.time() == time.min:
                last = datetime.combine(last, time.max)
            end = (last - EPOCH) // MICROSECOND
        return cls(names, start, end)

    def compute_mask(self, cache: RowCache) -> np.ndarray:
        mask = np.ones(len(cache["id"]), bool)
        if self.cameras is not None:
            codes = [cache.camera_codes.get(name, -1) for name in self.cameras]
            mask = np.isin(cache["camera"], np.array(codes, np.int32), kind="sort")
        if self.start is not None or self.end is not None:
            mask &= cache["time"] >= (NULL_TIME + 1 if self.start is None else self.start)
        if self.end is not None:
            mask &= cache["time"] <= self.end
        return mask


class Searcher:
    """Searches a gallery through a `RowCache`. Thread-safe."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cache = RowCache()

    def search(
        self,
        transaction: Transaction,
        queries: np.ndarray,
        top: int,
        row_filter: RowFilter,
        identities: bool,
    ) -> list[list[Match]]:
        """Rank rows for unit `queries` [Q, D]; with `identities`, each identity's best row."""
        with self._lock:
            cache = self._cache
            cache.refresh(transaction)
            mask, groups = row_filter.compute_mask(cache), None
            if identities:
                groups = cache["identity"]
                mask &= groups > 0
            is_valid = queries.any(axis=1)  # An empty box gives zeros, and matches nothing.
            queries = queries[is_valid]
            # BLAS threads spin for a while after a product, on the cores that the model needs next.
            product_size = queries.size * (queries.shape[1] if cache.quantizer else len(mask))
            with BLAS.limit(limits=1 if product_size < MIN_THREADED_PRODUCT else None):
                rankings = (
                    _rank_indexed(transaction, cache, cache.quantizer, queries, mask, groups, top)
                    if cache.quantizer
                    else _rank_exact(cache, queries, mask, groups, top)
                )
                return [
                    _read_matches(transaction, cache, next(rankings)) if valid else []
                    for valid in is_valid
                ]

    def search_text(
        self,
        transaction: Transaction,
        model: Embedder,
        query: np.ndarray,
        top: int,
        row_filter: RowFilter,
    ) -> list[Match]:
        """Exact at any size: the index covers whole vectors, and a caption matches only a part."""
        with self._lock:
            cache = self._cache
            cache.refresh(transaction)
            indices = np.flatnonzero(row_filter.compute_mask(cache))
            ids, scores = cache["id"][indices], np.empty(len(indices), np.float32)
            for offset in range(0, len(ids), CHUNK_SIZE):
                vectors = read_vectors(transaction, ids[offset : offset + CHUNK_SIZE])
                scores[offset : offset + CHUNK_SIZE] = model.select_text_columns(vectors) @ query
            return _read_matches(transaction, cache, _select_best(indices, scores, None, top))


def _select_best(
    indices: np.ndarray, scores: np.ndarray, groups: np.ndarray | None, top: int
) -> Ranking:
    """Return the `top` of the rows `indices`, with at most one row of each group."""
    if groups is None:
        best = select_top_k(scores, top)
        return indices[best], scores[best]
    row_groups = groups[indices]
    group_scores = np.full(row_groups.max(initial=0) + 1, -np.inf, np.float32)
    np.maximum.at(group_scores, row_groups, scores)
    best = np.flatnonzero(scores == group_scores[row_groups])
    best = np.sort(best[np.unique(row_groups[best], return_index=True)[1]])
    return _select_best(indices[best], scores[best], None, top)


def _rank_exact(
    cache: RowCache, queries: np.ndarray, mask: np.ndarray, groups: np.ndarray | None, top: int
) -> Iterator[Ranking]:
    indices = np.flatnonzero(mask)
    for block in iter_similarity_blocks(queries, cache["vector"]):
        for scores in block:
            yield _select_best(indices, scores[indices], groups, top)


def _rank_indexed(
    transaction: Transaction,
    cache: RowCache,
    quantizer: Quantizer,
    queries: np.ndarray,
    mask: np.ndarray,
    groups: np.ndarray | None,
    top: int,
) -> Iterator[Ranking]:
    codes = {name: cache[name] for name in get_code_dtype(queries.shape[1]).names or ()}
    for query, head, residual in zip(queries, *quantizer.project(queries), strict=True):
        indices, bounds = find_candidates(codes, head, residual, mask, groups, top)
        order = np.argsort(-bounds)
        bounds = bounds[order] + head @ quantizer.mean
        yield _rescore(transaction, cache["id"], query, indices[order], bounds, groups, top)


def _rescore(
    transaction: Transaction,
    ids: np.ndarray,
    query: np.ndarray,
    candidates: np.ndarray,
    bounds: np.ndarray,
    groups: np.ndarray | None,
    top: int,
) -> Ranking:
    """Score `candidates` in order of their upper `bounds`, until no other can enter the result."""
    indices, scores = candidates[:0], bounds[:0]
    batch_size = max(MIN_RESCORED_ROWS, top)
    while len(candidates):
        batch = np.sort(candidates[:batch_size])
        indices = np.append(indices, batch)
        scores = np.append(scores, read_vectors(transaction, ids[batch]) @ query)
        order = np.argsort(indices)  # Ties go to the earlier row.
        indices, scores = _select_best(indices[order], scores[order], groups, top)
        candidates, bounds = candidates[batch_size:], bounds[batch_size:]
        floors = np.full(len(candidates), scores[-1] if len(scores) == top else -np.inf)
        if groups is not None:
            order = np.argsort(groups[indices])
            slots = np.searchsorted(groups[indices], groups[candidates], sorter=order)
            slots = order[slots % len(order)]
            is_ranked = groups[indices[slots]] == groups[candidates]
            floors[is_ranked] = scores[slots[is_ranked]]
        candidates, bounds = candidates[bounds >= floors], bounds[bounds >= floors]
        batch_size = max(top, min(2 * batch_size, CHUNK_SIZE))
    return indices, scores


def _read_matches(transaction: Transaction, cache: RowCache, ranking: Ranking) -> list[Match]:
    ids = cache["id"][ranking[0]].tolist()
    scores, matches = dict(zip(ids, ranking[1].tolist(), strict=True)), {}
    for row_id, identity, path, camera, microseconds, *box in transaction.execute(
        "SELECT id, identity, path, camera, time, x1, y1, x2, y2 FROM rows "
        f"WHERE id {IN_JSON_LIST}",
        to_json_list(ids),
    ):
        matches[row_id] = Match(
            score=scores[row_id],
            identity=identity,
            path=path,
            box=None if box[0] is None else box,
            camera=camera,
            time=None if microseconds is None else (EPOCH + microseconds * MICROSECOND).isoformat(),
            id=row_id,
        )
    return [matches[row_id] for row_id in ids]
