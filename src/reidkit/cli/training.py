"""The `recipes`, `train` and `sweep` commands."""

import time
from pathlib import Path
from typing import Annotated

import typer

from reidkit.cli.common import Column, ManyData, parse_columns, print_line, print_table
from reidkit.sweeps import SWEEP_DIRECTORY
lazy from reidkit.recipes import loader
lazy from reidkit.sweeps.runner import run_sweep
lazy from reidkit.training.api import train as train_model

Minutes = Annotated[float | None, typer.Option(help="The time budget of a run, in minutes.")]
Overrides = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a recipe key.")
]


def recipes(
    name: Annotated[str | None, typer.Argument(help="A recipe to print in full.")] = None,
) -> None:
    """List the recipes and sweeps, or print one recipe in full."""
    if name:
        print_line(loader.format_recipe(loader.read_recipe(name)))
        return
    for kind, directory in ("recipe", loader.RECIPE_DIRECTORY), ("sweep", SWEEP_DIRECTORY):
        rows = [
            (stem, loader.read_toml(stem, directory)[0]["about"])
            for stem in loader.list_toml_names(directory)
        ]
        print_table([kind, ""], rows)
        print_line("")


def train(
    data: ManyData,
    out: Annotated[Path, typer.Option(help="The run directory, which becomes the model.")],
    recipe: Annotated[
        str | None, typer.Option(help="A recipe name or a TOML file.", show_default="quick")
    ] = None,
    overrides: Overrides = None,
    init: Annotated[str | None, typer.Option(help="A trained model to initialise from.")] = None,
    minutes: Minutes = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Continue from the last checkpoint.")
    ] = False,
    column: Column = None,
) -> None:
    """Train a model on labelled images."""
    start_time = time.monotonic()  # The time budget includes importing torch.
    train_model(
        data,
        out,
        recipe,
        loader.parse_settings(overrides or ()),
        init=init,
        minutes=minutes,
        resume=resume,
        columns=parse_columns(column),
        start_time=start_time,
    )
    print_line(str(out))


def sweep(
    name: Annotated[
        str, typer.Argument(help="A sweep name from `reidkit recipes`, or a TOML file.")
    ],
    data: ManyData,
    out: Annotated[
        Path, typer.Option(help="The directory for the runs and results. Reuse it to resume.")
    ],
    seeds: Annotated[
        int | None,
        typer.Option(min=1, help="The number of runs of each variant.", show_default="the sweep's"),
    ] = None,
    overrides: Overrides = None,
    minutes: Minutes = None,
    column: Column = None,
) -> None:
    """Train and score each variant with several seeds, and write one table of results."""
    settings = loader.parse_settings(overrides or ())
    if minutes is not None:
        settings |= {"train.minutes": minutes}
    print_line(run_sweep(name, data, out, seeds, settings, parse_columns(column)))
