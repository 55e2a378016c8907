"""Nearest-neighbour search directly in DATA, without a gallery."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import batched, compress
from typing import Any

import numpy as np
import pandas as pd

from reidkit.data.samples import BOX_COLUMNS, Samples, drop_duplicate_images
from reidkit.inference.embedder import Embedder
from reidkit.inference.tables import embed_query_and_gallery, embed_table
from reidkit.retrieval.similarity import search_nearest


@dataclass(frozen=True)
class Match:
    """An image or a box, with its similarity to a query. An unknown field is None."""

    score: float | None = None
    """The cosine similarity to the query."""
    identity: str | None = None
    """The identity label."""
    path: str | None = None
    """The image file's path."""
    box: list[float] | None = None
    """x1, y1, x2, y2 in pixels, or None for the whole image."""
    camera: str | None = None
    """The camera's name."""
    time: str | None = None
    """The capture time, in ISO 8601."""
    id: int | None = None
    """The row's id in a gallery."""


def _make_match(row: Mapping[str, Any]) -> Match:
    row = {name: value for name, value in row.items() if not pd.isna(value)}
    box = [row[name] for name in BOX_COLUMNS] if "x1" in row else None
    time = row["time"].isoformat() if "time" in row else None
    fields = {name: row.get(name) for name in ("score", "identity", "path", "camera", "id")}
    return Match(box=box, time=time, **fields)


def to_matches(rows: pd.DataFrame | Sequence[Mapping[str, object]]) -> list[Match]:
    """Convert rows of a sample table or a gallery, with or without `score`."""
    records = rows.to_dict("records") if isinstance(rows, pd.DataFrame) else rows
    return [_make_match(record) for record in records]


def select_gallery_rows(samples: Samples) -> pd.DataFrame:
    """Return the gallery split if the data specifies one, and otherwise all rows."""
    rows = samples.select_rows("gallery", "test")
    has_gallery = samples.split_rule == "given" and not rows.empty
    return drop_duplicate_images(rows if has_gallery else samples.table)


def _make_rankings(
    rows: pd.DataFrame, indices: np.ndarray, scores: np.ndarray
) -> list[list[Match]]:
    matches = to_matches(rows.iloc[indices.ravel()].assign(score=scores.ravel().astype(float)))
    return [list(ranking) for ranking in batched(matches, indices.shape[1])]


def search_images(
    model: Embedder, samples: Samples, query: pd.DataFrame, top: int
) -> list[list[Match]]:
    """Return the `top` matches of each row of `query`. No camera filter applies."""
    vectors, rows = embed_table(model, query), select_gallery_rows(samples)
    return _make_rankings(rows, *search_nearest(vectors, embed_table(model, rows), top))


def search_text(model: Embedder, samples: Samples, caption: str, top: int) -> list[Match]:
    """Return the `top` matches of a description."""
    query, rows = model.embed_text(caption), select_gallery_rows(samples)
    vectors = model.select_text_columns(embed_table(model, rows))
    return _make_rankings(rows, *search_nearest(query, vectors, top))[0]


def search_within(
    model: Embedder, samples: Samples, top: int
) -> tuple[pd.DataFrame, list[list[Match]]]:
    """Search with the query split, or if that is empty with every gallery row.

    Returns:
        The query rows, and the `top` matches of each other than the row itself.
    """
    rows, query = select_gallery_rows(samples), samples.select_rows("query")
    query = query if len(query) else rows
    indices, scores = search_nearest(*embed_query_and_gallery(model, query, rows), top + 1)
    is_other_row = indices != rows.index.get_indexer(query.index)[:, None]
    rankings = map(compress, _make_rankings(rows, indices, scores), is_other_row)
    return query, [list(ranking)[:top] for ranking in rankings]
