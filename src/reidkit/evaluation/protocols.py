"""Evaluation protocols: the queries, the gallery, and which matches count."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reidkit.checkpoints.config import ModelConfig
from reidkit.data.samples import Samples, drop_duplicate_images
from reidkit.data.splits import compute_exclusion_keys, select_scored_rows
from reidkit.errors import InputError, format_list
from reidkit.retrieval.metrics import ExclusionKeys, GroundTruth, factorize_jointly

TRANSFER_PROTOCOLS = ("cross-domain", "multi-source", "synthetic-to-real")
VEHICLEID_TRIAL_COUNT = 10


@dataclass(frozen=True)
class RetrievalTask:
    """Query and gallery rows of a sample table, and the matches between them."""

    query: pd.DataFrame
    gallery: pd.DataFrame
    truth: GroundTruth


def _make_task(
    query: pd.DataFrame, gallery: pd.DataFrame, exclusion_keys: ExclusionKeys
) -> RetrievalTask:
    identities = factorize_jointly(query["identity"], gallery["identity"])
    return RetrievalTask(query, gallery, GroundTruth(identities, exclusion_keys))


def build_image_task(samples: Samples, protocol: str, split: str = "test") -> RetrievalTask:
    """Build the task of the `protocol` "standard" or "camera-free"."""
    query, gallery = map(drop_duplicate_images, select_scored_rows(samples, split))
    keys = compute_exclusion_keys(samples, query, gallery, by_camera=protocol == "standard")
    return _make_task(query, gallery, keys)


def build_text_task(samples: Samples, split: str = "test") -> RetrievalTask:
    """Build the task in which each caption queries all images, its own included."""
    query, gallery = select_scored_rows(samples, split)
    query = query.dropna(subset="caption")
    if query.empty:
        raise InputError(f"{samples.location} has no captions among its queries.")
    return _make_task(query, drop_duplicate_images(gallery), {})


def iter_vehicleid_trials(rows: pd.DataFrame) -> Iterator[RetrievalTask]:
    """Yield seeded trials: one image of each identity is the gallery, and the rest are queries."""
    for seed in range(VEHICLEID_TRIAL_COUNT):
        order = np.random.default_rng(seed).permutation(len(rows))
        gallery = rows.iloc[order].drop_duplicates("identity")
        yield _make_task(rows.drop(gallery.index), gallery, {})


def _detect_transfer(samples: Samples, config: ModelConfig) -> str | None:
    """Return the transfer protocol that the names of the model's training sources imply."""
    sources = config.trained_on
    if not sources or samples.table["source"].isin([source.name for source in sources]).any():
        return None
    if all(source.synthetic for source in sources):
        return "synthetic-to-real"
    return "multi-source" if len(sources) > 1 else "cross-domain"


def select_protocol(
    samples: Samples, config: ModelConfig, requested: str | None, has_trained_rows: bool
) -> tuple[str, str]:
    """Select the protocol by which to score a model on `samples`.

    Args:
        samples: The data set.
        config: The model's config.
        requested: A protocol's name, or None for the data's default.
        has_trained_rows: Whether the model was trained on any row or identity of `samples`.

    Returns:
        The protocol that defines matches, and the name under which to report the result.

    Raises:
        InputError: If `requested` does not apply to this model and data.
    """
    transfer = None if has_trained_rows else _detect_transfer(samples, config)
    if requested in TRANSFER_PROTOCOLS and requested != transfer:
        sources = format_list([source.name for source in config.trained_on]) or "no known data"
        relation = "shares identities with that" if has_trained_rows else None
        raise InputError(
            f"That is not {requested}: the model was trained on {sources}, and {samples.location} "
            f"{relation or 'is ' + samples.table['source'].iloc[0]}."
        )
    if requested not in (None, *TRANSFER_PROTOCOLS, *samples.protocols):
        raise InputError(
            f"{samples.location} cannot be scored by the protocol {requested!r}. "
            f"Choose from {', '.join([*samples.protocols, *filter(None, [transfer])])}."
        )
    is_transfer_requested = requested in TRANSFER_PROTOCOLS
    protocol = requested if requested and not is_transfer_requested else samples.protocols[0]
    # A user's data may be more of the same domain, so only benchmarks imply a transfer.
    is_transfer_implied = (
        samples.defaults is not None
        and all(source.benchmark for source in config.trained_on)
        and (config.provenance is None or config.provenance.complete)
    )
    if transfer and (is_transfer_implied or is_transfer_requested):
        return protocol, transfer if protocol == "standard" else f"{transfer}, {protocol}"
    return protocol, protocol
