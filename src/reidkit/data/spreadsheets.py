"""Spreadsheet I/O. Cells are read as text, and written so that text is never evaluated."""

__lazy_modules__ = ["ftfy", "openpyxl", "openpyxl.cell", "pyarrow.parquet"]

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, chain, islice
from pathlib import Path
from zipfile import BadZipFile

import ftfy
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.cell import WriteOnlyCell
from python_calamine import CalamineError, CalamineWorkbook

from reidkit.distributed import is_main_process
from reidkit.errors import InputError, format_list
from reidkit.files import StrPath, require_new_path, write_atomically

type RowIterator = Iterator[list[str]]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls")
WRITABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet")
MAX_ROWS = 20_000_000
MAX_BYTES = 4 * 2**30
MAX_XLSX_ROWS = 1_048_575
HEADER_SEARCH_ROWS = 50
FORMULA_PATTERN = r"'*[=+\-@\t\r]"
NUMBER_PATTERN = r"[+-]?[\d.,]+(?:[eE][+-]?\d+)?"
# Implausible in a Western single-byte encoding: a UTF-8 sequence, or a word in another script.
FOREIGN_BYTES_PATTERN = (
    rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]"
    rb"|(?<![A-Za-z\x80-\xff])[\xb0-\xff][\x80-\xff]{2,}+(?![A-Za-z])"
)


def normalize_header(name: str) -> str:
    """Return a column name without letter case, spaces and underscores."""
    return re.sub(r"[\s_\u200b\ufeff]+", "", name).casefold()


def read_sheet(path: Path, column: str) -> tuple[pd.DataFrame, list[str]]:
    """Read the non-empty rows under the header that contains `column`.

    Returns:
        The cells as strings, indexed by row number, and any warnings.

    Raises:
        InputError: The file is unreadable or too large, or has no such header.
    """
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} exceeds the limit of {MAX_BYTES >> 30} GiB. Split it.")
    warnings: list[str] = []
    try:
        if path.suffix.lower() == ".parquet":
            sheet = _read_parquet(path)
        elif path.suffix.lower() in WORKBOOK_SUFFIXES:
            sheet = _read_below_header(_iter_worksheets(path), path, column)
        else:
            text, warnings = _decode_text(path)
            sheet = _read_below_header(_iter_csv_dialects(text), path, column)
    except (csv.Error, CalamineError, BadZipFile, UnicodeError, pa.ArrowException) as error:
        raise InputError(f"{path} cannot be read as a table ({error}). Save it again.") from None
    is_filled = pd.concat([cells.str.strip() != "" for _, cells in sheet.items()], axis=1)
    is_used_column = is_filled.any().to_numpy() | (sheet.columns != "")
    return sheet.loc[is_filled.any(axis=1), is_used_column], warnings


def _require_row_limit(path: Path, row_count: int) -> None:
    if row_count > MAX_ROWS:
        raise InputError(f"{path} exceeds the limit of {MAX_ROWS:,} rows. Split it.")


def _read_parquet(path: Path) -> pd.DataFrame:
    file = pq.ParquetFile(path)
    _require_row_limit(path, file.metadata.num_rows)
    names = [field.name for field in file.schema_arrow if not pa.types.is_nested(field.type)]
    table = file.read(list(dict.fromkeys(names)))
    sheet = table.cast(pa.schema([(name, pa.string()) for name in table.column_names])).to_pandas()
    return sheet.fillna("").set_axis(range(1, len(sheet) + 1))


def _decode_text(path: Path) -> tuple[str, list[str]]:
    """Return the file's text, with a warning if its encoding is not Unicode."""
    content = path.read_bytes()
    text, encoding = ftfy.guess_bytes(content)
    _require_row_limit(path, text.count("\n") - HEADER_SEARCH_ROWS)
    if encoding.startswith("utf-"):
        return text.removeprefix("\ufeff"), []
    if match := re.search(FOREIGN_BYTES_PATTERN, content):
        line_number = content.count(b"\n", 0, match.start()) + 1
        raise InputError(
            f"{path}, line {line_number}: the text is not consistently UTF-8, UTF-16 or "
            "Windows-1252. Save the file as UTF-8 CSV or as XLSX."
        )
    # ftfy guesses MacRoman from line endings alone; the documented encoding is Windows-1252.
    return content.decode("sloppy-windows-1252"), [
        f"{path} is not UTF-8, and is read as Windows-1252. "
        "If its accented letters are wrong, save it as UTF-8."
    ]


def _iter_csv_dialects(text: str) -> Iterator[RowIterator]:
    for separator in ",;\t|":
        yield csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _format_cell(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))  # A workbook stores the identity 7 as 7.0.
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


def _iter_worksheets(path: Path) -> Iterator[RowIterator]:
    workbook = CalamineWorkbook.from_path(path)
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        rows = sheet.to_python(skip_empty_area=False)
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            for row in rows[top + 1 : bottom + 1]:  # A merged cell applies to each of its rows.
                row[left] = rows[top][left]
        yield ([_format_cell(cell) for cell in row] for row in rows)


def _read_below_header(candidates: Iterable[RowIterator], path: Path, column: str) -> pd.DataFrame:
    """Read the candidate (a worksheet or a CSV dialect) with the widest header with `column`."""
    widest_row: list[str] = []
    matches: list[tuple[int, list[str], RowIterator]] = []
    for rows in candidates:
        for row_number, row in enumerate(islice(rows, HEADER_SEARCH_ROWS), 1):
            widest_row = max(widest_row, row, key=len)
            if normalize_header(column) in map(normalize_header, row):
                matches.append((row_number, row, rows))
                break
    if not matches:
        raise InputError(
            f"{path} has no column {column!r}; its header seems to be: "
            f"{format_list(widest_row, 12)}. Name the column of images with --column path=NAME."
        )
    header_row_number, header, rows = max(matches, key=lambda match: len(match[1]))
    width, chunks = len(header), []
    for chunk in batched(enumerate(rows, header_row_number + 1), 50_000):
        for row_number, row in chunk:
            if len(row) > width and "".join(row[width:]).strip():
                raise InputError(
                    f"{path}, row {row_number}: {len(row)} cells under a header of {width}. "
                    "Quote any cell that contains the separator."
                )
        padded = [row if len(row) == width else (row + [""] * width)[:width] for _, row in chunk]
        chunks.append(pd.DataFrame(padded, index=[number for number, _ in chunk], dtype="str"))
    if not chunks:
        raise InputError(f"{path} has a header and no rows.")
    return pd.concat(chunks).apply(_unescape_formulas).set_axis(header, axis=1)


def _escape_formula(cell: object) -> object:
    if not isinstance(cell, str) or re.fullmatch(NUMBER_PATTERN, cell):
        return cell
    return "'" + cell if re.match(FORMULA_PATTERN, cell) else cell


def _unescape_formulas(cells: pd.Series) -> pd.Series:
    return cells.mask(cells.str.match("'" + FORMULA_PATTERN), cells.str[1:])


def require_new_sheet(path: StrPath) -> Path:
    """Raise `InputError` for a path that `write_sheet` would reject."""
    if Path(path).suffix.lower() not in WRITABLE_SUFFIXES:
        suffixes = ", ".join(WRITABLE_SUFFIXES)
        raise InputError(f"{path}: a table's name must end in one of {suffixes}.")
    return require_new_path(path)


def _iter_rows(table: pd.DataFrame) -> Iterable[Sequence[object]]:
    cells = table.astype(object).where(table.notna(), None)
    return chain([list(table.columns)], cells.itertuples(index=False, name=None))


def encode_csv(table: pd.DataFrame, separator: str = ",") -> bytes:
    """Return UTF-8 with a byte-order mark, for Excel. A formula gets a leading apostrophe."""
    buffer = io.StringIO()
    rows = (map(_escape_formula, row) for row in _iter_rows(table))
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue().encode("utf-8-sig")


def _write_workbook(table: pd.DataFrame, path: Path) -> None:
    if len(table) > MAX_XLSX_ROWS:
        raise InputError(f"A workbook holds {MAX_XLSX_ROWS:,} rows. Write .csv or .parquet.")
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()

    def make_cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", value))
        cell.data_type = "s"
        return cell

    for row in _iter_rows(table):
        sheet.append([make_cell(value) for value in row])
    workbook.save(path)


def append_columns(table: pd.DataFrame, **columns: object) -> pd.DataFrame:
    """Return `table` with `columns` appended. A name that is in use gets the suffix `_new`."""
    table = table.reset_index(drop=True)
    for name, values in columns.items():
        while name in table.columns:
            name += "_new"
        table[name] = values
    return table


def write_sheet(table: pd.DataFrame, path: StrPath) -> None:
    """Write `table` atomically to a new file, in the format of its suffix, in the main process."""
    if not is_main_process():
        return
    with write_atomically(require_new_sheet(path)) as temporary_path:
        match temporary_path.suffix.lower():
            case ".parquet":
                table.to_parquet(temporary_path, index=False)
            case ".xlsx":
                _write_workbook(table, temporary_path)
            case suffix:
                temporary_path.write_bytes(encode_csv(table, "\t" if suffix == ".tsv" else ","))
