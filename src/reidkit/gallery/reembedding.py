"""Moving a gallery to another model, from its stored crops."""

from collections.abc import Iterator

from reidkit.concurrency import prefetch_map
from reidkit.data.images import read_crop
from reidkit.errors import InputError
from reidkit.gallery.embedding import CHUNK_SIZE, Crop, embed_crops, open_checkpoint
from reidkit.gallery.index import drop_index, maintain_index
from reidkit.gallery.ingestion import spool_payloads
from reidkit.gallery.rows import select_frame
from reidkit.gallery.schema import Payload
from reidkit.gallery.store import IN_JSON_LIST, Store, to_json_list, use_model
from reidkit.inference.embedder import Embedder


def reembed_rows(store: Store, model: Embedder) -> None:
    """Replace every vector and the model copy in one transaction.

    The crops stay as they are: resizing them for each model in turn would degrade them.
    """
    with store.lock:
        with store.read() as transaction:
            rows = select_frame(
                transaction,
                ["id", "source", "camera", "view"],
                "FROM rows WHERE crop_key IS NOT NULL ORDER BY id",
            )
            if vector_count := transaction.state.row_count - len(rows):
                raise InputError(
                    f"{vector_count:,} rows were added as vectors, and have no crop to embed "
                    "again. Remove them first."
                )
        ids = rows["id"].tolist()

        def iter_payloads() -> Iterator[Payload]:
            crops = prefetch_map(
                lambda png: Crop(read_crop(png, model.size)), _iter_stored_crops(store, ids)
            )
            with open_checkpoint(store, len(ids)) as checkpoint:
                yield from embed_crops(
                    model, crops, model.architecture.compute_side_weights(rows), checkpoint
                )

        try:
            with spool_payloads(store, iter_payloads(), len(ids)) as payloads:
                _replace_vectors(store, model, ids, payloads)
            store.remove_checkpoint()
        finally:
            store.remove_obsolete_files()


def _iter_stored_crops(store: Store, ids: list[int]) -> Iterator[bytes]:
    for offset in range(0, len(ids), CHUNK_SIZE):
        with store.read() as transaction:
            crops = transaction.select_values(
                f"SELECT crop FROM images WHERE id {IN_JSON_LIST} ORDER BY id",
                to_json_list(ids[offset : offset + CHUNK_SIZE]),
            )
        yield from crops


def _replace_vectors(
    store: Store, model: Embedder, ids: list[int], payloads: Iterator[Payload]
) -> None:
    model_name = store.copy_model(model.artifact)
    with store.write(keep_checkpoint=True) as transaction:
        if model.fingerprint != transaction.state.fingerprint:
            transaction.execute("DELETE FROM calibration")
            transaction.execute("DELETE FROM probes")
        use_model(transaction, model_name, model.artifact)
        transaction.execute("DELETE FROM vectors")
        transaction.connection.executemany(
            "INSERT INTO vectors VALUES (?, ?)",
            zip(ids, (payload.vector for payload in payloads), strict=True),
        )
        drop_index(transaction)
        maintain_index(transaction)
