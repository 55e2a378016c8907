"""A gallery's thresholds, which follow its rows as identities are added, renamed and erased."""

import math
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from filelock import Timeout

from reidkit.errors import InputError
from reidkit.evaluation.calibration import has_known_camera
from reidkit.gallery.probes import (
    estimate_threshold,
    sample_gallery_probes,
    score_probes,
    split_by_camera_use,
)
from reidkit.inference.embedder import Labels, broadcast_labels
from reidkit.retrieval.calibration import MIN_EXPECTED_FALSE_MATCHES, Calibration

if TYPE_CHECKING:
    from reidkit.gallery.gallery import Gallery

# By whether the query uses a camera. Empty if the gallery can give no verdict.
type Thresholds = dict[bool, float]

MAX_UNSAVED_CHANGES = 256  # Changed rows or rescored probes, above which the scores are stored.


class ThresholdCache:
    """Computes a gallery's thresholds once for each revision."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._revision = ""
        self._thresholds: Thresholds = {}

    def select(
        self, gallery: Gallery, query_count: int, camera: Labels, source: Labels
    ) -> list[float | None]:
        """Return each query's current threshold, which depends on whether it uses a camera."""
        with self._lock:
            if (revision := gallery.revision) != self._revision:
                self._thresholds, self._revision = _compute_thresholds(gallery), revision
            thresholds = self._thresholds
        if camera is None or True not in thresholds:
            return [thresholds.get(False)] * query_count
        labels = {"camera": camera, "source": source, "view": None}
        queries = pd.DataFrame(
            {name: broadcast_labels(value, query_count, name) for name, value in labels.items()},
            dtype="str",
        )
        uses_camera = has_known_camera(gallery.model.architecture, queries)
        return [thresholds[flag] for flag in uses_camera.tolist()]


def _compute_thresholds(gallery: Gallery) -> Thresholds:
    revision, change_count, calibration = (
        gallery.revision,
        gallery.change_count,
        gallery.calibration,
    )
    if calibration is None:
        return {}
    if calibration.highest_wrong:
        threshold = _compute_legacy_threshold(gallery, calibration)
        return {} if threshold is None else {False: threshold}
    probes = _replace_erased_probes(gallery, gallery.load_probes(), calibration)
    if probes.empty:
        return {}
    gallery = gallery.pinned_to(gallery.model)
    scored = score_probes(gallery, probes, calibration.change_count)
    try:
        thresholds = {
            uses_camera: estimate_threshold(variant, calibration.false_matches).threshold
            for uses_camera, variant in split_by_camera_use(scored.table).items()
        }
    except InputError:  # Too few probes are left.
        return {}
    change_size = max(scored.searched_count, gallery.count_changed(calibration.change_count))
    if change_size > MAX_UNSAVED_CHANGES or scored.has_renames:
        updated = calibration.model_copy(update={"change_count": change_count})
        _save_if_unchanged(gallery, revision, updated, scored.table)
    return thresholds


def _save_if_unchanged(
    gallery: Gallery, revision: str, calibration: Calibration, probes: pd.DataFrame
) -> None:
    """Store the probes for later processes, unless the gallery is busy, changed or read-only."""
    with suppress(Timeout, OSError, InputError), gallery.store.lock.acquire(blocking=False):
        if gallery.revision == revision:
            gallery.save_calibration(calibration, probes)


def _replace_erased_probes(
    gallery: Gallery, probes: pd.DataFrame, calibration: Calibration
) -> pd.DataFrame:
    """Add the gallery's own rows as probes, if erasure has taken too many of the stored ones."""
    image_count = probes["camera"].isna().sum()
    if (
        2 * probes["identity"].nunique() > calibration.identities
        and image_count * calibration.false_matches >= MIN_EXPECTED_FALSE_MATCHES
    ):
        return probes
    rows = sample_gallery_probes(gallery, calibration.false_matches)
    rows = rows[~rows["identity"].isin(probes["identity"])]
    # A row has one stored vector, which serves for queries with and without a camera.
    cameras = [None, ""] if calibration.with_cameras else [None]
    added = (rows.assign(camera=camera).astype({"camera": "str"}) for camera in cameras)
    return pd.concat([probes, *added], ignore_index=True)


def _compute_legacy_threshold(gallery: Gallery, calibration: Calibration) -> float | None:
    """Extrapolate a calibration from release 0.2 or earlier, which has scores but no probes.

    Returns:
        The stored threshold, raised for the rows and identities that may have been added since, or
        None if the stored scores do not reach that far.
    """
    names = gallery.table().set_index("id")["identity"]
    # Ids are never reused, so these rows existed when the gallery was calibrated.
    is_original = names.index - names.isna().cumsum() < calibration.gallery_size
    if not (original_count := names[is_original].nunique()):
        return None
    row_growth = 1 + names[~is_original].count() / calibration.gallery_size
    growth = max(row_growth, names.nunique() / original_count)
    if np.isclose(growth, 1):
        return calibration.threshold
    rate = 1 - (1 - calibration.false_matches) ** (1 / growth)
    index = math.floor(rate * (calibration.trials + 1)) - 1
    return calibration.highest_wrong[index] if index >= 0 else None
