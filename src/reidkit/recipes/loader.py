"""Reading and printing recipes: TOML files of settings, which may inherit from a built-in one."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomli_w

from reidkit.architecture import Options
from reidkit.errors import InputError
from reidkit.files import StrPath
from reidkit.recipes.schema import (
    ModelOptions,
    Settings,
    TrainOptions,
    flatten_settings,
    get_method_name,
    nest_settings,
    parse_section,
)

RECIPE_DIRECTORY = Path(__file__).parent
DEFAULT_RECIPE = "quick"


class Recipe(Options):
    about: str = ""
    settings: Settings
    conditionals: dict[str, Settings] = {}
    """The `[on.NAME]` tables: settings for one layout or source, or for a `short` run."""
    presets: list[Settings] = []
    """The `[[fits]]` tables: alternatives for a timed run, cheapest first."""


def drop_superseded(settings: Settings, base: Settings, overrides: Settings) -> Settings:
    """Return `settings` without the keys that lose their meaning once `overrides` replace `base`.

    Another method has other options, and another backbone has other pixel statistics.
    """

    def is_changed(key: str) -> bool:
        return key in overrides and overrides[key] != base.get(key, overrides[key])

    prefixes = ("method.",) * is_changed("method.name")
    prefixes += ("model.mean", "model.std") * is_changed("model.backbone")
    return {key: value for key, value in settings.items() if not key.startswith(prefixes)}


def merge_settings(base: Settings, *layers: Settings) -> Settings:
    """Apply each of `layers` on top of `base`, in order."""
    for overrides in layers:
        base = drop_superseded(base, base, overrides) | overrides
    return base


def parse_settings(assignments: Iterable[str]) -> Settings:
    """Parse `KEY=VALUE` strings, in which a value is TOML or else a bare string."""
    settings = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise InputError(f"--set {assignment}: write KEY=VALUE, as in train.steps=100.")
        try:
            settings[key] = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            settings[key] = text
    return settings


def list_toml_names(directory: Path) -> list[str]:
    return sorted(path.stem for path in directory.glob("*.toml"))


def read_toml(name: StrPath, directory: Path) -> tuple[dict[str, Any], Path]:
    """Return the contents and the path of a built-in file in `directory`, or of the user's file."""
    built_in_names = list_toml_names(directory)
    path = directory / f"{name}.toml" if name in built_in_names else Path(name)
    if not path.is_file():
        raise InputError(f"{name} is neither a file nor one of {', '.join(built_in_names)}.")
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")), path
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}") from None


def read_recipe(name: StrPath) -> Recipe:
    """Read a built-in recipe or a TOML file, merged with its `base`.

    Raises:
        InputError: The file is missing or malformed.
    """
    table, path = read_toml(name, RECIPE_DIRECTORY)
    base = Recipe(settings={})
    if base_name := table.pop("base", None):
        if base_name not in (names := list_toml_names(RECIPE_DIRECTORY)):
            raise InputError(f"{path}: base must be one of {', '.join(names)}.")
        base = read_recipe(base_name)
    about, cases, presets = table.pop("about", ""), table.pop("on", {}), table.pop("fits", [])
    if not isinstance(cases, dict) or not all(
        isinstance(part, dict) for part in [*cases.values(), *presets]
    ):
        raise InputError(f"{path}: write [on.NAME] and [[fits]] as tables of settings.")
    overrides = flatten_settings(table)

    def inherit(settings: Settings) -> Settings:
        """A key that this file sets overrides the base's conditionals and presets too."""
        inherited = drop_superseded(settings, base.settings, overrides)
        return {key: value for key, value in inherited.items() if key not in overrides}

    conditionals = {
        case: inherit(base.conditionals.get(case, {})) | flatten_settings(cases.get(case, {}))
        for case in base.conditionals | cases
    }
    return Recipe(
        about=str(about),
        settings=inherit(base.settings) | overrides,
        conditionals={case: settings for case, settings in conditionals.items() if settings},
        presets=list(map(flatten_settings, presets)) or list(map(inherit, base.presets)),
    )


def format_recipe(recipe: Recipe) -> str:
    """Return `recipe` as TOML, with its base and the defaults written out."""
    settings = recipe.settings
    table = {
        "about": recipe.about,
        "method": {"name": get_method_name(settings)} | nest_settings(settings)["method"],
        "model": parse_section(ModelOptions, settings, "model").model_dump(exclude_none=True),
        "train": parse_section(TrainOptions, settings, "train").model_dump(exclude_none=True),
        "on": {case: nest_settings(values) for case, values in recipe.conditionals.items()},
        "fits": list(map(nest_settings, recipe.presets)),
    }
    return tomli_w.dumps({key: value for key, value in table.items() if value})
