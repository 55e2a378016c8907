from itertools import combinations

import pytest
import torch
from torch.nn import functional as F

from reidkit.methods.partformer import attention_diversity_loss, correlation_diversity_loss
from reidkit.nn.losses import triplet_loss


def test_eq_3_to_7_head_by_head(build_method, batch):
    network = build_method("partformer").network.eval()
    vit, block = network.backbone, network.backbone.blocks[-1]
    tokens, outputs = vit(batch.crops, None), network.features(batch.crops, None)
    q, k, v = block.attn.qkv(block.norm1(tokens)).chunk(3, dim=-1)
    for head in range(6):
        columns = slice(32 * head, 32 * head + 32)
        attention = (q[:, :1, columns] @ k[:, 1:, columns].mT / 32**0.5).softmax(-1)
        part = block.ls1(attention @ v[:, 1:, columns] @ block.attn.proj.weight[:, columns].T)
        assert torch.allclose(outputs["attention"][:, head], attention[:, 0], atol=1e-5)
        assert torch.allclose(outputs["parts"][:, head], vit.norm(part)[:, 0], atol=1e-4)
    block.attn.num_heads, block.attn.head_dim = 6, 32
    assert torch.allclose(outputs["global"][:, 0], vit.norm(block(tokens))[:, 0], atol=1e-4)


def test_eq_8_attention_diversity_loss():
    disjoint, overlapping = (
        torch.tensor([[0.5, 0.5, 0, 0], [0, 0, 0.5, 0.5]]),
        torch.tensor([[0.5, 0.5, 0, 0], [0, 0.5, 0.5, 0]]),
    )
    assert attention_diversity_loss(disjoint[None]).item() == pytest.approx(0, abs=1e-6)
    assert attention_diversity_loss(torch.stack([disjoint, overlapping])).item() == pytest.approx(
        (0 + 2 * 0.5) / 2
    )


def test_eq_9_correlation_diversity_loss():
    logits, labels = torch.randn(3, 6, 5), torch.tensor([0, 4, 2])
    distributions = [
        row[:, torch.arange(5) != label].softmax(-1)
        for row, label in zip(logits, labels, strict=True)
    ]
    pairs = [a @ b for image in distributions for a, b in combinations(image, 2)]
    assert len(pairs) == 3 * 15
    assert torch.allclose(correlation_diversity_loss(logits, labels), torch.stack(pairs).mean())


def test_eq_10_and_11_total_loss_and_test_feature(build_method, batch):
    method, labels = build_method("partformer"), batch.labels
    outputs = method.features(batch)
    global_feature, parts = outputs["global"][:, 0], outputs["parts"].unbind(1)
    logits = [neck(part) for neck, part in zip(method.part_losses.necks, parts, strict=True)]
    expected = F.cross_entropy(method.neck(global_feature), labels) + triplet_loss(
        global_feature, labels
    )
    expected += (
        sum(
            F.cross_entropy(d, labels) + triplet_loss(f, labels)
            for d, f in zip(logits, parts, strict=True)
        )
        / 6
    )
    expected += 0.1 * attention_diversity_loss(outputs["attention"])
    expected += 3 * correlation_diversity_loss(torch.stack(logits, 1), labels)
    assert torch.allclose(sum(method(batch).values()), expected)
    assert torch.allclose(
        method.network.vector(batch.crops, None), (global_feature + sum(parts)) / 7, atol=1e-6
    )


@pytest.mark.parametrize(
    ("option", "changed"),
    [
        ({"alpha": 0.5}, {"adc"}),
        ({"beta": 1}, {"cdc"}),
        ({"ranking": "pairs"}, {"triplet", "part_triplet"}),
        ({"part_residual": True}, {"part_identity", "part_triplet", "cdc"}),
        ({"part_feed_forward": True}, {"part_identity", "part_triplet", "cdc"}),
        ({"class_feed_forward": False}, {"identity", "triplet"}),
    ],
)
def test_ablation_changes_only_expected_losses(build_method, batch, option, changed):
    before, after = build_method("partformer")(batch), build_method("partformer", **option)(batch)
    assert {name for name in before if not torch.equal(before[name], after[name])} == changed


def test_ablations_that_remove_or_regroup(build_method, batch):
    assert set(build_method("partformer", parts="none")(batch)) == {"identity", "triplet", "adc"}
    assert set(build_method("partformer", class_token=False)(batch)) == {
        "part_identity",
        "part_triplet",
        "adc",
        "cdc",
    }
    assert [
        build_method("partformer", heads=n).features(batch)["parts"].shape[1] for n in (2, 3, 12)
    ] == [
        2,
        3,
        12,
    ]
    assert not torch.allclose(
        *(build_method("baseline", heads=n).features(batch)["f"] for n in (6, 12))
    )
    assert build_method("partformer", parts="queries").network.disentangle.queries.shape == (
        1,
        6,
        192,
    )


@pytest.mark.parametrize(("parts", "first"), [("stripes", [0, 1, 2]), ("subgrids", [0, 2, 9, 11])])
def test_partition_attends_only_to_its_region(build_method, batch, parts, first):
    is_attended = build_method("partformer", parts=parts).features(batch)["attention"][0] > 0
    assert is_attended[0].nonzero().flatten().tolist() == first
    assert (is_attended.sum(dim=0) == 1).all()
