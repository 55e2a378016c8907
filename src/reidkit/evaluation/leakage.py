"""Keeping the identities that a model was trained on out of its scores and calibrations."""

from dataclasses import replace
from typing import Literal

import numpy as np

from reidkit.checkpoints.config import ModelConfig
from reidkit.checkpoints.provenance import find_trained_rows
from reidkit.console import log_info
from reidkit.data.samples import Samples
from reidkit.data.splits import ALL_IDENTITIES
from reidkit.errors import InputError, format_list

type ProvenanceStatus = Literal["complete", "partial", "none"]

MIN_SCORED_IDENTITIES = 2  # With one identity every query is answered correctly.
PROVENANCE_NOTES = {
    "none": "The model has no record of its training data",
    "partial": "The model was initialised from one that has no record of its training data",
}


def get_provenance_status(config: ModelConfig) -> ProvenanceStatus:
    """Return how much of its training data a model has a record of."""
    if config.provenance is None:
        return "none"
    return "complete" if config.provenance.complete else "partial"


def has_unrecorded_user_data(config: ModelConfig) -> bool:
    """Return whether a model may be trained on a user's identities that its record lacks."""
    is_benchmark_only = all(source.benchmark for source in config.trained_on)
    return get_provenance_status(config) != "complete" and not is_benchmark_only


def mark_trained_rows(samples: Samples, config: ModelConfig) -> np.ndarray:
    """Return a mask of the rows that the model is known to be trained on, and log any doubt."""
    if note := PROVENANCE_NOTES.get(get_provenance_status(config)):
        log_info(f"{note}, so it may have been trained on identities in {samples.location}.")
    if config.provenance is None:
        return np.zeros(len(samples.table), bool)
    trained, ambiguous = find_trained_rows(config.provenance, samples)
    if ambiguous.any() and not samples.defaults:
        names = samples.table["identity"][ambiguous].unique().tolist()
        log_info(
            f"The model's training data also has the names {format_list(names, 3)}. No shared "
            "image, source, directory or appearance shows them to be the same individuals, so "
            "they count as unseen."
        )
    return trained


def exclude_trained_identities(
    samples: Samples, config: ModelConfig, split: str = "test", trained: np.ndarray | None = None
) -> tuple[Samples, int]:
    """Remove trained images and identities from the split that is to be scored.

    Args:
        samples: The data set.
        config: The model's config.
        split: "test" or "val".
        trained: The result of `mark_trained_rows`, if the caller already has it.

    Returns:
        The remaining samples, and the number of identities removed from `split`.

    Raises:
        InputError: If that leaves too few identities to score.
    """
    table = samples.table
    trained = mark_trained_rows(samples, config) if trained is None else trained
    if split == "val":
        scored = table["split"] == "val"
    elif samples.split_rule == ALL_IDENTITIES:
        scored = table["split"].notna()
    else:
        scored = table["split"].notna() & ~table["split"].isin(["train", "val"])
    excluded = scored & trained
    if not excluded.any():
        return samples, 0
    excluded_count = table["identity"][excluded].nunique()
    unseen_count = table["identity"][scored & ~trained & (table["split"] != "gallery")].nunique()
    if unseen_count < MIN_SCORED_IDENTITIES:
        raise InputError(
            f"The model was trained on {excluded_count:,} of the identities in the {split} split "
            f"of {samples.location}, which leaves {unseen_count} to score. Give data with at least "
            f"{MIN_SCORED_IDENTITIES} identities that it has not seen, marked {split} in a split "
            "column."
        )
    log_info(
        f"Left out {excluded_count:,} identities ({excluded.sum():,} rows) of {samples.location} "
        "that the model was trained on."
    )
    return replace(samples, table=table[~excluded], sheet=None), excluded_count
