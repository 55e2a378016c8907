"""The engine protocol, and batched inference over any engine. Importing it imports no torch."""

__lazy_modules__ = ["torch"]

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import batched
from typing import Protocol, overload

import numpy as np
import torch

type InputBatch = tuple[np.ndarray, np.ndarray]  # uint8 [B, H, W, 3], float32 [B, cameras].
type NamedArrays = dict[str, np.ndarray]

CPU_BATCH_SIZE = 8


class Engine[Output](Protocol):
    """Runs a model on batches of crops.

    Attributes:
        name: The engine's name, as in `REIDKIT_ENGINE`.
        batch: The preferred batch size.
    """

    name: str
    batch: int

    def run(self, batches: Iterable[InputBatch]) -> Iterator[Output]:
        """Yield each batch's output, in order. The engine may read ahead."""


class FunctionEngine:
    """Runs a function of (crops, sides) that returns named tensors, in torch on the CPU."""

    name, batch = "torch", CPU_BATCH_SIZE

    def __init__(
        self, function: "Callable[[torch.Tensor, torch.Tensor], Mapping[str, torch.Tensor]]"
    ) -> None:
        self._function = function

    def run(self, batches: Iterable[InputBatch]) -> Iterator[NamedArrays]:
        for crops, sides in batches:
            with torch.inference_mode():
                outputs = self._function(torch.from_numpy(crops), torch.from_numpy(sides))
            yield {name: tensor.float().numpy() for name, tensor in outputs.items()}


@overload
def run_batched(
    engine: Engine[np.ndarray], crops: Iterable[np.ndarray], sides: np.ndarray
) -> np.ndarray: ...
@overload
def run_batched(
    engine: Engine[NamedArrays], crops: Iterable[np.ndarray], sides: np.ndarray
) -> NamedArrays: ...
def run_batched(
    engine: Engine[np.ndarray | NamedArrays], crops: Iterable[np.ndarray], sides: np.ndarray
) -> np.ndarray | NamedArrays:
    """Run `engine` on batches of its preferred size.

    Args:
        engine: An engine whose output is an array or a dictionary of arrays.
        crops: N > 0 uint8 arrays [H, W, 3]. They are consumed lazily.
        sides: Side-embedding weights, float32 [N, cameras].

    Returns:
        The engine's outputs as float32, concatenated to N rows.
    """
    offsets = range(0, len(sides), engine.batch)
    batches = (
        (np.stack(batch), sides[offset : offset + engine.batch])
        for offset, batch in zip(offsets, batched(crops, engine.batch), strict=True)
    )
    results: NamedArrays = {}
    for offset, output in zip(offsets, engine.run(batches), strict=True):
        for name, array in (output if isinstance(output, dict) else {"": output}).items():
            if name not in results:
                results[name] = np.empty((len(sides), *array.shape[1:]), np.float32)
            results[name][offset : offset + len(array)] = array
    return results.get("", results)
