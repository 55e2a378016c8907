"""Open-set identification: a name for each query, or "unknown"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from reidkit.console import log_info
from reidkit.inference.search import Match

if TYPE_CHECKING:
    from reidkit.gallery.gallery import Gallery

UNKNOWN = "unknown"


@dataclass(frozen=True)
class Decision:
    """The verdict on one query."""

    identity: str | None
    """A name, "unknown", or None if no calibration covers the gallery."""
    score: float | None
    """The score of `best`; None if the gallery has no labelled row."""
    best: Match | None
    """The closest row of the closest identity."""
    runner_up: Match | None
    """The closest row of the second closest identity."""
    threshold: float | None
    """The score that a name needed; None if no calibration covers the gallery."""


def _make_decision(matches: Sequence[Match], threshold: float | None) -> Decision:
    best, runner_up = [*matches, None, None][:2]
    score = best.score if best else None
    identity = None if threshold is None else UNKNOWN
    if best and score is not None and threshold is not None and score > threshold:
        identity = best.identity
    return Decision(identity, score, best, runner_up, threshold)


def make_decisions(
    gallery: Gallery, rankings: Sequence[Sequence[Match]], thresholds: Sequence[float | None]
) -> list[Decision]:
    """Apply each query's threshold to its two closest identities."""
    if None in thresholds and gallery.calibration:
        log_info(
            f"{gallery.path} has changed too much for its calibration, and gives no verdicts. "
            "Calibrate it again."
        )
    return list(map(_make_decision, rankings, thresholds, strict=True))
