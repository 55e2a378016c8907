"""The rows that a calibration uses, and a model's calibration, which `compare` applies."""

import math

import numpy as np
import pandas as pd

from reidkit.architecture import Architecture
from reidkit.checkpoints.config import ModelConfig
from reidkit.console import log_info
from reidkit.data.samples import Samples, drop_duplicate_images
from reidkit.data.splits import compute_exclusion_keys
from reidkit.errors import InputError
from reidkit.evaluation.leakage import (
    get_provenance_status,
    has_unrecorded_user_data,
    mark_trained_rows,
)
from reidkit.inference.embedder import Embedder
from reidkit.inference.tables import embed_table
from reidkit.retrieval.calibration import (
    Calibration,
    OperatingPoint,
    count_impostor_pairs,
    estimate_pair_threshold,
    require_enough_trials,
)
from reidkit.retrieval.metrics import GroundTruth

# A sample of this many images, or more if that is needed to observe this many false matches.
PAIR_SAMPLE_SIZE, TARGET_FALSE_MATCHES = 10_000, 20


def select_calibration_rows(
    samples: Samples, config: ModelConfig
) -> tuple[pd.DataFrame, int | None]:
    """Select the labelled images of identities that a model was not trained on.

    If some of those are in the `val` split, only they are selected.

    Returns:
        The rows, and the number of trained identities left out (None if the model has no record).

    Raises:
        InputError: If no row is left.
    """
    table = samples.table
    if table["identity"].isna().all():
        raise InputError(f"{samples.location} has no identities, and calibration needs them.")
    trained = mark_trained_rows(samples, config)
    trained_count = table["identity"][trained].nunique()
    rows = drop_duplicate_images(table[~trained].dropna(subset="identity"))
    if rows.empty:
        raise InputError(
            f"The model was trained on all {trained_count:,} identities in {samples.location}, "
            "and scores them too well to calibrate on. Give images of other individuals."
        )
    if trained_count:
        log_info(f"Left out {trained_count:,} identities that the model was trained on.")
    is_unverified = get_provenance_status(config) != "complete" and samples.split_rule == "given"
    if (rows["split"] == "val").any():
        rows = rows[rows["split"] == "val"]
        log_info(f"Calibrating on the {len(rows):,} val images.")
    elif is_unverified or has_unrecorded_user_data(config):
        rows = rows[rows["split"] != "train"]
        if rows.empty:
            raise InputError(
                f"All of {samples.location} may have been trained on. Mark the rows of "
                "identities that the model has not seen as val, in a split column."
            )
        log_info(f"Calibrating on the {len(rows):,} images whose split is not train.")
    return rows, trained_count if config.provenance else None


def sample_by_identity(rows: pd.DataFrame, max_rows: int) -> pd.DataFrame:
    """Return a seeded sample of at most `max_rows` rows that covers the most identities."""
    shuffled = rows.sample(frac=1, random_state=0)
    order = np.argsort(shuffled.groupby("identity").cumcount().to_numpy(), kind="stable")
    return shuffled.iloc[order[:max_rows]].sort_index()


def has_known_camera(architecture: Architecture, rows: pd.DataFrame) -> np.ndarray:
    """Return a mask of the rows whose `source`, `camera` and `view` change their embedding."""
    return ~np.isclose(
        architecture.compute_side_weights(rows), architecture.get_side_weights(None, None)
    ).all(axis=1)


def drop_cameras(rows: pd.DataFrame) -> pd.DataFrame:
    """Return `rows` with no camera or view, to embed them as queries that state none."""
    missing = pd.Series(index=rows.index, dtype="str")
    return rows.assign(camera=missing, view=missing)


def measure_pair_errors(
    vectors: np.ndarray, samples: Samples, rows: pd.DataFrame, rate: float
) -> OperatingPoint:
    """Estimate the pair threshold, and its miss rate on the pairs that `eval` counts as matches.

    Args:
        vectors: The embeddings of `rows` [N, D].
        samples: The data set that `rows` come from.
        rows: Labelled rows.
        rate: The false-match rate per pair.
    """
    identities = rows["identity"].factorize()[0]
    point = estimate_pair_threshold(vectors, identities, rate)
    keys = compute_exclusion_keys(samples, rows, rows, by_camera=rows["camera"].nunique() > 1)
    truth, miss_count, pair_count = GroundTruth((identities, identities), keys), 0, 0
    for index, vector in enumerate(vectors):
        positives, is_valid = truth.get_positives(index)
        miss_count += int((vectors[positives[is_valid]] @ vector <= point.threshold).sum())
        pair_count += int(is_valid.sum())
    return point.model_copy(update={"miss_rate": miss_count / pair_count if pair_count else None})


def _require_enough_pairs(rows: pd.DataFrame, rate: float) -> None:
    identities, names = rows["identity"].factorize()
    require_enough_trials(rate, count_impostor_pairs(identities), len(names), "pair")


def calibrate_model(model: Embedder, samples: Samples, rate: float) -> Calibration:
    """Calibrate `model` at the false-match `rate` per pair, and store the result with it.

    Raises:
        InputError: If the model is in a cache, or `samples` has too few unseen identities or pairs.
    """
    if model.artifact.is_cached:
        raise InputError(
            "A downloaded model has no directory of yours to store a threshold in. "
            "Make a copy with `reidkit export`, and calibrate that."
        )
    rows, trained_count = select_calibration_rows(samples, model.config)
    _require_enough_pairs(rows, rate)
    sample_size = max(PAIR_SAMPLE_SIZE, math.isqrt(int(2 * TARGET_FALSE_MATCHES / rate)))
    rows = sample_by_identity(rows, sample_size)
    point = measure_pair_errors(embed_table(model, drop_cameras(rows)), samples, rows, rate)
    with_cameras = None
    if has_known_camera(model.architecture, rows).any():
        with_cameras = measure_pair_errors(embed_table(model, rows), samples, rows, rate)
    calibration = Calibration(
        **point.model_dump(),
        per="pair",
        false_matches=rate,
        trials=count_impostor_pairs(rows["identity"].factorize()[0]),
        identities=rows["identity"].nunique(),
        trained_identities=trained_count,
        with_cameras=with_cameras,
    )
    model.config = model.config.model_copy(update={"calibration": calibration})
    model.artifact.write_config(model.config)
    return calibration
