"""Generates the pages of docs/reference from the code. Run `make reference`."""

from pathlib import Path

from .commands import render_commands_page
from .json_bodies import render_http_page, render_json_page
from .python_api import render_python_page
from .recipes import render_recipes_page

OUTPUT_DIRECTORY = Path(__file__).parents[2] / "docs/reference"
NOTICE = "<!-- Generated from the code by `make reference`. Do not edit. -->"


def render_pages() -> dict[Path, str]:
    """Return the text of each reference page, by its path."""
    blocks_by_name = {
        "commands": render_commands_page(),
        "python": render_python_page(),
        "recipes": render_recipes_page(),
        "json": render_json_page(),
        "http": render_http_page(),
    }
    return {
        OUTPUT_DIRECTORY / f"{name}.md": "\n\n".join(filter(None, [NOTICE, *blocks])) + "\n"
        for name, blocks in blocks_by_name.items()
    }
