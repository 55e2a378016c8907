"""The command reference, from the Typer application."""

import inspect
from collections.abc import Iterator
from typing import Literal, get_args, get_origin

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.main import get_command

from reidkit.cli import app

from .markdown import format_table

type Parameter = TyperArgument | TyperOption

INTRODUCTION = """\
Results go to standard output, and progress and warnings to standard error. The exit status is 0 on
success, 1 for invalid input and 2 for a malformed command line. `...` marks a repeatable parameter.
[JSON outputs](json.md) describes what `--json` prints."""


def iter_commands(group: object = None, prefix: str = "") -> Iterator[tuple[str, TyperCommand]]:
    """Yield each command with its full name, such as `gallery add`."""
    group = group or get_command(app)
    assert isinstance(group, TyperGroup)
    for name, command in group.commands.items():
        if isinstance(command, TyperCommand):
            yield prefix + name, command
        else:
            yield from iter_commands(command, f"{prefix}{name} ")


def _format_syntax(parameter: Parameter) -> str:
    ellipsis = "..." if parameter.multiple or parameter.nargs == -1 else ""
    if isinstance(parameter, TyperArgument):
        return (parameter.metavar or parameter.opts[0].upper()).strip("[].") + ellipsis
    if parameter.is_flag:
        return " / ".join([*parameter.opts, *parameter.secondary_opts])
    annotation = parameter.type_descriptor.annotation
    if get_origin(annotation) is Literal:
        placeholder = "|".join(get_args(annotation))
    else:
        type_name = (get_args(annotation) or [annotation])[0].__name__
        placeholder = parameter.metavar or {"str": "TEXT"}.get(type_name, type_name.upper())
    return f"{parameter.opts[0]} {placeholder}{ellipsis}"


def _format_default(parameter: Parameter) -> str:
    if parameter.required:
        return "required"
    if isinstance(parameter.show_default, str):
        return parameter.show_default
    is_unset = parameter.default is None or parameter.default is False
    return "" if is_unset else f"`{parameter.default}`"


def _format_description(parameter: Parameter) -> str:
    if not parameter.help:
        return ""
    details = {"Minimum": parameter.min, "Maximum": parameter.max, "Variable": parameter.envvar}
    notes = [f"{label}: `{value}`." for label, value in details.items() if value is not None]
    return " ".join([parameter.help, *notes])


def _render_command(name: str, command: TyperCommand) -> Iterator[str]:
    parameters = [p for p in command.params if isinstance(p, TyperArgument | TyperOption)]
    usage = [
        _format_syntax(p) if p.required else f"[{_format_syntax(p)}]"
        for p in parameters
        if p.required or isinstance(p, TyperArgument)
    ]
    if len(usage) < len(parameters):
        usage.append("[OPTIONS]")
    yield f"## {name}"
    yield inspect.cleandoc(command.help or "")
    yield f"```\n{' '.join(['reidkit', name, *usage])}\n```"
    yield format_table(
        ["Parameter", "Default", "Description"],
        [
            (f"`{_format_syntax(p)}`", _format_default(p), _format_description(p))
            for p in parameters
        ],
    )


def render_commands_page() -> Iterator[str]:
    """Yield the page's Markdown blocks."""
    commands = dict(iter_commands())
    yield "# Commands"
    yield INTRODUCTION
    rows = [
        (f"[`{name}`](#{name.replace(' ', '-')})", (command.help or "").partition("\n\n")[0])
        for name, command in commands.items()
    ]
    global_options = [p for p in get_command(app).params if isinstance(p, TyperOption)]
    rows += [(f"`{_format_syntax(p)}`", _format_description(p)) for p in global_options]
    yield format_table(["Command", "Description"], rows)
    for name, command in commands.items():
        yield from _render_command(name, command)
