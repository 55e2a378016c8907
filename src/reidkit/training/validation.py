"""The score that a run reports when it ends, on a bounded sample of held-out identities."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from reidkit.console import log_info
from reidkit.data.samples import Samples
from reidkit.data.splits import shuffle_identities
from reidkit.errors import InputError
from reidkit.evaluation.scoring import score_model
from reidkit.inference.embedder import load

MAX_IMAGES, MAX_IDENTITIES = 256, 32  # They cost about as much as three training steps of 32.


def _sample_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """Return at most `MAX_IMAGES` of `rows`, spread evenly over identities and splits."""
    identities = shuffle_identities(rows.loc[rows["split"] != "gallery", "identity"])
    rows = rows[rows["identity"].isin(identities[:MAX_IDENTITIES])].sample(frac=1, random_state=0)
    ranks = rows.groupby(["identity", "split"]).cumcount()
    return rows.loc[ranks.sort_values(kind="stable").index[:MAX_IMAGES]].sort_index()


def log_validation_scores(model_path: Path, datasets: Sequence[Samples]) -> None:
    """Log the model's score on each dataset's `val` rows, or else on its test rows.

    Nothing is selected by this score. A dataset that cannot be scored gets the reason instead.
    """
    model = load(model_path, engine="torch")
    for samples in datasets:
        split = "test" if samples.select_rows("val").empty else "val"
        held_out = samples.select_rows(*["val"] if split == "val" else ["query", "gallery", "test"])
        try:
            if (rows := _sample_rows(held_out)).empty:
                raise InputError("It has no labelled val or test rows.")
            scores = score_model(model, replace(samples, table=rows), split=split)
        except InputError as error:
            log_info(f"No validation score for {samples.location}. {error}")
            continue
        log_info(
            f"Validation on a sample of the {split} split of {samples.location} "
            f"({len(rows):,} images of {rows['identity'].nunique()} identities): "
            f"mAP {100 * scores['mAP']:.1f}, rank-1 {100 * scores['rank1']:.1f}. "
            "`reidkit eval` scores the whole split."
        )
