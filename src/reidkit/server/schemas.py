"""Request and response bodies. Field names are the API; docstrings feed the OpenAPI schema."""

from typing import Annotated

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, TypeAdapter, ValidationError

from reidkit.data.images import Box
from reidkit.errors import InputError
from reidkit.gallery.schema import Outcome

MAX_IMAGES_PER_REQUEST = 64
_BOX_ADAPTER = TypeAdapter(tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat])

Label = Annotated[str, Field(max_length=500)]
RowId = Annotated[int, Field(ge=0, lt=2**62)]
ResultLimit = Annotated[int, Field(ge=1, le=1000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class ImageForm(Body):
    images: Annotated[list[UploadFile], Field(min_length=1, max_length=MAX_IMAGES_PER_REQUEST)]
    """The image files."""
    box: str | None = None
    """`[x1, y1, x2, y2]` in pixels of the upright image; it applies to each image."""
    camera: Label | None = None
    """The camera that took the images."""
    source: Label | None = None
    """The data source that `camera` belongs to, if several share that camera name."""

    def parse_box(self) -> Box | None:
        """Return `box` as four numbers, or None for the whole image."""
        try:
            return None if self.box is None else _BOX_ADAPTER.validate_json(self.box)
        except ValidationError:
            raise InputError("box must be four finite numbers: [x1, y1, x2, y2].") from None


class SearchForm(ImageForm):
    top: ResultLimit = 10
    """The number of matches for each image."""
    identities: bool = False
    """Rank identities, each by its best image."""
    cameras: list[Label] | None = None
    """Search only the rows from these cameras."""
    since: Label | None = None
    """Search only the rows at or after this time."""
    until: Label | None = None
    """Search only the rows up to this time, or through this date."""


class AddForm(ImageForm):
    identity: Label | None = None
    """The identity of all the images; omit it to store them unlabelled."""
    time: Label | None = None
    """The capture time."""


class RenameRequest(Body):
    old: Label
    """The current name."""
    new: Label
    """The new name."""
    merge: bool = False
    """Allow `new` to exist already, and merge the two identities."""


class LabelRequest(Body):
    pictures: Annotated[list[RowId], Field(min_length=1)]
    """The ids of the rows to label."""
    identity: Label | None
    """Their identity; null makes them unlabelled."""


class ForgetRequest(Body):
    identities: list[Label] = []
    """The identities to erase, with all their rows."""
    pictures: list[RowId] = []
    """The ids of single rows to erase."""


class EmbedResponse(Body):
    vectors: list[list[float]]
    """One L2-normalised embedding for each image."""


class AddResponse(Body):
    ids: list[int]
    """The row id of each image. For a duplicate it is the id of the existing row."""
    outcomes: list[Outcome]
    """The outcome for each image."""
    added: int
    """The number of new rows."""
    labelled: int
    """The number of existing unlabelled rows that received `identity`."""
    skipped: int
    """The number of other duplicates, by content and box, which were not stored again."""


class UpdateResponse(Body):
    ids: list[int]
    """The ids of the updated rows."""


class ForgetResponse(Body):
    erased: int
    """The number of erased rows."""


class ThresholdResponse(Body):
    threshold: float | None
    """The score that a match must exceed to be named; null if no calibration applies."""


class IdentitySummary(Body):
    identity: str
    """The name."""
    pictures: int
    """The number of its rows."""
    first: int
    """The id of its first row."""


class IdentitiesResponse(Body):
    identities: list[IdentitySummary]
    """Every identity."""
    unlabelled: int
    """The number of unlabelled rows."""
    threshold: float | None
    """The threshold for a query with no camera; null if no calibration applies."""
