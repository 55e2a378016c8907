"""Upgrading the `run.json` and `state.pt` of formats 1 and 2, in memory, to format 3.

Format 1 differs from format 2 only in lacking settings whose defaults are what it did.
"""

import re
from typing import Any

FORMAT = 3
PROGRESS_KEYS = {"steps": "max_steps", "seconds": "max_seconds", "spent": "elapsed_seconds"}
METHOD_KEYS = {
    "tower": "text_encoder",
    "memory": "memory_bank",
    "frozen_images": "image_features",
    "texts": "text_features",
}


def _rename_keys(mapping: dict[str, Any], new_keys: dict[str, str]) -> dict[str, Any]:
    return {new_keys.get(key, key): value for key, value in mapping.items()}


def migrate_manifest(manifest: dict[str, Any]) -> dict[str, Any]:
    """Return the contents of `run.json` in the current format."""
    if manifest["format"] == FORMAT:
        return manifest
    request = _rename_keys(manifest["request"], {"wishes": "overrides", "data": "data_digests"})
    request["data_digests"] = _rename_keys(request["data_digests"], {"pictures": "images"})
    return manifest | {"format": FORMAT, "request": request, "legacy_labels": True}


def migrate_state(state: dict[str, Any], method_keys: set[str]) -> dict[str, Any]:
    """Return the contents of `state.pt` in the current format.

    Args:
        state: As loaded.
        method_keys: The method's state-dict keys. One of these is never renamed, because a plugin
            may use an old built-in name.
    """
    if "format" in state:
        return state

    def rename_method_key(key: str) -> str:
        if key in method_keys:
            return key
        return re.sub(r"^\w+", lambda name: METHOD_KEYS.get(name[0], name[0]), key)

    return {
        "format": FORMAT,
        "method": {rename_method_key(key): value for key, value in state["method"].items()},
        "optimizers": [
            {i: _rename_keys(s, {"loud": "preconditioner"}) for i, s in optimizer["state"].items()}
            for optimizer in state["optimizers"]
        ],
        "progress": _rename_keys(state["clock"], PROGRESS_KEYS),
    }
