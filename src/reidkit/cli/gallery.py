"""`reidkit gallery ...`: commands that maintain a gallery."""

import os
from pathlib import Path
from typing import Annotated, TypedDict

import typer

from reidkit.cli.common import (
    Column,
    GalleryModel,
    GalleryPath,
    Json,
    Model,
    open_gallery,
    parse_columns,
    print_json,
    print_line,
    print_table,
)
from reidkit.distributed import is_main_process
from reidkit.errors import InputError
lazy from reidkit.data.reader import read_datasets
lazy from reidkit.data.spreadsheets import require_new_sheet, write_sheet
lazy from reidkit.gallery.datasets import add_datasets
lazy from reidkit.gallery.gallery import Gallery
lazy from reidkit.gallery.inputs import require_name
lazy from reidkit.gallery.schema import ConflictError

app = typer.Typer(help="Maintain a durable store of known individuals.", no_args_is_help=True)


class GalleryListing(TypedDict):
    """The output of `reidkit gallery list --json`."""

    identities: dict[str, int]
    """The number of rows of each identity."""
    unlabelled: int
    """The number of rows with no identity."""
    threshold: float | None
    """The score above which a query is given a name; null if no calibration applies."""


@app.callback()
def run_in_one_process() -> None:
    # A gallery has one writer at a time, so under torchrun the first process does the work.
    if not is_main_process():
        raise typer.Exit
    os.environ.pop("WORLD_SIZE", None)  # Or its engine would wait for the others to join it.


@app.command("add")
def add_rows(
    path: GalleryPath,
    data: Annotated[
        list[Path], typer.Argument(help="Images, directories, tables, or `reidkit embed` files.")
    ],
    model: GalleryModel = None,
    identity: Annotated[str | None, typer.Option(help="One name for all of the images.")] = None,
    source: Annotated[
        str | None, typer.Option(help="The data source that the model knows these cameras by.")
    ] = None,
    keep_names: Annotated[
        bool,
        typer.Option(
            "--keep-names", help="Skip images that are stored under another name; do not stop."
        ),
    ] = False,
    column: Column = None,
) -> None:
    """Add images or vectors: all of them, or none. Those already stored are skipped."""
    name = None if identity is None else require_name(identity)
    datasets = read_datasets(data, parse_columns(column))
    gallery = open_gallery(path, model)
    try:
        result = add_datasets(gallery, datasets, name, source, keep_names)
    except ConflictError as error:
        raise InputError(
            f"{error} Correct one of the names, or keep the stored one with --keep-names."
        ) from None
    print_line(f"Added {result.count_outcome('added'):,} images; {path} holds {len(gallery):,}.")
    if count := result.count_outcome("labelled"):
        print_line(f"Labelled {count:,} that were stored with no identity.")
    if count := result.count_outcome("skipped"):
        print_line(f"Skipped {count:,} that were already stored.")
    if count := result.count_outcome("conflict"):
        print_line(f"Skipped {count:,} that are stored under another name.")


@app.command("list")
def list_identities(path: GalleryPath, json: Json = False) -> None:
    """List the identities, and the number of images of each."""
    gallery = Gallery(path)
    counts = gallery.identities().set_index("identity")["pictures"].to_dict()
    unlabelled = len(gallery) - sum(counts.values())
    if json:
        print_json(
            GalleryListing(identities=counts, unlabelled=unlabelled, threshold=gallery.threshold())
        )
    else:
        footer = [("(unlabelled)", unlabelled)] if unlabelled else []
        print_table(["identity", "images"], [*counts.items(), *footer])


@app.command("rename")
def rename_identity(
    path: GalleryPath,
    old: Annotated[str, typer.Argument(help="The current name.")],
    new: Annotated[str, typer.Argument(help="The new name.")],
    merge: Annotated[
        bool, typer.Option("--merge", help="Allow NEW to be in use: the two become one.")
    ] = False,
) -> None:
    """Rename an identity, or merge it into another."""
    print_line(f"Renamed {len(Gallery(path).rename(old, new, merge)):,} images.")


@app.command("forget")
def forget_identities(
    path: GalleryPath, identity: Annotated[list[str], typer.Argument(help="The names to erase.")]
) -> None:
    """Erase identities from every file: their names, vectors and images."""
    print_line(f"Erased {Gallery(path).forget(*identity):,} images.")


@app.command("remove")
def remove_rows(
    path: GalleryPath,
    ids: Annotated[
        list[int] | None,
        typer.Argument(metavar="[ID]...", help="Row ids, as `gallery export` shows them."),
    ] = None,
    image: Annotated[
        list[Path] | None, typer.Option(help="Every row that was added from this image file.")
    ] = None,
) -> None:
    """Erase rows from every file."""
    if not ids and not image:
        raise InputError("Give the ids of the rows to remove, or --image FILE.")
    gallery, row_ids = Gallery(path), list(ids or ())
    if image:
        stored_paths = gallery.table().set_index("id")["path"].dropna().map(os.path.normpath)
        for file in image:
            spellings = [str(file), os.path.normpath(file.absolute()), str(file.resolve())]
            if not (matches := stored_paths.index[stored_paths.isin(spellings)].tolist()):
                raise InputError(f"{path} has no row with the path {file.absolute()}.")
            row_ids += matches
    print_line(f"Erased {gallery.remove(row_ids):,} images.")


@app.command("export")
def export_rows(
    path: GalleryPath,
    out: Annotated[
        Path,
        typer.Option(help="A new CSV, TSV or XLSX table, or Parquet, which has the vectors too."),
    ],
) -> None:
    """Write the gallery's rows as a table, with your own columns."""
    table = Gallery(path).table(vectors=require_new_sheet(out).suffix.lower() == ".parquet")
    write_sheet(table, out)
    print_line(f"Wrote {len(table):,} rows to {out}")


@app.command("reembed")
def reembed_rows(path: GalleryPath, model: Model) -> None:
    """Move the gallery to another model, from its stored crops."""
    (gallery := Gallery(path)).reembed(model)
    print_line(f"Embedded {len(gallery):,} images again. Calibrate the gallery again for verdicts.")
