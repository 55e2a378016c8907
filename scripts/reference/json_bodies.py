"""The references of `--json` outputs and of the HTTP API, from their types."""

from collections.abc import Iterator
from typing import cast

from pydantic.json_schema import JsonSchemaValue

from reidkit.cli.calibration import ComparisonResult
from reidkit.cli.gallery import GalleryListing
from reidkit.cli.search import SearchResult
from reidkit.evaluation.scoring import EvaluationResult
from reidkit.evaluation.validation import CheckOutput
from reidkit.gallery.gallery import Gallery
from reidkit.gallery.identification import Decision
from reidkit.retrieval.calibration import CalibrationSummary
from reidkit.server.api import create_app

from .markdown import collect_definitions, format_fields, format_type, get_reference_name

# The type of one output line of each command that has `--json`. The tests run each command.
OUTPUT_TYPES: dict[str, type] = {
    "check": CheckOutput,
    "eval": EvaluationResult,
    "search": SearchResult,
    "compare": ComparisonResult,
    "calibrate": CalibrationSummary,
    "gallery list": GalleryListing,
}
HTTP_INTRODUCTION = """\
[The server](../server.md) describes authentication, limits and errors. A running server publishes
these schemas at `/openapi.json`."""


def _render_objects(definitions: dict[str, JsonSchemaValue], omit: set[str]) -> Iterator[str]:
    yield "## Objects"
    for name, schema in definitions.items():
        if "properties" in schema and name not in omit:
            yield f"### {name}"
            yield format_fields(schema, definitions, show_defaults=False)


def render_json_page() -> Iterator[str]:
    """Yield the Markdown blocks of the page on `--json`."""
    definitions = collect_definitions(*OUTPUT_TYPES.values())
    yield "# JSON outputs"
    yield "With `--json`, a [command](commands.md) prints one JSON object on each line."
    for command, output_type in OUTPUT_TYPES.items():
        schema = definitions[output_type.__name__]
        yield f"## {command}"
        yield schema.get("description", "")
        yield format_fields(schema, definitions, show_defaults=False)
    yield from _render_objects(definitions, {type_.__name__ for type_ in OUTPUT_TYPES.values()})


def render_http_page() -> Iterator[str]:
    """Yield the Markdown blocks of the page on the HTTP API."""
    openapi = create_app(cast("Gallery", None), token=None).openapi()  # No route is called.
    # FastAPI does not read the attribute docstrings of dataclasses.
    definitions = openapi["components"]["schemas"] | collect_definitions(Decision)
    omitted_names = {"HTTPValidationError", "ValidationError"}
    yield "# HTTP API"
    yield HTTP_INTRODUCTION
    for path, operations in openapi["paths"].items():
        for method, operation in operations.items():
            yield f"## {method.upper()} {path}"
            yield operation["description"]
            parameters = operation.get("parameters", [])
            parameter_schema = {
                "properties": {p["name"]: p["schema"] for p in parameters},
                "required": [p["name"] for p in parameters if p["required"]],
            }
            yield format_fields(parameter_schema, definitions)
            for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
                omitted_names.add(name := get_reference_name(body["schema"]))
                yield f"The request body is `{media_type}`:"
                yield format_fields(definitions[name], definitions)
            for body in operation["responses"]["200"].get("content", {}).values():
                yield f"Returns {format_type(body['schema'], definitions)}."
    yield from _render_objects(definitions, omitted_names)
