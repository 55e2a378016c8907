"""The record of what a model was trained on, and the test of other data against it.

An identity is trained if one of its images was, or if its name was. A numbered name such as `7` or
`person-007` occurs in unrelated data sets, so it counts only with evidence that both data sets use
the same numbering: a shared labelled image, source or directory, or matching appearance.
"""

import base64
import hashlib
import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from reidkit.checkpoints.appearance import SKETCH_WORDS, compute_sketches, is_agreement_significant
from reidkit.checkpoints.config import ModelConfig, Provenance, Source, TrainingRecord
from reidkit.data.samples import BOX_COLUMNS, Samples, drop_duplicate_images, get_default_source

CHUNK_BYTES = 2**14
IDENTITY_BITS = np.uint64(0xFFFF)  # The part of an image's entry that comes from its identity.
NUMBERED_NAME = r".*\d.*|."  # A name with a digit, or a single letter.


def _encode(values: np.ndarray) -> str:
    return base64.b64encode(values.astype("<u8").tobytes()).decode()


def _decode(text: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(text), "<u8")


def _hash_values(values: Iterable[bytes], salt: str) -> np.ndarray:
    key = salt.encode()
    digests = (hashlib.blake2b(value, digest_size=8, key=key).digest() for value in values)
    return np.frombuffer(b"".join(digests), "<u8")


def _hash_names(names: pd.Series, salt: str) -> np.ndarray:
    """Return a case-insensitive digest of each name, uint64 [N]."""
    codes, distinct = pd.factorize(names.fillna(""))
    return _hash_values((name.casefold().encode() for name in distinct), salt)[codes]


def _hash_file(path: str) -> bytes:
    """Hash a file's size and three chunks of it, so that the cost does not grow with its size."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - a Path per image is slow.
            size = os.fstat(file.fileno()).st_size
            digest = hashlib.sha256(str(size).encode())
            for offset in (0, size // 2, size - CHUNK_BYTES) if size > CHUNK_BYTES else (0,):
                file.seek(offset)
                digest.update(file.read(CHUNK_BYTES))
    except OSError:  # Decoding reports an unreadable file, with its row.
        return os.fsencode(path)
    return digest.digest()


def _hash_contents(rows: pd.DataFrame) -> list[bytes]:
    """Return, for each row, a value that identifies its file's content and its box."""
    paths = rows["path"].tolist()
    digests = {path: _hash_file(path) for path in set(paths)}
    boxes = rows[BOX_COLUMNS].round().fillna(-1).to_numpy().astype("<i8")
    return [digests[path] + box.tobytes() for path, box in zip(paths, boxes, strict=True)]


def _hash_images(contents: list[bytes], identities: np.ndarray, salt: str) -> np.ndarray:
    return _hash_values(contents, salt) & ~IDENTITY_BITS | identities & IDENTITY_BITS


def _hash_scopes(sources: set[str], rows: pd.DataFrame, salt: str) -> np.ndarray:
    """Hash `sources` and the directories of `rows`, each of which implies one numbering."""
    directories = {os.path.dirname(path) for path in rows["path"].tolist()}  # noqa: PTH120
    return _hash_values(map(os.fsencode, sources | set(map(os.path.realpath, directories))), salt)


def _is_numbered(rows: pd.DataFrame) -> np.ndarray:
    return rows["identity"].str.fullmatch(NUMBERED_NAME).to_numpy(bool)


def _get_benchmark_name(samples: Samples) -> str | None:
    return samples.table["source"].iloc[0] if samples.defaults else None


def _make_record(samples: Samples, rows: pd.DataFrame) -> TrainingRecord:
    contents = _hash_contents(rows)
    # Derived from the images, so that equal data gives an equal record.
    salt = hashlib.sha256(b"".join(sorted(contents))).hexdigest()[:32]
    identities, numbered = _hash_names(rows["identity"], salt), _is_numbered(rows)
    sketched_identities, sketches = compute_sketches(rows[numbered], identities[numbered])
    return TrainingRecord(
        salt=salt,
        benchmark=_get_benchmark_name(samples),
        images=_encode(np.unique(_hash_images(contents, identities, salt))),
        identities=_encode(np.unique(identities)),
        scopes=_encode(np.unique(_hash_scopes(set(rows["source"]), rows[numbered], salt))),
        sketched_identities=_encode(sketched_identities),
        sketches=_encode(sketches),
    )


def describe_training_data(
    datasets: Sequence[Samples],
    table: pd.DataFrame,
    init: ModelConfig | None = None,
    init_unknown: bool = False,
) -> dict[str, Any]:
    """Describe the data that a model is trained on.

    Args:
        datasets: The data sets of the run.
        table: The training rows. Its `data` column is an index into `datasets`.
        init: The config of the model that the run starts from, whose record is inherited.
        init_unknown: Whether the run started from a model whose config is not available.

    Returns:
        The `ModelConfig` fields `trained_on` and `provenance`, as JSON values.
    """
    sources = list(init.trained_on) if init else []
    inherited = init.provenance if init else None
    records = list(inherited.records) if inherited else []
    for index, rows in table.groupby("data"):
        samples = datasets[index]
        is_synthetic = bool(samples.defaults and samples.defaults.synthetic)
        sources += [
            Source(name=name, benchmark=bool(samples.defaults), synthetic=is_synthetic)
            for name in sorted(rows["source"].unique())
        ]
        records.append(_make_record(samples, drop_duplicate_images(rows)))
    is_complete = not init_unknown and (init is None or bool(inherited and inherited.complete))
    provenance = Provenance(records=tuple(dict.fromkeys(records)), complete=is_complete)
    return {
        "trained_on": [source.model_dump(mode="json") for source in dict.fromkeys(sources)],
        "provenance": provenance.model_dump(mode="json"),
    }


def _shares_numbering(
    record: TrainingRecord, samples: Samples, rows: pd.DataFrame, identities: np.ndarray
) -> bool:
    """Test whether numbered `rows` of one source name the individuals that `record` names."""
    if samples.defaults and record.benchmark:  # Two different benchmarks.
        return False
    # A default source such as `data/train` can be equal by accident.
    declared_sources = set(rows["source"]) - {get_default_source(samples.location)}
    if np.isin(_hash_scopes(declared_sources, rows, record.salt), _decode(record.scopes)).any():
        return True
    reference_keys = _decode(record.sketched_identities)
    keys, sketches = compute_sketches(rows, identities)
    common = np.isin(keys, reference_keys)
    return bool(common.any()) and is_agreement_significant(
        sketches[common],
        _decode(record.sketches).reshape(-1, SKETCH_WORDS),
        np.searchsorted(reference_keys, keys[common]),
    )


def find_trained_rows(provenance: Provenance, samples: Samples) -> tuple[np.ndarray, np.ndarray]:
    """Match `samples` against a model's training records.

    Returns:
        Two masks over `samples.table`: the rows whose image or identity was trained on, and the
        other rows whose name equals a trained number without evidence of a shared numbering.
    """
    table = samples.table
    trained, has_trained_name = np.zeros((2, len(table)), bool)
    records = provenance.records
    if samples.defaults:
        # A benchmark's own split is trusted, so that its scores compare with published ones.
        records = tuple(r for r in records if r.benchmark != _get_benchmark_name(samples))
        trained |= (table["split"] == "train").to_numpy() & (records != provenance.records)
    contents, numbered = _hash_contents(table) if records else [], _is_numbered(table)
    for record in records:
        identities, images = _hash_names(table["identity"], record.salt), _decode(record.images)
        entries = _hash_images(contents, identities, record.salt)
        same_name = np.isin(identities, _decode(record.identities))
        same_labelled_image = np.isin(entries, images)
        has_trained_name |= same_name
        trained |= np.isin(entries & ~IDENTITY_BITS, images & ~IDENTITY_BITS)
        trained |= same_name & ~numbered
        for source in table["source"][same_name & numbered].unique():
            selected = numbered & (table["source"] == source).to_numpy()
            if (same_labelled_image & same_name & selected).any() or _shares_numbering(
                record, samples, table[selected], identities[selected]
            ):
                trained |= same_name & selected
    trained |= table["identity"].isin(table["identity"][trained].dropna()).to_numpy()
    return trained, has_trained_name & ~trained
