"""Unfinished runs that a release stored must resume. Never rewrite the files in tests/stored."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from reidkit import load, train
from reidkit.training.migrations import migrate_state

STORED = Path(__file__).parent.parent / "stored"


@pytest.mark.parametrize("stored", sorted(STORED.glob("run-*")), ids=lambda path: path.name)
def test_stored_run_finishes_with_its_releases_embeddings(stored, tmp_path):
    run = shutil.copytree(stored / "run", tmp_path / "run")
    model = load(train(stored / "photos/photos.csv", run, resume=True))
    vectors = model.embed(sorted(stored.rglob("*.jpg")))
    assert np.allclose(vectors, np.load(stored / "finished.npy"), atol=1e-3)


def test_migrate_state_renames_built_in_keys_but_not_plugin_keys():
    old_state = {
        "method": {"tower.ln_final.bias": 1, "texts": 2, "frozen_images": 3, "memory": 4},
        "optimizers": [{"state": {0: {"loud": 5, "momentum": 6}}, "param_groups": []}],
        "clock": {"steps": 9, "seconds": 60, "step": 3, "spent": 1.5},
    }
    state = migrate_state(old_state, method_keys={"memory"})
    assert state["method"] == {
        "text_encoder.ln_final.bias": 1,
        "text_features": 2,
        "image_features": 3,
        "memory": 4,
    }
    assert state["optimizers"] == [{0: {"preconditioner": 5, "momentum": 6}}]
    assert state["progress"] == {
        "max_steps": 9,
        "max_seconds": 60,
        "step": 3,
        "elapsed_seconds": 1.5,
    }
