"""The `eval`, `explain`, `export` and `import` commands."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from reidkit.cli.common import (
    Column,
    Data,
    Json,
    ManyData,
    Model,
    parse_columns,
    print_json,
    print_line,
    print_scores,
)
from reidkit.errors import InputError
lazy from reidkit.checkpoints.importers import ImportOptions, import_checkpoint
lazy from reidkit.data.reader import read_datasets, read_samples
lazy from reidkit.evaluation.scoring import score_model
lazy from reidkit.explain.report import write_report
lazy from reidkit.export.exporter import export_int8, export_onnx
lazy from reidkit.inference.embedder import load

ProtocolName = Annotated[
    str | None,
    typer.Option(
        help=(
            "standard, camera-free, text, vehicleid-800 (1600, 2400), cross-domain, multi-source "
            "or synthetic-to-real."
        ),
        show_default="the data's own",
    ),
]


def evaluate_model(
    model: Model,
    data: ManyData,
    protocol: ProtocolName = None,
    rerank: Annotated[bool, typer.Option("--rerank", help="Use k-reciprocal re-ranking.")] = False,
    split: Annotated[
        Literal["test", "val"], typer.Option(help="The split to score. Choose options on val.")
    ] = "test",
    json: Json = False,
    column: Column = None,
) -> None:
    """Score a model on identities that it was not trained on: mAP, rank-k and mINP."""
    datasets, embedder, results = read_datasets(data, parse_columns(column)), load(model), []
    for samples in datasets:
        results.append(score_model(embedder, samples, protocol, rerank, split))
        if json:
            print_json(results[-1])
    if not json:
        print_scores(results)


def explain(
    model: Model,
    data: Data,
    out: Annotated[Path, typer.Option(help="A new directory for the report and its figures.")],
    column: Column = None,
) -> None:
    """Draw the papers' figures for a model, in one HTML report."""
    print_line(str(write_report(load(model), read_samples(data, parse_columns(column)), out)))


def export(
    model: Model,
    out: Annotated[Path, typer.Option(help="A new .onnx file, or with --int8 a new directory.")],
    int8: Annotated[
        Path | None, typer.Option(metavar="DATA", help="Quantise for OpenVINO on these images.")
    ] = None,
    column: Column = None,
) -> None:
    """Export a model, and check the export against it."""
    agreement = (
        export_int8(model, out, read_samples(int8, parse_columns(column)))
        if int8
        else export_onnx(model, out)
    )
    print_line(
        f"Wrote {out}. Agreement with the source on {agreement.crop_count} crops: "
        f"mean cosine {agreement.mean:.4f}, lowest {agreement.minimum:.4f}."
    )


def import_model(
    checkpoint: Annotated[Path, typer.Argument(help="A TransReID or CLIP-ReID state dictionary.")],
    out: Annotated[Path, typer.Option(help="A new directory for the model.")],
    pixels: Annotated[
        Literal["half", "imagenet"] | None,
        typer.Option(help="The pixel statistics; the authors use half."),
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="HxW", help="The input size.")] = None,
    stride: Annotated[int | None, typer.Option(min=1, help="The patch stride.")] = None,
    side_weight: Annotated[
        float | None, typer.Option(min=0, help="The side embedding's weight, SIE_COE.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(help="The data set that its cameras belong to.")
    ] = None,
    views: Annotated[int | None, typer.Option(min=1, help="Views for each camera.")] = None,
    shift: Annotated[int | None, typer.Option(min=1, help="TransReID's SHIFT_NUM.")] = None,
) -> None:
    """Convert another project's checkpoint. It asks for what the file does not record."""
    shape = None
    if size:
        if not (match := re.fullmatch(r"\[?(\d+) *[x×,] *(\d+)]?", size)):
            raise InputError(f"--size {size}: write the height and the width, as in 256x128.")
        shape = int(match[1]), int(match[2])
    options = ImportOptions(shape, stride, pixels, side_weight, source, views, shift)
    architecture = import_checkpoint(checkpoint, out, options).architecture
    height, width = architecture.size
    print_line(
        f"Wrote {out}: {architecture.method}, {height}×{width}, stride {architecture.stride}, "
        f"{len(architecture.cameras)} side embeddings."
    )
