"""Content keys, by which an image or a vector is recognised when it is added again.

A key is the first 128 bits of a SHA-256 digest of the content and the box.
"""

import hashlib
import os
import struct
from collections.abc import Buffer, Iterable, Iterator
from itertools import groupby

import numpy as np
import pandas as pd

from reidkit.concurrency import prefetch_map
from reidkit.data.images import Box, ImageInput, iter_image_references, open_image

KEY_BYTES = 16

type ImageReference = tuple[ImageInput, Box | None, str]  # The image, its box, and its name.


def compute_key(*parts: Buffer) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.digest()[:KEY_BYTES]


def _encode_box(box: Box | None) -> bytes:
    """Whole pixels, as in cropping: a box that a spreadsheet has rounded is the same box."""
    return b"" if box is None else struct.pack("<4d", *(round(float(value)) for value in box))


def _digest_pixels(pixels: np.ndarray) -> bytes:
    return compute_key(b"pixels", repr(pixels.shape).encode(), np.ascontiguousarray(pixels).data)


def _digest_image(image: ImageInput, name: str) -> bytes:
    if isinstance(image, bytes):
        return hashlib.sha256(image).digest()
    if not isinstance(image, str | os.PathLike):
        return _digest_pixels(np.asarray(open_image(image, name)))
    try:
        with open(image, "rb") as file:  # noqa: PTH123
            return hashlib.file_digest(file, "sha256").digest()
    except OSError, ValueError:
        open_image(image, name)  # Raises the InputError that every other reader gives.
        raise


def compute_pixel_key(pixels: np.ndarray, box: Box | None) -> bytes:
    return compute_key(_digest_pixels(pixels), _encode_box(box))


def compute_vector_key(vector: np.ndarray, box: Box | None) -> bytes:
    return compute_key(b"vector", vector.data, _encode_box(box))


def compute_location_key(path: str | None, box: Box | None) -> bytes | None:
    """Return the key that relates a vector from `reidkit embed` to its image file."""
    return None if path is None else compute_key(os.fsencode(path), _encode_box(box))


def group_by_image(references: Iterable[ImageReference]) -> Iterator[list[ImageReference]]:
    """Group consecutive boxes in one image, so that it is read once."""

    def get_identifier(reference: ImageReference) -> object:
        image = reference[0]
        return os.fspath(image) if isinstance(image, str | os.PathLike) else id(image)

    return (list(group) for _, group in groupby(references, get_identifier))


def compute_image_keys(references: Iterable[ImageReference]) -> list[bytes]:
    """Return each image's key: of its file's bytes, or of its pixels if it is already decoded."""

    def compute_group_keys(group: list[ImageReference]) -> list[bytes]:
        digest = _digest_image(group[0][0], group[0][2])
        return [compute_key(digest, _encode_box(box)) for _, box, _ in group]

    groups = prefetch_map(compute_group_keys, group_by_image(references))
    return [key for keys in groups for key in keys]


def compute_content_keys(table: pd.DataFrame) -> list[str]:
    """Return the `content_key` that each row of a sample table has, or would have, in a gallery."""
    return [key.hex() for key in compute_image_keys(iter_image_references(table))]
