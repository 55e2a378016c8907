"""A memory bank with one running feature for each identity, as a source of negatives."""

import torch
from torch import Tensor
from torch.nn import functional as F

from reidkit.nn.losses import compute_cosines

TEMPERATURE, UPDATE_RATE = 0.05, 0.7


def memory_bank_loss(features: Tensor, memory_bank: Tensor, labels: Tensor) -> Tensor:
    """Cross-entropy of the cosines to the bank. Identities not seen yet are ignored.

    Args:
        features: [B, D].
        memory_bank: [identities, D], with a row of zeros for an identity not seen yet.
        labels: Identity indices, [B].

    Returns:
        A scalar.
    """
    is_seen = memory_bank.any(dim=1)
    logits = (compute_cosines(features, memory_bank) / TEMPERATURE).masked_fill(~is_seen, -1e4)
    return (F.cross_entropy(logits, labels, reduction="none") * is_seen[labels]).mean()


@torch.no_grad()
def update_memory_bank(memory_bank: Tensor, features: Tensor, labels: Tensor) -> None:
    """Move the rows at `labels` [B] towards their identities' mean `features` [B, D], in place."""
    is_positive = (labels[:, None] == labels).float()
    means = is_positive @ features / is_positive.sum(dim=1, keepdim=True)
    memory_bank[labels] = memory_bank[labels].lerp(means, UPDATE_RATE)
