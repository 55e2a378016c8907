"""The losses that the methods share. B is the batch size and D the dimension."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


class Neck(nn.Module):
    """BNNeck (Luo et al., CVPRW 2019): BatchNorm with no shift, then a classifier with no bias.

    It maps features [B, `dim`] to logits [B, `identity_count`].
    """

    def __init__(self, dim: int, identity_count: int) -> None:
        super().__init__()
        self.norm = nn.BatchNorm1d(dim)
        self.norm.bias.requires_grad_(False)
        self.classifier = nn.Linear(dim, identity_count, bias=False)
        nn.init.normal_(self.classifier.weight, std=0.001)

    def forward(self, features: Tensor) -> Tensor:
        return self.classifier(self.norm(features))


def compute_cosines(a: Tensor, b: Tensor) -> Tensor:
    """Return the cosines [..., M, N] between the rows of `a` [..., M, D] and `b` [..., N, D]."""
    return F.normalize(a, dim=-1) @ F.normalize(b, dim=-1).mT


def triplet_loss(features: Tensor, labels: Tensor, margin: float | None = None) -> Tensor:
    """Batch-hard triplet loss on Euclidean distances (Hermans et al., 2017).

    Args:
        features: [B, D].
        labels: Identity indices, [B].
        margin: The hinge's margin, or None for the soft margin.

    Returns:
        The mean over anchors, a scalar.
    """
    squared_norms = features.square().sum(dim=1)
    squared_distances = squared_norms[:, None] + squared_norms - 2 * features @ features.T
    distances = squared_distances.clamp_min(1e-12).sqrt()
    is_positive = labels[:, None] == labels
    hardest_positive = distances.masked_fill(~is_positive, 0).amax(dim=1)
    hardest_negative = distances.masked_fill(is_positive, torch.inf).amin(dim=1)
    difference = hardest_positive - hardest_negative
    return (F.softplus(difference) if margin is None else F.relu(difference + margin)).mean()


def pair_loss(features: Tensor, labels: Tensor, temperature: float) -> Tensor:
    """Contrast each positive pair with all of its anchor's negatives, by centered cosine.

    Every pair gives a gradient, where a triplet uses only the hardest, so short runs learn faster.

    Args:
        features: [B, D].
        labels: Identity indices, [B].
        temperature: The divisor of the cosines.

    Returns:
        The mean over positive pairs, a scalar.
    """
    centered = features - features.mean(dim=0)
    logits = compute_cosines(centered, centered) / temperature
    is_positive = labels[:, None] == labels
    negatives = logits.masked_fill(is_positive, -torch.inf).logsumexp(dim=1, keepdim=True)
    is_pair = is_positive & ~torch.eye(len(labels), dtype=torch.bool, device=labels.device)
    return (F.softplus(negatives - logits) * is_pair).sum() / is_pair.sum()


def two_way_contrastive_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Image-to-text plus text-to-image cross-entropy; all pairs of one identity are positives.

    Args:
        logits: Image-text similarities, [B, B].
        labels: Identity indices, [B].

    Returns:
        A scalar.
    """
    is_positive = (labels[:, None] == labels).float()
    targets = is_positive / is_positive.sum(dim=1, keepdim=True)
    return F.cross_entropy(logits, targets) + F.cross_entropy(logits.T, targets)
