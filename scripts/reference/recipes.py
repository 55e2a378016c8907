"""The recipe reference, from the options classes."""

from collections.abc import Iterator

from reidkit.methods import BUILT_IN, find_method
from reidkit.recipes.loader import RECIPE_DIRECTORY, list_toml_names, read_recipe
from reidkit.recipes.schema import ModelOptions, TrainOptions
from reidkit.sweeps.definition import Sweep

from .markdown import collect_definitions, format_fields, format_table

INTRODUCTION = """\
Set a key in a recipe's TOML file, with `--set KEY=VALUE`, or in the `settings` of `reidkit.train`.
A default below applies only if the recipe does not set the key: `reidkit recipes NAME` prints a
recipe's own values. Write null as `"unset"`. [Training](../training.md) describes recipe files and
the order of precedence."""


def _format_options(options_class: type, prefix: str) -> str:
    definitions = collect_definitions(options_class)
    return format_fields(definitions[options_class.__name__], definitions, prefix=prefix)


def render_recipes_page() -> Iterator[str]:
    """Yield the page's Markdown blocks."""
    yield "# Recipe keys"
    yield INTRODUCTION
    recipes = {name: read_recipe(name) for name in list_toml_names(RECIPE_DIRECTORY)}
    methods = {name: recipe.settings["method.name"] for name, recipe in recipes.items()}
    yield format_table(
        ["Recipe", "Method", "Description"],
        [(f"`{n}`", f"[{methods[n]}](#{methods[n]})", r.about) for n, r in recipes.items()],
    )
    for section, options_class in ("model", ModelOptions), ("train", TrainOptions):
        yield f"## {section}"
        yield _format_options(options_class, f"{section}.")

    yield "## method"
    yield "`method.name` is required. It selects a method below, or [a plugin](../extending.md)."
    for name in sorted(BUILT_IN):
        yield f"### {name}"
        yield _format_options(find_method(name).Network.Options, "method.") or "No options."

    definitions = collect_definitions(Sweep)
    yield "## Sweep files"
    yield format_fields(definitions["Sweep"], definitions)
    yield "### Variant"
    yield format_fields(definitions["Variant"], definitions)
