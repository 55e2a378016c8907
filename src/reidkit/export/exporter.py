"""`reidkit export`. An export is verified against its source before it is moved into place."""

import logging
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import openvino as ov
import pandas as pd

from reidkit.checkpoints.config import CONFIG_FILE, compute_fingerprint
from reidkit.checkpoints.resolve import (
    OPENVINO_GRAPH_FILE,
    OPENVINO_WEIGHTS_FILE,
    ModelArtifact,
    resolve_model,
    write_onnx_config,
)
from reidkit.console import log_info
from reidkit.data.images import stack_crops
from reidkit.data.samples import Samples, drop_duplicate_images
from reidkit.data.synthetic import generate_crops
from reidkit.errors import InputError, require_extra
from reidkit.files import StrPath, require_new_path, write_atomically
from reidkit.inference.embedder import Embedder
from reidkit.methods.base import Network
from reidkit.runtime.engine import FunctionEngine, run_batched
from reidkit.runtime.onnx_graph import write_onnx
from reidkit.runtime.openvino_engine import convert_network

MIN_ONNX_COSINE, MIN_INT8_MEAN_COSINE = 0.999, 0.98
CALIBRATION_CROP_COUNT, VALIDATION_CROP_COUNT, MIN_CROP_COUNT = 128, 48, 16


@dataclass(frozen=True)
class Agreement:
    """The cosine similarities between an export's embeddings and its source's."""

    mean: float
    minimum: float
    crop_count: int


def _compute_reference_vectors(
    network: Network, crops: np.ndarray, sides: np.ndarray
) -> np.ndarray:
    engine = FunctionEngine(lambda *batch: {"vectors": network(*batch)})
    return run_batched(engine, crops, sides)["vectors"]


def _measure_agreement(
    export: ModelArtifact, network: Network, crops: np.ndarray, sides: np.ndarray
) -> Agreement:
    model = Embedder(export)
    batches = [slice(*ends) for ends in pairwise([0, 1, 3, len(crops)])]  # Sizes 1, 2 and more.
    vectors = np.concatenate([model.embed_crops(crops[batch], sides[batch]) for batch in batches])
    cosines = (vectors * _compute_reference_vectors(network, crops, sides)).sum(axis=1)
    return Agreement(float(cosines.mean()), float(cosines.min()), len(cosines))


def export_onnx(model: StrPath, output_path: StrPath) -> Agreement:
    """Write `model` as one ONNX file, with its config in the metadata.

    Raises:
        InputError: `output_path` is in use, or a cosine is below `MIN_ONNX_COSINE`.
    """
    path, artifact = require_new_path(output_path), resolve_model(model)
    if path.suffix != ".onnx":
        raise InputError(f"{path}: end the name in .onnx, or pass --int8 DATA for an int8 export.")
    network, architecture = artifact.load_network(), artifact.config.architecture
    crops, camera_count = generate_crops(12, architecture.size), len(architecture.cameras)
    one_hot_sides = np.eye(camera_count + 1, camera_count, dtype=np.float32)
    sides = one_hot_sides[np.arange(len(crops)) % max(camera_count, 1)]
    config = artifact.config.model_copy(update={"text_dim": 0})
    with write_atomically(path) as temporary_path:
        write_onnx(network, temporary_path)
        write_onnx_config(temporary_path, config)
        agreement = _measure_agreement(ModelArtifact(temporary_path, config), network, crops, sides)
        if not agreement.minimum >= MIN_ONNX_COSINE:
            raise InputError(
                f"The export disagrees with {model} (cosine {agreement.minimum:.4f}; expected at "
                f"least {MIN_ONNX_COSINE}), so it was not written."
            )
    return agreement


def _sample_rows(samples: Samples) -> pd.DataFrame:
    """Sample from the training split if it is large enough, so that the test split stays unseen."""
    rows = drop_duplicate_images(samples.table)
    count, is_training = CALIBRATION_CROP_COUNT + VALIDATION_CROP_COUNT, rows["split"] == "train"
    rows = rows[is_training] if is_training.sum() >= count else rows
    if len(rows) < MIN_CROP_COUNT:
        raise InputError(
            f"{samples.location} has {len(rows)} images; --int8 needs {MIN_CROP_COUNT}."
        )
    return rows.sample(min(count, len(rows)), random_state=0)


def _quantize_graph(graph: ov.Model, crops: np.ndarray, sides: np.ndarray) -> ov.Model:
    import nncf

    nncf.set_log_level(logging.ERROR)
    inputs = [[crops[[index]], sides[[index]]][: len(graph.inputs)] for index in range(len(crops))]
    # A product with one row per image costs little, and OpenVINO cannot quantize all of them.
    skipped_names = [
        op.get_friendly_name()
        for op in graph.get_ops()
        if op.get_type_name() == "MatMul" and len(op.get_input_partial_shape(0)) < 3
    ]
    with redirect_stdout(sys.stderr):  # NNCF prints its progress to standard output.
        return nncf.quantize(
            graph,
            nncf.Dataset(inputs),
            model_type=nncf.ModelType.TRANSFORMER,
            ignored_scope=nncf.Scope(names=skipped_names),
            subset_size=len(inputs),
        )


def export_int8(model: StrPath, output_path: StrPath, samples: Samples) -> Agreement:
    """Write `model` as an int8 OpenVINO directory, quantized and verified on disjoint `samples`.

    Raises:
        InputError: `output_path` is in use, or the mean cosine is below `MIN_INT8_MEAN_COSINE`.
    """
    require_extra("export", "nncf")
    path, artifact, rows = (
        require_new_path(output_path),
        resolve_model(model),
        _sample_rows(samples),
    )
    if path.suffix == ".onnx":
        raise InputError(f"{path}: an int8 export is an OpenVINO directory, so omit .onnx.")
    network, architecture = artifact.load_network(), artifact.config.architecture
    crops, sides = stack_crops(rows, architecture.size), architecture.compute_side_weights(rows)
    split_index = min(VALIDATION_CROP_COUNT, len(rows) // 3)
    log_info(f"Quantizing on {len(rows) - split_index} images.")
    with convert_network(network) as graph, write_atomically(path) as directory:
        files = directory / OPENVINO_GRAPH_FILE, directory / OPENVINO_WEIGHTS_FILE
        quantized = _quantize_graph(graph, crops[split_index:], sides[split_index:])
        ov.save_model(quantized, files[0], compress_to_fp16=False)
        fingerprint = compute_fingerprint(architecture, *files)
        changes = {"int8": True, "fingerprint": fingerprint, "text_dim": 0, "calibration": None}
        config = artifact.config.model_copy(update=changes)
        (directory / CONFIG_FILE).write_text(config.to_json(), encoding="utf-8")
        export = ModelArtifact(directory, config)
        agreement = _measure_agreement(export, network, crops[:split_index], sides[:split_index])
        if not agreement.mean >= MIN_INT8_MEAN_COSINE:
            raise InputError(
                f"In int8 the model disagrees with {model} (mean cosine {agreement.mean:.3f}; "
                f"expected at least {MIN_INT8_MEAN_COSINE}), so it was not written. Export ONNX."
            )
    return agreement
