"""From a recipe, the data and the user's overrides to the `RunSettings` of one run."""

import math
from collections.abc import Sequence

import pandas as pd

from reidkit.architecture import Architecture
from reidkit.console import log_info
from reidkit.data.images import compute_median_aspect
from reidkit.data.samples import DatasetDefaults, Samples
from reidkit.distributed import get_world_size
from reidkit.errors import InputError
from reidkit.nn.pretrained import get_timm_config
from reidkit.recipes.loader import Recipe, merge_settings
from reidkit.recipes.presets import select_preset
from reidkit.recipes.schema import (
    ModelOptions,
    RunSettings,
    Settings,
    TrainOptions,
    parse_section,
)

INHERITED_FIELDS = ("backbone", "depth", "size", "stride", "mean", "std")
LENGTH_KEYS = ("train.epochs", "train.steps", "train.minutes")


def get_dataset_defaults(datasets: Sequence[Samples], table: pd.DataFrame) -> DatasetDefaults:
    """Return a benchmark's defaults, or those that fit the aspect ratio of `table`'s images."""
    if datasets[0].defaults:
        return datasets[0].defaults
    aspect = compute_median_aspect(table)
    if aspect >= 1.5:
        return DatasetDefaults()
    return DatasetDefaults(size=(256, 256) if aspect > 0.6 else (128, 256), noun="object")


def count_steps(options: TrainOptions, image_count: int) -> float:
    """Return the run's step limit, which is infinite where it has only a time limit."""
    if options.steps is not None:
        return options.steps
    if options.epochs is None:
        return math.inf
    return max(1, round(options.epochs * max(1, image_count // options.batch)))


def resolve_settings(
    recipe: Recipe,
    overrides: Settings,
    datasets: Sequence[Samples],
    table: pd.DataFrame,
    initial: Architecture | None = None,
) -> RunSettings:
    """Merge every source of settings, and validate the result.

    Later sources take precedence: the data's defaults, the recipe, its conditionals for this data,
    its preset, its conditional for a short run, the `--init` model, and `overrides`.

    Args:
        recipe: The recipe, as read.
        overrides: The user's `--set` values.
        datasets: The DATA, in order.
        table: Their training rows, with a `label` column.
        initial: The architecture of the `--init` model.

    Raises:
        InputError: A key or value is invalid, or the run has no length.
    """
    settings = {"model.size": get_dataset_defaults(datasets, table).size} | recipe.settings
    if len(datasets) == 1:
        cases = table["source"].iloc[0], datasets[0].layout
        settings = merge_settings(settings, *(recipe.conditionals.get(case, {}) for case in cases))
    full_length = count_steps(parse_section(TrainOptions, settings, "train"), len(table))
    if any(key in overrides for key in LENGTH_KEYS):
        overrides = dict.fromkeys(LENGTH_KEYS) | overrides
    if initial:
        overrides = _inherit_architecture(initial, overrides) | overrides
    if recipe.presets:
        preset = select_preset(recipe.presets, settings, overrides, len(table))
        settings = merge_settings(settings, preset)

    options = parse_section(TrainOptions, settings | overrides, "train")
    length = count_steps(options, len(table))
    if length == math.inf and not options.minutes:
        raise InputError(f"A run needs one of {', '.join(LENGTH_KEYS)}.")
    is_short = options.minutes or length < full_length
    settings = merge_settings(
        settings, recipe.conditionals.get("short", {}) if is_short else {}, overrides
    )
    return RunSettings.parse(settings | _fit_batch(settings, table) | _get_statistics(settings))


def _inherit_architecture(initial: Architecture, overrides: Settings) -> Settings:
    if overrides.get("model.backbone", initial.backbone) != initial.backbone:
        raise InputError(f"model.backbone: the --init model's backbone is {initial.backbone}.")
    fields = INHERITED_FIELDS + ("side_block",) * bool(initial.cameras)
    return {f"model.{field}": getattr(initial, field) for field in fields}


def _get_statistics(settings: Settings) -> Settings:
    """Return the pixel statistics that are set, or else the backbone's own."""
    model = parse_section(ModelOptions, settings, "model")
    config = get_timm_config(model.backbone)
    return {"model.mean": model.mean or config.mean, "model.std": model.std or config.std}


def _fit_batch(settings: Settings, table: pd.DataFrame) -> Settings:
    """Return the requested batch, or the largest smaller one that `table` can fill."""
    requested, world_size = parse_section(TrainOptions, settings, "train"), get_world_size()
    image_counts = table["label"].value_counts()
    instances = min(requested.instances, max(2, int(image_counts.max())), requested.batch // 2)
    identity_count = min(requested.batch // instances, len(image_counts))
    while identity_count >= 2 and identity_count * instances % world_size:
        identity_count -= 1
    if identity_count < 2:
        raise InputError(
            f"train.batch: {requested.batch} cannot be divided among {world_size} processes."
        )
    if (batch_size := identity_count * instances) != requested.batch:
        log_info(
            f"The batch size is {batch_size} ({identity_count} identities × {instances}), "
            f"not {requested.batch}, to fit the data and the process count."
        )
    return {"train.batch": batch_size, "train.instances": instances}
