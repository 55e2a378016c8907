"""The exception for user errors, and helpers for its messages."""

from collections.abc import Sequence
from importlib.util import find_spec


class InputError(ValueError):
    """Invalid input that the user can correct. The message names the location and the fix."""


def raise_first_error(errors: Sequence[str]) -> None:
    """Raise `InputError` with the first of `errors` and the count of the rest, if there is one."""
    if errors:
        suffix = f" ({len(errors) - 1:,} more; `reidkit check` lists them.)" if errors[1:] else ""
        raise InputError(errors[0] + suffix)


def format_list(items: Sequence[object], max_items: int = 5) -> str:
    """Format `items` for a message, as in 'a, b and 7 more'."""
    text = ", ".join(map(str, items[:max_items]))
    return text if len(items) <= max_items else f"{text} and {len(items) - max_items:,} more"


def require_extra(extra: str, *modules: str) -> None:
    """Raise `InputError` with the install command of `extra` if any of `modules` is missing."""
    if not all(map(find_spec, modules)):
        raise InputError(
            f'This needs the {extra} extra. In the reidkit checkout run: pip install ".[{extra}]"'
        )
