import numpy as np
import pytest
from helpers import ROOT

import reidkit
from reidkit import InputError
from reidkit.data.reader import read_samples
from reidkit.export import exporter


def test_onnx_export_matches_its_source_at_any_batch_size(apc_run, image_paths, tmp_path, cli):
    path = tmp_path / "model.onnx"
    assert "mean cosine" in cli("export", apc_run, "--out", path).out
    source, export = reidkit.load(apc_run), reidkit.load(path)
    assert export.fingerprint == source.fingerprint
    for count in 1, 2, 33:
        actual, expected = (model.embed(image_paths[:count], "park") for model in (export, source))
        assert np.vecdot(actual, expected).min() > 0.999
    assert b"site-packages" not in path.read_bytes()
    reidkit.Gallery(tmp_path / "gallery", export).add(image_paths[:2])
    assert len(reidkit.Gallery(tmp_path / "gallery").search(image_paths[0])[0]) == 2


def test_export_that_disagrees_is_not_written(run, tmp_path, monkeypatch):
    compute = exporter._compute_reference_vectors
    monkeypatch.setattr(exporter, "_compute_reference_vectors", lambda *args: compute(*args)[::-1])
    with pytest.raises(InputError, match="disagrees"):
        exporter.export_onnx(run, tmp_path / "model.onnx")
    assert not any(tmp_path.iterdir())


def test_int8_export_approximates_its_source_under_a_new_fingerprint(
    apc_run, dataset_csv, image_paths, tmp_path
):
    agreement = exporter.export_int8(apc_run, tmp_path / "int8", read_samples(dataset_csv))
    assert agreement.crop_count == len(image_paths) // 3
    source, export = reidkit.load(apc_run), reidkit.load(tmp_path / "int8")
    assert export.fingerprint != source.fingerprint
    assert np.vecdot(export.embed(image_paths[:9]), source.embed(image_paths[:9])).mean() > 0.98


@pytest.mark.parametrize("release", ["export-1", "export-2"])
@pytest.mark.parametrize(("name", "min_cosine"), [("model.onnx", 0.999), ("int8", 0.99)])
def test_released_export_gives_the_embeddings_of_its_release(release, name, min_cosine):
    directory = ROOT / "tests/stored" / release
    paths = sorted((ROOT / "tests/stored/run-1").rglob("*.jpg"))
    actual = reidkit.load(directory / name).embed(paths, camera="gate")
    with np.load(directory / "vectors.npz") as stored:
        cosines = actual @ stored["int8" if name == "int8" else "onnx"].T
    assert cosines.diagonal().min() > min_cosine  # Kernels and precision differ between CPUs.
    assert cosines.argmax(axis=1).tolist() == list(range(len(paths)))
