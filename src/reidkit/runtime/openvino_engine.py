"""The OpenVINO engine, for CPUs. A model that has been converted runs without torch."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np
import openvino as ov

from reidkit.checkpoints.resolve import OPENVINO_GRAPH_FILE, ModelArtifact
from reidkit.console import log_info
from reidkit.runtime.cache import open_cache_entry
from reidkit.runtime.engine import CPU_BATCH_SIZE, InputBatch

if TYPE_CHECKING:
    from reidkit.methods.base import Network

MAX_PENDING_REQUESTS = 2  # A second request keeps the cores busy while Python prepares a batch.


@contextmanager
def convert_network(network: "Network") -> Iterator[ov.Model]:
    """Yield `network` as an OpenVINO graph, which is valid until the context exits."""
    from reidkit.runtime.onnx_graph import write_onnx

    with TemporaryDirectory() as directory:
        write_onnx(network, path := Path(directory, "model.onnx"))
        yield ov.convert_model(path)


def load_graph(artifact: ModelArtifact) -> ov.Model:
    """Return an export's graph, or the cached conversion of any other model."""
    if artifact.graph:
        return ov.Core().read_model(artifact.graph)

    def write_graph(directory: Path) -> None:
        log_info("Converting this model for the CPU, once.")
        with convert_network(artifact.load_network()) as graph:
            ov.save_model(graph, directory / OPENVINO_GRAPH_FILE, compress_to_fp16=False)

    key = f"{artifact.config.fingerprint}-{version('reidkit')}-{version('openvino')}"
    with open_cache_entry("openvino", key, write_graph) as directory:
        return ov.Core().read_model(directory / OPENVINO_GRAPH_FILE)


class OpenVINOEngine:
    """An `Engine` that runs an OpenVINO graph on the CPU."""

    name, batch = "openvino", CPU_BATCH_SIZE

    def __init__(self, graph: ov.Model) -> None:
        self._compiled = ov.Core().compile_model(graph, "CPU", {"PERFORMANCE_HINT": "LATENCY"})
        self._input_count = len(self._compiled.inputs)

    def run(self, batches: Iterable[InputBatch]) -> Iterator[np.ndarray]:
        pending: deque[ov.InferRequest] = deque()
        for batch in batches:
            pending.append(self._compiled.create_infer_request())
            pending[-1].start_async(list(batch[: self._input_count]))
            if len(pending) == MAX_PENDING_REQUESTS:
                yield _wait_for_output(pending.popleft())
        while pending:
            yield _wait_for_output(pending.popleft())


def _wait_for_output(request: ov.InferRequest) -> np.ndarray:
    request.wait()
    return request.get_output_tensor().data.copy()
