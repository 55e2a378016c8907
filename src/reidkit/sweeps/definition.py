"""The schema of a sweep's TOML file, and its expansion into variants and trials."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pydantic import PositiveInt

from reidkit.architecture import Options
from reidkit.data.samples import Samples
from reidkit.errors import InputError
from reidkit.files import StrPath
from reidkit.methods import find_method
from reidkit.recipes.loader import merge_settings, read_recipe, read_toml
from reidkit.recipes.schema import (
    RunSettings,
    Settings,
    flatten_settings,
    get_method_name,
    validate_options,
)
from reidkit.sweeps import SWEEP_DIRECTORY


class Variant(Options):
    """One row of a sweep's table."""

    name: str
    """The row's label; unique within the sweep."""
    recipe: str | None = None
    """A recipe that replaces the sweep's."""
    set: Settings = {}
    """Recipe keys for this variant. They override the sweep's `set` and `--set`."""


class ResolvedVariant(NamedTuple):
    """A variant with all overrides merged. `sweep.json` stores the fields in this order."""

    name: str
    recipe: str
    settings: Settings


class Trial(NamedTuple):
    """Indices of the datasets to train one model on, and of those to score it on."""

    training_indices: list[int]
    scoring_indices: list[int]


class Sweep(Options):
    """The contents of a sweep's TOML file."""

    about: str = ""
    """A description, which heads `results.md`."""
    recipe: str = "baseline"
    """The recipe of each variant that names none."""
    seeds: PositiveInt = 3
    """The number of runs of each variant and trial."""
    trials: Literal["each", "across", "across and all but one"] = "each"
    """`each` trains and scores on each DATA separately. `across` scores each model on all DATA.
    `across and all but one` also trains on all DATA but one and scores on that one."""
    costs: bool = False
    """Also report throughput, parameter count, step time and GPU memory."""
    set: Settings = {}
    """Recipe keys for every variant. `--set` overrides them."""
    variants: list[Variant]
    """The rows of the table."""
    published: dict[str, dict[str, list[float | Literal["-"]]]] = {}
    """For a benchmark, or `"trained on → scored on"`: each method's published mAP, rank-1, rank-5
    and rank-10, in percent. `"-"` marks a missing figure."""

    def merge_overrides(self, overrides: Settings) -> list[ResolvedVariant]:
        """Merge each variant's settings. Precedence: variant, `overrides`, then `set`."""
        return [
            ResolvedVariant(
                variant.name,
                variant.recipe or self.recipe,
                flatten_settings(self.set) | overrides | flatten_settings(variant.set),
            )
            for variant in self.variants
        ]


def read_sweep(name: StrPath) -> Sweep:
    """Read a built-in sweep by name, or a TOML file by path."""
    return validate_options(Sweep, read_toml(name, SWEEP_DIRECTORY)[0])


def _drop_unsupported_options(variant: ResolvedVariant) -> ResolvedVariant:
    """Remove the `method.*` keys that the variant's method lacks, and validate the others."""
    recipe_settings = read_recipe(variant.recipe).settings
    options_class = find_method(get_method_name(recipe_settings | variant.settings)).Network.Options
    supported_keys = {"method.name", *(f"method.{key}" for key in options_class.model_fields)}
    settings = {
        key: value
        for key, value in variant.settings.items()
        if key in supported_keys or not key.startswith("method.")
    }
    RunSettings.parse(merge_settings(recipe_settings, settings))
    return variant._replace(settings=settings)


def resolve_variants(sweep: Sweep, overrides: Settings) -> list[ResolvedVariant]:
    """Return each variant with the settings that its method supports.

    Raises:
        InputError: Two variants share a name, or no variant's method supports some key.
    """
    requested = sweep.merge_overrides(overrides)
    names = [variant.name for variant in requested]
    if duplicates := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two variants are named {duplicates[0]!r}. Names must be unique.")
    resolved = list(map(_drop_unsupported_options, requested))
    used_keys = {key for variant in resolved for key in variant.settings}
    if unknown_keys := [key for v in requested for key in v.settings if key not in used_keys]:
        raise InputError(f"Unknown key {unknown_keys[0]}: no variant's method has it.")
    return resolved


def iter_trials(sweep: Sweep, datasets: Sequence[Samples]) -> Iterator[Trial]:
    """Yield the combinations of `datasets` that `sweep.trials` selects."""
    scorable = [
        index
        for index, samples in enumerate(datasets)
        if not samples.get_training_rows().equals(samples.table)
    ]
    for index in range(len(datasets)):
        if targets := [other for other in scorable if other == index or sweep.trials != "each"]:
            yield Trial([index], targets)
    if sweep.trials == "across and all but one" and len(scorable) > 2:
        for index in scorable:
            yield Trial([other for other in scorable if other != index], [index])
