import os
import sys
import tempfile
from types import SimpleNamespace

import pytest
from helpers import make_tiny_settings
from hypothesis import settings

import reidkit
from reidkit.cli import main
from reidkit.data.synthetic import generate_dataset

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")
CACHE_DIRECTORY = tempfile.TemporaryDirectory()
os.environ["REIDKIT_CACHE"] = CACHE_DIRECTORY.name
os.environ["REIDKIT_ENGINE"] = "torch"  # OpenVINO conversion would dominate the run time.


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="Kill 20 runs and 50 gallery writers.")


@pytest.fixture(scope="session")
def dataset_csv(tmp_path_factory):
    """The table of a generated dataset: 16 identities, 8 images each, four cameras."""
    return generate_dataset(tmp_path_factory.mktemp("dataset"), 16, 8)


@pytest.fixture(scope="session")
def image_paths(dataset_csv):
    """The images of `dataset_csv`, sorted: each consecutive 8 share an identity."""
    return sorted(dataset_csv.parent.rglob("*.jpg"))


@pytest.fixture(scope="session")
def run(dataset_csv, tmp_path_factory):
    """The run directory of a tiny PartFormer that separates the generated identities."""
    settings = make_tiny_settings(
        "partformer", train_steps=150, train_batch=24, train_optimizer="adamw", train_lr=1e-3
    )
    return reidkit.train(
        dataset_csv,
        tmp_path_factory.mktemp("run"),
        "partformer",
        settings | {"model.side_weight": 0.3, "method.ranking": "pairs"},
    )


@pytest.fixture(scope="session")
def model(run):
    """The embedder of `run`."""
    return reidkit.load(run)


@pytest.fixture(scope="session")
def apc_run(dataset_csv, tmp_path_factory):
    """The run directory of a tiny APC model, trained for two steps."""
    return reidkit.train(
        dataset_csv,
        tmp_path_factory.mktemp("apc"),
        "apc",
        make_tiny_settings("apc", model_stride=12),
    )


@pytest.fixture
def cli(capsys, monkeypatch):
    """A function that runs a command in-process, checks its exit status and returns its output."""

    def run_command(*arguments, fails=False):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["reidkit", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_info:
            main()
        out, err = capsys.readouterr()
        assert bool(exit_info.value.code) == fails, out + err
        return SimpleNamespace(out=out, err=err)

    return run_command
