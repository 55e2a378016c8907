import json
import os
import random
import signal
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest
import torch
from helpers import make_tiny_settings, start_subprocess, to_cli_options
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import reidkit
from reidkit import InputError
from reidkit.data.reader import read_samples
from reidkit.evaluation.scoring import score_model
from reidkit.methods.baseline import Baseline
from reidkit.training.api import train
from reidkit.training.run_directory import RunDirectory
from reidkit.training.step import TrainingStep


def read_weights(run):
    return (run / "model.safetensors").read_bytes()


def wait_until(condition, process):
    while not condition() and process.is_alive():
        time.sleep(0.005)


@pytest.mark.parametrize("recipe", ["partformer", "apc"])
def test_killed_run_resumes_to_identical_weights(dataset_csv, tmp_path, recipe, request):
    settings = make_tiny_settings(
        recipe, train_steps=40, train_save_every=3, train_drop_path=0.1, train_precision="auto"
    )
    arguments = recipe, settings
    start_subprocess(train, dataset_csv, tmp_path / "uninterrupted", *arguments).join()
    rng, kill_count = random.Random(0), 0
    while kill_count < (10 if request.config.getoption("--soak") else 1):
        out = tmp_path / f"killed-{rng.random()}"
        process = start_subprocess(train, dataset_csv, out, *arguments)
        wait_until((out / "run.json").exists, process)
        time.sleep(rng.uniform(0, 2.5 if recipe == "apc" else 0.6))
        process.kill()
        process.join()
        kill_count += not (out / "config.json").exists()
        assert read_weights(train(dataset_csv, out, resume=True)) == read_weights(
            tmp_path / "uninterrupted"
        )


def call_before_step(monkeypatch, step_index, action):
    prepare = TrainingStep.prepare

    def prepare_with_action(step, schedule):
        if schedule.index == step_index:
            monkeypatch.setattr(TrainingStep, "prepare", prepare)
            action()
        prepare(step, schedule)

    monkeypatch.setattr(TrainingStep, "prepare", prepare_with_action)


@pytest.mark.parametrize(
    ("recipe", "signal_number", "exception"),
    [("clip-reid", signal.SIGINT, KeyboardInterrupt), ("quick", signal.SIGTERM, SystemExit)],
)
def test_signal_saves_state_that_resumes_to_identical_weights(
    dataset_csv, tmp_path, monkeypatch, capsys, recipe, signal_number, exception
):
    settings = make_tiny_settings(recipe, train_steps=18, train_frozen_blocks=0, train_batch=16)
    uninterrupted = train(dataset_csv, tmp_path / "uninterrupted", recipe, settings)
    call_before_step(monkeypatch, 15, lambda: signal.raise_signal(signal_number))
    with pytest.raises(exception):
        train(dataset_csv, tmp_path / "run", recipe, settings)
    assert read_weights(
        train(dataset_csv, tmp_path / "run", recipe, settings, resume=True)
    ) == read_weights(uninterrupted)
    assert "Resuming at step 16" in capsys.readouterr().err


FREQUENT_SAVE_SETTINGS = make_tiny_settings("baseline", train_steps=8, train_save_every=2)


def test_full_disk_keeps_last_good_state(dataset_csv, tmp_path, monkeypatch):
    def fail_to_save(state, path):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    call_before_step(monkeypatch, 3, lambda: monkeypatch.setattr(torch, "save", fail_to_save))
    with pytest.raises(InputError, match="disk full"):
        train(dataset_csv, tmp_path, "baseline", FREQUENT_SAVE_SETTINGS)
    assert RunDirectory(tmp_path).load_state()["progress"]["step"] == 2
    assert not list(tmp_path.glob(".draft*"))


def test_nan_stops_the_run_and_keeps_the_last_good_state(dataset_csv, tmp_path, monkeypatch):
    call_before_step(
        monkeypatch,
        4,
        lambda: monkeypatch.setattr(
            Baseline, "losses", lambda _, f, y: {"bad": f["f"].sum() * torch.nan}
        ),
    )
    with pytest.raises(InputError, match=r"NaN.*at step 5.*step 4 is kept"):
        train(dataset_csv, tmp_path, "baseline", FREQUENT_SAVE_SETTINGS)
    assert all(
        tensor.isfinite().all() for tensor in RunDirectory(tmp_path).load_state()["method"].values()
    )


def test_resume_with_changed_settings_or_data_names_the_change(dataset_csv, tmp_path, monkeypatch):
    call_before_step(monkeypatch, 2, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        train(dataset_csv, out := tmp_path / "run", "baseline", FREQUENT_SAVE_SETTINGS)
    rows = read_samples(dataset_csv).table[["path", "identity", "camera", "split"]]
    rows.to_csv(moved := tmp_path / "moved.csv", index=False)
    rows.assign(identity=np.roll(rows["identity"], 1)).to_csv(
        changed := tmp_path / "changed.csv", index=False
    )
    for data, recipe, settings, message in [
        (
            dataset_csv,
            "baseline",
            FREQUENT_SAVE_SETTINGS | {"train.lr": 0.1},
            "train.lr was 0.008 and is now 0.1",
        ),
        (dataset_csv, "partformer", FREQUENT_SAVE_SETTINGS, "method.name was 'baseline'"),
        (changed, "baseline", FREQUENT_SAVE_SETTINGS, "the data's identities changed"),
    ]:
        with pytest.raises(InputError, match=message):
            train(data, out, recipe, settings, resume=True)
    with pytest.raises(InputError, match="--resume"):
        reidkit.load(out)
    assert read_weights(train(moved, out, resume=True)) == read_weights(
        train(dataset_csv, tmp_path / "uninterrupted", "baseline", FREQUENT_SAVE_SETTINGS)
    )


WORKER_SCRIPT = """
import json, sys
from reidkit.cli import app

for arguments in json.loads(sys.argv[1]):
    app(arguments, standalone_mode=False)
"""


def test_two_processes_match_one_process(dataset_csv, tmp_path):
    rows = (
        read_samples(dataset_csv)
        .select_rows("test")[["path", "identity", "camera"]]
        .head(21)
        .assign(split="test")
    )
    rows.to_csv(odd := tmp_path / "odd.csv", index=False)
    recipes = {
        name: make_tiny_settings(
            name, train_steps=6, train_drop_path=0.2, train_optimizer="sgd", train_lr=0.003
        )
        for name in ("partformer", "apc")
    }
    recipes["quick"] = make_tiny_settings(
        "quick", train_steps=6, model_depth=3, train_frozen_blocks=1
    )
    commands = [
        ["train", dataset_csv, "--out", tmp_path / n, "--recipe", n, *to_cli_options(s)]
        for n, s in recipes.items()
    ]
    commands += [["eval", tmp_path / name, odd, "--json"] for name in recipes]
    commands += [["embed", tmp_path / "apc", odd, "--out", tmp_path / "v.parquet"]]
    (script := tmp_path / "worker.py").write_text(WORKER_SCRIPT)
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--nnodes=1"]
    launch += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    loopback = {
        "GLOO_SOCKET_IFNAME": "lo" if sys.platform == "linux" else "lo0",
        "OMP_NUM_THREADS": "1",
    }
    process = subprocess.run(
        [*launch, script, json.dumps(commands, default=str)],
        env=os.environ | loopback,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert process.returncode == 0, process.stderr
    assert "2 × cpu" in process.stderr
    results = [json.loads(line) for line in process.stdout.splitlines() if line.startswith("{")]

    def read_losses(run):
        return [
            event.value
            for event in EventAccumulator(str(run / "tensorboard")).Reload().Scalars("loss")
        ]

    for (name, settings), result in zip(recipes.items(), results, strict=True):
        single_run = train(dataset_csv, tmp_path / f"{name}-single_run", name, settings)
        assert read_losses(tmp_path / name) == pytest.approx(read_losses(single_run), rel=1e-3)
        torch.testing.assert_close(
            *(load_file(run / "model.safetensors") for run in (tmp_path / name, single_run)),
            atol=2e-4,
            rtol=0,
        )
        expected = score_model(reidkit.load(single_run), read_samples(odd))
        assert (result["queries"], result["mAP"]) == (21, pytest.approx(expected["mAP"], abs=2e-3))
    vectors = np.stack(pd.read_parquet(tmp_path / "v.parquet")["vector"])
    assert np.allclose(vectors, reidkit.load(tmp_path / "apc").embed(rows["path"]), atol=1e-5)
