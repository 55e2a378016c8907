import os
import subprocess
import sys

import numpy as np
import pytest
import torch

import reidkit
from reidkit import InputError
from reidkit.inference import embedder
from reidkit.runtime import cache, onnx_graph
from reidkit.runtime.engine import FunctionEngine, run_batched


@pytest.fixture
def cpu_only(monkeypatch):
    monkeypatch.setattr(embedder, "_has_gpu", lambda: False)


@pytest.fixture
def failing_conversion(cpu_only, tmp_path, monkeypatch):
    def write_onnx(network, path):
        raise torch.onnx.OnnxExporterError("Unsupported operator.")

    monkeypatch.setenv("REIDKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(onnx_graph, "write_onnx", write_onnx)


@pytest.mark.parametrize("count", [1, 8, 19])
def test_run_batched_keeps_crops_and_sides_aligned(count):
    crops = np.arange(count, dtype=np.uint8).reshape(count, 1, 1, 1).repeat(3, axis=3)
    sides = 100 * np.arange(count, dtype=np.float32)[:, None]
    batch_sizes = []

    def add_inputs(crops, sides):
        batch_sizes.append(len(crops))
        return {"sums": crops[:, 0, 0, :1] + sides}

    outputs = run_batched(FunctionEngine(add_inputs), iter(crops), sides)
    assert outputs["sums"].ravel().tolist() == [101 * index for index in range(count)]
    assert max(batch_sizes) == min(count, FunctionEngine.batch)


def test_openvino_matches_torch_and_once_cached_does_not_import_it(
    run, model, image_paths, cpu_only
):
    converted = reidkit.load(run, engine="auto")
    assert converted.engine.name == "openvino"
    actual, expected = (each.embed(image_paths[:21], "hall") for each in (converted, model))
    assert np.vecdot(actual, expected).min() > 0.999
    code = (
        "import reidkit, sys; reidkit.load(sys.argv[1], 'openvino').embed(sys.argv[2]); "
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, run, image_paths[0]], check=True)


def test_auto_engine_falls_back_to_torch(
    run, model, image_paths, failing_conversion, tmp_path, capsys
):
    fallback = reidkit.load(run, engine="auto")
    assert np.allclose(fallback.embed(image_paths[:3]), model.embed(image_paths[:3]), atol=1e-6)
    assert fallback.engine.name == "torch"
    assert "Unsupported operator. Using torch." in capsys.readouterr().err
    assert list(tmp_path.glob("openvino/[!.]*")) == []


def test_requested_openvino_engine_does_not_fall_back(run, image_paths, failing_conversion):
    with pytest.raises(InputError, match=r"OpenVINO cannot run.*Unsupported operator"):
        reidkit.load(run, engine="openvino").embed(image_paths[0])


def test_cache_evicts_the_least_recently_used_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("REIDKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MAX_CACHE_ENTRIES", 2)
    for timestamp, key in enumerate("ab"):
        with cache.open_cache_entry("graphs", key, os.mkdir) as entry:
            os.utime(entry, (timestamp, timestamp))
    for key, create in ("a", pytest.fail), ("c", os.mkdir):
        with cache.open_cache_entry("graphs", key, create) as entry:
            assert entry.is_dir()
    assert sorted(path.name for path in tmp_path.glob("graphs/[!.]*")) == ["a", "c"]
