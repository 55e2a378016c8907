"""`reidkit.Gallery`: the public interface to a gallery."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from reidkit.checkpoints.resolve import resolve_model
from reidkit.data.reader import read_samples
from reidkit.data.samples import Samples
from reidkit.errors import InputError
from reidkit.files import StrPath
from reidkit.gallery import rows
from reidkit.gallery.calibration import calibrate_gallery
from reidkit.gallery.directory import open_directory
from reidkit.gallery.embedding import join_process_group, restore_thumbnail
from reidkit.gallery.erasure import erase_rows
from reidkit.gallery.identification import Decision, make_decisions
from reidkit.gallery.ingestion import add_candidates, prepare_images, prepare_vectors
from reidkit.gallery.inputs import (
    ImagesOrVectors,
    fill_times_from_exif,
    get_image_path,
    make_metadata_table,
    require_name,
    to_stored_name,
    to_vectors,
)
from reidkit.gallery.reembedding import reembed_rows
from reidkit.gallery.schema import AddResult, State
from reidkit.gallery.search import RowFilter, Searcher, TimeInput
from reidkit.gallery.store import IN_JSON_LIST, Store, Transaction, to_json_list
from reidkit.gallery.thresholds import ThresholdCache
from reidkit.inference.embedder import Embedder, Labels, load, to_image_list
from reidkit.inference.search import Match
from reidkit.retrieval.calibration import Calibration
from reidkit.retrieval.similarity import l2_normalize


class Gallery:
    """A durable store of known individuals, which several threads and processes may share.

    Methods take images as `Embedder.embed` does, or float vectors [N, D] from the gallery's model.

    Args:
        path: The gallery's directory. A gallery of an earlier format is migrated.
        model: A model or its path. Creates the gallery if `path` is new or empty.

    Raises:
        InputError: `path` is not a gallery and cannot become one, or it has another model.
    """

    def __init__(self, path: StrPath, model: Embedder | StrPath | None = None) -> None:
        self.path = Path(path).expanduser()
        self.store, self._searcher = Store(self.path), Searcher()
        self._thresholds = ThresholdCache()
        embedder = model if model is None or isinstance(model, Embedder) else load(model)
        open_directory(self.store, embedder.artifact if embedder else None)
        state = self.store.read_state()
        if embedder and embedder.fingerprint != state.fingerprint:
            raise InputError(
                f"{path} holds another model's vectors, which cannot be compared with these. "
                "Leave the model out, or move the gallery to it with `reidkit gallery reembed`."
            )
        self._models = {state.model: embedder} if embedder else {}
        self._vector_fingerprint = state.fingerprint

    @property
    def model(self) -> Embedder:
        """The gallery's current model. Another process may have re-embedded the gallery."""
        name = self.store.read_state().model
        if (model := self._models.get(name)) is None:
            try:
                model = Embedder(resolve_model(self.store.directory / name))
            except InputError, OSError:
                if self.store.read_state().model != name:
                    return self.model
                if (self.store.directory / name).exists():
                    raise
                raise InputError(
                    f"{self.path} has lost its model, {name}. Restore it from a backup, or run "
                    "`reidkit gallery reembed`."
                ) from None
            self._models.clear()
            self._models[name] = model
        return model

    @property
    def revision(self) -> str:
        """A key that changes at every write, for caching what is derived from the gallery."""
        return self.store.read_state().revision

    @property
    def change_count(self) -> int:
        """The number of writes so far, to pass as `changed_since` later."""
        return self.store.read_state().version

    def __len__(self) -> int:
        return self.store.read_state().row_count

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Keep other threads and processes from writing, to check a condition and then write."""
        with self.store.lock:
            yield

    def pinned_to(self, model: Embedder) -> Self:
        """Return a view of this gallery that takes vectors to be `model`'s."""
        pinned = copy.copy(self)
        pinned._vector_fingerprint = model.fingerprint
        return pinned

    def _require_compatible(self, state: State, dim: int) -> None:
        if state.fingerprint != self._vector_fingerprint:
            raise InputError(
                f"{self.path} was re-embedded since it was opened. "
                "Open it again, and use its new model."
            )
        if dim != state.dim:
            raise InputError(
                f"The vectors have dimension {dim}; expected {state.dim} (`model.dim`)."
            )

    def add(
        self,
        images: ImagesOrVectors,
        identities: Labels = None,
        cameras: Labels = None,
        times: Labels = None,
        boxes: ArrayLike | None = None,
        paths: Labels = None,
        *,
        source: Labels = None,
        groups: Labels = None,
        columns: Mapping[str, Labels] | pd.DataFrame | None = None,
        keep_names: bool = False,
    ) -> AddResult:
        """Add all of `images`, or none. Content that is already stored is not stored again.

        A duplicate fills in the identity, time, group and columns that its stored row lacks. Each
        label is one value for all images, or a list with one value for each.

        Args:
            images: N images, or vectors [N, D].
            identities: Names; None is unlabelled.
            cameras: Camera names.
            times: Capture times, as text or datetimes. Defaults to the image files' EXIF times.
            boxes: [N, 4]: x1, y1, x2, y2 in pixels of the upright image.
            paths: Paths to record. Defaults to those of `images`.
            source: The data source of `cameras`, if the model knows a name in several.
            groups: Encounters or bursts.
            columns: Your own columns, by header. They are stored as text.
            keep_names: Skip a duplicate that is stored under another name, and do not raise.

        Returns:
            A list of N row ids, with the outcome of each input in `outcomes`.

        Raises:
            InputError: An input is invalid, or is stored under another name.
        """
        vectors = to_vectors(images)
        image_list = to_image_list(images) if vectors is None else []
        if not (row_count := len(image_list if vectors is None else vectors)):
            return AddResult()
        if paths is None and image_list:
            paths = [get_image_path(image) for image in image_list]
        labels = {"identity": identities, "camera": cameras, "time": times, "path": paths}
        labels |= {"source": source, "group": groups}
        table = make_metadata_table(row_count, labels, boxes, columns)
        if vectors is not None:
            with self.lock():
                self._require_compatible(self.store.read_state(), vectors.shape[1])
                return add_candidates(self.store, prepare_vectors(table, vectors), keep_names)
        table = fill_times_from_exif(table, image_list)
        join_process_group(self.model)
        with self.lock(), prepare_images(self.store, self.model, table, image_list) as candidates:
            return add_candidates(self.store, candidates, keep_names)

    def _embed_and_read[T](
        self,
        embed: Callable[[Embedder], np.ndarray],
        read: Callable[[Transaction, Embedder, np.ndarray], T],
    ) -> T:
        """Embed outside the transaction, and again if the gallery changed its model meanwhile."""
        while True:
            model = self.model
            try:
                vectors = embed(model)
            except InputError, OSError:
                if self.model is model:
                    raise
                continue
            with self.store.read() as transaction:
                if transaction.state.fingerprint == model.fingerprint:
                    return read(transaction, model, vectors)

    def search(
        self,
        images: ImagesOrVectors,
        top: int = 10,
        *,
        identities: bool = False,
        cameras: str | Sequence[str] | None = None,
        since: TimeInput = None,
        until: TimeInput = None,
        camera: Labels = None,
        source: str | None = None,
    ) -> list[list[Match]]:
        """Find the rows that are most similar to each query.

        Args:
            images: Q query images, or vectors [Q, D].
            top: The maximum number of matches for each query.
            identities: Rank labelled identities, each by its best row.
            cameras: Search only rows from these cameras.
            since: Search only rows from this time on.
            until: Search only rows up to this time. A date includes its whole day.
            camera: The camera of the query images: one name, or one for each.
            source: The data source of `camera`, if the model knows that name in several.

        Returns:
            Q lists of matches, best first.

        Raises:
            InputError: A query or a filter is invalid.
        """
        _require_top(top)
        row_filter = RowFilter.parse(cameras, since, until)
        if (vectors := to_vectors(images)) is None:
            image_list = to_image_list(images)
            return self._embed_and_read(
                lambda model: model.embed(image_list, camera, source),
                lambda transaction, _, queries: self._searcher.search(
                    transaction, queries, top, row_filter, identities
                ),
            )
        with self.store.read() as transaction:
            self._require_compatible(transaction.state, vectors.shape[1])
            queries = l2_normalize(vectors)
            return self._searcher.search(transaction, queries, top, row_filter, identities)

    def search_text(
        self,
        words: str,
        top: int = 10,
        *,
        cameras: str | Sequence[str] | None = None,
        since: TimeInput = None,
        until: TimeInput = None,
    ) -> list[Match]:
        """Return the `top` rows that best fit a description.

        Args:
            words: The description.
            top: The maximum number of matches.
            cameras: As in `search`.
            since: As in `search`.
            until: As in `search`.

        Returns:
            The matches, best first.

        Raises:
            InputError: The model has no text encoder.
        """
        _require_top(top)
        row_filter = RowFilter.parse(cameras, since, until)
        return self._embed_and_read(
            lambda model: model.embed_text(words)[0],
            lambda transaction, model, query: self._searcher.search_text(
                transaction, model, query, top, row_filter
            ),
        )

    def threshold(self, camera: str | None = None, source: str | None = None) -> float | None:
        """Return the score that a name needs, for the gallery's current rows.

        Args:
            camera: The camera that the query was embedded with.
            source: The data source of `camera`, if the model knows that name in several.

        Returns:
            The threshold, or None if no calibration covers the gallery.
        """
        return self._thresholds.select(self, 1, camera, source)[0]

    def identify(
        self, images: ImagesOrVectors, camera: Labels = None, source: Labels = None
    ) -> list[Decision]:
        """Give each query a name or "unknown", at the calibrated false-match rate.

        Args:
            images: Q query images, or vectors [Q, D].
            camera: The queries' camera, or the one that the vectors were embedded with: one name,
                or one for each. It selects the threshold.
            source: The data source of `camera`. Vectors may have one for each.

        Returns:
            Q decisions. Their `identity` is None if no calibration covers the gallery.

        Raises:
            InputError: A query is invalid.
        """
        common_source = source if isinstance(source, str) else None
        matches = self.search(images, 2, identities=True, camera=camera, source=common_source)
        thresholds = self._thresholds.select(self, len(matches), camera, source)
        return make_decisions(self, matches, thresholds)

    def calibrate(self, data: StrPath | Samples, false_matches: float = 0.01) -> Calibration:
        """Set the threshold at which at most `false_matches` of impostor images get a name.

        The threshold then follows the gallery as identities are added, renamed and erased.

        Args:
            data: Labelled images, of individuals inside or outside the gallery. Identities that
                the model was trained on are left out.
            false_matches: The false-match rate per impostor image.

        Returns:
            The threshold, its interval and its miss rate, for the gallery's current rows.

        Raises:
            InputError: `data` has too few unseen identities or images for that rate.
        """
        samples = data if isinstance(data, Samples) else read_samples(data)
        return calibrate_gallery(self, samples, false_matches)

    @property
    def calibration(self) -> Calibration | None:
        """The stored calibration, or None."""
        with self.store.read() as transaction:
            stored = transaction.select_values("SELECT json FROM calibration")
        return Calibration.model_validate_json(stored[0]) if stored else None

    def save_calibration(
        self, calibration: Calibration, probes: pd.DataFrame | None = None
    ) -> None:
        """Replace the stored calibration and its probes.

        Args:
            calibration: Holds no name and no vector, because erasure does not reach it.
            probes: A `vector` column, and any of `identity`, `content_key`, `camera`, `group`,
                `time`, `score` and `match_id`. A probe is renamed and erased with its identity, and
                erased with the row that has its content key.

        Raises:
            InputError: The gallery was re-embedded since it was opened.
        """
        with self.store.write(keep_checkpoint=True) as transaction:
            self._require_compatible(transaction.state, transaction.state.dim)
            transaction.execute("DELETE FROM calibration")
            transaction.execute("DELETE FROM probes")
            transaction.execute("INSERT INTO calibration VALUES (?)", calibration.model_dump_json())
            if probes is not None:
                rows.insert_probes(transaction, probes)

    def load_probes(self) -> pd.DataFrame:
        """Return the probes that `save_calibration` stored, less those erased since."""
        with self.store.read() as transaction:
            return rows.read_probes(transaction)

    def table(
        self,
        identity: str | None = None,
        vectors: bool = False,
        *,
        ids: Iterable[int] | None = None,
        unlabelled: bool = False,
        after: int | None = None,
        changed_since: int | None = None,
        with_content_keys: Iterable[str] | None = None,
        limit: int | None = None,
        content_keys: bool = False,
    ) -> pd.DataFrame:
        """Return rows in the order in which they were added.

        Args:
            identity: Only this identity's rows.
            vectors: Include the column `vector`.
            ids: Only rows with these ids.
            unlabelled: Only rows with no identity.
            after: Only rows with a greater id.
            changed_since: Only rows added or changed since `change_count` had this value.
            with_content_keys: Only rows with these content keys.
            limit: The maximum number of rows.
            content_keys: Include the column `content_key`, a digest of the content and the box.

        Returns:
            The columns `id`, `identity`, `path`, `camera`, `view`, `source`, `group`, `time`,
            `x1`, `y1`, `x2` and `y2`, and then your own.
        """
        conditions: dict[str, object] = {"identity IS ?": None} if unlabelled else {}
        if identity is not None:
            conditions["identity = ?"] = to_stored_name(identity)
        if ids is not None:
            conditions[f"id {IN_JSON_LIST}"] = to_json_list(map(int, ids))
        if after is not None:
            conditions["id > ?"] = int(after)
        if changed_since is not None:
            conditions["version > ?"] = int(changed_since)
        if with_content_keys is not None:
            condition = "content_key IN (SELECT unhex(value) FROM json_each(?))"
            conditions[condition] = to_json_list(with_content_keys)
        with self.store.read() as transaction:
            return rows.read_table(transaction, conditions, limit, content_keys, vectors)

    def identities(self) -> pd.DataFrame:
        """Return each `identity`, its row count `pictures`, and its lowest row id `first`."""
        with self.store.read() as transaction:
            records = transaction.execute(
                "SELECT identity, count(*), min(id) FROM rows WHERE identity IS NOT NULL "
                "GROUP BY identity ORDER BY identity"
            ).fetchall()
        dtypes = {"identity": "str", "pictures": "int64", "first": "int64"}
        return pd.DataFrame(records, columns=list(dtypes)).astype(dtypes)

    def count_labelled(self) -> int:
        """Return the number of rows that have an identity."""
        with self.store.read() as transaction:
            query = "SELECT count(*) FROM rows WHERE identity IS NOT NULL"
            return transaction.select_values(query)[0]

    def count_changed(self, change_count: int) -> int:
        """Return the number of rows added or changed since `change_count` had this value."""
        with self.store.read() as transaction:
            query = "SELECT count(*) FROM rows WHERE version > ?"
            return transaction.select_values(query, int(change_count))[0]

    def get_vectors(self) -> tuple[np.ndarray, np.ndarray]:
        """Return every row's id, int64 [N], and vector, float32 [N, D], in id order."""
        with self.store.read() as transaction:
            ids = rows.read_ids(transaction)
            return ids, rows.read_vectors(transaction, ids)

    def vector(self, row_id: int) -> np.ndarray:
        """Return a row's vector.

        Args:
            row_id: The row's id.

        Returns:
            Float32 [D], of unit length.

        Raises:
            InputError: There is no such row.
        """
        with self.store.read() as transaction:
            ids = rows.require_ids(transaction, [row_id])
            return rows.read_vectors(transaction, np.array(ids))[0]

    def crop(self, row_id: int) -> bytes | None:
        """Return a row's crop, at the size of the model that it was added with.

        Args:
            row_id: The row's id.

        Returns:
            PNG bytes, or None if the row was added as a vector.

        Raises:
            InputError: There is no such row.
        """
        with self.store.read() as transaction:
            return rows.read_image(transaction, row_id, "crop")

    def thumbnail(self, row_id: int) -> bytes | None:
        """Return a row's crop in its true shape, at most 512 pixels a side.

        Args:
            row_id: The row's id.

        Returns:
            JPEG bytes, or None if the row was added as a vector.

        Raises:
            InputError: There is no such row.
        """
        with self.store.read() as transaction:
            if (thumbnail := rows.read_image(transaction, row_id, "thumbnail")) != b"":
                return thumbnail
            query = "SELECT crop, x1, y1, x2, y2 FROM rows JOIN images USING (id) WHERE id = ?"
            ((crop, *box),) = transaction.execute(query, int(row_id))
        return restore_thumbnail(crop, None if box[0] is None else box)

    def label(self, ids: Iterable[int], identity: str | None) -> None:
        """Set the identity of rows.

        Args:
            ids: Row ids.
            identity: A name, or None to make the rows unlabelled.

        Raises:
            InputError: A row does not exist, or `identity` is a word that means unlabelled.
        """
        name = None if identity is None else require_name(identity)
        with self.store.write() as transaction:
            rows.set_identity(transaction, rows.require_ids(transaction, ids), name)

    def rename(self, old: str, new: str, merge: bool = False) -> list[int]:
        """Rename an identity.

        Args:
            old: The current name.
            new: The new name.
            merge: Allow `new` to be in use. The two identities become one.

        Returns:
            The ids of the renamed rows.

        Raises:
            InputError: `old` does not exist, or `new` is in use and `merge` is false.
        """
        old, new = to_stored_name(old), require_name(new)
        with self.store.write() as transaction:
            ids = rows.require_identity_ids(transaction, old)
            if not merge and new != old and rows.find_identity_ids(transaction, new):
                raise InputError(
                    f"{new!r} is in the gallery already. To join the two, ask for a merge."
                )
            rows.set_identity(transaction, ids, new)
            transaction.execute("UPDATE probes SET identity = ? WHERE identity = ?", new, old)
        return ids

    def forget(self, *identities: str, pictures: Iterable[int] = ()) -> int:
        """Erase identities from every file: their names, paths, columns, vectors and images.

        Args:
            identities: The names to erase.
            pictures: Ids of further rows to erase in the same transaction.

        Returns:
            The number of rows erased.

        Raises:
            InputError: A name or an id does not exist, or the disk is full. Nothing is erased.
        """
        return erase_rows(self.store, [to_stored_name(name) for name in identities], pictures)

    def remove(self, ids: int | Iterable[int]) -> int:
        """Erase rows, as `forget` erases identities.

        Args:
            ids: One row id, or several.

        Returns:
            The number of rows erased.

        Raises:
            InputError: An id does not exist, or the disk is full. Nothing is erased.
        """
        return self.forget(pictures=ids if isinstance(ids, Iterable) else [ids])

    def reembed(self, model: Embedder | StrPath) -> None:
        """Move the gallery to another model, from its stored crops. It is then uncalibrated.

        Args:
            model: The new model, or its path.

        Raises:
            InputError: A row was added as a vector, and has no crop.
        """
        embedder = model if isinstance(model, Embedder) else load(model)
        join_process_group(embedder)
        with self.lock():
            reembed_rows(self.store, embedder)
            self._vector_fingerprint = embedder.fingerprint
            if embedder.artifact.path.exists():  # It may have been the copy that is now deleted.
                self._models = {self.store.read_state().model: embedder}


def _require_top(top: int) -> None:
    if top < 1:
        raise InputError(f"`top` must be at least 1; it is {top}.")
