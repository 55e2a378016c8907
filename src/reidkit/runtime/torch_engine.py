"""Running a network in torch: the engine for GPUs, and the reference for all others."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import torch
from torch import Tensor

from reidkit.methods.base import AnyNetwork
from reidkit.runtime.cuda_graph import capture_graph
from reidkit.runtime.engine import CPU_BATCH_SIZE, InputBatch
from reidkit.runtime.hardware import configure_allocator, get_device

GPU_BATCH_SIZE = 256
# A small batch's time is mostly kernel launches. It is padded to a multiple of the granularity,
# and replayed from a CUDA graph once that size has occurred often enough to repay the capture.
MAX_GRAPHED_BATCH_SIZE, GRAPH_GRANULARITY, MIN_CALLS_TO_CAPTURE = 64, 4, 3
MIN_COSINE = 0.999


class TorchEngine:
    """float32 on a CPU, and float16 on an accelerator."""

    name = "torch"

    def __init__(self, network: AnyNetwork) -> None:
        configure_allocator()
        self.device = get_device()
        self.network = network.to(self.device).eval()
        self._is_half = self.device.type != "cpu"
        self.batch = GPU_BATCH_SIZE if self._is_half else CPU_BATCH_SIZE
        if self._is_half:  # Cast the matrices once, not at every call.
            for module in self.network.modules():
                if isinstance(module, torch.nn.Linear | torch.nn.Conv2d):
                    module.half()
        self._call_counts: Counter[int] = Counter()
        self._graphs: dict[int, Callable[[Tensor, Tensor], Tensor]] = {}
        self._graph_lock = threading.Lock()

    def run(self, batches: Iterable[InputBatch]) -> Iterator[np.ndarray]:
        """Yield the embeddings [B, D] of each (crops [B, H, W, 3], side [B, cameras])."""
        if self.device.type != "cuda":
            for batch in batches:
                crops, side = (torch.from_numpy(array).to(self.device) for array in batch)
                yield self._forward(crops, side).cpu().numpy()
            return
        # One batch stays in flight, so that the next is decoded while the device works.
        pending: deque[tuple[Tensor, torch.cuda.Event]] = deque()
        for batch in batches:
            output = self._run_cuda(*(torch.from_numpy(array).pin_memory() for array in batch))
            pending.append((output, torch.cuda.current_stream().record_event()))
            if len(pending) > 1:
                yield _wait_for_output(*pending.popleft())
        yield from (_wait_for_output(*item) for item in pending)

    def _forward(self, crops: Tensor, side: Tensor) -> Tensor:
        with torch.no_grad(), torch.autocast(self.device.type, enabled=self._is_half):
            return self.network(crops, side)

    def _run_cuda(self, crops: Tensor, side: Tensor) -> Tensor:
        """Enqueue the work for pinned inputs, and return the host tensor that it will fill."""
        crops, side = (tensor.to(self.device, non_blocking=True) for tensor in (crops, side))
        size = -(-len(crops) // GRAPH_GRANULARITY) * GRAPH_GRANULARITY
        with self._graph_lock:
            self._call_counts[size] += 1
            if size <= MAX_GRAPHED_BATCH_SIZE and self._call_counts[size] == MIN_CALLS_TO_CAPTURE:
                with suppress(RuntimeError):  # This size stays eager, as a plugin may require.
                    self._graphs[size] = self._capture(size, crops, side)
            return self._graphs.get(size, self._forward)(crops, side).to("cpu", non_blocking=True)

    def _capture(self, size: int, *examples: Tensor) -> Callable[[Tensor, Tensor], Tensor]:
        inputs = [example.new_zeros(size, *example.shape[1:]) for example in examples]
        replay_graph, output = capture_graph(partial(self._forward, *inputs))

        def replay(crops: Tensor, side: Tensor) -> Tensor:
            inputs[0][: len(crops)], inputs[1][: len(crops)] = crops, side
            replay_graph()
            return output[: len(crops)]

        if not (replay(*examples) * self._forward(*examples)).sum(dim=1).min() > MIN_COSINE:
            raise RuntimeError("The CUDA graph's embeddings differ from the eager ones.")
        return replay


def _wait_for_output(output: Tensor, copy_event: torch.cuda.Event) -> np.ndarray:
    copy_event.synchronize()
    return output.numpy()
