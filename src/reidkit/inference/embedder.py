"""`reidkit.load` and `Embedder`: images to L2-normalized embeddings."""

import os
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from importlib.util import find_spec
from itertools import batched
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Literal, cast, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from PIL import Image

from reidkit.checkpoints.resolve import ModelArtifact, resolve_model
from reidkit.concurrency import prefetch_map
from reidkit.console import log_info
from reidkit.data.images import ImageInput, clip_box, open_image, read_crop
from reidkit.errors import InputError
from reidkit.files import StrPath
from reidkit.retrieval.similarity import l2_normalize
from reidkit.runtime.engine import Engine, run_batched

if TYPE_CHECKING:
    from reidkit.methods.base import Network

type EngineName = Literal["auto", "torch", "openvino"]
type Label = str | int | datetime | None
type Labels = Label | Sequence[Label] | np.ndarray | pd.Series  # One for all, or one per image.

GPU_DEVICE_FILES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")
TEXT_BATCH_SIZE = 32


def load(model: StrPath, engine: EngineName | None = None) -> "Embedder":
    """Load a model for inference.

    Args:
        model: A run or model directory, an export, `hf:owner/name` or a timm model's name.
        engine: `"torch"`, `"openvino"`, or `"auto"` for OpenVINO on a CPU and torch on a GPU.
            The default is the variable `REIDKIT_ENGINE`, or else `"auto"`.

    Returns:
        The embedder. Its engine starts at first use.

    Raises:
        InputError: The model is missing or corrupt or cannot be downloaded, or `engine` is unknown.
    """
    return Embedder(resolve_model(model), engine)


def _has_gpu() -> bool:
    # Importing torch takes seconds, so on Linux it is queried only if a GPU driver is loaded.
    if Path("/proc").is_dir() and not any(map(os.path.exists, GPU_DEVICE_FILES)):
        return False
    from reidkit.runtime.hardware import is_cpu_only

    return not is_cpu_only()


def to_image_list(images: ImageInput | Iterable[ImageInput]) -> list[ImageInput]:
    """Return `images` as a list, wrapping a single image."""
    if isinstance(images, str | os.PathLike | bytes | Image.Image):
        return [images]
    if isinstance(images, np.ndarray) and images.ndim in (2, 3):
        return [images]
    if not isinstance(images, Iterable):
        raise InputError(f"Give an image or a list of images, not {type(images).__name__}.")
    return list(images)


def broadcast_labels(labels: Labels, count: int, name: str) -> list[Label]:
    """Return `count` labels from a scalar or a sequence. `name` is used in the error message."""
    if np.ndim(cast(ArrayLike, labels)) == 0:
        return [cast(Label, labels)] * count
    values = list(cast(Iterable[Label], labels))
    if len(values) != count:
        raise InputError(f"{count} images came with {len(values)} {name}. Give one for each.")
    return values


class Embedder:
    """A model that computes embeddings. `reidkit.load` creates it.

    Attributes:
        dim: The embedding's dimension.
        size: The input (height, width).
        fingerprint: A digest of the weights and preprocessing. Embeddings are comparable only
            between models with equal fingerprints.
    """

    def __init__(self, artifact: ModelArtifact, engine: EngineName | None = None) -> None:
        self.artifact, self.config = artifact, artifact.config
        self.architecture = self.config.architecture
        self.dim, self.size = self.config.dim, self.architecture.size
        self.fingerprint = self.config.fingerprint
        self._engine_name = engine or os.environ.get("REIDKIT_ENGINE", "auto")
        if self._engine_name not in get_args(EngineName.__value__):
            raise InputError(f"engine is auto, torch or openvino, not {self._engine_name!r}.")

    def __repr__(self) -> str:
        return f"<Embedder {self.architecture.method}, dim={self.dim}, from {self.artifact.path}>"

    @cached_property
    def engine(self) -> Engine[np.ndarray]:
        """The inference engine. `"auto"` falls back to torch if OpenVINO cannot run the model."""
        is_required = self.artifact.graph or self._engine_name == "openvino"
        if is_required or (
            self._engine_name == "auto" and find_spec("openvino") and not _has_gpu()
        ):
            from reidkit.runtime.openvino_engine import OpenVINOEngine, load_graph

            try:
                return OpenVINOEngine(load_graph(self.artifact))
            except RuntimeError as error:  # Not every timm model or plugin can be converted.
                message = f"OpenVINO cannot run {self.artifact.path}: {shorten(str(error), 400)}"
                if is_required:
                    raise InputError(message) from None
                log_info(f"{message} Using torch.")
        from reidkit.runtime.torch_engine import TorchEngine

        return TorchEngine(self.artifact.load_network())

    def embed(
        self,
        images: ImageInput | Iterable[ImageInput],
        camera: Labels = None,
        source: str | None = None,
    ) -> np.ndarray:
        """Embed whole images.

        Args:
            images: One or N of: a path, encoded bytes, a Pillow image, a uint8 RGB array [H, W, 3].
            camera: One camera name, or N. None or an unknown name gets the mean side embedding.
            source: The cameras' data source, needed where the model knows a name from two.

        Returns:
            Float32 [N, dim], with L2-normalized rows.

        Raises:
            InputError: An image is unreadable, or `camera` is ambiguous or of the wrong length.
        """
        image_list = to_image_list(images)
        crops = prefetch_map(lambda image: read_crop(image, self.size), image_list)
        return self.embed_crops(crops, self._compute_sides(camera, len(image_list), source))

    def embed_boxes(
        self,
        frame: ImageInput,
        xyxy: ArrayLike,
        color: Literal["rgb", "bgr"] = "rgb",
        camera: Labels = None,
        source: str | None = None,
    ) -> np.ndarray:
        """Embed boxes in one frame.

        Args:
            frame: An image, in any form that `embed` takes.
            xyxy: Boxes [N, 4] in pixels. Each is clipped to the frame.
            color: The channel order, if `frame` is an array.
            camera: As in `embed`.
            source: As in `embed`.

        Returns:
            Float32 [N, dim], with L2-normalized rows, and zeros for an empty box.

        Raises:
            InputError: `frame` is unreadable, or `xyxy` or `color` is invalid.
        """
        boxes = np.asarray(xyxy, dtype=float)
        boxes = boxes.reshape(-1, 4) if boxes.size == 0 or boxes.shape == (4,) else boxes
        if boxes.ndim != 2 or boxes.shape[1] != 4 or np.isnan(boxes).any():
            raise InputError(f"xyxy must be numbers of shape [N, 4]; its shape is {boxes.shape}.")
        if color not in ("rgb", "bgr"):
            raise InputError(f"color is 'rgb' or 'bgr', not {color!r}.")
        # A frame is much larger than its boxes, so they are sliced out before any conversion.
        pixels = frame if isinstance(frame, np.ndarray) else np.asarray(open_image(frame))
        open_image(pixels[:1, :1] if pixels.ndim > 1 else pixels)  # Validates dtype and shape.
        is_bgr = color == "bgr" and pixels is frame and pixels.ndim == 3
        channels = [2, 1, 0, 3][: pixels.shape[-1]] if is_bgr else slice(None)
        clipped_boxes = [clip_box(box, pixels.shape[1], pixels.shape[0]) for box in boxes]
        is_valid = np.array([box is not None for box in clipped_boxes], dtype=bool)

        def crop_box(box: tuple[int, int, int, int]) -> np.ndarray:
            return read_crop(pixels[box[1] : box[3], box[0] : box[2]][..., channels], self.size)

        crops = prefetch_map(crop_box, filter(None, clipped_boxes))
        sides = self._compute_sides(camera, len(boxes), source)
        vectors = np.zeros((len(boxes), self.dim), np.float32)
        vectors[is_valid] = self.embed_crops(crops, sides[is_valid])
        return vectors

    def embed_crops(self, crops: Iterable[np.ndarray], sides: np.ndarray) -> np.ndarray:
        """Embed preprocessed crops.

        Args:
            crops: N uint8 RGB arrays [*size, 3].
            sides: Side-embedding weights, float32 [N, cameras].

        Returns:
            Float32 [N, dim], with L2-normalized rows.
        """
        if not len(sides):
            return np.empty((0, self.dim), np.float32)
        return l2_normalize(run_batched(self.engine, crops, sides), "The model's vectors")

    def embed_text(self, captions: str | Sequence[str]) -> np.ndarray:
        """Embed descriptions, for comparison with `select_text_columns` of image embeddings.

        Args:
            captions: One description, or N.

        Returns:
            Float32 [N, text dimension], with L2-normalized rows.

        Raises:
            InputError: The model has no text encoder.
        """
        if not self.config.text_dim:
            raise InputError(
                f"{self.artifact.path} has no text encoder, so it cannot search by description. "
                "Train a model on captions with --recipe apc-text; an export omits the encoder."
            )
        import torch

        captions = [captions] if isinstance(captions, str) else list(captions)
        order = np.argsort([len(caption) for caption in captions])  # This minimizes padding.
        vectors = np.empty((len(captions), self.config.text_dim), np.float32)
        with torch.inference_mode():
            for indices in map(list, batched(order, TEXT_BATCH_SIZE)):
                batch = [captions[index] for index in indices]
                vectors[indices] = self._text_network.text_vector(batch).cpu()
        return l2_normalize(vectors)

    def select_text_columns(self, vectors: np.ndarray) -> np.ndarray:
        """Extract the part of image embeddings that shares a space with `embed_text`.

        Args:
            vectors: Image embeddings [N, dim].

        Returns:
            [N, text dimension], with L2-normalized rows.
        """
        return l2_normalize(vectors[:, -self.config.text_dim :])

    @cached_property
    def _text_network(self) -> "Network":
        from reidkit.runtime.hardware import get_device

        return self.artifact.load_network().to(get_device())

    def _compute_sides(self, camera: Labels, count: int, source: str | None) -> np.ndarray:
        labels = broadcast_labels(camera, count, "cameras")
        names = [None if pd.isna(label) else str(label) for label in labels]
        weights_by_name = {
            name: self.architecture.get_side_weights(source, name) for name in set(names)
        }
        sides = np.array([weights_by_name[name] for name in names], np.float32)
        return sides.reshape(count, len(self.architecture.cameras))
