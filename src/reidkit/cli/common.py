"""Parameters and output formatting that several commands share."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

from reidkit.distributed import is_main_process
from reidkit.errors import InputError
from reidkit.gallery import is_gallery
lazy from reidkit.evaluation.scoring import EvaluationResult
lazy from reidkit.gallery.gallery import Gallery

Data = Annotated[
    Path, typer.Argument(help="A benchmark directory, a directory of images, or a table.")
]
ManyData = Annotated[
    list[Path], typer.Argument(help="Benchmark directories, directories of images, or tables.")
]
Model = Annotated[
    str, typer.Argument(help="A run directory, an export, hf:owner/name or a timm model name.")
]
GalleryPath = Annotated[Path, typer.Argument(metavar="GALLERY", help="The gallery directory.")]
GalleryModel = Annotated[
    str | None, typer.Option(help="The model to create the gallery with, if it does not exist.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Column = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FIELD=HEADER",
        help="Map a field to a table's column: identity=ID, path=Directory+File.",
    ),
]


def parse_columns(assignments: list[str] | None) -> dict[str, str]:
    """Convert `--column FIELD=HEADER` values to a mapping from field to header."""
    columns = {}
    for assignment in assignments or ():
        field, separator, header = assignment.partition("=")
        if not separator:
            raise InputError(f"--column {assignment}: expected FIELD=HEADER, as in identity=ID.")
        columns[field.strip().lower()] = header.strip()
    return columns


def open_gallery(path: Path, model: str | None) -> Gallery:
    """Open the gallery at `path`, or create it if `model` is given."""
    if model is None and not is_gallery(path):
        raise InputError(f"{path} is not a gallery. To create one, add --model MODEL.")
    return Gallery(path, model)


def _escape_control_characters(text: str) -> str:
    """Escape non-printable characters, so that user data cannot control the terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def print_line(text: str) -> None:
    """Print `text` to standard output, on the main process only."""
    if is_main_process():
        print("\n".join(map(_escape_control_characters, text.split("\n"))), flush=True)


def print_json(value: object) -> None:
    """Print `value` as one line of JSON."""
    print_line(json.dumps(value))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns, never wrapped or truncated, so that a path can be copied."""
    lines = [
        ["" if cell is None else _escape_control_characters(str(cell)) for cell in row]
        for row in [header, *rows]
    ]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        padded_cells = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
        )
        print_line("  ".join(padded_cells).rstrip())


def _format_scores(result: EvaluationResult) -> dict[str, object]:
    low, high = result["mAP_interval"]
    return {
        "data": result["data"],
        "protocol": result["protocol"] + (", re-ranked" if result["rerank"] else ""),
        "split": result["split"],
        "mAP": f"{100 * result['mAP']:.1f}",
        "95%": f"{100 * low:.1f}–{100 * high:.1f}",
        "rank-1": f"{100 * result['rank1']:.1f}",
        "rank-5": f"{100 * result['rank5']:.1f}",
        "rank-10": f"{100 * result['rank10']:.1f}",
        "mINP": f"{100 * result['mINP']:.1f}",
        "queries": result["queries"],
        "skipped": result["skipped"],
    }


def print_scores(results: Sequence[EvaluationResult]) -> None:
    """Print the results of `score_model` as a table, in percent."""
    rows = [_format_scores(result) for result in results]
    print_table(list(rows[0]), [list(row.values()) for row in rows])
