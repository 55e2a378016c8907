"""timm's transformer blocks, split into the stages that the methods recombine.

B is the batch size, N the token count, Q the query count and D the dimension.
"""

from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reidkit.distributed import sample_uniform
from reidkit.nn.compilation import compilable


class Attention(Protocol):
    qkv: nn.Linear
    proj: nn.Linear
    num_heads: int


class Block(Protocol):
    """The submodules of `timm.models.vision_transformer.Block`."""

    norm1: nn.Module
    attn: Attention
    ls1: nn.Module
    norm2: nn.Module
    mlp: nn.Module
    ls2: nn.Module


def attend(q: Tensor, k: Tensor, v: Tensor, head_count: int, bias: Tensor | None = None) -> Tensor:
    """Return multi-head attention [B, Q, D] of `q` [B, Q, D] over `k` and `v` [B, N, D].

    `bias` [Q, N] is added to the logits.
    """
    q, k, v = (x.unflatten(-1, (head_count, -1)).transpose(1, 2) for x in (q, k, v))
    bias = None if bias is None else bias.to(q.dtype)
    if q.is_cpu and q.dtype == torch.bfloat16:
        # At these lengths plain products are up to three times as fast as the fused CPU kernel.
        logits = (q * q.shape[-1] ** -0.5).contiguous() @ k.mT.contiguous()
        output = (logits if bias is None else logits + bias).softmax(-1) @ v.contiguous()
    else:
        output = F.scaled_dot_product_attention(q, k, v, bias)
    return output.transpose(1, 2).flatten(2)


def sample_drop_mask(x: Tensor, rate: float) -> Tensor | None:
    """Return stochastic depth's scale [B, 1, 1] for one residual branch; None if `rate` is 0."""
    if not rate:
        return None
    return (sample_uniform(len(x), 1, 1, device=x.device) >= rate) / (1 - rate)


def _add_residual(x: Tensor, branch: Tensor, drop_mask: Tensor | None) -> Tensor:
    return x + (branch if drop_mask is None else branch * drop_mask)


def project_qkv(block: Block, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Return the queries, keys and values of `x`, each [B, N, D]."""
    return block.attn.qkv(block.norm1(x)).chunk(3, dim=-1)


def apply_output_projection(
    block: Block, x: Tensor, attended: Tensor, drop_mask: Tensor | None = None
) -> Tensor:
    """Return `x` plus the projection of the heads' concatenated outputs, `attended`."""
    return _add_residual(x, block.ls1(block.attn.proj(attended)), drop_mask)


def apply_feed_forward(block: Block, x: Tensor, drop_mask: Tensor | None = None) -> Tensor:
    """Return `x` plus the block's feed-forward branch."""
    return _add_residual(x, block.ls2(block.mlp(block.norm2(x))), drop_mask)


@compilable
def _run_masked_block(
    block: Block, x: Tensor, attention_mask: Tensor | None, mlp_mask: Tensor | None
) -> Tensor:
    attended = attend(*project_qkv(block, x), block.attn.num_heads)
    x = apply_output_projection(block, x, attended, attention_mask)
    return apply_feed_forward(block, x, mlp_mask)


def run_block(block: Block, x: Tensor, drop_rate: float = 0) -> Tensor:
    """Run a whole transformer block.

    Args:
        block: One of `backbone.blocks`.
        x: Tokens, [B, N, D].
        drop_rate: The rate of stochastic depth. Its masks do not depend on the process count.

    Returns:
        Tokens, [B, N, D].
    """
    masks = sample_drop_mask(x, drop_rate), sample_drop_mask(x, drop_rate)
    return _run_masked_block(block, x, *masks)


class FewQueryAttention:
    """A block's attention for `queries` [B, Q, D] over `tokens` [B, N, D], where Q is small.

    It multiplies the queries by the key matrix, and the weighted sums of tokens by the value
    matrix. That is far cheaper than computing a key and a value for every token.

    Attributes:
        logits: float32 [B, Q, heads, N].
    """

    def __init__(self, block: Block, queries: Tensor, tokens: Tensor, head_count: int) -> None:
        self._block, self._queries, self._head_count = block, queries, head_count
        self._tokens = block.norm1(tokens)
        query_weight, key_weight, self._value_weight = block.attn.qkv.weight.chunk(3)
        # The key bias shifts all logits of a query equally, so it cancels in the softmax.
        query_bias, _, self._value_bias = block.attn.qkv.bias.chunk(3)
        q = F.linear(block.norm1(queries), query_weight, query_bias)
        q = q.flatten(0, 1).unflatten(-1, (head_count, -1)).transpose(0, 1)  # [heads, B·Q, d]
        q = (q * q.shape[-1] ** -0.5) @ key_weight.unflatten(0, (head_count, -1))
        q = q.transpose(0, 1).reshape(-1, queries.shape[1] * head_count, tokens.shape[-1])
        self.logits = (q @ self._tokens.mT).unflatten(1, (-1, head_count)).float()

    def aggregate_values(self, weights: Tensor) -> Tensor:
        """Return each head's values summed by `weights` [B, Q, heads, N], as [B, Q, D]."""
        dim, head_count = self._tokens.shape[-1], self._head_count
        pooled = (weights.flatten(1, 2) @ self._tokens).reshape(-1, head_count, dim)
        values = pooled.transpose(0, 1) @ self._value_weight.unflatten(0, (head_count, -1)).mT
        return values.transpose(0, 1).reshape(-1, weights.shape[1], dim) + self._value_bias

    def compute_output(
        self, weights: Tensor, drop_rate: float = 0, feed_forward: bool = True
    ) -> Tensor:
        """Return the block's output [B, Q, D] for attention `weights` [B, Q, heads, N]."""
        block, x = self._block, self._queries
        attended = self.aggregate_values(weights)
        x = apply_output_projection(block, x, attended, sample_drop_mask(x, drop_rate))
        return apply_feed_forward(block, x, sample_drop_mask(x, drop_rate)) if feed_forward else x


def compute_class_output(
    block: Block, tokens: Tensor, head_count: int | None = None, drop_rate: float = 0
) -> Tensor:
    """Return `run_block(block, tokens)[:, 0]`, [B, D], without computing the other tokens."""
    attention = FewQueryAttention(block, tokens[:, :1], tokens, head_count or block.attn.num_heads)
    return attention.compute_output(attention.logits.softmax(-1), drop_rate)[:, 0]
