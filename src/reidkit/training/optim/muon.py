"""Muon (Jordan et al., 2024): orthogonalized momentum for a transformer's weight matrices.

`torch.optim.Muon` takes five Newton–Schulz iterations, always in bfloat16. On a CPU those cost as
much as a training step, and far more where bfloat16 is emulated.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from contextlib import AbstractContextManager
from typing import Any

import torch
from torch import Tensor, nn

from reidkit.training.optim.preconditioner import (
    apply_preconditioner,
    compute_input_preconditioner,
    sample_layer_inputs,
)

QUINTIC_COEFFICIENTS, ITERATIONS = (3.4445, -4.7750, 2.0315), 3
ADAMW_UPDATE_RMS = 0.2  # Updates are scaled to this, so that both optimizers share a learning rate.


def orthogonalize(x: Tensor) -> Tensor:
    """Move the larger singular values of each matrix in `x` [G, M, N] towards 1."""
    if x.shape[1] > x.shape[2]:
        return orthogonalize(x.mT.contiguous()).mT
    # The Gram matrix's norm bounds the spectral norm more tightly than x's, which saves iterations.
    gram = x @ x.mT
    scale = torch.linalg.matrix_norm(gram.float(), keepdim=True).clamp_min(1e-30)
    x, gram = x / scale.sqrt().to(x.dtype), gram / scale.to(x.dtype)
    a, b, c = QUINTIC_COEFFICIENTS
    for iteration in range(ITERATIONS):
        gram = x @ x.mT if iteration else gram
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x


class Muon(torch.optim.Optimizer):
    """Muon with Nesterov momentum and an optional input preconditioner.

    Args:
        groups: Parameter groups of matrices, each with an `lr` tensor.
        weight_decay: Decoupled weight decay.
        momentum: The decay of the gradients' moving average.
        precision: The dtype of the Newton–Schulz iterations.
        boost: The learning-rate multiplier for a matrix that has a preconditioner.
    """

    def __init__(
        self,
        groups: list[dict[str, Any]],
        weight_decay: float,
        momentum: float,
        precision: torch.dtype,
        boost: float,
    ) -> None:
        super().__init__(groups, {"weight_decay": weight_decay})
        self.momentum, self.precision, self.boost = momentum, precision, boost

    def collect_input_statistics(
        self, modules: Iterable[nn.Module]
    ) -> AbstractContextManager[None]:
        """Recompute the preconditioners in the forward pass that this context surrounds."""

        def store(matrix: Tensor, tokens: Tensor) -> None:
            factor = compute_input_preconditioner(tokens)
            # In place, because a captured CUDA graph holds the tensor's address.
            self.state[matrix].setdefault("preconditioner", factor).copy_(factor)

        matrices = {matrix for group in self.param_groups for matrix in group["params"]}
        layers = [m for m in modules if isinstance(m, nn.Linear) and m.weight in matrices]
        return sample_layer_inputs(layers, store)

    def _compute_updates(self, matrices: list[Tensor]) -> Tensor:
        """Return [G, M, N] for matrices of one shape, all or none of which are preconditioned."""
        states = [self.state[matrix] for matrix in matrices]
        shape, device = (len(matrices), *matrices[0].shape), matrices[0].device
        updates = torch.empty(shape, dtype=self.precision, device=device)
        for matrix, state, update in zip(matrices, states, updates, strict=True):
            assert matrix.grad is not None
            if "momentum" not in state:
                state["momentum"] = torch.zeros_like(matrix)
            state["momentum"].lerp_(matrix.grad, 1 - self.momentum)
            update.copy_(matrix.grad.lerp_(state["momentum"], self.momentum))
        if "preconditioner" not in states[0]:
            return orthogonalize(updates)
        factors = torch.stack([state["preconditioner"] for state in states]).to(self.precision)
        updates = orthogonalize(apply_preconditioner(updates, factors))
        return apply_preconditioner(updates, factors).mul_(self.boost)

    def _get_batch_key(self, matrix: Tensor) -> Hashable:
        """A GPU needs equal shapes batched. A CPU is faster on one matrix, which fits its cache."""
        if matrix.is_cpu:
            return id(matrix)
        return matrix.shape, "preconditioner" in self.state[matrix]

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        batches: dict[Hashable, dict[Tensor, dict[str, Any]]] = defaultdict(dict)
        for group in self.param_groups:
            for matrix in group["params"]:
                if matrix.grad is not None:
                    batches[self._get_batch_key(matrix)][matrix] = group
        for batch in batches.values():
            updates = self._compute_updates(list(batch))
            scale = ADAMW_UPDATE_RMS * max(updates.shape[1:]) ** 0.5
            for (matrix, group), update in zip(batch.items(), updates, strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.addcmul_(update, group["lr"], value=-scale)
