import math

import pytest
import torch
from torch.nn import functional as F

from reidkit.methods.partformer import compute_mean_feature
from reidkit.nn.memory_bank import memory_bank_loss


def test_memory_bank_loss_ignores_unseen_identities():
    memory = torch.tensor([[2.0, 0], [0, 0], [0, 1]])
    features = torch.tensor([[-1.0, -1], [1, 0]])
    assert memory_bank_loss(features, memory, torch.tensor([0, 1])) == pytest.approx(
        math.log(2) / 2
    )
    assert memory_bank_loss(features, 0 * memory, torch.tensor([0, 1])) == 0


def test_memory_bank_stores_mean_feature_per_identity(build_method, batch):
    method = build_method("quick")
    assert method(batch)["memory"] == 0
    feature = compute_mean_feature(method.features(batch))
    pairs = F.normalize(feature - feature.mean(dim=0)).unflatten(0, (4, 2)).mean(dim=1)
    assert torch.allclose(F.normalize(method.memory_bank[:4]), F.normalize(pairs), atol=1e-5)
    assert not method.memory_bank[4].any()
    assert method(batch)["memory"] > 0


def test_quick_with_default_weights_matches_partformer(build_method, batch):
    paper = build_method("partformer", ranking="pairs")(batch)
    plain = build_method("quick", identity_weight=1, pair_temperature=0.08)(batch)
    torch.testing.assert_close(plain, paper | {"memory": torch.tensor(0.0)})
    changed = {name for name, loss in build_method("quick")(batch).items() if loss != plain[name]}
    assert changed == {"identity", "part_identity", "triplet", "part_triplet"}
