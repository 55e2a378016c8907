"""Conversion of a network to an ONNX graph with a dynamic batch size and pixel normalization."""

import logging
import warnings
from pathlib import Path

import torch

from reidkit.methods.base import Network


def write_onnx(network: Network, path: Path) -> None:
    """Write a graph with inputs `crops`, uint8 [B, H, W, 3], and with cameras `side`, [B, C]."""
    architecture = network.architecture
    inputs = {"crops": torch.zeros(3, *architecture.size, 3, dtype=torch.uint8)}
    if architecture.cameras:
        inputs["side"] = torch.zeros(3, len(architecture.cameras))
    batch = torch.export.Dim("batch")
    for logger_name in "torch.onnx", "onnxscript", "onnx_ir":
        logging.getLogger(logger_name).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=["vectors"],
            dynamic_shapes=[{0: batch} for _ in inputs],
            external_data=False,
            verbose=False,
        )
    _drop_stack_traces(path)


def _drop_stack_traces(path: Path) -> None:
    """Remove the exporter's source locations, which would disclose the user's directories."""
    import onnx

    model = onnx.load(path, "protobuf")
    for message in [model.graph, *model.graph.node, *model.graph.value_info]:
        del message.metadata_props[:]
    onnx.save(model, path, "protobuf")
