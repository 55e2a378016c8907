"""Markdown for tables and JSON schemas."""

import json
import math
from collections.abc import Iterable, Sequence

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import JsonSchemaValue

BOUND_SYMBOLS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
MAX_SHOWN_BOUND = 2**32  # A larger bound only guards against integer overflow.


def format_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a Markdown table, or an empty string if there are no `rows`."""

    def format_row(cells: Sequence[str]) -> str:
        return "| " + " | ".join(" ".join(c.split()).replace("|", r"\|") for c in cells) + " |"

    body = list(map(format_row, rows))
    return "\n".join([format_row(header), "|" + "---|" * len(header), *body]) if body else ""


def format_value(value: object) -> str:
    """Return `value` as inline JSON code."""
    return f"`{json.dumps(value, ensure_ascii=False)}`"


def collect_definitions(*types: object) -> dict[str, JsonSchemaValue]:
    """Return the schemas of `types` and of the named types that they use, by class name."""
    config = ConfigDict(use_attribute_docstrings=True)
    return TypeAdapter(tuple[*types], config=config).json_schema()["$defs"]  # type: ignore[valid-type]


def get_reference_name(schema: JsonSchemaValue) -> str:
    """Return the name of the definition that `schema` refers to."""
    return schema["$ref"].rpartition("/")[2]


def format_type(schema: JsonSchemaValue, definitions: dict[str, JsonSchemaValue]) -> str:
    """Describe the type of `schema`. An object in `definitions` becomes a link within the page."""

    def format_child(child: JsonSchemaValue | bool) -> str:
        return format_type(child, definitions) if isinstance(child, dict) else "any"

    match schema:
        case {"$ref": _}:
            name = get_reference_name(schema)
            is_object = "properties" in definitions[name]
            return f"[{name}](#{name.lower()})" if is_object else format_child(definitions[name])
        case {"anyOf": alternatives}:
            return " or ".join(map(format_child, alternatives))
        case {"enum": values}:
            return " or ".join(map(format_value, values))
        case {"const": value}:
            return format_value(value)
        case {"prefixItems": items}:
            return f"[{', '.join(map(format_child, items))}]"
        case {"items": child} | {"additionalProperties": child}:
            container = "array of" if "items" in schema else "map to"
            child_type = format_child(child)
            return (
                f"{container} ({child_type})"
                if " or " in child_type
                else f"{container} {child_type}"
            )
        case {"contentMediaType": _}:
            return "file"
    bounds = [
        f"{sign} {schema[key]:.10g}"
        for key, sign in BOUND_SYMBOLS.items()
        if schema.get(key, math.inf) <= MAX_SHOWN_BOUND
    ]
    return f"{schema.get('type', 'any')} {' and '.join(bounds)}".strip()


def format_fields(
    schema: JsonSchemaValue,
    definitions: dict[str, JsonSchemaValue],
    *,
    prefix: str = "",
    show_defaults: bool = True,
) -> str:
    """Return a table of the properties of the object `schema`, with `prefix` before each key."""
    rows = []
    for key, field in schema["properties"].items():
        if key in schema.get("required", ()):
            default = "required"
        else:
            default = "unset" if field.get("default") is None else format_value(field["default"])
        cells = [f"`{prefix}{key}`", format_type(field, definitions), *[default] * show_defaults]
        rows.append([*cells, field.get("description", "")])
    return format_table(["Key", "Type", *["Default"] * show_defaults, "Description"], rows)
