import json
import os
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from helpers import TINY_SETTINGS, make_tiny_settings, write_table

import reidkit
from reidkit import InputError
from reidkit.data.reader import read_samples
from reidkit.evaluation.scoring import score_model
from reidkit.training import trainer
from reidkit.training.step import TrainingStep


def test_training_improves_map(dataset_csv, model, tmp_path):
    initial_model = reidkit.load(
        reidkit.train(
            dataset_csv, tmp_path, "partformer", make_tiny_settings("partformer", train_steps=0)
        )
    )
    assert (
        score_model(model, read_samples(dataset_csv))["mAP"]
        > score_model(initial_model, read_samples(dataset_csv))["mAP"] + 0.1
    )
    # Other tests hold engines to a cosine of 0.999, which means nothing if all vectors are alike.
    vectors = model.embed(read_samples(dataset_csv).table["path"][::8])
    assert np.median(vectors @ vectors.T) < 0.99
    assert any((model.artifact.path / "tensorboard").iterdir())
    assert not (model.artifact.path / "state.pt").exists()


def test_batch_shrinks_to_fit_two_identities(tmp_path, capsys):
    data = write_table(
        tmp_path, "path,identity\n" + "".join(f"{n}.jpg,{n % 2}\n" for n in range(17))
    )
    reidkit.train(data, tmp_path / "run", "baseline", TINY_SETTINGS | {"train.batch": 64})
    assert "The batch size is 8 (2 identities × 4), not 64" in capsys.readouterr().err


def test_script_without_main_guard_is_reproducible_across_hash_seeds(dataset_csv, tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import reidkit, sys\n"
        f"reidkit.train({str(dataset_csv)!r}, sys.argv[1], 'baseline', {TINY_SETTINGS})"
    )
    runs = [
        subprocess.Popen(
            [sys.executable, script, tmp_path / n],
            env=os.environ | {"PYTHONHASHSEED": n, "OMP_NUM_THREADS": "1"},
        )
        for n in "12"
    ]
    assert [process.wait() for process in runs] == [0, 0]
    assert reidkit.load(tmp_path / "1").fingerprint == reidkit.load(tmp_path / "2").fingerprint


@pytest.mark.parametrize(
    ("gallery", "message"),
    [("c,x", "No query identity is in the gallery"), ("b,y", "shares its query's camera")],
)
def test_unscorable_split_is_refused_before_training(tmp_path, gallery, message):
    text = (
        "path,split,identity,camera\n1.jpg,train,p,x\n2.jpg,train,q,x\n3.jpg,query,b,y\n"
        f"4.jpg,gallery,{gallery}\n5.jpg,gallery,z,x\n"
    )
    with pytest.raises(InputError, match=message):
        reidkit.train(write_table(tmp_path, text), tmp_path / "run", "baseline", TINY_SETTINGS)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"train.step": 3}, "Unknown key train.step. Did you mean steps"),
        ({"method.head": 3}, "Unknown key method.head"),
        ({"steps": 3}, "Unknown key steps"),
        ({"train.lr": "fast"}, "train.lr: "),
        ({"method.heads": 7}, "must divide"),
        ({"method.name": "os:system"}, "No method named"),
        ({"model.backbone": "resnet18"}, "plain ViT"),
        ({"model.backbone": "vit_nonesuch"}, "not a timm model"),
    ],
)
def test_invalid_setting_error_names_key(dataset_csv, tmp_path, setting, message):
    with pytest.raises(InputError, match=message):
        reidkit.train(dataset_csv, tmp_path / "run", "partformer", TINY_SETTINGS | setting)
    assert not (tmp_path / "run").exists()


def test_finished_run_is_never_overwritten(dataset_csv, run):
    before = (run / "model.safetensors").read_bytes()
    with pytest.raises(InputError, match="finished run"):
        reidkit.train(dataset_csv, run, "baseline", TINY_SETTINGS)
    reidkit.train(dataset_csv, run, resume=True)
    assert (run / "model.safetensors").read_bytes() == before


@pytest.mark.parametrize(("initial_run", "recipe"), [("run", "partformer"), ("apc_run", "apc")])
def test_init_preserves_embeddings(
    request, dataset_csv, image_paths, tmp_path, initial_run, recipe
):
    initial_run = request.getfixturevalue(initial_run)
    settings = {
        k: v
        for k, v in make_tiny_settings(recipe, train_steps=0).items()
        if k not in ("model.backbone", "model.size", "model.stride")
    }
    new_model = reidkit.load(
        reidkit.train(dataset_csv, tmp_path, recipe, settings, init=initial_run)
    )
    assert np.allclose(
        new_model.embed(image_paths[:3], "hall"),
        reidkit.load(initial_run).embed(image_paths[:3], "hall"),
        atol=1e-5,
    )


@pytest.fixture(scope="module")
def quick_run(dataset_csv, tmp_path_factory):
    settings = make_tiny_settings("quick", train_steps=10, train_lr=3e-3)
    return reidkit.train(dataset_csv, tmp_path_factory.mktemp("quick"), settings=settings)


@pytest.mark.parametrize("initial_run", ["run", "quick_run"])
@pytest.mark.parametrize(("side_weight", "camera"), [(0, None), (3, None), (3, "hall")])
def test_init_preserves_embeddings_for_any_side_block(
    request, dataset_csv, image_paths, tmp_path, initial_run, side_weight, camera
):
    initial_run = request.getfixturevalue(initial_run)
    settings = make_tiny_settings("quick", train_steps=0, model_side_weight=side_weight)
    new_model = reidkit.load(
        reidkit.train(dataset_csv, tmp_path, settings=settings, init=initial_run), "torch"
    )
    assert bool(new_model.architecture.cameras) == bool(side_weight)
    expected = reidkit.load(initial_run, "torch").embed(image_paths[:3], camera)
    assert np.allclose(new_model.embed(image_paths[:3], camera), expected, atol=1e-5)


def test_quick_side_embedding_is_used_by_every_engine(quick_run, image_paths):
    model = reidkit.load(quick_run, "torch")
    with_camera, without_camera = (
        model.embed(image_paths[:3], camera) for camera in ("hall", None)
    )
    converted = reidkit.load(quick_run, "openvino").embed(image_paths[:3], "hall")
    assert np.abs(with_camera - without_camera).max() > 1e-3
    assert np.abs(with_camera - converted).max() < np.abs(without_camera - converted).max() / 3


@pytest.mark.parametrize("recipe", ["partformer", "transreid"])
def test_input_size_grows_unless_method_fixes_grid(dataset_csv, tmp_path, monkeypatch, recipe):
    sizes, prepare = [], TrainingStep.prepare

    def record_size(step, schedule):
        sizes.append(schedule.input_size)
        prepare(step, schedule)

    monkeypatch.setattr(TrainingStep, "prepare", record_size)
    settings = make_tiny_settings(recipe, train_steps=5, train_start_scale=0.34)
    reidkit.train(dataset_csv, tmp_path, recipe, settings)
    assert (sizes[0], sizes[-1]) == ((32, 16) if recipe == "partformer" else (96, 48), (96, 48))


def use_fake_clock(monkeypatch, seconds_per_step, interrupt_at=None):
    """Return a one-element list of the time, which advances only with each step."""
    clock, prepare = [0.0], TrainingStep.prepare

    def advance_clock(step, schedule):
        clock[0] += seconds_per_step
        if clock[0] == interrupt_at:
            raise KeyboardInterrupt
        prepare(step, schedule)

    monkeypatch.setattr(trainer, "monotonic", lambda: clock[0])
    monkeypatch.setattr(TrainingStep, "prepare", advance_clock)
    return clock


TIMED_SETTINGS = make_tiny_settings("quick", train_save_every=10, train_steps="unset")


def test_timed_run_ends_on_time_and_resumes_with_time_left(dataset_csv, tmp_path, monkeypatch):
    clock = use_fake_clock(monkeypatch, seconds_per_step=1, interrupt_at=25)
    with pytest.raises(KeyboardInterrupt):
        reidkit.train(dataset_csv, tmp_path, None, TIMED_SETTINGS, minutes=1)
    reidkit.train(dataset_csv, tmp_path, resume=True)
    statistics = json.loads((tmp_path / "config.json").read_text())["recipe"]["done"]
    assert statistics["steps"] == statistics["seconds"] == clock[0] - 5
    assert 40 < statistics["steps"] <= 60


@pytest.mark.parametrize("split", ["val", "test"])
def test_slowed_run_reports_epochs_and_validation_score(
    dataset_csv, tmp_path, monkeypatch, capsys, split
):
    rows = read_samples(dataset_csv).table[["path", "identity", "camera", "split"]]
    rows.replace({"split": {"test": split}}).to_csv(data := tmp_path / "data.csv", index=False)
    use_fake_clock(monkeypatch, seconds_per_step=100)
    run = reidkit.train(data, tmp_path / "run", None, TIMED_SETTINGS, minutes=10)
    output = capsys.readouterr().err
    assert "6 steps (0.5 epochs)" in output
    assert "under one epoch" in output
    expected = score_model(reidkit.load(run), read_samples(data), split=split)["mAP"]
    assert re.search(rf"{split} split .* mAP ([\d.]+),", output)[1] == f"{100 * expected:.1f}"


def test_captions_train_score_and_search(dataset_csv, model, tmp_path, cli):
    rows = read_samples(dataset_csv).table[["path", "identity"]].head(64)
    colors = pd.Series(["red", "green", "blue", "black"] * 2, rows["identity"].unique())
    rows = rows.assign(caption="in a " + rows["identity"].map(colors) + " coat")
    rows[:32].assign(split="train").to_csv(data := tmp_path / "train.csv", index=False)
    rows[32:].assign(split="test").to_csv(test_data := tmp_path / "test.csv", index=False)
    settings = make_tiny_settings(
        "apc-text",
        train_steps=60,
        train_lr=3e-4,
        train_erase=0,
        train_batch=16,
        method_temperature=0.1,
    )
    run = reidkit.train(data, tmp_path / "run", "apc-text", settings)
    result = json.loads(cli("eval", run, test_data, "--json").out)
    assert (result["protocol"], result["queries"]) == ("text", 32)

    def search(target, color, *options):
        output = cli(
            "search", target, "--text", f"in a {color} coat", "--top", 8, "--json", *options
        )
        return json.loads(output.out)["matches"]

    cli("gallery", "add", gallery := tmp_path / "gallery", data, "--model", run)
    is_correct = [
        m["identity"] == name for name, color in colors[:4].items() for m in search(gallery, color)
    ]
    assert np.mean(is_correct) > 0.5  # Chance is 0.25.
    paths = [match["path"] for match in search(data, "red", "--model", run)]
    assert paths == [match["path"] for match in search(gallery, "red")]
    error = cli("search", data, "--model", model.artifact.path, "--text", "red", fails=True).err
    assert "no text" in error
