"""Batches of P identities × K images, identical in every process and after every resume."""

from collections.abc import Iterator
from itertools import count

import numpy as np


def group_rows_by_label(labels: np.ndarray) -> list[np.ndarray]:
    """Return the row indices of each label. Labels count from 0, with no gaps."""
    return np.split(np.argsort(labels, kind="stable"), np.bincount(labels).cumsum()[:-1])


def _iter_epoch(
    rows_by_label: list[np.ndarray], identity_count: int, instances: int, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    groups, sort_keys = [], []
    for label, rows in enumerate(rows_by_label):
        group_count = max(1, len(rows) // instances)
        # `resize` repeats the rows of an identity that has fewer than `instances`.
        shuffled = np.resize(rng.permutation(rows), (group_count, instances))
        groups += [(label, group) for group in shuffled]
        # Stratified keys spread an identity's groups evenly over the epoch.
        sort_keys += list((np.arange(group_count) + rng.random(group_count)) / group_count)

    # Each group goes into the first open batch that lacks its identity. Batches that are still
    # incomplete at the end of the epoch are dropped.
    open_batches: dict[int, list[np.ndarray]] = {}
    next_batch_of_label, completed_count = [0] * len(rows_by_label), 0
    for group_index in np.argsort(sort_keys):
        label, group = groups[group_index]
        batch_index = max(next_batch_of_label[label], completed_count)
        next_batch_of_label[label] = batch_index + 1
        open_batches.setdefault(batch_index, []).append(group)
        if len(open_batches[batch_index]) == identity_count:
            completed_count += 1
            yield np.concatenate(open_batches.pop(batch_index))


def iter_batches(
    labels: np.ndarray, identity_count: int, instances: int, seed: int
) -> Iterator[np.ndarray]:
    """Yield row indices [identity_count × instances] without end."""
    rows_by_label = group_rows_by_label(labels)
    for epoch in count():
        rng = np.random.default_rng([seed, epoch])
        yield from _iter_epoch(rows_by_label, identity_count, instances, rng)
