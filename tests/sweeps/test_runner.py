"""Running, resuming and reporting a sweep."""

import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, TINY_SETTINGS, write_image

import reidkit
from reidkit import InputError
from reidkit.data.reader import read_samples
from reidkit.sweeps.runner import run_sweep

STORED_SWEEPS = [ROOT / "tests/stored" / name for name in ("sweep-1", "sweep-2")]
BENCHMARK_IDENTITIES = {"bounding_box_train": (1, 2), "query": (3, 4), "bounding_box_test": (3, 4)}


def write_benchmark(root, file_pattern):
    for directory, identities in BENCHMARK_IDENTITIES.items():
        for identity in identities:
            for camera in (1, 2):
                write_image(root / directory / file_pattern.format(identity, camera))
    return root


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


@pytest.fixture
def benchmarks(tmp_path, monkeypatch):
    """Tiny datasets that are accepted as Market-1501, DukeMTMC-reID and CUHK03."""
    monkeypatch.setattr("reidkit.data.formats.signatures.matches_signature", lambda *_: True)
    patterns = "{:04}_c{}s1_1_0.jpg", "{:04}_c{}_f1.jpg", "{:04}_c{}_1.png"
    return [write_benchmark(tmp_path / str(i), pattern) for i, pattern in enumerate(patterns)]


def test_sweep_aggregates_seeds_marks_published_rows_and_resumes(benchmarks, tmp_path):
    sweep_path, output_directory = tmp_path / "sweep.toml", tmp_path / "out"
    sweep_path.write_text("""
        seeds = 2
        costs = true
        variants = [
            { name = "Plain" },
            { name = "Parts", recipe = "partformer", set = { method.heads = 2 } },
        ]
        published.market1501 = { Other = [80.5, 90.1] }
    """)
    arguments = sweep_path, benchmarks[:1], output_directory
    markdown = run_sweep(*arguments, settings=TINY_SETTINGS)

    results = pd.read_csv(output_directory / "results.csv").set_index("variant")
    score_paths = output_directory.glob("2-parts/*/scores-1.json")
    seed_scores = [100 * json.loads(path.read_text())["mAP"] for path in score_paths]
    assert results.loc["Parts", ["seeds", "mAP", "mAP sd"]].tolist() == pytest.approx(
        [2, np.mean(seed_scores), np.std(seed_scores, ddof=1)], abs=0.01
    )
    assert results.loc["Parts", "million trained parameters"] > 0
    assert re.search(r"\| Other \|.*published by its authors.*\| 80.5 \|", markdown)
    assert len({reidkit.load(run).fingerprint for run in output_directory.glob("*/data-*")}) == 4

    write_times = {p: p.stat().st_mtime_ns for p in output_directory.rglob("model.safetensors")}
    assert run_sweep(*arguments, settings=TINY_SETTINGS) == markdown
    assert write_times == {path: path.stat().st_mtime_ns for path in write_times}
    with pytest.raises(InputError, match="other variants"):
        run_sweep(*arguments, settings=TINY_SETTINGS | {"train.steps": 3})


@pytest.mark.parametrize(
    ("variants", "overrides", "message"),
    [
        ('[{ name = "A" }]', {"method.haeds": 2}, r"Unknown key method\.haeds"),
        ('[{ name = "A" }, { name = "A" }]', {}, "Two variants are named 'A'"),
    ],
)
def test_invalid_sweep_fails_before_writing(dataset_csv, tmp_path, variants, overrides, message):
    (tmp_path / "sweep.toml").write_text(f"variants = {variants}")
    with pytest.raises(InputError, match=message):
        run_sweep(tmp_path / "sweep.toml", [dataset_csv], tmp_path / "out", settings=overrides)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("stored", STORED_SWEEPS, ids=lambda path: path.name)
def test_sweep_stored_by_earlier_release_resumes(stored, tmp_path):
    root = shutil.copytree(stored, tmp_path / "copy")
    arguments = root / "sweep.toml", [root / "photos/photos.csv"], root / "sweep"
    stored_files = read_files(root / "sweep/1-plain-tiny")
    expected = pd.read_csv(root / "sweep/results.csv")

    run_sweep(*arguments)
    actual = pd.read_csv(root / "sweep/results.csv")
    pd.testing.assert_frame_equal(actual[expected.columns], expected)

    run_sweep(*arguments, seeds=2)
    actual = pd.read_csv(root / "sweep/results.csv")
    assert (actual["seeds"].tolist(), list(actual)) == ([2], list(expected))
    assert stored_files.items() < read_files(root / "sweep/1-plain-tiny").items()


def test_sweep_labels_each_cross_domain_protocol(benchmarks, tmp_path):
    for camera in range(4):
        write_image(tmp_path / "synthetic" / f"00000{camera // 2}_s00_c0{camera}_f000001.jpg")
    sweep_path = tmp_path / "sweep.toml"
    sweep_path.write_text('trials = "across and all but one"\nvariants = [{ name = "B" }]')
    run_sweep(sweep_path, [*benchmarks, tmp_path / "synthetic"], tmp_path / "out", 1, TINY_SETTINGS)
    results = pd.read_csv(tmp_path / "out/results.csv").set_index("trained on")
    assert results.loc[results["scored on"] == "market1501", "protocol"].to_dict() == {
        "market1501": "standard",
        "dukemtmc": "cross-domain",
        "cuhk03": "cross-domain",
        "randperson": "synthetic-to-real",
        "dukemtmc+cuhk03": "multi-source",
    }


def test_sweep_excludes_and_counts_trained_identities(dataset_csv, tmp_path):
    rows = read_samples(dataset_csv).table[["path", "identity", "camera"]].head(48)
    paths = [tmp_path / "first.csv", tmp_path / "second.csv"]
    # Each table trains on two identities that the other one tests on.
    rows.assign(split=["train"] * 16 + ["test"] * 32).to_csv(paths[0], index=False)
    rows.assign(split=["test"] * 32 + ["train"] * 16).to_csv(paths[1], index=False)
    (tmp_path / "sweep.toml").write_text('trials = "across"\nvariants = [{ name = "B" }]')
    run_sweep(tmp_path / "sweep.toml", paths, tmp_path / "out", 1, TINY_SETTINGS)
    results = pd.read_csv(tmp_path / "out/results.csv")
    assert results["trained identities left out"].fillna(0).tolist() == [0, 2, 2, 0]
    scores = json.loads((tmp_path / "out/1-b/data-1-seed-0/scores-2.json").read_text())
    assert scores["queries"] == 16
