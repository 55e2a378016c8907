"""The index of a large gallery: a short code for each vector, which bounds its scores.

A vector is split into a head, its coordinates on the gallery's top principal directions, and the
residual. The head is stored as int8. The residual is stored as its norm and the signs of a random
rotation of it, as in RaBitQ (Gao and Long, SIGMOD 2024). The rotation makes the error of an
estimated score independent of the data, so a basis that fits badly costs time and no recall.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from reidkit.console import show_progress
from reidkit.gallery.rows import CHUNK_SIZE, read_ids, read_vectors
from reidkit.gallery.schema import VECTOR_DTYPE
from reidkit.gallery.store import Transaction

MIN_INDEXED_ROWS = 50_000
RETRAIN_GROWTH = 4
TRAINING_ROW_COUNT = 8192
HEAD_DIM = 32
PREFIX_BITS = 128


def get_bit_count(dim: int) -> int:
    return max(PREFIX_BITS, dim + -dim % 64)


def get_code_dtype(dim: int) -> np.dtype:
    """Return the layout of one row of the `codes` table.

    `norms` holds the head's quantization step and the residual's norm. `sign_scale` times the dot
    product of a rotated query with the signs is an unbiased estimate of the residual's score.
    `prefix_signs` repeats the first signs, so that a search can read them contiguously.
    """
    return np.dtype(
        [
            ("head", "i1", (HEAD_DIM,)),
            ("norms", "<f4", (2,)),
            ("prefix_signs", "<u8", (PREFIX_BITS // 64,)),
            ("sign_scale", "<f4"),
            ("signs", "<u8", (get_bit_count(dim) // 64,)),
        ]
    )


@dataclass(frozen=True)
class Quantizer:
    basis: np.ndarray  # [HEAD_DIM, D], with orthonormal or zero rows.
    mean: np.ndarray  # [HEAD_DIM]: the mean head.
    rotation: np.ndarray  # [D, bit count], with orthonormal rows.

    @classmethod
    def fit(cls, vectors: np.ndarray) -> Self:
        """Fit to `vectors` [N, D]. They are not centred, so the basis spans their mean too."""
        dim, rng = vectors.shape[1], np.random.default_rng(0)
        directions = np.linalg.eigh(vectors.T @ vectors).eigenvectors.T[::-1][:HEAD_DIM]
        basis = np.zeros((HEAD_DIM, dim), np.float32)
        basis[: len(directions)] = directions
        rotation = np.linalg.qr(rng.standard_normal((get_bit_count(dim), dim), np.float32)).Q.T
        return cls(basis, basis @ vectors.mean(axis=0), np.ascontiguousarray(rotation))

    @classmethod
    def read(cls, transaction: Transaction) -> Self:
        (blobs,) = transaction.execute("SELECT basis, mean, rotation FROM quantizer")
        basis, mean, rotation = (np.frombuffer(blob, VECTOR_DTYPE) for blob in blobs)
        return cls(basis.reshape(HEAD_DIM, -1), mean, rotation.reshape(transaction.state.dim, -1))

    def write(self, transaction: Transaction) -> None:
        arrays = self.basis, self.mean, self.rotation
        blobs = (array.astype(VECTOR_DTYPE).tobytes() for array in arrays)
        transaction.execute("INSERT INTO quantizer VALUES (?, ?, ?)", *blobs)

    def project(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the heads [N, HEAD_DIM] and the rotated residuals [N, bit count]."""
        heads = vectors @ self.basis.T
        return heads, (vectors - heads @ self.basis) @ self.rotation

    def encode(self, vectors: np.ndarray) -> np.ndarray:
        """Return a record of `get_code_dtype` for each of `vectors` [N, D]."""
        heads, residuals = self.project(vectors)
        heads -= self.mean
        steps = np.maximum(np.abs(heads).max(axis=1) / 127, 1e-12)
        squared_norms = np.vecdot(residuals, residuals)
        codes = np.empty(len(vectors), get_code_dtype(vectors.shape[1]))
        codes["head"] = np.rint(heads / steps[:, None])
        codes["norms"] = np.column_stack([steps, np.sqrt(squared_norms)])
        codes["sign_scale"] = squared_norms / np.maximum(np.abs(residuals).sum(axis=1), 1e-12)
        codes["signs"] = np.packbits(residuals > 0, axis=1).view("<u8")
        codes["prefix_signs"] = codes["signs"][:, : PREFIX_BITS // 64]
        return codes


def drop_index(transaction: Transaction) -> None:
    transaction.execute("DELETE FROM quantizer")
    transaction.execute("DELETE FROM codes")
    transaction.state.trained_count = 0
    transaction.invalidate_caches()


def maintain_index(transaction: Transaction, first_new_id: int = 0) -> None:
    """Encode the rows from `first_new_id` on, or train a new index if the gallery has grown."""
    state = transaction.state
    if state.row_count >= max(MIN_INDEXED_ROWS, RETRAIN_GROWTH * state.trained_count):
        drop_index(transaction)
        ids = read_ids(transaction)
        sample = np.sort(np.random.default_rng(0).permutation(ids)[:TRAINING_ROW_COUNT])
        quantizer = Quantizer.fit(read_vectors(transaction, sample))
        quantizer.write(transaction)
        state.trained_count = state.row_count
    elif state.trained_count:
        quantizer, ids = Quantizer.read(transaction), np.arange(first_new_id, state.next_id)
    else:
        return
    with show_progress("Indexing", len(ids)) as update:
        for offset in range(0, len(ids), CHUNK_SIZE):
            chunk = ids[offset : offset + CHUNK_SIZE]
            codes = quantizer.encode(read_vectors(transaction, chunk))
            transaction.connection.executemany(
                "INSERT INTO codes VALUES (?, ?)",
                zip(chunk.tolist(), codes.view(f"V{codes.itemsize}").tolist(), strict=True),
            )
            update(advance=len(chunk))
