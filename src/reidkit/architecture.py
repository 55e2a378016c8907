"""Everything that determines a model's embeddings, apart from its weights."""

from itertools import compress
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict

from reidkit.errors import InputError


class Options(BaseModel):
    """The base class of validated, frozen settings. An unknown key is an error."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class Camera(NamedTuple):
    """The key of one row of the side embedding. A camera's name is scoped to its data source."""

    source: str
    name: str
    view: str = ""


class Architecture(Options):
    """A model's method, backbone and preprocessing. Most fields are the recipe's `model.*` keys.

    A model's fingerprint hashes this as JSON without its defaults. Changing a field's name, order
    or default invalidates every saved model and gallery.
    """

    method: str
    options: dict[str, Any] = {}
    backbone: str
    depth: int | None = None
    size: tuple[int, int]
    stride: int | None = None
    activation: str | None = None
    mean: tuple[float, float, float] = (0.5, 0.5, 0.5)
    std: tuple[float, float, float] = (0.5, 0.5, 0.5)
    cameras: tuple[Camera, ...] = ()
    side_weight: float = 3.0
    side_tokens: Literal["all", "class"] = "all"
    side_block: int = 0

    def get_side_weights(
        self, source: str | None, camera: str | None, view: str | None = None
    ) -> np.ndarray:
        """Return one image's float32 weights over `cameras`.

        They select its own row; or else the mean of its camera's views; or else the mean of all.

        Raises:
            InputError: `source` is None, and several sources have a camera of that name.
        """
        is_camera = np.array(
            [c.name == camera and source in (None, c.source) for c in self.cameras]
        )
        sources = sorted({c.source for c in compress(self.cameras, is_camera)})
        if len(sources) > 1:
            raise InputError(
                f"The model has a camera {camera!r} in each of {', '.join(sources)}. "
                f"Specify one, as in source={sources[0]!r}."
            )
        is_view = np.logical_and(is_camera, [c.view == (view or "") for c in self.cameras])
        mask = (
            is_view
            if is_view.any()
            else is_camera
            if is_camera.any()
            else np.ones(len(self.cameras))
        )
        return (mask / max(mask.sum(), 1)).astype(np.float32)

    def compute_side_weights(self, table: pd.DataFrame) -> np.ndarray:
        """Return `get_side_weights` for each row of a sample table, [rows, cameras]."""
        if table.empty or not self.cameras:
            return np.zeros((len(table), len(self.cameras)), np.float32)
        keys = pd.MultiIndex.from_frame(table[["source", "camera", "view"]].fillna(""))
        codes, unique_keys = keys.factorize()
        return np.stack(
            [self.get_side_weights(source or None, *key) for source, *key in unique_keys]
        )[codes]
