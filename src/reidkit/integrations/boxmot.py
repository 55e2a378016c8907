"""Any reidkit model as the appearance model of BoxMOT's trackers."""

import numpy as np

from reidkit.errors import InputError
from reidkit.files import StrPath
from reidkit.inference.embedder import Embedder, load


class BoxMOTReID:
    """Pass it as `reid_model`, as in `BotSort(reid_model=BoxMOTReID("runs/site"))`.

    Args:
        model: An embedder, or anything that `reidkit.load` takes.
        camera: The name of the camera that the frames come from.
    """

    def __init__(self, model: Embedder | StrPath, camera: str | None = None) -> None:
        self.model, self.camera = model if isinstance(model, Embedder) else load(model), camera

    def get_features(self, boxes: np.ndarray, image: np.ndarray) -> np.ndarray:
        """Embed detections.

        Args:
            boxes: x1, y1, x2, y2 in pixels, [N, 4].
            image: A uint8 BGR frame, [H, W, 3].

        Returns:
            Float32 [N, dim], with L2-normalized rows.

        Raises:
            InputError: `boxes` has another shape.
        """
        boxes = np.array(boxes, dtype=float)
        if not boxes.size:
            return np.zeros((0, self.model.dim), np.float32)
        if boxes.ndim != 2 or boxes.shape[1] != 4:
            raise InputError(
                "The adapter takes axis-aligned boxes x1, y1, x2, y2, not rotated ones."
            )
        # Trackers divide by an embedding's norm, so an empty box gets its nearest pixel, not zeros.
        frame_size = np.array(image.shape[1::-1])
        boxes[:, :2] = boxes[:, :2].round().clip(0, frame_size - 1)
        boxes[:, 2:] = np.maximum(boxes[:, 2:], boxes[:, :2] + 1)
        return self.model.embed_boxes(image, boxes, color="bgr", camera=self.camera)
