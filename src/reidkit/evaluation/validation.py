"""`reidkit check`: the checks of `data.validation`, and whether the test split can be scored."""

from dataclasses import dataclass, replace
from typing import TypedDict

from reidkit.data.formats.tables import Columns
from reidkit.data.reader import read_unchecked
from reidkit.data.samples import Samples, drop_duplicate_images
from reidkit.data.validation import (
    SplitCounts,
    count_splits,
    find_duplicate_warnings,
    find_image_errors,
    find_label_warnings,
)
from reidkit.errors import InputError
from reidkit.evaluation.protocols import build_image_task
from reidkit.files import StrPath


class CheckOutput(TypedDict):
    """The output of `reidkit check --json`."""

    layout: str | None
    """The format of DATA, or null if it could not be read."""
    splits: dict[str, SplitCounts]
    """The counts of each non-empty split."""
    protocol: str | None
    """The default scoring protocol, or null for unlabelled data."""
    split_rule: str | None
    """`given`, `seeded`, or a note that no identity is held out; null for unlabelled data."""
    problems: list[str]
    """The errors, followed by the warnings."""
    usable: bool
    """Whether there are no errors."""


@dataclass(frozen=True)
class ValidationReport:
    layout: str | None
    splits: dict[str, SplitCounts]
    errors: list[str]
    warnings: list[str]
    protocol: str | None = None
    split_rule: str | None = None

    def to_output(self) -> CheckOutput:
        return CheckOutput(
            layout=self.layout,
            splits=self.splits,
            protocol=self.protocol,
            split_rule=self.split_rule,
            problems=self.errors + self.warnings,
            usable=not self.errors,
        )


def validate_data(data: StrPath, columns: Columns | None = None) -> ValidationReport:
    """Read `data`, decode every image, and report all errors and warnings."""
    try:
        samples = read_unchecked(data, columns)
    except InputError as error:
        return ValidationReport(None, {}, [str(error)], [])
    images, split_errors = drop_duplicate_images(samples.table), find_split_errors(samples)
    errors = [*samples.errors, *find_image_errors(images), *split_errors]
    warnings = [*samples.warnings, *find_label_warnings(samples), *find_duplicate_warnings(images)]
    if samples.exif_rows and not split_errors:
        warnings += _find_scoring_errors(samples)
    report = ValidationReport(samples.layout, count_splits(samples), errors, warnings)
    if samples.table["identity"].isna().all():
        return report
    return replace(report, protocol=samples.protocols[0], split_rule=samples.split_rule)


def find_split_errors(samples: Samples) -> list[str]:
    """Return the errors in the user's columns that prevent scoring the test split.

    EXIF times are ignored: images that were all taken on one day can still be trained on.
    """
    times = samples.table["time"]
    table = samples.table.assign(time=times.mask(times.index.isin(samples.exif_rows)))
    return _find_scoring_errors(replace(samples, table=table))


def _find_scoring_errors(samples: Samples) -> list[str]:
    protocol, location = samples.protocols[0], str(samples.location)
    if samples.select_rows("query", "test").empty or protocol not in ("standard", "camera-free"):
        return []
    if samples.split_rule == "seeded" and samples.table["identity"].dropna().is_unique:
        return [f"{location}: no identity has two images. Is that column a row number?"]
    try:
        build_image_task(samples, protocol).truth.require_a_match()
    except InputError as error:
        return [str(error) if location in str(error) else f"{location}: {error}"]
    return []
