"""CLIP's text encoder, and learned prompts for it.

B is the batch size, N the token count and D the dimension, `WIDTH`.
"""

from collections.abc import Mapping, Sequence

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from timm.layers import QuickGELU
from timm.models import vision_transformer
from torch import Tensor, nn

from reidkit.downloads import guard_download
from reidkit.errors import InputError
from reidkit.nn.attention import (
    Block,
    apply_feed_forward,
    apply_output_projection,
    attend,
    project_qkv,
)
from reidkit.nn.compilation import compilable
from reidkit.nn.pretrained import CLIP_FILE, CLIP_REPOSITORY
from reidkit.nn.tokenizer import CONTEXT_LENGTH, VOCABULARY_SIZE, tokenize

WIDTH, HEAD_COUNT, DEPTH = 512, 8, 12
PROMPT_PREFIX = "A photo of a"
OPENAI_BLOCK_NAMES = {
    "transformer.resblocks.": "blocks.",
    ".ln_1.": ".norm1.",
    ".ln_2.": ".norm2.",
    ".in_proj_": ".qkv.",
    ".out_proj.": ".proj.",
    ".c_fc.": ".fc1.",
    ".c_proj.": ".fc2.",
}


def rename_key(key: str, replacements: Mapping[str, str]) -> str:
    """Return a state-dict `key` with each of `replacements` applied in order."""
    for old, new in replacements.items():
        key = key.replace(old, new)
    return key


def _attend_causally(
    block: Block, prefix: Tensor, x: Tensor, mask: Tensor
) -> tuple[Tensor, Tensor]:
    """Run the whole block on the shared `prefix` [1, P, D], and its attention on `x` [B, N, D]."""
    length = prefix.shape[1]
    (prefix_q, prefix_k, prefix_v), (q, k, v) = project_qkv(block, prefix), project_qkv(block, x)
    k = torch.cat([prefix_k.expand(len(x), -1, -1), k], dim=1)
    v = torch.cat([prefix_v.expand(len(x), -1, -1), v], dim=1)
    x = apply_output_projection(block, x, attend(q, k, v, HEAD_COUNT, mask[length:]))
    attended = attend(prefix_q, prefix_k, prefix_v, HEAD_COUNT, mask[:length, :length])
    return apply_feed_forward(block, apply_output_projection(block, prefix, attended)), x


@compilable
def _run_causal_block(
    block: Block, prefix: Tensor, x: Tensor, mask: Tensor
) -> tuple[Tensor, Tensor]:
    prefix, x = _attend_causally(block, prefix, x, mask)
    return prefix, apply_feed_forward(block, x)


class TextEncoder(nn.Module):
    """The encoder is causal, so the padding after the end token has no effect and is not run."""

    def __init__(self, depth: int = DEPTH) -> None:
        super().__init__()
        self.token_embedding = nn.Embedding(VOCABULARY_SIZE, WIDTH)
        self.positional_embedding = nn.Parameter(0.01 * torch.randn(CONTEXT_LENGTH, WIDTH))
        self.blocks: Sequence[Block] = nn.ModuleList(  # type: ignore[assignment]
            vision_transformer.Block(
                WIDTH, HEAD_COUNT, qkv_bias=True, act_layer=QuickGELU, norm_layer=nn.LayerNorm
            )
            for _ in range(depth)
        )
        self.ln_final = nn.LayerNorm(WIDTH)
        self.text_projection = nn.Parameter(WIDTH**-0.5 * torch.randn(WIDTH, WIDTH))

    def load_pretrained(self) -> None:
        """Load OpenAI's CLIP ViT-B/16 text weights, downloading them if needed."""
        with guard_download(CLIP_REPOSITORY):
            path = hf_hub_download(CLIP_REPOSITORY, CLIP_FILE)
        with safe_open(path, "pt") as file:
            source_keys = {rename_key(key, OPENAI_BLOCK_NAMES): key for key in file.keys()}  # noqa: SIM118
            self.load_state_dict({k: file.get_tensor(source_keys[k]) for k in self.state_dict()})

    def forward(self, tokens: Tensor) -> Tensor:
        """Return the joint-space embeddings [B, D] of token ids [B, N]."""
        embedded = self.token_embedding(tokens)
        return self.encode(embedded[:1, :1], embedded[:, 1:], tokens.argmax(dim=1) - 1)

    def encode(self, prefix: Tensor, x: Tensor, output_index: Tensor | int = -1) -> Tensor:
        """Encode sequences that share a prefix, which is computed once.

        Args:
            prefix: Embedded tokens, [1, P, D].
            x: The embedded tokens after the prefix, [B, N, D].
            output_index: The index in `x` of the token to return; an int or [B].

        Returns:
            Joint-space embeddings, [B, D].
        """
        prefix_length, length = prefix.shape[1], prefix.shape[1] + x.shape[1]
        prefix = prefix + self.positional_embedding[:prefix_length]
        x = x + self.positional_embedding[prefix_length:length]
        mask = torch.full((length, length), -torch.inf, device=x.device).triu(1)
        *blocks, last_block = self.blocks
        for block in blocks:
            prefix, x = _run_causal_block(block, prefix, x, mask)
        _, x = _attend_causally(last_block, prefix, x, mask)
        x = apply_feed_forward(last_block, x[torch.arange(len(x), device=x.device), output_index])
        return self.ln_final(x) @ self.text_projection


def build_frozen_encoder(depth: int, pretrained: bool) -> TextEncoder:
    encoder = TextEncoder(depth).requires_grad_(False)
    if pretrained:
        encoder.load_pretrained()
    return encoder


class Prompts(nn.Module):
    """`count` prompts "A photo of a [P]¹…[P]ᴸ noun.", each with `length` learned tokens.

    With `read_padding`, the output is taken at the padding token after the end token.

    Raises:
        InputError: A prompt would exceed `CONTEXT_LENGTH`.
    """

    prefix: Tensor
    suffix: Tensor

    def __init__(
        self, encoder: TextEncoder, count: int, length: int, noun: str, read_padding: bool = False
    ) -> None:
        super().__init__()
        prefix = tokenize([PROMPT_PREFIX])[:, :-1]
        suffix = tokenize([f"{noun}." if noun else ""])[:, 1:]
        suffix = nn.functional.pad(suffix, (0, int(read_padding)))
        if prefix.shape[1] + length + suffix.shape[1] > CONTEXT_LENGTH:
            raise InputError(
                f"method.tokens is {length}; a whole prompt has at most {CONTEXT_LENGTH} tokens."
            )
        self.register_buffer("prefix", encoder.token_embedding(prefix))
        self.register_buffer("suffix", encoder.token_embedding(suffix))
        self.learned = nn.Parameter(0.02 * torch.randn(count, length, WIDTH))

    def forward(self, encoder: TextEncoder, indices: Tensor | slice = slice(None)) -> Tensor:
        """Return the embeddings [B, D] of the prompts at `indices`."""
        learned = self.learned[indices]
        suffix = self.suffix.expand(len(learned), -1, -1)
        return encoder.encode(self.prefix, torch.cat([learned, suffix], dim=1))
