"""The step that a GPU compiles and records, checked on the CPU."""

import copy
from dataclasses import replace

import pytest
import torch
from helpers import make_tiny_settings
from torch.utils._python_dispatch import TorchDispatchMode

from reidkit.data.reader import read_datasets
from reidkit.nn.vit import convolve_by_matmul
from reidkit.recipes.loader import read_recipe
from reidkit.recipes.resolution import resolve_settings
from reidkit.training import graphed_step
from reidkit.training.data.dataset import TrainingSet
from reidkit.training.data.loader import TrainingSetView, iter_training_batches
from reidkit.training.data.table import build_training_table, list_cameras
from reidkit.training.graphed_step import GraphedStep
from reidkit.training.initialization import initialize_method
from reidkit.training.step import StepSchedule, TrainingStep

CAPTURABLE_RECIPES = ["apc", "baseline", "hybrid", "partformer", "quick", "transreid"]
HOST_READS = {"_local_scalar_dense", "nonzero", "_unique2", "equal", "masked_select", "lift_fresh"}


def build_step(dataset_csv, recipe):
    datasets, device = read_datasets(dataset_csv), torch.device("cpu")
    table = build_training_table(datasets)
    overrides = make_tiny_settings(recipe, train_frozen_blocks=0)
    settings = resolve_settings(read_recipe(recipe), overrides, datasets, table)
    method = initialize_method(settings, list_cameras(table), table, "person", device)
    dataset = TrainingSet(table, method.network.architecture, settings.train, device)
    method.start(TrainingSetView(dataset, 0))
    return TrainingStep(method, settings.train), iter_training_batches(dataset, 0)


def make_schedule(index):
    return StepSchedule(index, lr_multiplier=1 / (1 + index), input_size=(96, 48))


class OperatorRecorder(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.names = set()

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        self.names.add(operator.overloadpacket.__name__)
        return operator(*args, **kwargs or {})


@pytest.mark.parametrize("recipe", [*CAPTURABLE_RECIPES, "clip-reid"])
def test_step_reads_no_tensor_on_host_if_and_only_if_capturable(dataset_csv, recipe):
    step, batches = build_step(dataset_csv, recipe)
    step(next(batches), make_schedule(0))
    batch = next(batches)
    with OperatorRecorder() as recorder:
        step.compute(batch, make_schedule(1))
    assert step.method.is_capturable == (recipe in CAPTURABLE_RECIPES)
    assert step.method.is_capturable == (not recorder.names & HOST_READS), (
        recorder.names & HOST_READS
    )


@pytest.mark.parametrize("recipe", ["hybrid", "quick", "transreid"])
def test_forward_pass_traces_as_one_graph(dataset_csv, recipe):
    step, batches = build_step(dataset_csv, recipe)
    batch, traced_method = next(batches), copy.deepcopy(step.method)
    traced = torch.compile(
        lambda raw: traced_method(raw.augment()), backend="eager", fullgraph=True
    )
    torch.manual_seed(0)
    expected = step.method(batch.augment())
    torch.manual_seed(0)
    torch.testing.assert_close(traced(batch), expected)


def test_patch_matmul_equals_convolution():
    conv, pixels = torch.nn.Conv2d(3, 8, 16, stride=12), torch.randn(2, 3, 64, 33)
    torch.testing.assert_close(convolve_by_matmul(conv, pixels), conv(pixels))


def emulate_capture(function, scale=1):
    """Stand in for a CUDA graph: each replay writes into the tensor that the capture returned."""
    metrics = function()
    return lambda: metrics.values.copy_(scale * function().values), metrics


def fail_capture(function):
    function()
    raise RuntimeError("no compiler")


@pytest.mark.parametrize(
    ("capture", "falls_back"),
    [(emulate_capture, False), (lambda f: emulate_capture(f, 2), True), (fail_capture, True)],
    ids=["correct", "wrong", "failing"],
)
def test_graphed_step_trains_as_eager_step_does(
    dataset_csv, monkeypatch, capsys, capture, falls_back
):
    monkeypatch.setattr(graphed_step, "capture_graph", capture)
    eager_step, batches = build_step(dataset_csv, "quick")
    inner_step, _ = build_step(dataset_csv, "quick")
    step = GraphedStep(inner_step)
    with torch.compiler.set_stance("force_eager"):
        for index in range(8):
            batch, schedule = next(batches), make_schedule(index)
            schedule = replace(schedule, input_size=(64, 32)) if index < 4 else schedule
            expected = eager_step(batch, schedule).values
            assert torch.equal(step(batch, schedule).values, expected)
    torch.testing.assert_close(inner_step.method.state_dict(), eager_step.method.state_dict())
    assert ("continues eagerly" in capsys.readouterr().err) == falls_back
