"""Every built-in recipe, and every method configuration in the built-in sweeps."""

import json

import numpy as np
import pytest
from helpers import make_tiny_settings

import reidkit
from reidkit.data.reader import read_samples
from reidkit.inference.embedder import Embedder
from reidkit.recipes.loader import RECIPE_DIRECTORY, list_toml_names
from reidkit.sweeps import SWEEP_DIRECTORY
from reidkit.sweeps.definition import read_sweep
from reidkit.training import api

VARIANTS = {(name, "{}") for name in list_toml_names(RECIPE_DIRECTORY)} | {
    (recipe, json.dumps({key: settings[key] for key in settings if key.startswith("method.")}))
    for name in list_toml_names(SWEEP_DIRECTORY)
    for _, recipe, settings in read_sweep(name).merge_overrides({})
}


@pytest.fixture(scope="module")
def captioned_csv(dataset_csv, tmp_path_factory):
    path = tmp_path_factory.mktemp("captioned") / "samples.csv"
    rows = read_samples(dataset_csv).table[["path", "identity", "camera"]].head(24)
    rows.assign(caption="a person").to_csv(path, index=False)
    return path


@pytest.mark.parametrize(("recipe", "overrides_json"), sorted(VARIANTS))
def test_loaded_model_embeds_like_trained_network(
    captioned_csv, image_paths, tmp_path, monkeypatch, recipe, overrides_json
):
    saved_networks, save_network = [], api.save_network

    def record_and_save(network, *args, **kwargs):
        saved_networks.append(network)
        return save_network(network, *args, **kwargs)

    monkeypatch.setattr(api, "save_network", record_and_save)
    settings = make_tiny_settings(recipe, train_steps=3 if recipe == "clip-reid" else 1)
    settings |= json.loads(overrides_json)
    model = reidkit.load(reidkit.train(captioned_csv, tmp_path, recipe, settings))

    vectors = model.embed(image_paths[:3], camera="hall")
    assert (vectors.shape, vectors.dtype) == ((3, model.dim), np.float32)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    monkeypatch.setattr(type(model.artifact), "load_network", lambda _: saved_networks[0])
    expected = Embedder(model.artifact).embed(image_paths[:3], camera="hall")
    assert np.allclose(vectors, expected, atol=1e-6)
