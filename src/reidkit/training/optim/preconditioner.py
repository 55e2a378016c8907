"""A low-rank preconditioner that attenuates updates along a layer's top input singular vectors.

A pretrained layer's inputs are dominated by a few directions that all tokens share. A weight
update along those shifts every output at once, which limits the learning rate. With them
attenuated, the other directions can take a learning rate several times as high.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

import torch
from torch import Tensor, nn

from reidkit.distributed import all_gather_with_grad, get_world_size

RANK = 32
MIN_TOKENS, SAMPLED_TOKENS = 4 * RANK, 1024


@contextmanager
def sample_layer_inputs(
    layers: Iterable[nn.Linear], callback: Callable[[Tensor, Tensor], None]
) -> Iterator[None]:
    """Call `callback(weight, tokens [N, D])` whenever a layer gets at least `MIN_TOKENS`."""

    def sample_inputs(layer: nn.Linear, inputs: tuple[Tensor]) -> None:
        tokens = inputs[0].detach()
        image_count, tokens_per_image = len(tokens) * get_world_size(), tokens.shape[1]
        if image_count * tokens_per_image >= MIN_TOKENS:
            indices = torch.randperm(tokens_per_image)[: 1 + SAMPLED_TOKENS // image_count]
            sample = all_gather_with_grad(tokens[:, indices].float(), image_count)
            callback(layer.weight, sample.flatten(0, 1))

    with ExitStack() as hooks:
        for layer in layers:
            hooks.enter_context(layer.register_forward_pre_hook(sample_inputs))
        yield


def compute_input_preconditioner(tokens: Tensor) -> Tensor:
    """Return L [D, RANK], such that I − L·Lᵀ levels the top singular values of `tokens` [N, D]."""
    with torch.autocast(tokens.device.type, enabled=False):
        # The trainer reports a NaN, with its step; here it must not raise.
        _, singular_values, vectors = torch.svd_lowrank(tokens.nan_to_num(0, 0, 0), RANK)
    return vectors * (1 - singular_values[-1] / singular_values.clamp_min(1e-30)).sqrt()


def apply_preconditioner(updates: Tensor, factors: Tensor) -> Tensor:
    """Return `updates` [G, M, D] times I − L·Lᵀ, for each L in `factors` [G, D, RANK]."""
    return torch.baddbmm(updates, updates @ factors, factors.mT, alpha=-1)
