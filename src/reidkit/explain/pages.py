"""Self-contained HTML pages: images are inlined, and users' text is escaped."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from PIL import Image

from reidkit.concurrency import prefetch_map
from reidkit.data.images import clip_box, encode_jpeg, open_image
from reidkit.files import write_text_atomically
from reidkit.inference.search import Match

MAX_QUERIES = 200
THUMBNAIL_SIZE = 192


@dataclass(frozen=True)
class Ranking:
    """A query, either an image or a text description, and its ranked matches."""

    query: Match | str
    matches: Sequence[Match]


def encode_data_uri(content: bytes, image_format: str) -> str:
    """Return the encoded image `content` as a `data:` URI."""
    return f"data:image/{image_format};base64,{base64.b64encode(content).decode()}"


def write_page(path: Path, template_name: str, **context: object) -> None:
    """Render a file of `templates/` with `context`, and write it to `path`."""
    environment = Environment(
        loader=PackageLoader("reidkit.explain"), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["file_name"] = lambda image_path: Path(image_path or "").name
    write_text_atomically(path, environment.get_template(template_name).render(**context))


def load_match_image(match: Match) -> Image.Image | None:
    """Read the match's image file, cropped to its box. Return None if it has no path."""
    if match.path is None:
        return None
    image = open_image(match.path, min_side=None if match.box else THUMBNAIL_SIZE)
    return image.crop(clip_box(match.box, *image.size)) if match.box else image


def _encode_thumbnail(image: Image.Image | None) -> str | None:
    if image is None:
        return None
    image.thumbnail((THUMBNAIL_SIZE, THUMBNAIL_SIZE))
    return encode_data_uri(encode_jpeg(image), "jpeg")


def write_ranked_page(
    path: Path,
    rankings: Sequence[Ranking],
    load_image: Callable[[Match], Image.Image | None] = load_match_image,
) -> None:
    """Write a page with one row for each of the first `MAX_QUERIES` of `rankings`.

    `load_image` loads a match's image. Query images are always read from their files.
    """

    def build_row(ranking: Ranking) -> dict[str, object]:
        query = ranking.query
        return {
            "query": query,
            "image": None if isinstance(query, str) else _encode_thumbnail(load_match_image(query)),
            "matches": [(match, _encode_thumbnail(load_image(match))) for match in ranking.matches],
        }

    rows = list(prefetch_map(build_row, rankings[:MAX_QUERIES]))
    write_page(path, "ranked.html", title="Search results", rows=rows, query_count=len(rankings))
