"""From images to payloads, with a checkpoint from which an interrupted job resumes."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import batched, islice
from typing import NamedTuple

import numpy as np
from PIL import Image

from reidkit.concurrency import prefetch_map
from reidkit.data.images import (
    Box,
    Size,
    clip_box,
    encode_jpeg,
    open_image,
    read_crop,
)
from reidkit.distributed import get_world_size
from reidkit.gallery.content import ImageReference, compute_key, compute_pixel_key, group_by_image
from reidkit.gallery.rows import decode_vectors
from reidkit.gallery.schema import VECTOR_DTYPE, Payload
from reidkit.gallery.store import Store, connect
from reidkit.inference.embedder import Embedder

CHUNK_SIZE = 256
MAX_THUMBNAIL_SIDE = 512
MAX_BOXES_PER_TASK = 32


class Crop(NamedTuple):
    """`pixels` are uint8 [height, width, 3] at the model's size. The rest is as in `Payload`."""

    pixels: np.ndarray
    png: bytes | None = None
    thumbnail: bytes = b""
    keys: tuple[bytes, ...] = ()


def encode_thumbnail(image: Image.Image) -> bytes:
    scale = min(1, MAX_THUMBNAIL_SIDE / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    pixels = np.asarray(image.resize((width, height), reducing_gap=2))  # Drops all metadata.
    return encode_jpeg(pixels)


def restore_thumbnail(crop: bytes, box: Box | None) -> bytes:
    """Return a thumbnail for a migrated row, whose true shape only its box can tell."""
    image = open_image(crop)
    if box is not None and (width := box[2] - box[0]) > 0 and (height := box[3] - box[1]) > 0:
        scale = max(image.size) / max(width, height)
        image = image.resize((max(1, round(width * scale)), max(1, round(height * scale))))
    return encode_thumbnail(image)


def _encode_png(pixels: np.ndarray) -> bytes:
    """Lossless, so that a stored crop gives the vector that it gave when it was added."""
    Image.fromarray(pixels).save(buffer := BytesIO(), "PNG", compress_level=1)
    return buffer.getvalue()


def iter_crops(
    references: Iterable[ImageReference], size: Size, legacy_sizes: Sequence[Size]
) -> Iterator[Crop]:
    """Decode images on threads. A crop has a key for `size` and for each of `legacy_sizes`."""
    other_sizes = [other for other in legacy_sizes if other != size]

    def read_group(group: Sequence[ImageReference]) -> list[Crop]:
        crops, full_image = [], None
        for source, box, name in group:
            if box is None:
                image = region = open_image(source, name, 2 * max(size))
                pixels = read_crop(image, size)
            else:
                source = image = full_image = full_image or open_image(source, name)
                pixels = read_crop(image, size, box, name)
                region = image.crop(clip_box(box, *image.size))
            versions = [pixels, *(read_crop(source, other, box, name) for other in other_sizes)]
            keys = tuple(compute_pixel_key(version, box) for version in versions)
            crops.append(Crop(pixels, _encode_png(pixels), encode_thumbnail(region), keys))
        return crops

    tasks = (
        task
        for group in group_by_image(references)
        for task in batched(group, MAX_BOXES_PER_TASK, strict=False)
    )
    return (crop for crops in prefetch_map(read_group, tasks) for crop in crops)


@contextmanager
def open_checkpoint(store: Store, row_count: int) -> Iterator[sqlite3.Connection | None]:
    """Open the cache of vectors for a job of `row_count` rows. One chunk needs none.

    It holds no name, path or image. The next write that is not a resumption deletes it.
    """
    if row_count <= CHUNK_SIZE:
        yield None
        return
    with connect(store.checkpoint_path, create=True) as connection:
        connection.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        yield connection


def join_process_group(model: Embedder) -> None:
    """Call before locking: under torchrun, starting an engine may wait for every other process."""
    if get_world_size() > 1:
        _ = model.engine


def embed_crops(
    model: Embedder, crops: Iterable[Crop], sides: np.ndarray, checkpoint: sqlite3.Connection | None
) -> Iterator[Payload]:
    """Yield each crop's payload. `sides` is [crop count, camera count]."""
    remaining = iter(crops)
    for offset in range(0, len(sides), CHUNK_SIZE):
        chunk = list(islice(remaining, CHUNK_SIZE))
        pixels, chunk_sides = [crop.pixels for crop in chunk], sides[offset : offset + CHUNK_SIZE]
        if checkpoint is None:
            vectors = model.embed_crops(pixels, chunk_sides)
        else:
            vectors = _embed_with_checkpoint(model, pixels, chunk_sides, checkpoint)
        for crop, vector in zip(chunk, vectors.astype(VECTOR_DTYPE), strict=True):
            yield Payload(vector.tobytes(), crop.png, crop.thumbnail, crop.keys)


def _embed_with_checkpoint(
    model: Embedder, crops: list[np.ndarray], sides: np.ndarray, checkpoint: sqlite3.Connection
) -> np.ndarray:
    keys = [
        compute_key(model.fingerprint.encode(), crop.tobytes(), side.tobytes())
        for crop, side in zip(crops, sides, strict=True)
    ]
    query = f"SELECT key, vector FROM vectors WHERE key IN ({', '.join('?' * len(keys))})"
    blobs: dict[bytes, bytes] = dict(checkpoint.execute(query, keys))
    missing = [index for index, key in enumerate(keys) if key not in blobs]
    vectors = model.embed_crops((crops[index] for index in missing), sides[missing])
    new_blobs = {
        keys[index]: vector.tobytes()
        for index, vector in zip(missing, vectors.astype(VECTOR_DTYPE), strict=True)
    }
    checkpoint.execute("BEGIN")
    checkpoint.executemany("INSERT INTO vectors VALUES (?, ?)", new_blobs.items())
    checkpoint.execute("COMMIT")
    blobs |= new_blobs
    return decode_vectors((blobs[key] for key in keys), model.dim)
