"""The sample table, which has one row per image or box, and its metadata."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

BOX_COLUMNS = ["x1", "y1", "x2", "y2"]
TEXT_COLUMNS = ["path", "identity", "camera", "view", "split", "group", "caption", "source"]
COLUMNS = [*TEXT_COLUMNS, "time", *BOX_COLUMNS]
SPLITS = ["train", "val", "query", "gallery", "test"]  # A test row is both query and gallery.
FORMULA_ERRORS = ["#n/a", "#div/0!", "#ref!", "#value!", "#name?", "#num!", "#null!"]
MISSING_VALUES = [
    *("", "na", "n/a", "<na>", "nan", "null", "none", "unknown", "?", "-", "–", "—"),
    *FORMULA_ERRORS,
]
# Personal names that differ from a missing-value marker only in letter case.
MARKER_LIKE_NAMES = ["Na", "Nan"]


def make_sample_table(rows: pd.DataFrame | Mapping[str, object]) -> pd.DataFrame:
    """Return `rows` with all of `COLUMNS` in their dtypes, and `row`, the input's row number."""
    dtypes = dict.fromkeys(TEXT_COLUMNS, "str") | dict.fromkeys(BOX_COLUMNS, "float64")
    dtypes |= {"time": "datetime64[us]", "row": "Int64"}
    return pd.DataFrame(rows).reindex(columns=list(dtypes)).astype(dtypes).reset_index(drop=True)


def normalize_labels(cells: pd.Series) -> pd.Series:
    """Strip and NFC-normalize `cells`, and replace missing-value markers with NaN."""
    cells = cells.astype("str").str.replace("\u00a0", " ").str.strip().str.normalize("NFC")
    return cells.mask(cells.str.lower().isin(MISSING_VALUES) & ~cells.isin(MARKER_LIKE_NAMES))


def get_default_source(location: Path) -> str:
    """Return the `source` of data that has no such column: `<parent name>/<own name>`."""
    location = location.resolve()
    return f"{location.parent.name}/{location.stem if location.is_file() else location.name}"


@dataclass(frozen=True)
class DatasetDefaults:
    """A benchmark's conventional settings."""

    size: tuple[int, int] = (256, 128)
    noun: str = "person"
    synthetic: bool = False


@dataclass(frozen=True)
class ReadOptions:
    """What is needed to read a table's rows again from a file in another location."""

    columns: Mapping[str, str] = field(default_factory=dict)
    base_directory: Path = Path()
    """The directory that relative paths start from."""
    source: str = ""
    """The default of the `source` column."""


@dataclass(frozen=True)
class Samples:
    """A sample table with the metadata of the DATA that it was read from."""

    table: pd.DataFrame
    location: Path
    layout: str
    defaults: DatasetDefaults | None = None
    """Set only for a recognised benchmark."""
    protocols: Sequence[str] = ()
    """The applicable protocols. The first is the default."""
    split_rule: str = "given"
    sheet: pd.DataFrame | None = None
    """The input table's own rows and columns, aligned with `table`."""
    read_options: ReadOptions | None = None
    """Set only for an input table."""
    exif_rows: Sequence[int] = ()
    """Indices of the rows whose `time` was read from EXIF."""
    errors: Sequence[str] = ()
    """Problems that make the data unusable."""
    warnings: Sequence[str] = ()

    def select_rows(self, *splits: str) -> pd.DataFrame:
        """Return the rows whose split is one of `splits`."""
        return self.table[self.table["split"].isin(splits)]

    def get_training_rows(self) -> pd.DataFrame:
        """Return the labelled rows of the training split."""
        return self.select_rows("train").dropna(subset="identity")

    def get_original_table(self) -> pd.DataFrame:
        """Return the input table, or for a directory the non-empty sample columns."""
        if self.sheet is not None:
            return self.sheet
        table = self.table[["path", "identity", "camera", "view", "split", "caption", "time"]]
        # VehicleID's test sets, such as `test-800`, are not valid splits in a table.
        table = table.assign(split=table["split"].str.replace(r"-\d+$", "", regex=True))
        return table.dropna(axis="columns", how="all")


def format_location(path: str, row_number: int | None) -> str:
    """Return an image's name for a message, with its row number if that is not missing."""
    return path if pd.isna(row_number) else f"{path} (row {row_number})"


def drop_duplicate_images(table: pd.DataFrame) -> pd.DataFrame:
    """Keep the first row of each (path, box). An image has one row per caption."""
    return table.drop_duplicates(["path", *BOX_COLUMNS])
