"""The Attribute Prompt Generator: one stream of APC, and all that a saved model holds."""

from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reidkit.errors import InputError
from reidkit.methods.apc.attributes import WRITTEN_ATTRIBUTES
from reidkit.methods.apc.options import APCOptions
from reidkit.methods.base import Network, Tensors
from reidkit.nn.attention import attend, compute_class_output, run_block
from reidkit.nn.losses import compute_cosines
from reidkit.nn.text_encoder import HEAD_COUNT, WIDTH, TextEncoder
from reidkit.nn.tokenizer import tokenize


class CrossAttention(nn.Module):
    """`layer_count` layers of eq. 8 or eq. 9. The residual is the normalized query."""

    def __init__(self, layer_count: int) -> None:
        super().__init__()
        self.memory_norm = nn.LayerNorm(WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(layer_count))
        self.attentions = nn.ModuleList(
            nn.MultiheadAttention(WIDTH, HEAD_COUNT) for _ in range(layer_count)
        )

    def forward(self, query: Tensor, memory: Tensor) -> Tensor:
        """Return `query` [B, Q, 512] after attending over `memory` [B, N, 512]."""
        memory = self.memory_norm(memory)
        for norm, module in zip(self.norms, self.attentions, strict=True):
            attention, query = cast(nn.MultiheadAttention, module), norm(query)
            weights, biases = attention.in_proj_weight.chunk(3), attention.in_proj_bias.chunk(3)
            q, k, v = map(F.linear, (query, memory, memory), weights, biases)
            query = query + attention.out_proj(attend(q, k, v, HEAD_COUNT))
        return query


def select_attributes(r: Tensor, prompts: Tensor) -> tuple[Tensor, Tensor]:
    """Eq. 7: select the K = S / 2 prompts with the highest cosine to each image.

    Args:
        r: The projected class tokens, [B, 512].
        prompts: g, [S, 512].

    Returns:
        The selected prompts [B, K, 512], not normalized, and their cosines [B, K].
    """
    with torch.autocast(r.device.type, enabled=False):
        top = compute_cosines(r.float(), prompts.float()).topk(len(prompts) // 2)
    return F.embedding(top.indices, prompts), top.values


class AttributePromptGenerator(Network[APCOptions]):
    """Submodule names are keys in `model.safetensors`: `look` is eq. 8 and `compose` eq. 9."""

    Options = APCOptions
    prompts: Tensor  # Eq. 5's g. It is constant once trained, so the text encoder is not saved.

    def build(self) -> None:
        super().build()
        options = self.options
        self.has_attributes = options.dictionary != "none"
        if self.has_attributes:
            self.dim += WIDTH
            self.projection = nn.Linear(self.backbone.width, WIDTH, bias=False)
            is_written = options.dictionary == "written"
            count = len(WRITTEN_ATTRIBUTES) if is_written else options.attributes
            self.register_buffer("prompts", torch.zeros(count, WIDTH))
        if self.has_attributes and options.composition:
            self.look = CrossAttention(options.composition)
            self.compose = CrossAttention(options.composition)
        if options.captions:
            if not self.has_attributes:
                raise InputError('method.captions cannot be used with method.dictionary="none".')
            self.text, self.text_dim = TextEncoder(options.text_depth), WIDTH

    def load_pretrained(self) -> None:
        self.backbone.load_pretrained(self.projection if self.has_attributes else None)
        if self.options.captions:
            self.text.load_pretrained()

    def compute_attribute_feature(self, projected: Tensor, prompts: Tensor) -> Tensor:
        """Eqs. 7 to 9.

        Args:
            projected: R, [B, 1 + M, 512], whose class token is r.
            prompts: g, [S, 512].

        Returns:
            f_a, [B, 512].
        """
        selected, cosines = select_attributes(projected[:, 0], prompts)
        if not self.options.composition:  # Table VI (c).
            return (cosines[:, None] @ selected)[:, 0]
        attributes = self.look(selected, projected)  # Eq. 8
        return self.compose(projected[:, :1], attributes)[:, 0]  # Eq. 9

    def _run_last_block(self, tokens: Tensor) -> Tensor:
        """Eq. 1: F, [B, 1 + M, D]."""
        vit = self.backbone
        return vit.norm(run_block(vit.blocks[-1], tokens, vit.get_drop_rate()))

    def run_head(self, tokens: Tensor, prompts: Tensor | None) -> Tensors:
        """Eqs. 1, 2 and 7 to 9.

        Args:
            tokens: The last block's input, [B, 1 + M, D].
            prompts: g, [S, 512], or None for the saved prompts.

        Returns:
            `f_v` [B, D] and, with a dictionary, `f_a` [B, 512].
        """
        if not self.has_attributes:
            vit = self.backbone
            output = compute_class_output(vit.blocks[-1], tokens, drop_rate=vit.get_drop_rate())
            return {"f_v": vit.norm(output)}
        visual = self._run_last_block(tokens)
        prompts = self.prompts if prompts is None else prompts
        f_a = self.compute_attribute_feature(self.projection(visual), prompts)  # Eq. 2
        return {"f_v": visual[:, 0], "f_a": f_a}

    def features(
        self, crops: Tensor, side: Tensor | None, prompts: Tensor | None = None
    ) -> Tensors:
        return self.run_head(self.backbone(crops, side), prompts)

    def vector(self, crops: Tensor, side: Tensor | None) -> Tensor:
        return torch.cat(list(self.features(crops, side).values()), dim=1)

    def text_vector(self, captions: Sequence[str]) -> Tensor:
        return self.text(tokenize(captions).to(self.prompts.device))

    def maps(self, tokens: Tensor) -> Tensors:
        maps = super().maps(tokens)
        if self.has_attributes:
            cosines = compute_cosines(self.projection(self._run_last_block(tokens)), self.prompts)
            maps |= {"attributes": cosines[:, 0], "attribute_patches": cosines[:, 1:].mT}
        return maps
