"""The Semantic Attribute Dictionary, eqs. 3 to 6. Only training needs it."""

import torch
from torch import Tensor, nn

from reidkit.methods.apc.attributes import WRITTEN_ATTRIBUTES
from reidkit.methods.apc.options import APCOptions
from reidkit.nn.losses import compute_cosines
from reidkit.nn.text_encoder import WIDTH, Prompts, TextEncoder
from reidkit.nn.tokenizer import tokenize


class AttributeDictionary(nn.Module):
    """Eqs. 3 to 5: the attribute prompts g, as the buffer `fixed` plus a learned term.

    Args:
        options: The kind and size of the dictionary.
        encoder: The frozen text encoder.
        noun: The prompts' last word.
        initial_prompts: A trained model's g to continue from, [S, 512], or zeros.
    """

    fixed: Tensor

    def __init__(
        self, options: APCOptions, encoder: TextEncoder, noun: str, initial_prompts: Tensor
    ) -> None:
        super().__init__()
        self.kind, count = options.dictionary, len(initial_prompts)
        self.register_buffer("fixed", torch.zeros_like(initial_prompts))
        if self.kind == "prompts":  # Eqs. 3 and 4
            self.prompts = Prompts(encoder, count, options.tokens, noun, options.read_padding)
        elif self.kind == "vectors":
            self.vectors = nn.Parameter(0.02 * torch.randn(count, WIDTH))
        else:
            self.fixed += encoder(tokenize(WRITTEN_ATTRIBUTES))
        if initial_prompts.any():
            # A saved model has its prompts but not their tokens, so new tokens learn an offset.
            self.fixed += initial_prompts - self(encoder).detach()

    def forward(self, encoder: TextEncoder) -> Tensor:
        """Return g, [S, 512]."""
        if self.kind == "prompts":
            return self.fixed + self.prompts(encoder)  # Eq. 5
        return self.fixed + self.vectors if self.kind == "vectors" else self.fixed


def orthogonality_loss(prompts: Tensor, norm: str) -> Tensor:
    """Eq. 6: the distance between the prompts' cosine matrix and the identity matrix.

    Args:
        prompts: g, [S, 512].
        norm: `matrix-1`, the largest absolute column sum, or `frobenius`.

    Returns:
        A float32 scalar.
    """
    with torch.autocast(prompts.device.type, enabled=False):
        similarity = compute_cosines(prompts.float(), prompts.float())
        error = similarity - torch.eye(len(prompts), device=prompts.device)
        return torch.linalg.matrix_norm(error, 1 if norm == "matrix-1" else "fro")
