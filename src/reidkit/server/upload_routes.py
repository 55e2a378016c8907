"""The routes that take images. Images are uploads: no path is opened and no URL is fetched."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Form

from reidkit.concurrency import THREAD_COUNT
from reidkit.data.images import read_crop
from reidkit.gallery.gallery import Gallery
from reidkit.gallery.identification import Decision
from reidkit.inference.embedder import Embedder
from reidkit.inference.search import Match
from reidkit.server.batching import Batcher, Job
from reidkit.server.schemas import AddForm, AddResponse, EmbedResponse, ImageForm, SearchForm

MULTIPART = Form(media_type="multipart/form-data")


def _decode_crops(model: Embedder, form: ImageForm) -> np.ndarray:
    box = form.parse_box()
    return np.stack(
        [read_crop(file.file.read(), model.size, box, repr(file.filename)) for file in form.images]
    )


def _add_uploads(gallery: Gallery, form: AddForm) -> AddResponse:
    box = form.parse_box()
    result = gallery.add(
        [file.file.read() for file in form.images],
        identities=form.identity,
        cameras=form.camera,
        times=form.time,
        boxes=None if box is None else np.tile(box, (len(form.images), 1)),
        paths=[file.filename for file in form.images],
        source=form.source,
    )
    return AddResponse(
        ids=list(result),
        outcomes=result.outcomes,
        added=result.count_outcome("added"),
        labelled=result.count_outcome("labelled"),
        skipped=result.count_outcome("skipped"),
    )


def create_upload_router(gallery: Gallery) -> APIRouter:
    """Return the routes that embed, search for, identify and add uploaded images."""
    router, batcher = APIRouter(), Batcher()
    decode_limit = asyncio.Semaphore(THREAD_COUNT)  # Decoding can expand an upload 100-fold.

    async def embed_and_apply[Result](
        form: ImageForm,
        batch_key: Hashable,
        postprocess: Callable[[Gallery, np.ndarray], Sequence[Result]],
    ) -> list[Result]:
        model = gallery.model
        sides = np.stack(
            [model.architecture.get_side_weights(form.source, form.camera)] * len(form.images)
        )
        async with decode_limit:
            crops = await asyncio.to_thread(_decode_crops, model, form)
        return await batcher.submit_job(
            Job(model, crops, sides, partial(postprocess, gallery.pinned_to(model)), batch_key)
        )

    @router.post("/embed")
    async def embed_images(form: Annotated[ImageForm, MULTIPART]) -> EmbedResponse:
        """Embed each image."""
        vectors = await embed_and_apply(form, "embed", lambda _, vectors: vectors.tolist())
        return EmbedResponse(vectors=vectors)

    @router.post("/search")
    async def search_gallery(form: Annotated[SearchForm, MULTIPART]) -> list[list[Match]]:
        """List the nearest rows or identities for each image, best first."""
        options = form.model_dump(include={"top", "identities", "cameras", "since", "until"})
        return await embed_and_apply(form, f"search {options}", partial(Gallery.search, **options))

    @router.post("/identify")
    async def identify_images(form: Annotated[ImageForm, MULTIPART]) -> list[Decision]:
        """Decide the identity of each image."""
        # The threshold depends on the camera, so requests share a batch only if that is equal.
        identify = partial(Gallery.identify, camera=form.camera, source=form.source)
        return await embed_and_apply(form, ("identify", form.camera, form.source), identify)

    @router.post("/add")
    async def add_images(form: Annotated[AddForm, MULTIPART]) -> AddResponse:
        """Store the images atomically. An image stored under another identity gives 409."""
        async with decode_limit:
            return await asyncio.to_thread(_add_uploads, gallery, form)

    return router
