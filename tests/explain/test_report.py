import json

import numpy as np
import pytest
from helpers import ROOT

from reidkit.data.reader import read_samples
from reidkit.explain.saliency import compute_eigencam

COMMON_FIGURES = {"cmc", "scores", "cameras", "tsne", "worst", "eigencam"}


@pytest.mark.parametrize(
    ("run_fixture", "method_figures"),
    [("run", {"heads", "negatives"}), ("apc_run", {"attributes", "attribute-patches", "gram"})],
)
def test_explain_writes_every_figure_and_agrees_with_eval(
    cli, request, dataset_csv, tmp_path, run_fixture, method_figures
):
    run_directory = request.getfixturevalue(run_fixture)
    cli("explain", run_directory, dataset_csv, "--out", tmp_path)
    expected_names = COMMON_FIGURES | method_figures
    assert {path.stem for path in tmp_path.glob("*.pdf")} == expected_names
    assert {path.stem for path in tmp_path.glob("*.png")} == expected_names
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.count('src="data:image/') == len(expected_names)
    scores = json.loads(cli("eval", run_directory, dataset_csv, "--json").out)
    assert f"<dt>mAP</dt><dd>{100 * scores['mAP']:.1f} " in page


@pytest.mark.parametrize("sign", [1, -1])
def test_eigencam_peaks_at_distinct_patch(sign):
    patches = np.random.default_rng(0).normal(0, 0.01, (1, 16, 8))
    patches[0, 5] += sign
    assert compute_eigencam(patches, (4, 4)).argmax() == 5


def test_explain_excludes_trained_identities(cli, run, dataset_csv, tmp_path):
    rows = read_samples(dataset_csv).table[["path", "identity", "camera", "split"]]
    rows.assign(split="test").to_csv(tmp_path / "all.csv", index=False)
    cli("explain", run, tmp_path / "all.csv", "--out", tmp_path / "report")
    page = (tmp_path / "report/report.html").read_text("utf-8")
    assert "trained on them: 12." in page
    assert "32 queries (0 skipped) among 32 gallery images" in page

    rows.query("split == 'train'").assign(split="test").to_csv(tmp_path / "seen.csv", index=False)
    result = cli("explain", run, tmp_path / "seen.csv", "--out", tmp_path / "refused", fails=True)
    assert "trained on 12" in result.err
    assert not (tmp_path / "refused").exists()


def test_explain_reports_missing_training_record(cli, tmp_path):
    stored = ROOT / "tests/stored/sweep-1"
    run_directory = stored / "sweep/1-plain-tiny/data-1-seed-0"
    cli("explain", run_directory, stored / "photos/photos.csv", "--out", tmp_path)
    assert "no record of its training data" in (tmp_path / "report.html").read_text("utf-8")
