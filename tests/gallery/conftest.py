import pytest
from galleries import SMALL_MODELS

import reidkit


@pytest.fixture
def gallery(tmp_path, model):
    return reidkit.Gallery(tmp_path / "site.gallery", model)


@pytest.fixture(scope="session")
def small_models():
    """Two stored models that differ in input size, and need no training."""
    return [reidkit.load(path) for path in SMALL_MODELS]
