"""The routes that read, edit and erase stored rows."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from reidkit.data.spreadsheets import encode_csv
from reidkit.errors import InputError
from reidkit.gallery.gallery import Gallery
from reidkit.inference.search import Match, to_matches
from reidkit.server.schemas import (
    ForgetRequest,
    ForgetResponse,
    IdentitiesResponse,
    Label,
    LabelRequest,
    RenameRequest,
    ResultLimit,
    RowId,
    ThresholdResponse,
    UpdateResponse,
)

RowIdParameter = Annotated[RowId, Path(description="The row's id.")]


def _make_image_response(content: bytes | None, media_type: str) -> Response:
    return Response(content, media_type=media_type) if content else Response(status_code=204)


def _get_row_threshold(gallery: Gallery, row_id: int) -> float | None:
    """Return the threshold for the camera that the row's vector was embedded with."""
    rows = gallery.table(ids=[row_id])
    if rows.empty:
        raise InputError(f"The gallery has no row with id {row_id}.")
    return gallery.threshold(**rows.iloc[0][["camera", "source"]].dropna())


def create_row_router(gallery: Gallery) -> APIRouter:
    """Return the routes that operate on the rows of `gallery`."""
    router = APIRouter()

    @router.post("/rename")
    def rename_identity(request: RenameRequest) -> UpdateResponse:
        """Rename an identity, or merge it into another."""
        return UpdateResponse(ids=gallery.rename(request.old, request.new, request.merge))

    @router.post("/label")
    def label_rows(request: LabelRequest) -> UpdateResponse:
        """Set or clear the identity of rows."""
        gallery.label(request.pictures, request.identity)
        return UpdateResponse(ids=request.pictures)

    @router.post("/forget")
    def erase_rows(request: ForgetRequest) -> ForgetResponse:
        """Erase identities, or single rows, from every file of the gallery."""
        return ForgetResponse(erased=gallery.forget(*request.identities, pictures=request.pictures))

    @router.get("/identities")
    def list_identities() -> IdentitiesResponse:
        """List the identities."""
        identities = gallery.identities()
        return IdentitiesResponse(
            identities=identities.to_dict("records"),
            unlabelled=len(gallery) - int(identities["pictures"].sum()),
            threshold=gallery.threshold(),
        )

    @router.get("/threshold")
    def get_threshold(
        row_id: Annotated[
            RowId | None, Query(description="The row that is the query, for its camera.")
        ] = None,
    ) -> ThresholdResponse:
        """Get the threshold for a stored row's candidates or, by default, for no camera."""
        threshold = gallery.threshold() if row_id is None else _get_row_threshold(gallery, row_id)
        return ThresholdResponse(threshold=threshold)

    @router.get("/pictures")
    def list_rows(
        identity: Annotated[
            Label | None, Query(description="The identity; omit it for the unlabelled rows.")
        ] = None,
        after: Annotated[RowId | None, Query(description="The previous page's last id.")] = None,
        limit: Annotated[ResultLimit, Query(description="The page size.")] = 100,
    ) -> list[Match]:
        """List one page of rows, in id order."""
        rows = gallery.table(identity, unlabelled=identity is None, after=after, limit=limit)
        return to_matches(rows)

    @router.get("/pictures/{row_id}/crop", response_class=Response)
    def get_crop(row_id: RowIdParameter) -> Response:
        """Get the row's crop at the model's input size, as PNG; 204 if it was added as a vector."""
        return _make_image_response(gallery.crop(row_id), "image/png")

    @router.get("/pictures/{row_id}/thumbnail", response_class=Response)
    def get_thumbnail(row_id: RowIdParameter) -> Response:
        """Get the row's undistorted thumbnail, or else its crop, as JPEG; 204 if it has neither."""
        return _make_image_response(gallery.thumbnail(row_id), "image/jpeg")

    @router.get("/pictures/{row_id}/candidates")
    def list_candidates(
        row_id: RowIdParameter,
        top: Annotated[ResultLimit, Query(description="The number of identities.")] = 10,
    ) -> list[Match]:
        """List the identities nearest to a stored row, best first."""
        pinned_gallery = gallery.pinned_to(gallery.model)
        return pinned_gallery.search(gallery.vector(row_id), top, identities=True)[0]

    @router.get("/table.csv", response_class=Response)
    def download_table() -> Response:
        """Get every row as CSV, with spreadsheet formulas escaped."""
        headers = {"content-disposition": 'attachment; filename="gallery.csv"'}
        return Response(encode_csv(gallery.table()), media_type="text/csv", headers=headers)

    return router
