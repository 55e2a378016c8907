"""Object re-identification: is this the person, vehicle or animal that another camera saw?"""

import importlib
import os
from typing import TYPE_CHECKING

# These libraries report usage by default, some at import time.
os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from reidkit.errors import InputError
    from reidkit.gallery.gallery import Gallery
    from reidkit.inference.embedder import load
    from reidkit.retrieval.metrics import evaluate
    from reidkit.training.api import train

    __version__: str

__all__ = ["Gallery", "InputError", "evaluate", "load", "train"]

# Exports are imported at first access: `import reidkit` loads neither torch nor LanceDB.
_EXPORT_MODULES = {
    "Gallery": "gallery.gallery",
    "InputError": "errors",
    "evaluate": "retrieval.metrics",
    "load": "inference.embedder",
    "train": "training.api",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("reidkit")
    if name not in _EXPORT_MODULES:
        raise AttributeError(f"module 'reidkit' has no attribute {name!r}")
    return getattr(importlib.import_module(f"reidkit.{_EXPORT_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__, "__version__"]
