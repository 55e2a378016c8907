import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from reidkit.architecture import Architecture
from reidkit.methods.base import Task
from reidkit.methods.baseline import Baseline, BaselineNetwork
from reidkit.recipes.loader import read_recipe
from reidkit.recipes.schema import RunSettings, TrainOptions
from reidkit.training.optim.factory import build_optimizers
from reidkit.training.optim.muon import Muon
from reidkit.training.optim.preconditioner import (
    RANK,
    apply_preconditioner,
    compute_input_preconditioner,
)
from reidkit.training.optim.schedule import compute_lr_multiplier


@pytest.fixture(autouse=True)
def _seed_torch():
    torch.manual_seed(0)


@given(st.integers(0, 99), st.integers(1, RANK // 2), st.floats(10, 300))
def test_preconditioner_levels_dominant_singular_values(seed, dominant_count, scale):
    torch.manual_seed(seed)
    tokens = torch.randn(512, 96)
    tokens[:, :dominant_count] *= scale
    preconditioned = apply_preconditioner(tokens[None], compute_input_preconditioner(tokens)[None])
    singular_values = torch.linalg.svdvals(preconditioned[0]) / 512**0.5
    assert singular_values[0] < 1.5
    assert singular_values[-1] > 0.5


@pytest.mark.parametrize("value", [0.0, torch.nan, torch.inf])
def test_preconditioner_is_finite_for_degenerate_inputs(value):
    assert compute_input_preconditioner(torch.full((200, 64), value)).isfinite().all()


def step_muon(tokens, layer_count=1):
    """Return each layer's weight change in one step. With `tokens`, it is preconditioned."""
    torch.manual_seed(1)
    layers = [nn.Linear(96, 128, bias=False) for _ in range(layer_count)]
    initial_weights = [layer.weight.detach().clone() for layer in layers]
    groups = [
        {"params": [layer.weight], "lr": torch.tensor(1e-3 * (1 + index))}
        for index, layer in enumerate(layers)
    ]
    muon = Muon(groups, 0, 0.9, torch.float32, boost=3)
    with muon.collect_input_statistics(layers):
        for layer in layers:
            layer.weight.grad = torch.randn(128, 96)
            if tokens is not None:
                layer(tokens)
    assert not layers[0]._forward_pre_hooks
    muon.step()
    return torch.stack([layer.weight.detach() for layer in layers]) - torch.stack(initial_weights)


def test_boost_applies_only_to_weak_input_directions():
    dominant, weak = torch.eye(96)[:2]
    tokens = torch.randn(16, 40, 96) + 30 * dominant

    def compute_gain(tokens, direction):
        return (step_muon(tokens) @ direction).norm() / (step_muon(None) @ direction).norm()

    assert compute_gain(tokens, dominant) < 0.2
    assert compute_gain(tokens, weak) > 2.5
    assert compute_gain(tokens[:, :1], weak) == 1  # Too few tokens for a preconditioner.


def test_batched_muon_equals_one_matrix_at_a_time(monkeypatch):
    tokens = torch.randn(16, 40, 96)
    expected = step_muon(tokens, layer_count=3)
    monkeypatch.setattr(Muon, "_get_batch_key", lambda _, matrix: matrix.shape)
    torch.testing.assert_close(step_muon(tokens, layer_count=3), expected, atol=1e-7, rtol=1e-4)


def make_tiny_method():
    architecture = Architecture(
        method="baseline", backbone="vit_tiny_patch16_224", depth=3, size=(32, 16)
    )
    return Baseline(BaselineNetwork(architecture), Task(identities=2, image_count=4))


@pytest.mark.parametrize("optimizer", ["sgd", "muon"])
def test_layer_decay_lowers_lr_of_earlier_blocks(optimizer):
    method = make_tiny_method()
    options = TrainOptions(optimizer=optimizer, lr=1, layer_decay=0.5, neck_lr=7)
    groups = [group for built in build_optimizers(method, options) for group in built.param_groups]
    lrs = {parameter: group["peak_lr"] for group in groups for parameter in group["params"]}
    blocks = method.network.backbone.blocks
    assert [{lrs[p] for p in block.parameters()} for block in blocks] == [{0.25}, {0.5}, {1}]
    assert lrs[method.neck.classifier.weight] == 7


@pytest.mark.parametrize("optimizer", ["sgd", "muon"])
@pytest.mark.parametrize("momentum", [0, 0.8])
def test_only_momentum_moves_weights_after_zero_gradient(optimizer, momentum):
    method = make_tiny_method()
    options = TrainOptions(optimizer=optimizer, lr=1, weight_decay=0, momentum=momentum)
    built = build_optimizers(method, options)[-1]
    matrix = method.network.backbone.blocks[0].mlp.fc1.weight
    for scale in 1, 0:
        before, matrix.grad = matrix.clone(), scale * torch.randn_like(matrix)
        built.step()
    assert torch.equal(before, matrix) == (momentum == 0)


def test_lr_schedules():
    cosine = RunSettings.parse(read_recipe("apc").settings).train
    multipliers = [compute_lr_multiplier(cosine, epoch / 60) for epoch in (5, 10, 35, 60)]
    assert multipliers == pytest.approx([0.5, 1, 0.5, 0], abs=0.003)
    staged = RunSettings.parse(read_recipe("clip-reid").settings).train
    lrs = [
        staged.lr * compute_lr_multiplier(staged, epoch / 180) for epoch in (0, 125, 149, 151, 171)
    ]
    assert lrs == pytest.approx([3.5e-4, 2.5e-6, 5e-6, 5e-7, 5e-8], rel=0.01)
    trapezoid = TrainOptions(warmup=0.1, cooldown=0.5)
    multipliers = [compute_lr_multiplier(trapezoid, progress) for progress in (0.05, 0.3, 0.5, 0.9)]
    assert multipliers == pytest.approx([0.5, 1, 1, 0.2])
