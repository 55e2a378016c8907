"""Erasing rows, so that no byte of them stays in the database file.

`secure_delete` zeroes a deleted row, but not the copies that SQLite left when it moved the row
between pages. So small tables are copied and dropped, which zeroes all of their pages. The large
tables, `vectors` and `images`, are only appended to, which moves no row, and are zeroed in place.
"""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

from reidkit.console import log_info
from reidkit.errors import InputError, format_list
from reidkit.gallery import find_legacy_tables
from reidkit.gallery.index import drop_index, maintain_index
from reidkit.gallery.rows import require_identity_ids, require_ids
from reidkit.gallery.store import IN_JSON_LIST, DiskFullError, Store, Transaction, to_json_list

BLOB_COLUMNS = {"vectors": ["vector"], "images": ["thumbnail", "crop"]}


def erase_rows(store: Store, identities: Sequence[str], row_ids: Iterable[int]) -> int:
    """Erase the rows of `identities` and the rows with `row_ids`. Return their number."""
    with store.lock:
        store.remove_checkpoint()
        store.remove_obsolete_files()
        with store.read() as transaction:
            ids = _select_ids(transaction, identities, row_ids)
        if not ids:
            return 0
        try:
            with store.write() as transaction:
                _erase(transaction, identities, ids)
        except DiskFullError:
            with store.read() as transaction:
                megabytes = math.ceil(_estimate_required_bytes(transaction, ids) / 1e6)
            raise DiskFullError(
                f"Nothing was erased: this needs about {megabytes:,} MB of free space on the disk "
                f"that holds {store.directory}, for the duration of the write."
            ) from None
        if 2 * transaction.state.erased_count > transaction.state.row_count:
            _reclaim_space(store)
    if tables := find_legacy_tables(store.directory):
        log_info(f"Not erased, because the gallery does not use it: {format_list(tables)}.")
    return len(ids)


def rebuild_table(transaction: Transaction, name: str, condition: str, *parameters: object) -> None:
    """Replace a table by a copy of its rows that meet the SQL `condition`."""
    transaction.execute(f"ALTER TABLE {name} RENAME TO replaced")
    transaction.create_table(name)
    transaction.execute(f"INSERT INTO {name} SELECT * FROM replaced WHERE {condition}", *parameters)
    transaction.execute("DROP TABLE replaced")
    transaction.create_indexes(name)


def _select_ids(
    transaction: Transaction, identities: Sequence[str], row_ids: Iterable[int]
) -> list[int]:
    ids = [row_id for name in identities for row_id in require_identity_ids(transaction, name)]
    # Format 1 stored an image twice if it was added unlabelled and then with its name.
    ids += transaction.select_values(
        "SELECT copy.id FROM rows JOIN rows AS copy USING (content_key) "
        f"WHERE rows.id {IN_JSON_LIST} AND copy.identity IS NULL",
        to_json_list(ids),
    )
    return sorted({*ids, *require_ids(transaction, row_ids)})


def _erase(transaction: Transaction, identities: Sequence[str], ids: list[int]) -> None:
    id_list = to_json_list(ids)
    for table, columns in BLOB_COLUMNS.items():
        query = f"SELECT id FROM {table} WHERE id {IN_JSON_LIST}"
        for row_id in transaction.select_values(query, id_list):
            for column in columns:
                with transaction.connection.blobopen(table, column, row_id) as blob:
                    blob.write(bytes(len(blob)))
    rebuild_table(
        transaction,
        "probes",
        f"""(identity {IN_JSON_LIST}
            OR content_key IN (SELECT content_key FROM rows WHERE id {IN_JSON_LIST})
            ) IS NOT TRUE""",
        to_json_list(identities),
        id_list,
    )
    rebuild_table(transaction, "rows", f"id NOT {IN_JSON_LIST}", id_list)
    transaction.state.row_count -= len(ids)
    transaction.state.erased_count += len(ids)
    drop_index(transaction)  # Its basis was fitted to the erased vectors too.
    maintain_index(transaction)


def _estimate_required_bytes(transaction: Transaction, ids: list[int]) -> int:
    """Return an upper estimate for the copies of the small tables, and the rollback journal."""
    state = transaction.state
    (text_bytes, image_bytes, probe_count, page_size) = transaction.execute(
        f"""SELECT
            (SELECT total(length(CAST(path AS BLOB))) + total(length(CAST(user_columns AS BLOB)))
                FROM rows),
            (SELECT total(length(crop) + length(thumbnail)) FROM images WHERE id {IN_JSON_LIST}),
            (SELECT count(*) FROM probes), page_size FROM pragma_page_size""",
        to_json_list(ids),
    ).fetchall()[0]
    table_bytes = text_bytes + 300 * state.row_count + 6 * state.dim * probe_count
    if state.trained_count:
        table_bytes += state.row_count * (state.dim // 8 + 64) + 4 * state.dim**2
    erased_bytes = image_bytes + len(ids) * (4 * state.dim + 2 * page_size)
    return int(2 * table_bytes + erased_bytes + 2**20)


def _reclaim_space(store: Store) -> None:
    """Drop the zeroed rows. The erasure is complete without this, so a full disk only defers it."""
    try:
        with suppress(InputError), store.write() as transaction:
            for table in BLOB_COLUMNS:
                rebuild_table(transaction, table, "id IN (SELECT id FROM rows)")
            transaction.state.erased_count = 0
    except KeyboardInterrupt:
        log_info("Interrupted after the rows were erased.")
        raise
