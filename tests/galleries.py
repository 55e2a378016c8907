"""Helpers for gallery tests: inputs, scans of a directory's bytes, and simulated kills."""

import os
import shutil
import sqlite3
from contextlib import contextmanager

import numpy as np
import pytest
from helpers import ROOT

from reidkit.gallery import store
from reidkit.retrieval.similarity import l2_normalize

STORED = ROOT / "tests/stored"
SMALL_MODELS = [next((STORED / name).glob("model-*")) for name in ("format-1", "format-2")]


def make_vectors(count, seed=0, dim=192):
    return l2_normalize(np.random.default_rng(seed).normal(size=(count, dim)))


def make_images(count, seed=0):
    return list(np.random.default_rng(seed).integers(256, size=(count, 12, 8, 3), dtype=np.uint8))


def get_ids(matches):
    return [match.id for match in matches]


def get_names(gallery):
    return gallery.table()["identity"].to_numpy(object, na_value=None).tolist()


def read_tree(directory):
    files = (path for path in directory.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


def find_traces(directory, traces):
    """Return those of the byte strings `traces` that a file in `directory` contains."""
    contents = b"".join(read_tree(directory).values())
    return [trace for trace in traces if trace in contents]


@contextmanager
def observe_steps(callback):
    """Call `callback()` before each SQL statement and each file operation.

    A copy of a directory that is taken in the callback is what a kill at that step would leave.
    SQLite gets a minimal page cache, so that it writes uncommitted pages to the file.
    """
    is_in_callback = False

    def notify(_statement=None):
        nonlocal is_in_callback
        if not is_in_callback:
            is_in_callback = True
            callback()
            is_in_callback = False

    def wrap(function):
        def call(*arguments, **options):
            notify()
            result = function(*arguments, **options)
            if isinstance(result, sqlite3.Connection):
                result.set_trace_callback(notify)
            return result

        return call

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, "WRITE_PRAGMAS", f"{store.WRITE_PRAGMAS} PRAGMA cache_size = 1;")
        for module, name in (sqlite3, "connect"), (os, "unlink"), (os, "rmdir"), (os, "fsync"):
            patch.setattr(module, name, wrap(getattr(module, name)))
        yield


def snapshot_each_step(directory, destination, operation):
    """Run `operation()`, and return a copy of each distinct state that a kill could have left."""
    snapshots, last_tree = [], None

    def take_snapshot():
        nonlocal last_tree
        if directory.exists() and (tree := read_tree(directory)) != last_tree:
            last_tree = tree
            snapshots.append(shutil.copytree(directory, destination / f"step-{len(snapshots)}"))

    with observe_steps(take_snapshot):
        operation()
    return snapshots
