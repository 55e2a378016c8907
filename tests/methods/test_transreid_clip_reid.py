from dataclasses import replace

import torch
from torch.nn import functional as F

from reidkit.methods.transreid import build_jigsaw_indices
from reidkit.nn.losses import triplet_loss


def test_jigsaw_rotates_interleaves_and_splits():
    assert build_jigsaw_indices(8, 2, 4).tolist() == [[0, 3, 7], [0, 4, 8], [0, 5, 1], [0, 6, 2]]
    assert build_jigsaw_indices(9, 2, 4).tolist() == [[0, 3, 8], [0, 4, 9], [0, 5, 1], [0, 6, 2]]


def test_transreid_feature_and_loss(build_method, batch):
    method = build_method("transreid")
    network, vit = method.network, method.network.backbone
    tokens = vit(batch.crops, None)
    global_feature = vit.norm(vit.blocks[-1](tokens))[:, 0]
    local = [
        network.local_norm(network.local_block(tokens[:, group]))[:, 0]
        for group in network.group_indices
    ]
    assert torch.allclose(
        network.vector(batch.crops, None),
        torch.cat([global_feature, *(f / 4 for f in local)], 1),
        atol=1e-4,
    )
    branch_losses = [
        F.cross_entropy(n(f), batch.labels) + triplet_loss(f, batch.labels)
        for n, f in zip(method.necks, [global_feature, *local], strict=True)
    ]
    assert torch.allclose(
        sum(method(batch).values()), branch_losses[0] / 2 + sum(branch_losses[1:]) / 8, atol=1e-4
    )


def test_clip_reid_trains_prompts_then_image_encoder(build_method, batch):
    method = build_method("clip-reid", text_depth=1)

    def list_trained_modules(batch):
        method.zero_grad()
        sum(method(batch).values()).backward()
        return {name.split(".")[0] for name, p in method.named_parameters() if p.grad is not None}

    assert list_trained_modules(replace(batch, is_prelude=True)) == {"prompts"}
    assert list_trained_modules(batch) == {"network", "necks"}
    f, y = method.features(batch), batch.labels
    texts = method.prompts(method.text_encoder)
    expected = 0.25 * sum(
        F.cross_entropy(method.necks[n](f[n]), y, label_smoothing=0.1) for n in ("f_v", "r")
    )
    expected += sum(triplet_loss(f[name], y, 0.3) for name in ("penultimate", "f_v", "r"))
    expected += F.cross_entropy(f["r"] @ texts.T, y, label_smoothing=0.1)
    assert torch.allclose(sum(method(batch).values()), expected, atol=1e-3)
