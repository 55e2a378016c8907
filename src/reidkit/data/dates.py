"""Timestamp parsing. An ambiguous order of day and month is an error."""

from datetime import MAXYEAR, MINYEAR, datetime

import pandas as pd

from reidkit.errors import InputError

# A year outside this range is a placeholder or a typing error, and overflows nanosecond timestamps.
MIN_YEAR, MAX_YEAR = 1800, 2199
YEAR_LAST_PATTERN = r"^(\d{1,2})([./-])(\d{1,2})[./-](\d{4}|\d{2})\b,?(.*)$"
YEAR_FIRST_PATTERN = r"^(\d{4})[./:-](\d{1,2})[./:-](\d{1,2})"
UTC_OFFSET_PATTERN = r"(:\d\d(?:\.\d+)?) ?(?:Z|UTC|GMT|[+-]\d\d:?(?:\d\d)?)$"
MONTH_NAME_PATTERN = r"(?i)\b\d{1,2}(?:st|nd|rd|th)?\W+[a-z]{3,}\W+\d\d|[a-z]{3,}\W+\d{1,2}\D+\d{4}"
SERIAL_DAY_PATTERN = r"[2-6]\d{4}(?:\.\d+)?"
TIME_HINT = f"Write it as 2024-03-31 or 2024-03-31 14:05, in the years {MIN_YEAR} to {MAX_YEAR}."


def parse_times(cells: pd.Series, location: str, time_format: str = "") -> pd.Series:
    """Parse strings as local times. A UTC offset is dropped, so that a day is the local day.

    Args:
        cells: Strings, indexed by row number.
        location: The name of the input, for error messages.
        time_format: A `strptime` format. If empty, the format is inferred.

    Returns:
        Timestamps with the index of `cells`; NaT where a cell is missing or invalid.

    Raises:
        InputError: The column does not determine the order of day and month.
    """
    if time_format:
        times = pd.to_datetime(cells, format=time_format, errors="coerce").dt.tz_localize(None)
    else:
        times = _infer_times(cells.dropna(), location).reindex(cells.index)
    return times.where(times.dt.year.between(MIN_YEAR, MAX_YEAR))


def require_times(cells: pd.Series) -> pd.Series:
    """Return `parse_times(cells)`, and raise `InputError` for a cell that is not a valid time."""
    times = parse_times(cells, "The times")
    if (is_invalid := cells.notna() & times.isna()).any():
        raise InputError(f"{cells[is_invalid].iloc[0]!r} is not a time. {TIME_HINT}")
    return times


def parse_time_bound(bound: str | datetime) -> datetime:
    """Parse the limit of a time filter, which may lie in any year that `datetime` supports."""
    (time,) = _infer_times(pd.Series([str(bound).strip()], dtype="str"), "The time")
    if pd.isna(time) or not MINYEAR <= time.year <= MAXYEAR:
        raise InputError(f"{bound!r} is not a time. {TIME_HINT}")
    return time.to_pydatetime()


def _infer_times(cells: pd.Series, location: str) -> pd.Series:
    text = _convert_to_year_first(
        cells.str.replace(UTC_OFFSET_PATTERN, r"\1", regex=True), location
    )
    has_date = text.str.match(r"\d{4}-\d|\d{8}(?:$|T)")
    iso_times = pd.to_datetime(text[has_date], format="ISO8601", errors="coerce").dropna()
    rest = text.drop(iso_times.index)
    # The free-form parser would take the year 0024 for 2024.
    rest = rest[~rest.str.contains(r"(?:^|[ /-])00\d\d\b") | rest.str.contains(r"[1-9]\d{3}")]
    free_form = rest[rest.str.match(r"\d{4}-\d") | rest.str.contains(MONTH_NAME_PATTERN)]
    serial_days = rest[rest.str.fullmatch(SERIAL_DAY_PATTERN)].astype(float)
    parts = [
        iso_times,
        pd.to_datetime(free_form, format="mixed", errors="coerce", utc=True).dt.tz_localize(None),
        pd.to_datetime(serial_days, unit="D", origin="1899-12-30").dt.round("s"),
        pd.to_datetime(rest[rest.str.fullmatch(r"\d{10}")].astype("int64"), unit="s"),
        pd.to_datetime(rest[rest.str.fullmatch(r"\d{13}")].astype("int64"), unit="ms"),
    ]
    return pd.concat([part.astype("datetime64[us]") for part in parts]).reindex(cells.index)


def _convert_to_year_first(text: pd.Series, location: str) -> pd.Series:
    """Rewrite 03/07/2014 as 2014-07-03 or 2014-03-07, whichever the whole column implies."""
    text = text.str.replace(YEAR_FIRST_PATTERN, r"\1-\2-\3", regex=True)
    parts = text[text.str.match(YEAR_LAST_PATTERN)].str.extract(YEAR_LAST_PATTERN)
    if parts.empty:
        return text
    first, second, year = (parts[column].astype(int) for column in (0, 2, 3))
    is_day_first = (first > 12).any() or (parts[1] == ".").all()
    is_month_first = (second > 12).any()
    if is_day_first == is_month_first and (first != second).any():
        row_number = (first != second).idxmax()
        raise InputError(
            f"{location}, row {row_number}: {text[row_number]!r} may be day first or month first, "
            "and the other rows do not determine which. Write the year first, or give the format, "
            "as in --column time=NAME@%d/%m/%Y."
        )
    day, month = (parts[0], parts[2]) if is_day_first else (parts[2], parts[0])
    year = year.mask(parts[3].str.len() == 2, year + 1900 + 100 * (year < 69))
    iso_dates = year.astype("str").str.zfill(4) + "-" + month.str.zfill(2) + "-" + day.str.zfill(2)
    return (iso_dates + parts[4]).combine_first(text)
