"""`calibrate`, `compare` and `search` on the command line."""

import json
import runpy
import shutil
import sys

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, write_table
from PIL import Image

import reidkit
from reidkit.cli.demo import demo
from reidkit.data.reader import read_samples
from reidkit.data.synthetic import generate_person, render_person

COLUMNS = ["path", "identity", "camera"]


@pytest.fixture(scope="module")
def unseen_rows(tmp_path_factory):
    """Four images each of 60 unseen identities, in one scene."""
    directory, rng = tmp_path_factory.mktemp("unseen"), np.random.default_rng(0)
    paths = [str(directory / f"{index}.jpg") for index in range(240)]
    for index, path in enumerate(paths):
        render_person(generate_person(1000 + index // 4), "gate", rng).save(path)
    identities = [f"visitor-{index // 4}" for index in range(240)]
    cameras = ["gate", "hall", "park", "stairs"] * 60
    return pd.DataFrame({"path": paths, "identity": identities, "camera": cameras})


@pytest.fixture(scope="module")
def source(model):
    return model.architecture.cameras[0].source


@pytest.fixture(scope="module")
def accurate_run(tmp_path_factory):
    """The demo's model. The shared tiny model's verdicts vary with the machine's rounding."""
    demo(out := tmp_path_factory.mktemp("demo"))
    return out / "model"


@pytest.fixture
def model_copy(run, tmp_path):
    return shutil.copytree(run, tmp_path / "model")


def write_rows(rows, path):
    rows.to_csv(path, index=False)
    return path


def run_json(cli, *arguments):
    return [json.loads(line) for line in cli(*arguments, "--json").out.splitlines()]


def test_search_names_members_and_rejects_impostors(cli, accurate_run, unseen_rows, tmp_path):
    gallery, members = tmp_path / "site.gallery", unseen_rows[:40:4]
    cli(
        "gallery",
        "add",
        gallery,
        write_rows(members, tmp_path / "members.csv"),
        "--model",
        accurate_run,
    )
    (queries := tmp_path / "queries").mkdir()
    for index, path in enumerate(members["path"]):
        Image.open(path).save(queries / f"{index}.jpg", quality=80)
    assert {result["identity"] for result in run_json(cli, "search", gallery, queries)} == {None}

    data = write_rows(unseen_rows[:160], tmp_path / "calibration.csv")
    output = cli("calibrate", gallery, data, "--false-matches", 0.3).out
    assert "160 impostor images, from 40 identities" in output
    assert "False-match rate" in output
    verdicts = [result["identity"] for result in run_json(cli, "search", gallery, queries)]
    assert verdicts == members["identity"].tolist()
    impostors = write_rows(unseen_rows[160:], tmp_path / "impostors.csv")
    verdicts = [result["identity"] for result in run_json(cli, "search", gallery, impostors)]
    assert verdicts.count("unknown") >= 0.7 * 80
    assert f" is {members['identity'][0]}\n" in cli("search", gallery, members["path"][0]).out


def test_compare_gives_verdicts_once_calibrated(cli, accurate_run, unseen_rows, tmp_path):
    model_copy = shutil.copytree(accurate_run, tmp_path / "model")
    paths = unseen_rows["path"][160:].tolist()
    assert cli("compare", model_copy, paths[0], paths[0]).out == "1.0000\n"
    data = write_rows(unseen_rows[:160], tmp_path / "calibration.csv")
    assert "too few" in cli("calibrate", model_copy, data, "--false-matches", 1e-4, fails=True).err
    (calibration,) = run_json(cli, "calibrate", model_copy, data, "--false-matches", 0.2)
    assert (calibration["trials"], calibration["identities"]) == (160 * 156 // 2, 40)
    assert calibration["threshold_interval"][1] == calibration["threshold"]
    assert calibration["miss_rate"] < 0.5

    def count_same(offset):
        pairs = [(paths[index], paths[index + offset]) for index in range(0, 24, 4)]
        return sum(run_json(cli, "compare", model_copy, *p)[0]["verdict"] == "same" for p in pairs)

    assert count_same(offset=1) >= 4
    assert count_same(offset=4) <= 2


def test_compare_uses_the_threshold_for_its_cameras(
    cli, model, model_copy, unseen_rows, source, tmp_path
):
    data, paths = write_rows(unseen_rows[:80], tmp_path / "data.csv"), unseen_rows["path"][:2]
    plain, with_cameras = (
        np.dot(*model.embed(paths.tolist(), cameras)) for cameras in (None, ["gate", "hall"])
    )
    assert plain != pytest.approx(with_cameras, abs=1e-5)

    def compare(*options):
        (result,) = run_json(cli, "compare", model_copy, *paths, *options)
        return pytest.approx([result["score"], result["threshold"]], abs=1e-6)

    cameras = "--camera", "gate", "--camera", "hall"
    (calibration,) = run_json(cli, "calibrate", model_copy, data)
    assert calibration["with_cameras"] is None
    assert compare(*cameras) == [plain, calibration["threshold"]]
    (calibration,) = run_json(cli, "calibrate", model_copy, data, "--source", source)
    assert (
        compare() == compare("--camera", "elsewhere").expected == [plain, calibration["threshold"]]
    )
    assert compare(*cameras) == [with_cameras, calibration["with_cameras"]["threshold"]]
    assert calibration["threshold"] != calibration["with_cameras"]["threshold"]


def test_calibrate_leaves_out_trained_identities(cli, model_copy, dataset_csv, tmp_path):
    table = read_samples(dataset_csv).table
    data = write_rows(table[COLUMNS].assign(split="val"), tmp_path / "all.csv")
    (calibration,) = run_json(cli, "calibrate", model_copy, data, "--false-matches", 0.05)
    assert (calibration["identities"], calibration["trained_identities"]) == (4, 12)
    data = write_rows(table[COLUMNS][table["split"] == "train"], tmp_path / "trained.csv")
    assert "trained on all 12" in cli("calibrate", model_copy, data, fails=True).err


def test_calibrate_prefers_the_val_split(cli, model_copy, unseen_rows, tmp_path):
    rows = unseen_rows[:80].assign(split=["val"] * 32 + ["test"] * 48)
    (calibration,) = run_json(cli, "calibrate", model_copy, write_rows(rows, tmp_path / "data.csv"))
    assert calibration["identities"] == 8


def test_released_model_keeps_its_threshold_and_calibrates_outside_train(
    cli, model_copy, dataset_csv, image_paths
):
    config = json.loads((model_copy / "config.json").read_text()) | {"format": 2}
    del config["provenance"]
    config["calibration"] = {"per": "pair", "false_matches": 0.01, "threshold": 0.25}
    config["calibration"] |= {"miss_rate": 0.1, "trials": 384, "identities": 4}
    config["calibration"] |= {"gallery_size": 0, "highest_wrong": []}
    (model_copy / "config.json").write_text(json.dumps(config))
    (result,) = run_json(cli, "compare", model_copy, *image_paths[:2])
    assert (result["threshold"], result["verdict"]) == (0.25, "same")
    output = cli("calibrate", model_copy, dataset_csv, "--false-matches", 0.05)
    assert "no record of its training data" in output.err
    assert "384 pairs of different identities, from 4 identities" in output.out
    assert reidkit.load(model_copy).config.format == 3


def test_search_embeds_queries_with_their_camera(cli, model, source, image_paths, tmp_path):
    gallery = reidkit.Gallery(tmp_path / "site.gallery", model)
    gallery.add(image_paths[0], "Ada", cameras="hall")
    rows = pd.DataFrame({"path": image_paths[:1], "camera": "hall"})
    table = write_rows(rows, tmp_path / "queries.csv")
    queries = [
        [image_paths[0], "--query-camera", "hall"],
        [table, "--source", source],
        [image_paths[0], "--camera", "hall"],
        [table],
    ]
    results = [run_json(cli, "search", gallery.path, *query)[0] for query in queries]
    is_identical = [result["matches"][0]["score"] > 1 - 1e-6 for result in results]
    assert is_identical == [True, True, False, False]


def test_search_ranks_a_match_from_the_same_camera_first(cli, run, image_paths, tmp_path):
    for name, index in ("q.jpg", 0), ("same.jpg", 0), ("other.jpg", 50):
        shutil.copy(image_paths[index], tmp_path / name)
    data = write_table(
        tmp_path,
        "path,identity,camera,split\n"
        "q.jpg,<b>,c1,query\nother.jpg,Bo,c2,gallery\nsame.jpg,<b>,c1,gallery\n",
    )
    for query in [], [tmp_path / "q.jpg"]:
        (result,) = run_json(cli, "search", data, *query, "--model", run)
        assert [match["identity"] for match in result["matches"]] == ["<b>", "Bo"]
    cli("search", data, "--model", run, "--html", tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text().count("&lt;b&gt;") == 2


def test_two_camera_example_finds_members_and_rejects_the_impostor(
    accurate_run, monkeypatch, capsys
):
    monkeypatch.setattr(sys, "argv", ["two_cameras.py", str(accurate_run)])
    runpy.run_path(str(ROOT / "examples/two_cameras.py"), run_name="__main__")
    *members, impostor = map(str.split, capsys.readouterr().out.splitlines())
    assert [words[7] for words in members] == ["903,", "901,", "902,"]
    assert impostor[5] == "unknown"
