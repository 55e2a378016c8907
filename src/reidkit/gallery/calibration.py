"""`Gallery.calibrate`: the probes, the threshold and its miss rate."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from reidkit.data.samples import Samples
from reidkit.errors import InputError
from reidkit.evaluation.calibration import (
    drop_cameras,
    has_known_camera,
    sample_by_identity,
    select_calibration_rows,
)
from reidkit.gallery.content import compute_content_keys
from reidkit.gallery.probes import (
    COPY_SCORE,
    CopyNames,
    apply_gallery_names,
    estimate_threshold,
    find_copy_names,
    get_sample_size,
    sample_gallery_probes,
    score_probes,
)
from reidkit.inference.tables import embed_table
from reidkit.retrieval.calibration import Calibration, require_enough_trials

if TYPE_CHECKING:
    from reidkit.gallery.gallery import Gallery

MAX_MISS_RATE_IDENTITIES = 500  # Each takes a database query.


def find_same_encounter(probes: pd.DataFrame, rows: pd.DataFrame) -> np.ndarray:
    """Return a mask [probes, rows] of the pairs that share a group, or a day and a camera.

    Where either side lacks the time or the camera, the other attribute decides alone.
    """
    both = pd.concat([table[["group", "camera", "time"]] for table in (probes, rows)])

    def compare_values(values: pd.Series) -> tuple[np.ndarray, np.ndarray]:
        left, right = np.split(values.factorize()[0], [len(probes)])
        is_known = (left[:, None] >= 0) & (right >= 0)
        return is_known & (left[:, None] == right), is_known & (left[:, None] != right)

    same_group, _ = compare_values(both["group"])
    same_day, other_day = compare_values(both["time"].dt.normalize())
    same_camera, other_camera = compare_values(both["camera"])
    same_camera &= both["camera"].nunique() > 1  # A site's only camera is not an encounter.
    return same_group | ((same_day | same_camera) & ~other_day & ~other_camera)


def _measure_miss_rate(
    gallery: Gallery, probes: pd.DataFrame, copy_names: CopyNames, threshold: float
) -> float | None:
    """Return the fraction of enrolled `probes` that get no name or a wrong one, if there are any.

    A probe must be recognised from another encounter: its own, and its copy, are left out.
    """
    enrolled, misses = set(gallery.identities()["identity"]), [np.empty(0, bool)]
    own_names = {name: ({name} | copy_names[name]) & enrolled for name in probes["identity"]}
    measurable = [name for name, names in own_names.items() if names]
    for name in measurable[:: len(measurable) // MAX_MISS_RATE_IDENTITIES + 1]:
        queries, names = probes[probes["identity"] == name], own_names[name]
        rows = pd.concat(gallery.table(own, vectors=True, content_keys=True) for own in names)
        scores = np.stack(queries["vector"]) @ np.stack(rows["vector"]).T
        is_copy = queries["content_key"].to_numpy()[:, None] == rows["content_key"].to_numpy()
        scores[is_copy | (scores > COPY_SCORE) | find_same_encounter(queries, rows)] = -np.inf
        best = scores.max(axis=1)
        is_miss = best <= np.fmax(queries["score"].to_numpy(float), threshold)
        misses.append(is_miss[np.isfinite(best)])
    return float(np.concatenate(misses).mean()) if any(map(len, misses)) else None


def calibrate_embeddings(
    gallery: Gallery,
    rows: pd.DataFrame,
    vectors: np.ndarray,
    rate: float,
    camera_vectors: np.ndarray | None = None,
    trained_count: int | None = None,
) -> Calibration:
    """Calibrate `gallery` on embedded rows, and store the calibration and its probes.

    Args:
        gallery: The gallery.
        rows: The columns `identity`, `content_key`, `camera`, `group` and `time` of N images.
        vectors: Their embeddings without cameras [N, D].
        rate: The false-match rate per impostor image.
        camera_vectors: Their embeddings with cameras [N, D], if those differ.
        trained_count: The number of trained identities that were left out of `rows`.

    Raises:
        InputError: If there are too few images or identities for `rate`.
    """
    variants = [vectors] if camera_vectors is None else [vectors, camera_vectors]
    tables = (rows.assign(vector=list(v), uses_camera=i > 0) for i, v in enumerate(variants))
    probes = pd.concat(tables, ignore_index=True)
    with gallery.lock():
        probes, copy_names, *_ = score_probes(gallery, probes)
        points = []
        for _, variant in probes.groupby("uses_camera"):
            point = estimate_threshold(variant, rate)
            miss_rate = _measure_miss_rate(gallery, variant, copy_names, point.threshold)
            if miss_rate is None:
                enrolled, names, *_ = score_probes(gallery, sample_gallery_probes(gallery, rate))
                miss_rate = _measure_miss_rate(gallery, enrolled, names, point.threshold)
            points.append(point.model_copy(update={"miss_rate": miss_rate}))
        scored = probes[~probes["uses_camera"]].dropna(subset="score")
        calibration = Calibration(
            **points[0].model_dump(),
            per="stranger",
            false_matches=rate,
            trials=len(scored),
            identities=scored["identity"].nunique(),
            trained_identities=trained_count,
            gallery_size=gallery.count_labelled(),
            with_cameras=points[1] if len(points) > 1 else None,
            change_count=gallery.change_count,
        )
        cameras = probes["camera"].fillna("").where(probes["uses_camera"])
        gallery.save_calibration(calibration, probes.assign(camera=cameras))
    return calibration


def calibrate_gallery(gallery: Gallery, samples: Samples, rate: float) -> Calibration:
    """Calibrate `gallery` on the identities in `samples` that its model was not trained on."""
    model = gallery.model
    rows, trained_count = select_calibration_rows(samples, model.config)
    require_enough_trials(rate, len(rows), rows["identity"].nunique(), "stranger")
    if not gallery.count_labelled():
        raise InputError(f"{gallery.path} has no labelled images. Add some first.")
    # Any of an identity's images can show that it was renamed, not only those that are sampled.
    rows = rows.assign(content_key=compute_content_keys(rows))
    rows, _ = apply_gallery_names(gallery, rows, find_copy_names(gallery, rows))
    rows = sample_by_identity(rows, get_sample_size(rate))
    vectors = embed_table(model, drop_cameras(rows))
    uses_cameras = has_known_camera(model.architecture, rows).any()
    camera_vectors = embed_table(model, rows) if uses_cameras else None
    return calibrate_embeddings(
        gallery.pinned_to(model), rows, vectors, rate, camera_vectors, trained_count
    )
