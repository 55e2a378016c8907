"""PartFormer: Awakening Latent Diverse Representation from Vision Transformer for Object Re-ID.

Equation numbers are the paper's. B is the batch size, N the part count, M the patch count and D
the dimension.
"""

import math
from typing import Literal, Self

import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt, model_validator
from torch import Tensor, nn
from torch.nn import functional as F

from reidkit.architecture import Options
from reidkit.errors import InputError
from reidkit.methods.base import Batch, Method, Network, Tensors
from reidkit.methods.baseline import validate_head_count
from reidkit.nn.attention import FewQueryAttention, apply_feed_forward
from reidkit.nn.losses import Neck, compute_cosines, pair_loss, triplet_loss
from reidkit.nn.vit import ViTBackbone


class PartOptions(Options):
    heads: PositiveInt = 6
    """N, the number of heads in the last block, and of parts."""
    alpha: NonNegativeFloat = 0.1
    """The weight of the attention diversity loss, eq. 8."""
    beta: NonNegativeFloat = 3.0
    """The weight of the correlation diversity loss, eq. 9."""
    parts: Literal["heads", "stripes", "subgrids", "queries", "none"] = "heads"
    """The partition of table 4. `none` applies eq. 8 to the plain ViT, as in table 2 (d)."""
    part_residual: bool = False
    """Add the class token's residual to each part (table 6)."""
    part_feed_forward: bool = False
    """Apply the feed-forward layer to each part (table 6)."""
    class_token: bool = True
    """Use the global feature f^g (table 6)."""
    class_feed_forward: bool = True
    """Apply the feed-forward layer to f^g."""
    ranking: Literal["triplet", "pairs"] = "triplet"
    """The metric loss: the paper's triplet loss, or the pair loss, which suits short runs."""
    pair_temperature: PositiveFloat = 0.08
    """The temperature of the pair loss."""

    @model_validator(mode="after")
    def _require_a_feature(self) -> Self:
        if self.parts == "none" and not self.class_token:
            raise ValueError('parts="none" and class_token=false leave no feature')
        return self


class HeadDisentanglingBlock(nn.Module):
    """The backbone's last block, run so that each head gives its own part feature."""

    region_mask: Tensor

    def __init__(self, backbone: ViTBackbone, options: PartOptions) -> None:
        super().__init__()
        validate_head_count(options.heads, backbone.width)
        self.options = options
        if options.parts == "queries":
            self.queries = nn.Parameter(0.02 * torch.randn(1, options.heads, backbone.width))
        elif options.parts in ("stripes", "subgrids"):
            backbone.has_fixed_grid = True
            mask = _build_region_mask(backbone.grid, options)
            self.register_buffer("region_mask", mask, persistent=False)

    def forward(self, vit: ViTBackbone, tokens: Tensor) -> Tensors:
        """Eqs. 3 to 7.

        Args:
            vit: The backbone, whose last block and final norm are used.
            tokens: The last block's input z_l, [B, 1 + M, D].

        Returns:
            `global`, f^g [B, 1, D]; `parts`, f^part [B, N, D]; and `attention`, a^I [B, N, M].
            The ablations omit `global` or `parts`.
        """
        options, block, class_token = self.options, vit.blocks[-1], tokens[:, :1]
        attention = FewQueryAttention(block, class_token, tokens, options.heads)
        outputs = {}
        if options.class_token:
            output = attention.compute_output(
                attention.logits.softmax(-1), vit.get_drop_rate(), options.class_feed_forward
            )
            outputs["global"] = vit.norm(output)
        if options.parts not in ("heads", "none"):
            return outputs | self._compute_partitions(vit, tokens, attention)

        weights = attention.logits[..., 1:].softmax(-1)  # Over the patch keys alone.
        outputs["attention"] = weights[:, 0]
        if options.parts == "heads":
            # Eq. 7: each head's output times its own slice of the output projection.
            values = attention.aggregate_values(F.pad(weights, (1, 0)))
            values = values[:, 0].unflatten(-1, (options.heads, -1))
            projections = block.attn.proj.weight.T.unflatten(0, (options.heads, -1))
            parts = block.ls1((values.transpose(0, 1) @ projections).transpose(0, 1)).float()
            parts = parts + class_token if options.part_residual else parts
            parts = apply_feed_forward(block, parts) if options.part_feed_forward else parts
            outputs["parts"] = vit.norm(parts)
        return outputs

    def _compute_partitions(
        self, vit: ViTBackbone, tokens: Tensor, attention: FewQueryAttention
    ) -> Tensors:
        """Table 4: a part is the whole block's output for one query over one region."""
        if self.options.parts == "queries":
            queries = self.queries.expand(tokens.shape[0], -1, -1)
            attention = FewQueryAttention(vit.blocks[-1], queries, tokens, self.options.heads)
            weights = attention.logits[..., 1:].softmax(-1)
        else:
            weights = (attention.logits[..., 1:] + self.region_mask[:, None]).softmax(-1)
        parts = attention.compute_output(F.pad(weights, (1, 0)))
        return {"parts": vit.norm(parts), "attention": weights.mean(dim=2)}


def _build_region_mask(grid: tuple[int, int], options: PartOptions) -> Tensor:
    """Return an additive attention mask [N, M]: 0 inside each region, very negative outside."""
    count, row, column = options.heads, torch.arange(grid[0])[:, None], torch.arange(grid[1])
    if options.parts == "stripes":
        region = (row * count // grid[0]).expand(grid)
    else:
        column_count = max(n for n in range(1, math.isqrt(count) + 1) if count % n == 0)
        region = row % (count // column_count) * column_count + column % column_count
    is_inside = region.flatten() == torch.arange(count)[:, None]
    if not is_inside.any(dim=1).all():
        raise InputError(f"{grid[0]}×{grid[1]} patches are too few for {count} {options.parts}.")
    return torch.where(is_inside, 0.0, -1e4)


def attention_diversity_loss(attention: Tensor) -> Tensor:
    """Eq. 8, L_adc. Rows are L2-normalized first; otherwise only one-hot rows could reach zero.

    Args:
        attention: Each head's weights over the patches, [B, N, M].

    Returns:
        The sum of absolute errors for each image, averaged over the batch.
    """
    identity = torch.eye(attention.shape[1], device=attention.device)
    return (compute_cosines(attention, attention) - identity).abs().sum(dim=(1, 2)).mean()


def correlation_diversity_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Eq. 9, L_cdc. The true class's logit is removed, not zeroed.

    Args:
        logits: Each part's classifier output, [B, N, identities].
        labels: Identity indices, [B].

    Returns:
        The mean over images and pairs of parts, a scalar.
    """
    _, part_count, identity_count = logits.shape
    is_true_class = labels[:, None, None] == torch.arange(identity_count, device=labels.device)
    distributions = logits.masked_fill(is_true_class, -torch.inf).softmax(-1)
    pair_sums = (distributions @ distributions.mT).triu(diagonal=1).sum(dim=(1, 2))
    return pair_sums.mean() * 2 / max(part_count * (part_count - 1), 1)


def compute_mean_feature(features: Tensors) -> Tensor:
    """Eq. 11: the mean [B, D] of `global` [B, 1, D] and `parts` [B, N, D]."""
    present = [features[name] for name in ("global", "parts") if name in features]
    return torch.cat(present, dim=1).mean(dim=1)


def select_part_maps(features: Tensors) -> Tensors:
    """Return the tensors that figures 1, 2 (c) and 4 show."""
    return {name: features[name] for name in ("attention", "parts") if name in features}


class PartLosses(nn.Module):
    """Eq. 10 without L_g: the parts' identity and metric losses, and both diversity losses."""

    def __init__(self, options: PartOptions, dim: int, identity_count: int) -> None:
        super().__init__()
        self.options = options
        part_count = 0 if options.parts == "none" else options.heads
        self.necks = nn.ModuleList(Neck(dim, identity_count) for _ in range(part_count))

    def compute_metric_loss(self, features: Tensor, labels: Tensor) -> Tensor:
        if self.options.ranking == "pairs":
            return pair_loss(features, labels, self.options.pair_temperature)
        return triplet_loss(features, labels)

    def forward(self, features: Tensors, labels: Tensor) -> Tensors:
        """Return weighted scalars from `HeadDisentanglingBlock`'s output and `labels` [B]."""
        losses = {"adc": self.options.alpha * attention_diversity_loss(features["attention"])}
        if not self.necks:
            return losses
        parts = features["parts"].unbind(1)
        logits = torch.stack([neck(part) for neck, part in zip(self.necks, parts, strict=True)], 1)
        return losses | {
            "part_identity": F.cross_entropy(logits.mT, labels[:, None].expand(-1, len(parts))),
            "part_triplet": torch.stack(
                [self.compute_metric_loss(p, labels) for p in parts]
            ).mean(),
            "cdc": self.options.beta * correlation_diversity_loss(logits, labels),
        }


class PartFormerNetwork(Network[PartOptions]):
    Options = PartOptions

    def build(self) -> None:
        super().build()
        self.disentangle = HeadDisentanglingBlock(self.backbone, self.options)

    def features(self, crops: Tensor, side: Tensor | None) -> Tensors:
        return self.disentangle(self.backbone, self.backbone(crops, side))

    def vector(self, crops: Tensor, side: Tensor | None) -> Tensor:
        return compute_mean_feature(self.features(crops, side))

    def maps(self, tokens: Tensor) -> Tensors:
        return super().maps(tokens) | select_part_maps(self.disentangle(self.backbone, tokens))


class PartFormer(Method[PartFormerNetwork, PartOptions]):
    Network = PartFormerNetwork
    is_capturable = True

    def build(self) -> None:
        if self.options.class_token:
            self.neck = Neck(self.network.dim, self.task.identities)
        self.part_losses = PartLosses(self.options, self.network.dim, self.task.identities)

    def features(self, batch: Batch) -> Tensors:
        return self.network.features(batch.crops, batch.side)

    def losses(self, features: Tensors, labels: Tensor) -> Tensors:
        """Eq. 10."""
        losses = self.part_losses(features, labels)
        if self.options.class_token:
            losses["identity"] = F.cross_entropy(self.neck(features["global"][:, 0]), labels)
            losses["triplet"] = self.part_losses.compute_metric_loss(
                features["global"][:, 0], labels
            )
        return losses
