"""The `calibrate` and `compare` commands."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, TypedDict

import typer
lazy import pandas as pd

from reidkit.cli.common import Column, Data, Json, Model, parse_columns, print_json, print_line
from reidkit.console import log_info
from reidkit.errors import InputError
from reidkit.gallery import is_gallery
lazy from reidkit.data.reader import read_samples
lazy from reidkit.evaluation.calibration import calibrate_model, has_known_camera
lazy from reidkit.gallery.gallery import Gallery
lazy from reidkit.inference.embedder import load
lazy from reidkit.retrieval.calibration import (
    TRIAL_NAMES,
    CalibrationSummary,
    OperatingPoint,
)

Source = Annotated[
    str | None, typer.Option(help="The data source, known to the model, of the cameras.")
]


class ComparisonResult(TypedDict):
    """The output of `reidkit compare --json`."""

    score: float
    """The cosine similarity of the two images."""
    verdict: Literal["same", "different"] | None
    """Null if the model is not calibrated."""
    threshold: float | None
    """The score that `same` needs; null if the model is not calibrated."""


def compare(
    model: Model,
    first: Annotated[Path, typer.Argument(help="An image.")],
    second: Annotated[Path, typer.Argument(help="The image to compare it with.")],
    camera: Annotated[
        list[str] | None,
        typer.Option(help="The camera of both images; or give it twice, for each in turn."),
    ] = None,
    source: Source = None,
    json: Json = False,
) -> None:
    """Print the cosine similarity of two images and, with a calibrated model, a verdict."""
    if camera and len(camera) > 2:
        raise InputError(f"--camera was given {len(camera)} times; expected once or twice.")
    embedder, cameras = load(model), (camera * 2)[:2] if camera else None
    calibration = embedder.config.calibration
    point: OperatingPoint | None = calibration
    if cameras:
        rows = pd.DataFrame({"camera": cameras, "source": source, "view": None}, dtype="str")
        is_calibrated_without = calibration is not None and calibration.with_cameras is None
        if not has_known_camera(embedder.architecture, rows).all():
            log_info(f"The model does not know every camera in {cameras}, so none is used.")
            cameras = None
        elif is_calibrated_without:
            log_info("The model has no threshold for images with cameras, so none is used.")
            cameras = None
        elif calibration:
            point = calibration.with_cameras
    vectors = embedder.embed([first, second], cameras, source)
    result = ComparisonResult(score=float(vectors[0] @ vectors[1]), verdict=None, threshold=None)
    if point:
        result["verdict"] = "same" if result["score"] > point.threshold else "different"
        result["threshold"] = point.threshold
    if json:
        print_json(result)
    elif calibration:
        print_line(
            f"{result['score']:.4f} {result['verdict']} (threshold {result['threshold']:.4f}, for "
            f"a false-match rate of {calibration.false_matches:g} per pair)"
        )
    else:
        print_line(f"{result['score']:.4f}")
        log_info("That is the cosine. For a verdict, run `reidkit calibrate` on this model.")


def calibrate(
    target: Annotated[
        str, typer.Argument(metavar="MODEL|GALLERY", help="The model or the gallery to calibrate.")
    ],
    data: Data,
    false_matches: Annotated[
        float,
        typer.Option(help="The highest rate: for a model per pair, for a gallery per impostor."),
    ] = 0.01,
    source: Source = None,
    json: Json = False,
    column: Column = None,
) -> None:
    """Set a threshold from labelled images, for a requested false-match rate."""
    samples = read_samples(data, parse_columns(column))
    if source:
        samples = replace(samples, table=samples.table.assign(source=source))
    if is_gallery(target):
        calibration = Gallery(target).calibrate(samples, false_matches)
    else:
        calibration = calibrate_model(load(target), samples, false_matches)
    if json:
        print_json(calibration.model_dump(include=set(CalibrationSummary.model_fields)))
        return
    print_line(
        f"Calibrated on {calibration.trials:,} {TRIAL_NAMES[calibration.per]}, from "
        f"{calibration.identities:,} identities."
    )
    _print_operating_point("Threshold", calibration)
    if calibration.with_cameras:
        _print_operating_point("With cameras, threshold", calibration.with_cameras)


def _print_operating_point(title: str, point: OperatingPoint) -> None:
    assert point.threshold_interval is not None
    assert point.false_match_interval is not None
    min_rate, max_rate = (f"{100 * rate:.3g}%" for rate in point.false_match_interval)
    miss_rate = (
        "not measured: no unseen identity has images from two encounters"
        if point.miss_rate is None
        else f"{point.miss_rate:.1%}"
    )
    print_line(
        f"{title} {point.threshold:.4f}, the upper end of the interval "
        f"{point.threshold_interval[0]:.4f} to {point.threshold:.4f}.\n"
        f"  False-match rate {min_rate} to {max_rate}. Miss rate {miss_rate}."
    )
