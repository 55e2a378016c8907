"""Image decoding and preprocessing: any input to upright RGB pixels at a model's input size."""

import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import batched

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from reidkit.concurrency import prefetch_map
from reidkit.data.samples import BOX_COLUMNS, format_location
from reidkit.errors import InputError, raise_first_error

type ImageInput = str | os.PathLike[str] | bytes | Image.Image | np.ndarray
type Box = Sequence[float] | np.ndarray
type Size = tuple[int, int]  # Height, width.
type ImageReference = tuple[str, Box | None, str]  # Path, box, name for messages.

IMAGE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jfif", ".png", ".bmp"),
    *(".gif", ".tif", ".tiff", ".webp", ".avif"),
)
# An allowlist, because one of Pillow's other decoders starts a subprocess.
IMAGE_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "TIFF", "WEBP", "AVIF")
ORIENTATION_TAG, TRANSPOSED_ORIENTATIONS = 0x0112, (5, 6, 7, 8)
MAX_PIXELS = 250_000_000
ROWS_PER_TASK = 16

# Pillow's default limit is below the 200 megapixels of the largest phone cameras.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


@contextmanager
def open_encoded_image(source: str | os.PathLike[str] | bytes, name: str) -> Iterator[Image.Image]:
    """Open `source` lazily. Errors, also while decoding, become an `InputError` about `name`."""
    try:
        file = BytesIO(source) if isinstance(source, bytes) else source
        with Image.open(file, formats=IMAGE_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        limit = f"{MAX_PIXELS // 10**6} megapixels"
        raise InputError(f"{name} exceeds the limit of {limit}. Crop or resize it.") from None
    except FileNotFoundError:
        raise InputError(f"{name} does not exist. Correct the path or remove the row.") from None
    except IsADirectoryError:
        raise InputError(
            f"{name} is a directory, not an image. If the table has directories and file names "
            "in two columns, join them: --column path=DIRECTORY+FILE."
        ) from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is not an image in any of {', '.join(IMAGE_FORMATS)}.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{name} cannot be read ({error}). Replace it or remove it.") from None


def _convert_to_rgb(image: Image.Image, name: str) -> Image.Image:
    """Decode `image` as a viewer displays it: upright, 8-bit, composited over white."""
    if image.getexif().get(ORIENTATION_TAG, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode == "F":
        raise InputError(f"{name} has floating-point pixels. Save it with 8 or 16 bits.")
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) / 257).round().clip(0, 255).astype(np.uint8))
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        srgb = ImageCms.createProfile("sRGB")
        image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image.load()
    return image if image.mode == "RGB" else image.convert("RGB")


def open_image(source: ImageInput, name: str = "", min_side: int | None = None) -> Image.Image:
    """Decode `source` to an upright RGB image.

    Args:
        source: A path, encoded bytes, a Pillow image, or a uint8 array [H, W] or [H, W, 3 or 4].
        name: The image's name in error messages.
        min_side: If given, a JPEG may be decoded at a reduced scale with sides this long or more.

    Raises:
        InputError: `source` is unreadable, too large or of another type.
    """
    match source:
        case str() | os.PathLike() | bytes():
            name = name or ("The upload" if isinstance(source, bytes) else os.fspath(source))
            with open_encoded_image(source, name) as image:
                if min_side:
                    image.draft(None, (min_side, min_side))
                return _convert_to_rgb(image, name)
        case Image.Image() if min(source.size):
            return _convert_to_rgb(source, name or "The image")
        case np.ndarray(dtype=np.uint8, shape=(_, _) | (_, _, 3 | 4)) if source.size:
            return _convert_to_rgb(Image.fromarray(source), name)
    actual = type(source).__name__
    if isinstance(source, np.ndarray):
        actual = f"a {source.dtype} array of shape {source.shape}"
    raise InputError(
        "An image is a path, a Pillow image or a uint8 RGB array of shape [height, width, 3], "
        f"not {actual}. Floats are rejected because their scale is ambiguous."
    )


def clip_boxes(boxes: ArrayLike, image_sizes: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Round `boxes` [..., 4] and clip them to `image_sizes` [..., 2], as (width, height).

    Returns:
        The clipped boxes [..., 4], and a mask [...] of those that are empty.
    """
    clipped = np.clip(np.asarray(boxes).round(), 0, np.tile(image_sizes, 2))
    return clipped, (clipped[..., 2:] <= clipped[..., :2]).any(axis=-1)


def clip_box(box: Box, width: int, height: int) -> tuple[int, int, int, int] | None:
    """Return `box` in integer pixels inside the image, or None if that is empty."""
    clipped, is_empty = clip_boxes(box, (width, height))
    return None if is_empty else tuple(clipped.astype(int).tolist())


def format_box_error(name: str, width: int, height: int) -> str:
    return (
        f"{name} is {width}×{height}, and its box covers none of it. "
        "A box is x1, y1, x2, y2 in pixels of the upright image."
    )


def read_crop(source: ImageInput, size: Size, box: Box | None = None, name: str = "") -> np.ndarray:
    """Return `source`, or `box` within it, resized to `size`: uint8 [height, width, 3].

    Raises:
        InputError: `source` is unreadable, or `box` lies outside it.
    """
    # With a margin of 2, a reduced-scale decode gives the same embedding as a full one.
    image = open_image(source, name, 2 * max(size) if box is None else None)
    if box is not None:
        if not (clipped := clip_box(box, *image.size)):
            raise InputError(format_box_error(name or "The image", *image.size))
        image = image.crop(clipped)
    return np.asarray(image.resize(size[::-1], Image.Resampling.BICUBIC))


def iter_image_references(table: pd.DataFrame) -> Iterator[ImageReference]:
    """Yield the path, box and display name of each row of a sample table."""
    columns = table["path"], table["row"], table[BOX_COLUMNS].to_numpy()
    for path, row_number, box in zip(*columns, strict=True):
        yield path, None if np.isnan(box[0]) else box, format_location(path, row_number)


def read_crops(table: pd.DataFrame, size: Size) -> Iterator[np.ndarray | InputError]:
    """Yield each row's `read_crop`, or the error that it raised."""

    def read_chunk(references: Sequence[ImageReference]) -> list[np.ndarray | InputError]:
        crops: list[np.ndarray | InputError] = []
        cache: dict[str, Image.Image] = {}  # The boxes of one image are usually adjacent rows.
        for path, box, name in references:
            try:
                if box is not None and path not in cache:
                    cache = {path: open_image(path, name)}
                crops.append(read_crop(path if box is None else cache[path], size, box, name))
            except InputError as error:
                crops.append(InputError(str(error)))  # The traceback would retain the image.
        return crops

    for crops in prefetch_map(read_chunk, batched(iter_image_references(table), ROWS_PER_TASK)):
        yield from crops


def stack_crops(table: pd.DataFrame, size: Size) -> np.ndarray:
    """Return all crops as uint8 [rows, height, width, 3], or raise the first `InputError`."""
    results = list(read_crops(table, size))
    raise_first_error([str(result) for result in results if isinstance(result, InputError)])
    return np.stack([result for result in results if isinstance(result, np.ndarray)])


def read_upright_size(path: str, name: str) -> tuple[int, int]:
    """Return (width, height), after the cheapest decode that validates the whole file."""
    with open_encoded_image(path, name) as image:
        width, height = image.size
        is_transposed = image.getexif().get(ORIENTATION_TAG, 1) in TRANSPOSED_ORIENTATIONS
        image.draft(None, (1, 1))
        _convert_to_rgb(image, name)
    return (height, width) if is_transposed else (width, height)


def compute_median_aspect(table: pd.DataFrame) -> float:
    """Return the median of height / width over at most 100 evenly spaced rows."""

    def compute_aspect(path: str, box: Box | None, name: str) -> float:
        if box is not None:
            return (box[3] - box[1]) / (box[2] - box[0])
        image = open_image(path, name, 64)
        return image.height / image.width

    references = iter_image_references(table.iloc[:: len(table) // 100 + 1])
    return float(np.median([compute_aspect(*reference) for reference in references]))


def encode_jpeg(pixels: np.ndarray | Image.Image, quality: int = 88) -> bytes:
    image = Image.fromarray(pixels) if isinstance(pixels, np.ndarray) else pixels
    image.save(buffer := BytesIO(), "JPEG", quality=quality)
    return buffer.getvalue()
