"""Capture times from EXIF metadata.

Pillow decodes every tag of a directory. Reading only the time tags is over ten times as fast.
"""

import mmap
import os
import struct
from collections.abc import Buffer
from dataclasses import replace
from typing import BinaryIO

import pandas as pd

from reidkit.data.images import open_encoded_image
from reidkit.data.samples import Samples
from reidkit.errors import format_list

JPEG_SIGNATURE, TIFF_SIGNATURES, EXIF_PREFIX = b"\xff\xd8", (b"II", b"MM"), b"Exif\0\0"
APP1_MARKER, APPLICATION_MARKERS = 0xFFE1, range(0xFFE0, 0xFFFF)
SOFTWARE, DATE_TIME, EXIF_IFD = 0x0131, 0x0132, 0x8769
DATE_TIME_ORIGINAL, DATE_TIME_DIGITIZED = 0x9003, 0x9004
TIME_LENGTH = len("2024:03:31 14:05:00")
FIRST_EXIF_YEAR = 1995


def fill_exif_times(samples: Samples) -> Samples:
    """Fill missing `time` values from the images' EXIF, except where the clock was not set."""
    table = samples.table
    paths = table.loc[table["time"].isna(), "path"]
    text_by_path = {path: text for path in paths.unique() if (text := read_exif_time(path))}
    if not text_by_path:
        return samples
    text = paths.map(text_by_path).dropna().astype("str")
    digits = text.str.replace(r"\D", "", regex=True)  # Some cameras write other separators.
    times = pd.to_datetime(digits, format="%Y%m%d%H%M%S", errors="coerce")
    is_unset = times.isna() | _is_clock_unset(times)
    warnings = list(samples.warnings)
    if is_unset.any():
        examples = format_list(paths[text.index[is_unset]].unique(), 3)
        warnings.append(
            f"The EXIF times of {is_unset.sum():,} rows come from an unset camera clock and are "
            f"ignored: {examples}. Give a time or group column, so that their bursts are not "
            "scored as matches."
        )
    times = times[~is_unset].astype("datetime64[us]")
    table = table.assign(time=table["time"].fillna(times))
    return replace(samples, table=table, exif_rows=times.index.tolist(), warnings=warnings)


def _is_clock_unset(times: pd.Series) -> pd.Series:
    """An unset clock starts on 1 January at midnight, of 1970, 1980, 2000 or the model year."""
    is_new_year = times.dt.day_of_year == 1
    return ~times.dt.year.between(FIRST_EXIF_YEAR, pd.Timestamp.now().year + 1) | (
        is_new_year & ((times.dt.hour == 0) | (times.dt.year == 2000))
    )


def read_exif_time(path: str) -> str | None:
    """Return an image's capture time as its EXIF spells it, or None if it cannot be read."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123 - a Path per file costs as much as the read.
            signature = file.read(2)
            if signature == JPEG_SIGNATURE:
                return _parse_capture_time(_read_jpeg_exif(file))
            if signature in TIFF_SIGNATURES:
                with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as tiff:
                    return _parse_capture_time(tiff)
        with open_encoded_image(path, path) as image:
            return _parse_capture_time(image.info.get("exif", b"").removeprefix(EXIF_PREFIX))
    except (OSError, ValueError, struct.error):  # An unreadable image is reported when decoded.
        return None


def _read_jpeg_exif(file: BinaryIO) -> bytes:
    """Return the TIFF structure in the EXIF segment of `file`, or an empty string."""
    while True:
        marker, length = struct.unpack(">HH", file.read(4))
        if marker not in APPLICATION_MARKERS or length < 2:
            return b""
        if marker != APP1_MARKER:
            file.seek(length - 2, os.SEEK_CUR)
        elif (segment := file.read(length - 2)).startswith(EXIF_PREFIX):
            return segment.removeprefix(EXIF_PREFIX)


def _parse_capture_time(tiff: bytes | mmap.mmap) -> str | None:
    if not tiff:
        return None
    byte_order = "<" if tiff[:2] == b"II" else ">"
    tags = _read_ifd(tiff, byte_order, *struct.unpack_from(f"{byte_order}I", tiff, 4))
    if EXIF_IFD in tags:
        tags |= _read_ifd(tiff, byte_order, tags[EXIF_IFD])
    # An editor that names itself in Software sets DateTime to the time of the edit.
    fallback = None if SOFTWARE in tags else tags.get(DATE_TIME)
    offset = tags.get(DATE_TIME_ORIGINAL) or tags.get(DATE_TIME_DIGITIZED) or fallback
    return tiff[offset : offset + TIME_LENGTH].decode("latin-1") if offset else None


def _read_ifd(tiff: Buffer, byte_order: str, offset: int) -> dict[int, int]:
    """Return each tag of the image file directory at `offset`, with its value's offset."""
    (entry_count,) = struct.unpack_from(f"{byte_order}H", tiff, offset)
    (entries,) = struct.unpack_from(f"{12 * entry_count}s", tiff, offset + 2)
    return dict(struct.iter_unpack(f"{byte_order}H6xI", entries))
