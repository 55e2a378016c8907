"""The `search` command."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
lazy import pandas as pd
lazy from PIL import Image

from reidkit.cli.common import Column, Json, parse_columns, print_json, print_line, print_table
from reidkit.console import log_info
from reidkit.errors import InputError
from reidkit.files import require_new_path
from reidkit.gallery import is_gallery
lazy from reidkit.data.images import open_image
lazy from reidkit.data.reader import read_datasets, read_samples
lazy from reidkit.explain.pages import Ranking, load_match_image, write_ranked_page
lazy from reidkit.gallery.gallery import Gallery
lazy from reidkit.inference.embedder import load
lazy from reidkit.inference.search import (
    Match,
    search_images,
    search_text,
    search_within,
    to_matches,
)
lazy from reidkit.inference.tables import embed_table


@dataclass(frozen=True)
class SearchResult:
    """One line of `reidkit search --json`."""

    query: str | None
    """The query image's path, or the text."""
    box: list[float] | None
    """The query's box: x1, y1, x2, y2."""
    identity: str | None
    """A name or `unknown` from a calibrated gallery; otherwise null."""
    matches: list[Match]
    """The results, best first."""


def search(
    where: Annotated[Path, typer.Argument(help="A gallery, or any DATA together with --model.")],
    query: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Images, directories or tables.", show_default="the data's own queries"
        ),
    ] = None,
    model: Annotated[str | None, typer.Option(help="The model, if WHERE is not a gallery.")] = None,
    text: Annotated[str | None, typer.Option(help="Search by this description.")] = None,
    top: Annotated[int, typer.Option(min=1, help="The number of results for each query.")] = 10,
    html: Annotated[Path | None, typer.Option(help="A new page of the ranked images.")] = None,
    identities: Annotated[
        bool, typer.Option("--identities", help="In a gallery: rank identities, not images.")
    ] = False,
    camera: Annotated[
        list[str] | None, typer.Option(help="In a gallery: only rows from these cameras.")
    ] = None,
    since: Annotated[str | None, typer.Option(help="In a gallery: only from this time.")] = None,
    until: Annotated[
        str | None, typer.Option(help="In a gallery: only up to this time or day.")
    ] = None,
    query_camera: Annotated[
        str | None, typer.Option(help="The camera of every QUERY image.", show_default="its own")
    ] = None,
    source: Annotated[
        str | None, typer.Option(help="The data source that the QUERY cameras belong to.")
    ] = None,
    json: Json = False,
    column: Column = None,
) -> None:
    """Rank images by their similarity to each query. A calibrated gallery also gives a verdict."""
    if html:
        require_new_path(html)
    if text is not None and (query or identities or not text.strip()):
        raise InputError("--text takes some words, and neither QUERY images nor --identities.")
    if (query_camera or source) and not query:
        raise InputError("--query-camera and --source describe QUERY images. Give some.")
    columns = parse_columns(column)
    rows = _read_queries(query, columns, query_camera, source) if query else None
    verdicts: list[str | None] = []
    load_image = load_match_image
    if is_gallery(where):
        gallery = Gallery(where, model)
        load_image = partial(_load_thumbnail, gallery)
        if text:
            rankings = [gallery.search_text(text, top, cameras=camera, since=since, until=until)]
        elif rows is None:
            raise InputError("Give QUERY images, or --text, to search the gallery for.")
        else:
            vectors = embed_table(gallery.model, rows)
            rankings = gallery.search(
                vectors, top, identities=identities, cameras=camera, since=since, until=until
            )
            if gallery.calibration:
                decisions = gallery.identify(vectors, rows["camera"], rows["source"])
                verdicts = [decision.identity for decision in decisions]
    else:
        samples = read_samples(where, columns)
        if not model:
            raise InputError(f"{where} is not a gallery, so name a model with --model.")
        if identities or camera or since or until:
            raise InputError(
                "--identities, --camera, --since and --until need a gallery: `reidkit gallery add`."
            )
        if text:
            rankings = [search_text(load(model), samples, text, top)]
        elif rows is None:
            rows, rankings = search_within(load(model), samples, top)
        else:
            rankings = search_images(load(model), samples, rows, top)

    queries: Sequence[str | Match] = [text or ""] if rows is None else to_matches(rows)
    for index, (item, matches) in enumerate(zip(queries, rankings, strict=True)):
        name, box = (item, None) if isinstance(item, str) else (item.path, item.box)
        result = SearchResult(name, box, verdicts[index] if verdicts else None, matches)
        if json:
            print_json(asdict(result))
        else:
            _print_result(result)
    if html:
        write_ranked_page(html, list(map(Ranking, queries, rankings, strict=True)), load_image)
        log_info(f"Open {html}")


def _read_queries(
    paths: list[Path], columns: dict[str, str], camera: str | None, source: str | None
) -> pd.DataFrame:
    rows = pd.concat([item.table for item in read_datasets(paths, columns)], ignore_index=True)
    if camera:  # With no source, the camera is looked up by its name alone.
        return rows.assign(camera=camera, source=source).astype({"source": "str"})
    return rows.assign(source=source) if source else rows


def _load_thumbnail(gallery: Gallery, match: Match) -> Image.Image | None:
    thumbnail = None if match.id is None else gallery.thumbnail(match.id)
    return open_image(thumbnail) if thumbnail else None


def _print_result(result: SearchResult) -> None:
    box = f" {result.box}" if result.box else ""
    print_line(f"{result.query}{box}{f' is {result.identity}' if result.identity else ''}")
    rows = [
        (rank, f"{match.score:.3f}", match.identity, match.camera, match.path)
        for rank, match in enumerate(result.matches, 1)
    ]
    print_table(["rank", "score", "identity", "camera", "path"], rows)
    print_line("")
