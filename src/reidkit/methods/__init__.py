"""One module for each method. A saved model names its method, and never names code to import."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING, Any

from reidkit.errors import InputError

if TYPE_CHECKING:
    from reidkit.methods.base import Method

ENTRY_POINT_GROUP = "reidkit.methods"
BUILT_IN = {
    "apc": "reidkit.methods.apc.method:APC",
    "baseline": "reidkit.methods.baseline:Baseline",
    "clip-reid": "reidkit.methods.clip_reid:ClipReID",
    "hybrid": "reidkit.methods.hybrid:Hybrid",
    "partformer": "reidkit.methods.partformer:PartFormer",
    "quick": "reidkit.methods.quick:Quick",
    "transreid": "reidkit.methods.transreid:TransReID",
    "zero-shot": "reidkit.methods.zero_shot:ZeroShot",
}


@cache
def find_method(name: str) -> "type[Method[Any, Any]]":
    """Return the built-in or installed method called `name`.

    Raises:
        InputError: No method has that name.
    """
    registry = {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP)}
    registry |= {key: EntryPoint(key, path, ENTRY_POINT_GROUP) for key, path in BUILT_IN.items()}
    if name not in registry:
        raise InputError(
            f"No method named {name!r} is installed. Install the package that provides it, "
            f"or choose from {', '.join(sorted(registry))}."
        )
    return registry[name].load()
