"""`reidkit eval`: its scores equal those of `reidkit.evaluate` on the rows that it should use."""

import json

import pytest

import reidkit
from reidkit.data.reader import read_samples
from reidkit.data.synthetic import generate_dataset


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """24 unseen identities: 12 marked val and 12 marked test."""
    table = read_samples(generate_dataset(tmp_path_factory.mktemp("unseen"), 24, 4, seed=2)).table
    return table[["path", "identity", "camera"]].assign(split=["val"] * 48 + ["test"] * 48)


def compute_expected_scores(model, rows, rerank=False):
    vectors, identities, cameras = model.embed(rows["path"].tolist()), *rows.T.to_numpy()[1:3]
    return reidkit.evaluate(vectors, vectors, identities, identities, cameras, cameras, rerank)


def run_eval(cli, run, rows, directory, *options, fails=False):
    rows.to_csv(directory / "data.csv", index=False)
    result = cli("eval", run, directory / "data.csv", "--json", *options, fails=fails)
    return result.err if fails else json.loads(result.out)


def test_eval_prints_one_line_for_each_data_set(cli, run, dataset_csv, image_paths):
    output = cli("eval", run, dataset_csv, image_paths[0].parent.parent, "--json").out
    results = [json.loads(line) for line in output.splitlines()]
    assert [(r["protocol"], r["queries"], r["skipped"]) for r in results] == [
        ("standard", 32, 0),
        ("camera-free", 32, 0),
    ]
    assert all(r["mAP_interval"][0] <= r["mAP"] <= r["mAP_interval"][1] <= 1 for r in results)
    error = cli("eval", run, dataset_csv, "--protocol", "text", fails=True).err
    assert "Choose from standard, camera-free" in error


def test_rerank_gives_the_reranked_scores(cli, run, model, rows, tmp_path):
    plain, reranked = (compute_expected_scores(model, rows[48:], r).mAP for r in (False, True))
    assert abs(plain - reranked) > 0.01
    assert run_eval(cli, run, rows, tmp_path)["mAP"] == pytest.approx(plain, abs=1e-3)
    assert run_eval(cli, run, rows, tmp_path, "--rerank")["mAP"] == pytest.approx(
        reranked, abs=1e-3
    )


def test_split_val_scores_only_the_val_rows(cli, run, model, rows, tmp_path):
    result = run_eval(cli, run, rows[8:], tmp_path, "--split", "val")
    assert (result["split"], result["queries"], result["gallery"]) == ("val", 40, 40)
    assert result["mAP"] == pytest.approx(compute_expected_scores(model, rows[8:48]).mAP, abs=1e-3)
    assert "split is val" in run_eval(cli, run, rows[48:], tmp_path, "--split", "val", fails=True)


def test_split_val_leaves_out_trained_identities(cli, run, dataset_csv, tmp_path):
    table = read_samples(dataset_csv).table[["path", "identity", "camera"]].assign(split="val")
    result = run_eval(cli, run, table, tmp_path, "--split", "val")
    assert (result["trained_identities"], result["queries"]) == (12, 32)
