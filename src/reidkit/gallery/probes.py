"""Probes: labelled embeddings that are tried as impostors, by ignoring their own identity.

A probe table has the columns of `Gallery.save_calibration`. `score` is the probe's highest score on
another identity, and `match_id` is that row. `camera` is set if the probe was embedded with it.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from reidkit.checkpoints.provenance import find_trained_rows
from reidkit.data.samples import Samples, make_sample_table
from reidkit.evaluation.calibration import TARGET_FALSE_MATCHES, sample_by_identity
from reidkit.evaluation.leakage import has_unrecorded_user_data
from reidkit.inference.search import Match
from reidkit.retrieval.calibration import OperatingPoint, estimate_impostor_threshold

if TYPE_CHECKING:
    from reidkit.gallery.gallery import Gallery

# For each probe identity, the names of the rows that copy its images. Like its own name, they
# denote the same individual.
type CopyNames = defaultdict[str, set[str]]

PROBE_SAMPLE_SIZE = 2000
MAX_INCREMENTAL_ROWS = 4096  # After more changes than this, every probe is searched again.
SCORE_TOLERANCE = 1e-6  # The rounding error of a float32 dot product.
# A row with no comparable content key is a probe's copy if its score is above the first constant,
# and its cosine distance is below that fraction of the next identity's.
COPY_SCORE, COPY_DISTANCE_RATIO = 0.9995, 0.05


class ScoredProbes(NamedTuple):
    """The result of `score_probes`."""

    table: pd.DataFrame
    copy_names: CopyNames
    searched_count: int
    has_renames: bool


def get_sample_size(rate: float) -> int:
    """Return the maximum number of images to use as probes at the false-match `rate`."""
    return max(PROBE_SAMPLE_SIZE, int(TARGET_FALSE_MATCHES / rate))


def find_copy_names(gallery: Gallery, probes: pd.DataFrame) -> CopyNames:
    """Find the rows that have a probe's content key, and return their names."""
    copy_names: CopyNames = defaultdict(set)
    keys = probes[["identity", "content_key"]].dropna()
    copies = gallery.table(with_content_keys=keys["content_key"].unique(), content_keys=True)
    links = keys.merge(copies[["identity", "content_key"]].dropna(), on="content_key")
    for name, stored_name in links[["identity_x", "identity_y"]].drop_duplicates().to_numpy():
        copy_names[name].add(stored_name)
    return copy_names


def apply_gallery_names(
    gallery: Gallery, probes: pd.DataFrame, copy_names: CopyNames
) -> tuple[pd.DataFrame, CopyNames]:
    """Rename probes to what the gallery calls them, so that `rename` and `forget` reach them.

    A probe identity keeps its name if a copy has that name, or if the gallery uses the name for
    rows that copy no other probe identity.
    """
    moved = {name: names for name, names in copy_names.items() if names and name not in names}
    if not moved:
        return probes, copy_names
    unclaimed = set(gallery.identities()["identity"]).difference(*moved.values())
    renames = {name: min(names) for name, names in moved.items() if name not in unclaimed}
    renamed: CopyNames = defaultdict(set)
    for name, names in copy_names.items():
        renamed[renames.get(name, name)] |= names
    identities = probes["identity"].map(lambda name: renames.get(name, name))
    return probes.assign(identity=identities), renamed


def _is_copy(matches: Sequence[Match]) -> bool:
    distance, next_distance = [*(1 - (match.score or 0) for match in matches), 2, 2][:2]
    return distance < min(1 - COPY_SCORE, COPY_DISTANCE_RATIO * next_distance)


def _search_probes(
    gallery: Gallery, probes: pd.DataFrame, copy_names: CopyNames, stale: np.ndarray
) -> pd.DataFrame:
    """Update the scores of the `stale` probes, and add the copies found to `copy_names`."""
    probes = probes.reindex(columns=probes.columns.union(["score", "match_id"], sort=False))
    names, vectors = probes["identity"].to_numpy(), probes["vector"].to_numpy()
    results = probes[["score", "match_id"]].to_numpy(float, copy=True, na_value=np.nan)
    while len(pending := np.flatnonzero(stale)):
        top = 2 + max(len({name} | copy_names[name]) for name in set(names[pending]))
        rankings = gallery.search(np.stack(vectors[pending]), top, identities=True)
        relinked = set()
        for index, name, matches in zip(pending, names[pending], rankings, strict=True):
            if _is_copy(matches) and matches[0].identity not in copy_names[name]:
                copy_names[name].add(str(matches[0].identity))
                relinked |= {name} - {matches[0].identity}
            others = (m for m in matches if m.identity not in {name} | copy_names[name])
            results[index] = next(((match.score, match.id) for match in others), np.nan)
        stale = probes["identity"].isin(relinked).to_numpy()
    return probes.assign(score=results[:, 0], match_id=pd.array(results[:, 1], "Int64"))


def score_probes(
    gallery: Gallery, probes: pd.DataFrame, change_count: int | None = None
) -> ScoredProbes:
    """Score `probes` against the gallery's current rows, under the gallery's names for them.

    Args:
        gallery: The gallery, pinned to the model that embedded the probes.
        probes: A probe table.
        change_count: The gallery's `change_count` when their scores were computed, if they have
            any. Only the probes that later writes may have affected are searched again.
    """
    copy_names, stale = find_copy_names(gallery, probes), np.ones(len(probes), bool)
    if change_count is not None and gallery.count_changed(change_count) <= MAX_INCREMENTAL_ROWS:
        stale = _find_stale_probes(gallery, probes, copy_names, change_count)
    scored = _search_probes(gallery, probes, copy_names, stale)
    scored, copy_names = apply_gallery_names(gallery, scored, copy_names)
    is_renamed = (scored["identity"] != probes["identity"]).to_numpy(bool)
    scored = _search_probes(gallery, scored, copy_names, is_renamed)
    return ScoredProbes(scored, copy_names, int(stale.sum()), bool(is_renamed.any()))


def _find_stale_probes(
    gallery: Gallery, probes: pd.DataFrame, copy_names: CopyNames, change_count: int
) -> np.ndarray:
    """Return a mask of the probes whose score may have changed since `change_count`."""
    matched = gallery.table(ids=probes["match_id"].dropna().unique()).dropna(subset="identity")
    names_by_id = dict(zip(matched["id"], matched["identity"], strict=True))
    stale = np.array(
        [
            names_by_id.get(match_id) in {None, name} | copy_names[name]
            for name, match_id in zip(probes["identity"], probes["match_id"], strict=True)
        ]
    )
    changed = gallery.table(vectors=True, changed_since=change_count).dropna(subset="identity")
    if len(changed):
        scores = np.stack(probes["vector"]) @ np.stack(changed["vector"]).T
        codes = pd.concat([probes["identity"], changed["identity"]]).factorize()[0]
        scores[codes[: len(probes), None] == codes[len(probes) :]] = -np.inf
        stale |= scores.max(axis=1) > probes["score"].to_numpy(float) + SCORE_TOLERANCE
    return stale


def sample_gallery_probes(gallery: Gallery, rate: float) -> pd.DataFrame:
    """Return probes from the gallery's rows of identities that its model cannot have trained on.

    The probes are not scored, and keep their row's `camera`.
    """
    config = gallery.model.config
    rows = sample_by_identity(gallery.table().dropna(subset="identity"), get_sample_size(rate))
    if has_unrecorded_user_data(config):
        rows = rows[:0]
    elif config.provenance and len(rows):
        table = make_sample_table(rows).fillna({"path": "", "source": ""})
        masks = find_trained_rows(config.provenance, Samples(table, gallery.path, "table"))
        rows = rows[~np.any(masks, axis=0)]
    probes = gallery.table(vectors=True, ids=rows["id"], content_keys=True)
    return probes[["identity", "content_key", "camera", "group", "time", "vector"]]


def estimate_threshold(probes: pd.DataFrame, rate: float) -> OperatingPoint:
    """Estimate a threshold from scored `probes`. Raises `InputError` if they are too few."""
    scored = probes.dropna(subset="score")
    identities = scored["identity"].factorize()[0]
    return estimate_impostor_threshold(scored["score"].to_numpy(float), identities, rate)


def split_by_camera_use(probes: pd.DataFrame) -> dict[bool, pd.DataFrame]:
    """Return the probes for queries without a camera, and if there are any, for those with one."""
    uses_camera = probes["camera"].notna()
    return {False: probes[~uses_camera]} | (
        {True: probes[uses_camera]} if uses_camera.any() else {}
    )
