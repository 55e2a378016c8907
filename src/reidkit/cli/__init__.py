"""The command line. Each command parses its arguments, calls the library and prints."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

import reidkit
from reidkit.cli import calibration, data, demo, gallery, models, search, serve, training
from reidkit.cli.common import print_line
from reidkit.console import log_info
from reidkit.errors import InputError

COMMANDS: dict[str, Callable[..., None]] = {
    "demo": demo.demo,
    "check": data.check,
    "recipes": training.recipes,
    "train": training.train,
    "sweep": training.sweep,
    "eval": models.evaluate_model,
    "embed": data.embed,
    "search": search.search,
    "compare": calibration.compare,
    "calibrate": calibration.calibrate,
    "cluster": data.cluster,
    "explain": models.explain,
    "export": models.export,
    "import": models.import_model,
    "serve": serve.serve,
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for name, command in COMMANDS.items():
    app.command(name)(command)
app.add_typer(gallery.app, name="gallery")


def _print_version(requested: bool) -> None:
    if requested:
        print_line(f"reidkit {reidkit.__version__}")
        raise typer.Exit


@app.callback()
def _declare_global_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version and exit."
        ),
    ] = False,
) -> None:
    """Find the same person, vehicle or animal across cameras."""


def main() -> None:
    """Run the command line. Input and I/O errors exit with status 1 and a one-line message."""
    try:
        app()
    except InputError as error:
        log_info(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        log_info(
            f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}"
        )
        sys.exit(1)
