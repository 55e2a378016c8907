import math

import pytest
import torch

from reidkit.architecture import Architecture, Camera
from reidkit.nn.attention import attend, compute_class_output, run_block
from reidkit.nn.losses import Neck, pair_loss, triplet_loss, two_way_contrastive_loss
from reidkit.nn.vit import ViTBackbone, compute_patch_grid

CAMERAS = (Camera("a", "3", "front"), Camera("a", "3", "rear"), Camera("a", "4"))


def test_patch_grid():
    assert [math.prod(compute_patch_grid((256, 128), 16, stride)) for stride in (16, 12)] == [
        128,
        210,
    ]


def test_run_block_matches_timm(build_method):
    block, x = build_method("baseline").network.backbone.blocks[0], torch.randn(3, 7, 192)
    assert torch.allclose(run_block(block, x), block(x), atol=1e-5)
    assert torch.allclose(compute_class_output(block, x), block(x)[:, 0], atol=1e-5)


def test_half_precision_attention_equals_the_fused_kernel():
    q, k, v = torch.randn(3, 2, 5, 32)
    bias = torch.full((5, 5), -torch.inf).triu(1)
    half = attend(q.bfloat16(), k.bfloat16(), v.bfloat16(), 4, bias)
    assert torch.allclose(half.float(), attend(q, k, v, 4, bias), atol=0.03)


@pytest.mark.parametrize("side_tokens", ["all", "class"])
def test_side_embedding_shifts_selected_tokens(batch, side_tokens):
    architecture = Architecture(
        method="baseline",
        backbone="vit_tiny_patch16_224",
        size=(96, 48),
        cameras=CAMERAS,
        side_tokens=side_tokens,
    )
    vit = ViTBackbone(architecture)
    shift = vit.embed_patches(batch.crops[:1], torch.tensor([[0.0, 0, 1]])) - vit.embed_patches(
        batch.crops[:1], None
    )
    assert torch.allclose(shift[0, 0], 3 * vit.side[2], atol=1e-6)
    assert torch.allclose(shift[0, 1:], 3 * vit.side[2] * (side_tokens == "all"), atol=1e-6)


def test_camera_is_scoped_to_its_source():
    architecture = Architecture(
        method="baseline", backbone="vit_tiny_patch16_224", size=(96, 48), cameras=CAMERAS
    )
    assert architecture.get_side_weights("a", "3", "rear").tolist() == [0, 1, 0]
    assert architecture.get_side_weights(None, "3").tolist() == [0.5, 0.5, 0]
    for source, camera in ("b", "3"), ("a", "9"), ("a", None):
        assert architecture.get_side_weights(source, camera) == pytest.approx([1 / 3] * 3)


def test_triplet_loss_mines_hardest_pairs():
    points, labels = torch.tensor([[0.0], [3], [4], [9]]), torch.tensor([0, 0, 1, 1])
    differences = [3 - 4, 3 - 1, 5 - 1, 5 - 6]
    assert triplet_loss(points, labels, 0.3).item() == pytest.approx((2.3 + 4.3) / 4)
    assert triplet_loss(points, labels).item() == pytest.approx(
        sum(math.log1p(math.exp(g)) for g in differences) / 4
    )


def test_pair_loss():
    points, labels = (
        5 + torch.tensor([[1.0, 0], [0, 1], [-1, 0], [0, -1]]),
        torch.tensor([0, 0, 1, 1]),
    )
    # Centered, branch_losses has its positive at a cosine of 0, and negatives at 0 and −1.
    assert pair_loss(points, labels, 0.5).item() == pytest.approx(math.log(1 + 1 + math.exp(-2)))


def test_neck_has_no_shift_or_bias():
    learned = [name for name, p in Neck(4, 3).named_parameters() if p.requires_grad]
    assert learned == ["norm.weight", "classifier.weight"]


def test_contrastive_loss_treats_same_identity_as_positive():
    logits, labels = torch.randn(4, 4), torch.tensor([0, 0, 0, 1])
    terms = [
        -side.log_softmax(1)[i, labels == labels[i]].mean()
        for side in (logits, logits.T)
        for i in range(4)
    ]
    assert torch.allclose(two_way_contrastive_loss(logits, labels), sum(terms) / 4)
