"""Log messages and progress bars, on standard error and in the main process only."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

from reidkit.distributed import is_main_process

# Markup is disabled because messages contain file names and identities.
_console = Console(
    stderr=True, markup=False, emoji=False, highlight=False, quiet=not is_main_process()
)


def log_info(text: str) -> None:
    _console.print(text, soft_wrap=True)


def is_interactive() -> bool:
    return _console.is_terminal or _console.is_jupyter


@contextmanager
def show_progress(title: str, total: float) -> Iterator[Callable[..., None]]:
    """Show a progress bar on a terminal. Yields `update(completed=, advance=, description=)`."""
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(
        *columns,
        console=_console,
        transient=True,
        refresh_per_second=2,
        speed_estimate_period=300,
        redirect_stdout=False,
        disable=not is_interactive(),
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda **changes: bar.update(task, **changes)
