"""`reidkit eval`: a model's scores on one data set, by a named protocol."""

from typing import TypedDict

import numpy as np

from reidkit.data.samples import Samples
from reidkit.errors import InputError
from reidkit.evaluation.leakage import (
    ProvenanceStatus,
    exclude_trained_identities,
    get_provenance_status,
    mark_trained_rows,
)
from reidkit.evaluation.protocols import (
    VEHICLEID_TRIAL_COUNT,
    build_image_task,
    build_text_task,
    iter_vehicleid_trials,
    select_protocol,
)
from reidkit.inference.embedder import Embedder
from reidkit.inference.tables import embed_query_and_gallery, embed_table
from reidkit.retrieval.metrics import Scores, score_embeddings


class EvaluationResult(TypedDict):
    """One line of `reidkit eval --json`. Scores are fractions from 0 to 1."""

    data: str
    """The path of DATA."""
    layout: str
    """The layout that DATA was read as."""
    protocol: str
    """The protocol's name."""
    split: str
    """`val`, or the rule that chose the test split."""
    rerank: bool
    """Whether k-reciprocal re-ranking was applied."""
    mAP: float
    """Mean average precision."""
    rank1: float
    """The fraction of queries whose first result is a match."""
    rank5: float
    """The fraction of queries with a match in the first 5 results."""
    rank10: float
    """The fraction of queries with a match in the first 10 results."""
    mINP: float
    """Mean inverse negative penalty."""
    mAP_interval: tuple[float, float]
    """The 95% bootstrap interval of `mAP`, over query identities."""
    rank1_interval: tuple[float, float]
    """The 95% bootstrap interval of `rank1`, over query identities."""
    queries: int
    """The number of queries scored in one trial."""
    skipped: int
    """The number of queries that had no match to find."""
    gallery: int
    """The number of gallery images in one trial."""
    trials: int
    """The number of trials averaged: 10 for VehicleID, otherwise 1."""
    trained_identities: int | None
    """The number of identities left out as trained on; null if the model has no record."""
    provenance: ProvenanceStatus
    """How much of its training data the model has a record of."""


def _score_vehicleid(
    model: Embedder, samples: Samples, protocol: str, rerank: bool
) -> tuple[Scores, int]:
    rows = samples.select_rows(protocol.replace("vehicleid", "test")).reset_index(drop=True)
    vectors, (identities, names) = embed_table(model, rows), rows["identity"].factorize()
    trials, query_indices = [], []
    for task in iter_vehicleid_trials(rows):
        query, gallery = vectors[task.query.index], vectors[task.gallery.index]
        trials.append(score_embeddings(query, gallery, task.truth, rerank))
        query_indices.append(task.query.index[trials[-1].query])
    # Every trial has the same number of queries, so the pooled mean is the mean of the means.
    indices = np.concatenate(query_indices)
    pooled = Scores(
        query=indices,
        identity=identities[indices],
        ap=np.concatenate([trial.ap for trial in trials]),
        inp=np.concatenate([trial.inp for trial in trials]),
        first_rank=np.concatenate([trial.first_rank for trial in trials]),
        skipped=0,
    )
    return pooled, len(names)


def _score_text(model: Embedder, samples: Samples, split: str) -> tuple[Scores, int]:
    task = build_text_task(samples, split)
    task.truth.require_a_match()
    query = model.embed_text(task.query["caption"].tolist())
    gallery = model.select_text_columns(embed_table(model, task.gallery))
    return score_embeddings(query, gallery, task.truth), len(gallery)


def _score_images(
    model: Embedder, samples: Samples, protocol: str, rerank: bool, split: str
) -> tuple[Scores, int]:
    task = build_image_task(samples, protocol, split)
    task.truth.require_a_match()
    query, gallery = embed_query_and_gallery(model, task.query, task.gallery)
    return score_embeddings(query, gallery, task.truth, rerank), len(gallery)


def score_model(
    model: Embedder,
    samples: Samples,
    protocol: str | None = None,
    rerank: bool = False,
    split: str = "test",
) -> EvaluationResult:
    """Score `model` on the identities of `samples` that it was not trained on.

    Args:
        model: The model.
        samples: The data set.
        protocol: A protocol's name. The default is "text" for a model with a text encoder on data
            with captions, and otherwise the data's own.
        rerank: Whether to apply k-reciprocal re-ranking.
        split: "test" or "val".

    Raises:
        InputError: If the protocol does not apply, or the split has nothing to score.
    """
    if protocol is None and model.config.text_dim and "text" in samples.protocols:
        protocol = "text"
    trained = mark_trained_rows(samples, model.config)
    protocol, name = select_protocol(samples, model.config, protocol, bool(trained.any()))
    samples, trained_count = exclude_trained_identities(samples, model.config, split, trained)
    trial_count = 1
    if protocol.startswith("vehicleid"):
        if split == "val":
            raise InputError(f"{samples.location} has no labelled rows whose split is val.")
        scores, gallery_size = _score_vehicleid(model, samples, protocol, rerank)
        trial_count = VEHICLEID_TRIAL_COUNT
    elif protocol != "text":
        scores, gallery_size = _score_images(model, samples, protocol, rerank, split)
    elif rerank:
        raise InputError("--rerank compares images with images. Omit it for the text protocol.")
    else:
        scores, gallery_size = _score_text(model, samples, split)
    return EvaluationResult(
        data=str(samples.location),
        layout=samples.layout,
        protocol=name,
        split=split if split == "val" else samples.split_rule,
        rerank=rerank,
        mAP=scores.mAP,
        rank1=float(scores.cmc[0]),
        rank5=float(scores.cmc[4]),
        rank10=float(scores.cmc[9]),
        mINP=scores.mINP,
        mAP_interval=scores.compute_interval(scores.ap),
        rank1_interval=scores.compute_interval(scores.first_rank == 1),
        queries=len(scores.ap) // trial_count,
        skipped=scores.skipped,
        gallery=gallery_size,
        trials=trial_count,
        trained_identities=trained_count if model.config.provenance else None,
        provenance=get_provenance_status(model.config),
    )
