"""The commands `check`, `embed` and `cluster`."""

from pathlib import Path
from typing import Annotated

import typer

from reidkit.cli.common import (
    Column,
    Data,
    Json,
    Model,
    parse_columns,
    print_json,
    print_line,
    print_table,
)
from reidkit.errors import InputError, format_list
lazy from reidkit.data.formats.tables import get_relocatable_table
lazy from reidkit.data.reader import read_samples
lazy from reidkit.data.spreadsheets import append_columns, require_new_sheet, write_sheet
lazy from reidkit.evaluation.validation import ValidationReport, validate_data
lazy from reidkit.inference.clustering import propose_identities
lazy from reidkit.inference.embedder import load
lazy from reidkit.inference.tables import write_vectors

MAX_PRINTED_PROBLEMS = 50


def check(data: Data, json: Json = False, column: Column = None) -> None:
    """Validate DATA: print its layout, its splits and every problem."""
    report = validate_data(data, parse_columns(column))
    if json:
        print_json(report.to_output())
    else:
        _print_report(report)
    raise typer.Exit(1 if report.errors else 0)


def _print_report(report: ValidationReport) -> None:
    if report.layout:
        scoring = f"  Split: {report.split_rule}.  Protocol: {report.protocol}."
        print_line(f"Layout: {report.layout}.{scoring if report.protocol else ''}\n")
        names = list(dict.fromkeys(name for counts in report.splits.values() for name in counts))
        rows = [
            [split, *(f"{counts.get(name, 0):,}" for name in names)]
            for split, counts in report.splits.items()
        ]
        print_table(["split", *names], rows)
        print_line("")
    for severity, problems in ("Error", report.errors), ("Warning", report.warnings):
        for problem in problems[:MAX_PRINTED_PROBLEMS]:
            print_line(f"{severity}: {problem}")
        if (omitted_count := len(problems) - MAX_PRINTED_PROBLEMS) > 0:
            print_line(f"{severity}: and {omitted_count:,} more; --json lists them all.")
    print_line(
        "Fix the errors before using this data." if report.errors else "This data can be used."
    )


def embed(
    model: Model,
    data: Data,
    out: Annotated[Path, typer.Option(help="A new Parquet file: the input rows with `vector`.")],
    column: Column = None,
) -> None:
    """Write the embedding of each image or box."""
    samples = read_samples(data, parse_columns(column))
    if errors := write_vectors(load(model), samples, out):
        raise InputError(
            f"{out} is written, but {len(errors):,} of its rows have no vector; "
            f"its problem column gives the reasons. {format_list(errors, 1)}"
        )
    print_line(f"{len(samples.table):,} vectors are in {out}")


def cluster(
    model: Model,
    data: Data,
    out: Annotated[
        Path, typer.Option(help="A new table: the input rows with `proposed_identity`.")
    ],
    threshold: Annotated[
        float | None,
        typer.Option(min=-1, max=1, help="Merge clusters whose mean cosine exceeds this."),
    ] = None,
    column: Column = None,
) -> None:
    """Estimate the number of individuals, and propose an identity for each image."""
    require_new_sheet(out)
    samples = read_samples(data, parse_columns(column))
    names = propose_identities(load(model), samples, threshold)
    write_sheet(append_columns(get_relocatable_table(samples, out), proposed_identity=names), out)
    print_line(f"{len(set(names)):,} individuals are proposed for {len(names):,} images, in {out}")
