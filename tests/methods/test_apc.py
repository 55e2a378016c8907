from types import SimpleNamespace

import numpy as np
import pytest
import torch
from torch.nn import functional as F

from reidkit.architecture import Camera
from reidkit.methods.apc.attributes import WRITTEN_ATTRIBUTES
from reidkit.methods.apc.dictionary import orthogonality_loss
from reidkit.methods.apc.generator import select_attributes
from reidkit.methods.apc.method import APC, prototype_loss
from reidkit.methods.base import StepInfo, Task
from reidkit.nn.losses import triplet_loss
from reidkit.recipes.loader import read_recipe
from reidkit.recipes.schema import RunSettings


@pytest.fixture
def build_apc(build_method):
    return lambda name="apc", **options: build_method(
        name, **{"text_depth": 1, "attributes": 8} | options
    )


def test_release_recipe_matches_published_parameter_count():
    settings = RunSettings.parse(read_recipe("apc-release").settings | {"model.size": (256, 128)})
    cameras = tuple(Camera("msmt17", str(n)) for n in range(15))
    architecture = settings.build_architecture(cameras)
    method = APC(
        APC.Network(architecture), Task(identities=1041, image_count=32_621, pretrained=False)
    )
    assert sum(p.numel() for p in method.parameters() if p.requires_grad) == 94_378_752


def test_eq_6_orthogonality_loss():
    prompts = torch.tensor([[2.0, 0], [0, 1], [-3, 4]])  # The cosines are 0, −0.6 and 0.8.
    assert orthogonality_loss(prompts, "matrix-1").item() == pytest.approx(1.4)
    assert orthogonality_loss(prompts, "frobenius").item() == pytest.approx(2**0.5)


def test_eq_7_selects_by_cosine_and_keeps_lengths():
    prompts = torch.tensor([[9.0, 9], [0.1, 0], [0, 1], [-5, 0]])
    assert torch.equal(select_attributes(torch.tensor([[1.0, 0]]), prompts)[0][0], prompts[[1, 0]])


@pytest.mark.parametrize("layers", [1, 2])
def test_eq_1_2_8_and_9_match_torch_attention(build_apc, batch, layers):
    network = build_apc(composition=layers).network.eval()
    vit, crop, prompts = network.backbone, batch.crops[:1], network.prompts.normal_()
    visual = vit.norm(vit.blocks(vit.embed_patches(crop, None)))[0]
    projected = visual @ network.projection.weight.T

    def apply_layers(module, query, memory):
        memory = module.memory_norm(memory)
        for layer in range(layers):
            query = module.norms[layer](query)
            query = query + module.attentions[layer](query, memory, memory)[0]
        return query

    selected = prompts[F.cosine_similarity(projected[:1], prompts).argsort()[4:]]
    f_a = apply_layers(
        network.compose, projected[:1], apply_layers(network.look, selected, projected)
    )
    assert torch.allclose(
        network(crop)[0], F.normalize(torch.cat([visual[0], f_a[0]]), dim=0), atol=1e-4
    )


def test_eq_14_prototype_loss():
    loss = prototype_loss(
        torch.tensor([[3.0, 4]]), torch.tensor([[2.0, 0], [0, 5]]), torch.tensor([0]), 0.1
    )
    assert loss.item() == pytest.approx(-np.log(np.exp(6) / (np.exp(6) + np.exp(8))))


@pytest.mark.parametrize(("loss", "entropies", "triplets"), [("sum", 1, 1), ("mean", 4, 2)])
def test_eq_15_total_loss(build_apc, batch, loss, entropies, triplets):
    method, y = build_apc(loss=loss), batch.labels
    f = method.features(batch)
    identity = sum(F.cross_entropy(method.necks[name](f[name]), y) for name in ("f_v", "f_a"))
    contrastive = prototype_loss(f["f_v"], method.prototypes[:, :192], y, 0.007)
    contrastive += prototype_loss(f["f_a"], method.prototypes[:, 192:], y, 0.007)
    triplet = triplet_loss(f["f_v"], y) + triplet_loss(F.normalize(f["f_a"]), y)
    orthogonality = orthogonality_loss(method.dictionary(method.text_encoder), "matrix-1")
    expected = (identity + contrastive) / entropies + triplet / triplets + 0.1 * orthogonality
    assert torch.allclose(sum(method(batch).values()), expected)


def test_eq_10_gradients_reach_prompts_but_not_text_encoder_or_slow_stream(build_apc, batch):
    method = build_apc()
    sum(method(batch).values()).backward()
    assert method.dictionary.prompts.learned.grad.any()
    assert all(
        p.grad is None for p in [*method.text_encoder.parameters(), *method.slow.parameters()]
    )


@pytest.mark.parametrize(("steps", "updates"), [(1, 1), (7, 7), (23, 6), (500, 10)])
def test_eq_11_retains_slow_share_at_any_run_length(build_apc, steps, updates):
    method, rebuild_calls = build_apc(dictionary="none", slow_share=0.3), []
    method.slow["network"].backbone.cls_token.data.fill_(1)
    method.network.backbone.cls_token.data.fill_(0)
    images = SimpleNamespace(
        sample_one_per_identity=list, apply=lambda *_: rebuild_calls.append(1) or torch.ones(5, 192)
    )
    for step in range(1, steps + 1):
        method.after_step(StepInfo(step, steps, step / steps), images)
    assert method.result().backbone.cls_token.mean().item() == pytest.approx(0.3, abs=1e-5)
    assert len(rebuild_calls) == updates - 1  # None is needed after the last.


def test_eq_12_and_13_come_from_the_slow_stream_with_no_side_embedding(build_method, batch):
    cameras = {"cameras": (Camera("a", "1"), Camera("a", "2"))}
    method = build_method("apc", architecture_fields=cameras, text_depth=1, attributes=8)
    expected = method.result().vector(batch.crops[:5], None)
    method.network.backbone.cls_token.data.normal_()
    method.dictionary.prompts.learned.data.normal_()
    small_batch = SimpleNamespace(crops=batch.crops[:5], side=torch.ones(5, 2))
    method.start(
        SimpleNamespace(
            sample_one_per_identity=list,
            apply=lambda function, rows, augment: function(small_batch),
        )
    )
    assert torch.allclose(method.prototypes, expected)


def test_ablation_options_take_effect(build_apc, batch):
    def get_parameter_shapes(method):
        return {name: tuple(p.shape) for name, p in method.dictionary.named_parameters()}

    assert set(build_apc(dictionary="none")(batch)) == {
        "identity_f_v",
        "contrastive_f_v",
        "triplet_f_v",
    }
    assert get_parameter_shapes(build_apc(attributes=16, tokens=2)) == {
        "prompts.learned": (16, 2, 512)
    }
    assert get_parameter_shapes(build_apc(dictionary="vectors")) == {"vectors": (8, 512)}
    assert get_parameter_shapes(written := build_apc(dictionary="written")) == {}
    assert len(written.result().prompts.unique(dim=0)) == len(WRITTEN_ATTRIBUTES)
    assert build_apc(orthogonality=0)(batch)["orthogonality"] == 0
    assert "caption" in build_apc(captions=True)(batch)
    prompts = torch.tensor([[3.0, 4], [1, 0], [-1, 0], [0, -1]])
    pooled = build_apc(composition=0).network.compute_attribute_feature(
        torch.tensor([[[1.0, 0]]]), prompts
    )
    assert torch.allclose(pooled[0], prompts[1] + 0.6 * prompts[0])


def test_hybrid_combines_apc_and_partformer(build_apc, batch):
    method = build_apc("hybrid")
    assert set(method(batch)) == set(build_apc()(batch)) | {
        "part_identity",
        "part_triplet",
        "adc",
        "cdc",
    }
    f = method.network.features(batch.crops, None)
    expected = torch.cat([(f["f_v"] + f["parts"].sum(dim=1)) / 7, f["f_a"]], dim=1)
    assert torch.allclose(method.network.vector(batch.crops, None), expected, atol=1e-5)
