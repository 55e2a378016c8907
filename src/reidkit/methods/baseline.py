"""The baseline of both papers: the class token, with identity and triplet losses."""

from pydantic import PositiveInt
from torch import Tensor
from torch.nn import functional as F

from reidkit.architecture import Options
from reidkit.errors import InputError
from reidkit.methods.base import Batch, Method, Network, Tensors
from reidkit.nn.attention import FewQueryAttention, compute_class_output
from reidkit.nn.losses import Neck, triplet_loss


def validate_head_count(head_count: int | None, dim: int) -> None:
    if head_count and dim % head_count:
        raise InputError(
            f"method.heads is {head_count}; it must divide the backbone's dimension, {dim}."
        )


class BaselineOptions(Options):
    heads: PositiveInt | None = None
    """The number of heads in the last block; the backbone's own if unset."""
    margin: float | None = None
    """The triplet margin; the soft margin if unset."""


class BaselineNetwork(Network[BaselineOptions]):
    Options = BaselineOptions

    def build(self) -> None:
        super().build()
        validate_head_count(self.options.heads, self.dim)

    def vector(self, crops: Tensor, side: Tensor | None) -> Tensor:
        vit = self.backbone
        tokens, head_count = vit(crops, side), self.options.heads
        return vit.norm(
            compute_class_output(vit.blocks[-1], tokens, head_count, vit.get_drop_rate())
        )

    def maps(self, tokens: Tensor) -> Tensors:
        block = self.backbone.blocks[-1]
        head_count = self.options.heads or block.attn.num_heads
        logits = FewQueryAttention(block, tokens[:, :1], tokens, head_count).logits
        return super().maps(tokens) | {"attention": logits[:, 0, :, 1:].softmax(-1)}


class Baseline(Method[BaselineNetwork, BaselineOptions]):
    Network = BaselineNetwork
    is_capturable = True

    def build(self) -> None:
        self.neck = Neck(self.network.dim, self.task.identities)

    def features(self, batch: Batch) -> Tensors:
        return {"f": self.network.vector(batch.crops, batch.side)}

    def losses(self, features: Tensors, labels: Tensor) -> Tensors:
        return {
            "identity": F.cross_entropy(self.neck(features["f"]), labels),
            "triplet": triplet_loss(features["f"], labels, self.options.margin),
        }
