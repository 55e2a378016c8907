"""Conversion of a user's table to the sample table, with an error for each invalid cell."""

import os
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from reidkit.data.dates import TIME_HINT, parse_times
from reidkit.data.formats.embeddings import read_stored_options
from reidkit.data.samples import (
    BOX_COLUMNS,
    COLUMNS,
    SPLITS,
    ReadOptions,
    Samples,
    get_default_source,
    make_sample_table,
    normalize_labels,
)
from reidkit.data.spreadsheets import normalize_header, read_sheet
from reidkit.errors import InputError, format_list

type Columns = Mapping[str, str]

BASE_DIRECTORY_COLUMN = "base_directory"
ABSOLUTE_PATH_PATTERN = "/|[A-Za-z]:/"
MAX_COORDINATE = 1e9


def read_table(path: Path, columns: Columns) -> Samples:
    """Read a CSV, TSV, Excel or Parquet table.

    Args:
        path: The table.
        columns: The input column for each sample column. `{"identity": "ID"}` renames a column,
            `{"path": "Directory+File"}` joins two, `{"group": ""}` ignores one, and
            `{"time": "Taken@%d-%m-%Y"}` gives a `strptime` format.

    Returns:
        The samples, with a message in `errors` for each invalid cell.

    Raises:
        InputError: The file is unreadable or empty, or lacks a column.
    """
    if unknown := sorted(set(columns) - set(COLUMNS)):
        raise InputError(f"--column {unknown[0]}: choose from {', '.join(COLUMNS)}.")
    stored_options = read_stored_options(path)
    options = stored_options or ReadOptions({}, path.absolute().parent, get_default_source(path))
    options = replace(options, columns={**options.columns, **columns})
    time_column, _, time_format = options.columns.get("time", "").partition("@")
    columns = {**options.columns, "time": time_column} if time_format else options.columns
    path_column = columns.get("path", "path")
    sheet, warnings = read_sheet(path, path_column.split("+")[0])
    if stored_options:
        sheet = sheet.iloc[:, :-1]  # The last column is `problem`, which the input did not have.
    cells = _select_columns(sheet, columns, path)
    is_repeated_header = cells["path"].str.lower() == normalize_header(path_column)
    sheet, cells = sheet[~is_repeated_header], cells[~is_repeated_header]
    if cells.empty:
        raise InputError(f"{path} has a header and no rows.")

    boxes = cells[BOX_COLUMNS].apply(_parse_coordinates)
    times = parse_times(cells["time"], str(path), time_format)
    splits = cells["split"].str.lower()
    table = cells.assign(
        path=_resolve_paths(cells["path"].fillna(""), _get_base_directories(sheet, options)),
        source=cells["source"].fillna(options.source),
        split=splits.where(splits.isin(SPLITS)),
        time=times,
        row=cells.index,
        **boxes.where(boxes.notna().all(axis=1), axis=0),
    )
    return Samples(
        make_sample_table(table),
        path,
        "table",
        sheet=sheet.reset_index(drop=True),
        read_options=options,
        errors=[f"{path}, row {n}: {text}" for n, text in _find_cell_errors(cells, times, boxes)],
        warnings=warnings,
    )


def get_relocatable_table(samples: Samples, output_path: Path) -> pd.DataFrame:
    """Return the original table, with a `base_directory` column if `output_path` needs one."""
    sheet, options = samples.get_original_table(), samples.read_options
    if not options or options.base_directory.resolve() == output_path.absolute().parent.resolve():
        return sheet
    paths = _select_columns(sheet, {"path": options.columns.get("path", "path")}, samples.location)
    if paths["path"].equals(samples.table["path"]):
        return sheet
    return sheet.assign(**{BASE_DIRECTORY_COLUMN: _get_base_directories(sheet, options)})


def _get_base_directories(sheet: pd.DataFrame, options: ReadOptions) -> pd.Series:
    """Return the absolute directory that each row's path is relative to."""
    if BASE_DIRECTORY_COLUMN not in sheet:
        return pd.Series(options.base_directory.as_posix(), sheet.index, "str")
    cells = sheet[BASE_DIRECTORY_COLUMN].str.strip()
    return cells.map({cell: (options.base_directory / cell).as_posix() for cell in cells.unique()})


def _find_cell_errors(
    cells: pd.DataFrame, times: pd.Series, boxes: pd.DataFrame
) -> list[tuple[int, str]]:
    """Return the row number and a message for each invalid cell."""
    is_unknown_split = cells["split"].notna() & ~cells["split"].str.lower().isin(SPLITS)
    has_box = cells[BOX_COLUMNS].notna().any(axis=1)
    box_hint = "A box needs four numbers in pixels, such as 1234.5, or four blanks."
    checks = [
        ("path", cells["path"].isna(), "Name an image, or remove the row."),
        *(
            (name, cells[name].str.contains("[\r\n]"), "It spans lines: is a quote unclosed?")
            for name in ("path", "identity", "camera", "group")
        ),
        ("split", is_unknown_split, f"Write one of {', '.join(SPLITS)}."),
        ("time", cells["time"].notna() & times.isna(), TIME_HINT),
        *((name, has_box & boxes[name].isna(), box_hint) for name in BOX_COLUMNS),
        *(
            (high, boxes[high] <= boxes[low], f"It must exceed {low}: a box is two corners.")
            for low, high in (("x1", "x2"), ("y1", "y2"))
        ),
        ("x2", (boxes <= 1).all(axis=1), "Give the box in pixels, not in fractions of the image."),
    ]
    return sorted(
        (row_number, f"{name} is {text[:80]!r}. {hint}")
        for name, is_invalid, hint in checks
        for row_number, text in cells.loc[is_invalid, name].fillna("").items()
    )


def _select_columns(sheet: pd.DataFrame, columns: Columns, path: Path) -> pd.DataFrame:
    """Return the text of each of `COLUMNS`, with NaN for missing values."""
    headers = [normalize_header(name) for name in sheet.columns]

    def get_column(name: str) -> pd.Series:
        if (count := headers.count(normalize_header(name))) != 1:
            raise InputError(
                f"{path} has {count or 'no'} columns named {name!r}, and must have one. "
                f"Its header is: {format_list(list(sheet.columns), 12)}."
            )
        return sheet.iloc[:, headers.index(normalize_header(name))].str.strip()

    cells = pd.DataFrame(index=sheet.index, columns=COLUMNS, dtype="str")
    for column in COLUMNS:
        if name := columns.get(column, column if column in headers or column == "path" else ""):
            names = [name] if normalize_header(name) in headers else name.split("+")
            joined, *parts = map(get_column, names)
            for part in parts:
                # A directory may be named `unknown`; a label with such a part is missing.
                is_missing = part == "" if column == "path" else normalize_labels(part).isna()
                joined = (joined + "/" + part).mask(is_missing | (joined == ""), part)
            is_path = column == "path"
            cells[column] = joined.mask(joined == "") if is_path else normalize_labels(joined)
    return cells


def _resolve_paths(cells: pd.Series, base_directories: pd.Series) -> pd.Series:
    cells = cells.str.strip('"').str.replace("\\", "/").str.replace(r"^(\./)+", "", regex=True)
    paths = (base_directories + "/" + cells.str.lstrip("/")).astype("str")
    # Many tables use a leading slash for the table's own directory.
    is_absolute = cells.str.match(ABSOLUTE_PATH_PATTERN)
    paths[is_absolute] = [
        relative if not os.path.lexists(absolute) and os.path.lexists(relative) else absolute
        for absolute, relative in zip(cells[is_absolute], paths[is_absolute], strict=True)
    ]
    # macOS and other systems use different Unicode normalization forms in file names.
    is_non_ascii = ~paths.str.isascii()
    paths[is_non_ascii] = [
        next(filter(os.path.lexists, (unicodedata.normalize(f, p) for f in ("NFC", "NFD"))), p)
        for p in paths[is_non_ascii]
    ]
    return paths


def _parse_coordinates(cells: pd.Series) -> pd.Series:
    """Parse numbers with either decimal separator. An ambiguous one, such as 1,234, gives NaN."""
    text = cells.str.replace("\u2212", "-").str.replace(r"[\s\u00a0\u202f']|px$", "", regex=True)
    text = text.mask(text.str.fullmatch(r"-?[1-9]\d{0,2},\d{3}"))
    if cells.name in ("x2", "y2"):  # For the far corner, 1.600 is ambiguous too.
        text = text.mask(text.str.fullmatch(r"[1-9]\.\d{3}"))
    text = text.str.replace(r",(\d{3}\.)|\.(\d{3},)", r"\1\2", regex=True).str.replace(",", ".")
    numbers = pd.to_numeric(text, errors="coerce").astype(float)
    return numbers.where(numbers.abs() < MAX_COORDINATE)
