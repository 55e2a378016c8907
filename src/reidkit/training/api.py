"""`reidkit.train`: labelled data in, a model directory out."""

import math
import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pandas as pd
import torch

from reidkit.checkpoints.provenance import describe_training_data
from reidkit.checkpoints.resolve import ModelArtifact, resolve_model
from reidkit.checkpoints.weights import save_network
from reidkit.console import log_info
from reidkit.data.formats.tables import Columns
from reidkit.data.reader import read_datasets
from reidkit.data.samples import Samples
from reidkit.distributed import (
    all_gather_objects,
    get_world_size,
    is_main_process,
    wait_for_processes,
)
from reidkit.errors import InputError, raise_first_error
from reidkit.evaluation.validation import find_split_errors
from reidkit.files import StrPath
from reidkit.methods.base import AnyMethod
from reidkit.recipes.loader import DEFAULT_RECIPE, Recipe, read_recipe
from reidkit.recipes.resolution import count_steps, get_dataset_defaults, resolve_settings
from reidkit.recipes.schema import RunSettings, flatten_settings
from reidkit.runtime.hardware import configure_allocator, get_device
from reidkit.training.data.dataset import TrainingSet
from reidkit.training.data.table import build_training_table, compute_data_digests, list_cameras
from reidkit.training.initialization import initialize_method
from reidkit.training.migrations import migrate_state
from reidkit.training.run_directory import MUTABLE_KEY, RunDirectory, RunManifest, RunRequest
from reidkit.training.trainer import Trainer, TrainingProgress
from reidkit.training.validation import log_validation_scores

RESERVED_TIME_FRACTION = 0.02  # Of a timed run, for its last step, saving and validation.
MIN_TRAINING_TIME_FRACTION = 0.1  # However long the start-up took.


def train(
    data: StrPath | Sequence[StrPath],
    out: StrPath,
    recipe: StrPath | None = None,
    settings: Mapping[str, Any] | None = None,
    *,
    init: StrPath | None = None,
    minutes: float | None = None,
    resume: bool = False,
    columns: Columns | None = None,
    start_time: float | None = None,
) -> Path:
    """Train a model on labelled images.

    Args:
        data: One or more DATA: benchmarks, identity directories or tables.
        out: The run's directory, which becomes the model. It is never overwritten.
        recipe: A built-in recipe's name or a TOML file; `quick` by default.
        settings: Overrides of the recipe's keys, as in `{"train.steps": 100}`.
        init: A trained MODEL to start from.
        minutes: Fit the run to this time.
        resume: Continue the run in `out` from its last saved step, or start it if there is none.
        columns: The table's column for each of reidkit's, as in `{"identity": "ID"}`.
        start_time: The `time.monotonic()` that `minutes` counts from; now by default.

    Returns:
        The path `out`, which `reidkit.load` accepts.

    Raises:
        InputError: The data or a setting is invalid, `out` holds other files, a resume conflicts
            with its run, or the loss became NaN.
    """
    start_time, directory = start_time or time.monotonic(), RunDirectory(Path(out))
    overrides = flatten_settings(settings or {})
    overrides |= {} if minutes is None else {"train.minutes": minutes}
    device = get_device()
    configure_allocator()
    manifest, recipe_file = directory.read_manifest(resume), read_recipe(recipe or DEFAULT_RECIPE)
    datasets = read_datasets(data, columns, legacy_labels=bool(manifest and manifest.legacy_labels))
    table, initial = build_training_table(datasets), None if init is None else resolve_model(init)
    raise_first_error([error for samples in datasets for error in find_split_errors(samples)])
    request = RunRequest(
        recipe={} if manifest and not recipe else recipe_file.settings,
        overrides=overrides,
        data_digests=compute_data_digests(table),
        init=initial.config.fingerprint if initial else None,
    )
    if manifest:
        directory.validate_resume(manifest, request)
        if directory.is_finished:
            log_info(f"{directory.path} is already finished.")
            return directory.path
        # A source is named after its location, and the data may have moved since the run began.
        old_sources = dict(zip(table["source"].unique(), manifest.sources, strict=False))
        table["source"] = table["source"].map(old_sources)
    else:
        manifest = _create_manifest(request, recipe_file, datasets, table, initial)
    mutable_overrides = {key: value for key, value in overrides.items() if key == MUTABLE_KEY}
    run_settings = RunSettings.parse(manifest.settings | mutable_overrides)

    state = directory.load_state()
    if manifest.request.init and not initial and not state:
        raise InputError(f"{directory.path} has no saved step yet: give its --init model again.")
    noun, options = get_dataset_defaults(datasets, table).noun, run_settings.train
    method = initialize_method(
        run_settings, manifest.cameras, table, noun, device, initial, not state
    )
    dataset = TrainingSet(table, method.network.architecture, options, device)
    progress = TrainingProgress(
        count_steps(options, len(table)), _compute_time_limit(options.minutes, start_time)
    )
    trainer = Trainer(method, dataset, directory, progress)
    if state:
        trainer.load_state_dict(migrate_state(state, set(method.state_dict())))
    del state

    wait_for_processes()
    with directory.lock(manifest, resume) if is_main_process() else nullcontext():
        if not trainer.progress.step:
            log_info(_describe_run(run_settings, method, device))
        if resume:
            log_info(f"Resuming at step {trainer.progress.step}")
        if device.type == "cuda":
            torch.cuda.reset_peak_memory_stats()
        trainer.run()
        provenance = manifest.provenance or describe_training_data(
            datasets,
            table,
            initial.config if initial else None,
            bool(manifest.request.init) and not initial,
        )
        _save_model(trainer, run_settings, provenance)
    wait_for_processes()
    if options.minutes or any(len(samples.select_rows("val")) for samples in datasets):
        log_validation_scores(directory.path, datasets)
    log_info(_describe_outcome(trainer, start_time))
    return directory.path


def _create_manifest(
    request: RunRequest,
    recipe: Recipe,
    datasets: Sequence[Samples],
    table: pd.DataFrame,
    initial: ModelArtifact | None,
) -> RunManifest:
    initial_architecture = initial.config.architecture if initial else None
    settings = resolve_settings(recipe, request.overrides, datasets, table, initial_architecture)
    manifest = RunManifest(
        request=request,
        settings=flatten_settings(settings.to_dict()),
        cameras=list_cameras(table) if settings.model.side_weight else (),
        sources=table["source"].unique().tolist(),
        provenance=describe_training_data(datasets, table, initial.config if initial else None),
    )
    # Each process measured its own throughput, and may have selected another preset.
    return all_gather_objects(manifest)[0]


def _compute_time_limit(minutes: float | None, start_time: float) -> float:
    """Return the seconds that remain for training steps."""
    budget = 60 * (minutes or math.inf)
    remaining = budget * (1 - RESERVED_TIME_FRACTION) - (time.monotonic() - start_time)
    return max(remaining, budget * MIN_TRAINING_TIME_FRACTION)


def _save_model(trainer: Trainer, settings: RunSettings, provenance: dict[str, Any]) -> None:
    method, progress, device = trainer.method, trainer.progress, trainer.step.device
    network = method.result().eval()
    if not all(tensor.isfinite().all() for tensor in network.state_dict().values()):
        raise InputError(f"The weights became NaN at step {progress.step}. Lower train.lr.")
    statistics = {
        "steps": progress.step,
        "seconds": round(progress.elapsed_seconds, 1),
        "parameters": sum(p.numel() for p in method.parameters() if p.requires_grad),
        "gpu_bytes": torch.cuda.max_memory_allocated() if device.type == "cuda" else 0,
    }
    if is_main_process():
        recipe = settings.to_dict() | {"done": statistics}
        save_network(network, trainer.directory.path, recipe=recipe, **provenance)


def _describe_run(settings: RunSettings, method: AnyMethod, device: torch.device) -> str:
    (height, width), task, options = method.network.architecture.size, method.task, settings.train
    limits = {
        "steps": count_steps(options, task.image_count),
        "minutes": options.minutes or math.inf,
    }
    lengths = [f"{count:,g} {unit}" for unit, count in limits.items() if count < math.inf]
    return (
        f"Training {settings.method_name} on {task.image_count:,} images of {task.identities:,} "
        f"identities: {settings.model.backbone} at {height}×{width}, batch {options.batch}, "
        f"{' or '.join(lengths)}, {str(task.precision).removeprefix('torch.')} on "
        f"{get_world_size()} × {device.type}."
    )


def _describe_outcome(trainer: Trainer, start_time: float) -> str:
    step_count, options = trainer.progress.step, trainer.options
    epochs = step_count * options.batch / trainer.method.task.image_count
    minutes = (time.monotonic() - start_time) / 60
    message = f"Trained for {step_count:,} steps ({epochs:.1f} epochs) in {minutes:.1f} minutes."
    if options.minutes and epochs < 1:
        message += (
            " That is under one epoch: more --minutes, or an idle machine, will score higher."
        )
    return message
