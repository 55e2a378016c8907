"""Trains and scores a sweep's runs, skipping those that are complete."""

import itertools
import json
import re
from collections.abc import Sequence
from pathlib import Path

from reidkit.checkpoints.config import parse_versioned_json
from reidkit.console import log_info
from reidkit.data.formats.tables import Columns
from reidkit.data.reader import read_datasets
from reidkit.data.samples import Samples
from reidkit.distributed import is_main_process
from reidkit.errors import InputError
from reidkit.evaluation.scoring import score_model
from reidkit.files import StrPath, require_new_path, write_text_atomically
from reidkit.inference.embedder import load
from reidkit.recipes.schema import Settings
from reidkit.sweeps.costs import measure_costs
from reidkit.sweeps.definition import ResolvedVariant, iter_trials, read_sweep, resolve_variants
from reidkit.sweeps.report import write_results
from reidkit.training.api import train

FORMAT = 1
MANIFEST_FILE = "sweep.json"


def _slugify(text: str) -> str:
    return re.sub(r"[^a-z0-9.]+", "-", text.lower()).strip("-.")


def _write_json(path: Path, value: object) -> None:
    if is_main_process():
        write_text_atomically(path, json.dumps(value, indent=2) + "\n")


def _prepare_directory(
    directory: Path, variants: Sequence[ResolvedVariant], sources: Sequence[str]
) -> None:
    """Write the manifest into a new `directory`, or verify that the stored one matches."""
    path = directory / MANIFEST_FILE
    # The JSON round trip converts tuples to lists, as in the stored manifest.
    expected = json.loads(json.dumps({"format": FORMAT, "variants": variants, "data": sources}))
    if path.exists():
        stored = parse_versioned_json(path.read_bytes(), path, FORMAT)
        if changed_keys := [key for key, value in stored.items() if value != expected.get(key)]:
            raise InputError(
                f"{directory} holds a sweep with other {changed_keys[0]}. Choose another --out."
            )
    elif is_main_process():
        require_new_path(directory)
        _write_json(path, expected)


def _score_run(
    run_directory: Path, dataset_index: int, samples: Samples, include_costs: bool
) -> dict[str, object]:
    """Return the run's scores on `samples`, which are cached in `run_directory`."""
    cache_path = run_directory / f"scores-{dataset_index + 1}.json"
    if cache_path.exists():
        return json.loads(cache_path.read_bytes())
    model = load(run_directory)
    has_only_val = samples.select_rows("query", "test").empty and len(samples.select_rows("val"))
    scores = {
        **score_model(model, samples, split="val" if has_only_val else "test"),
        "costs": measure_costs(model) if include_costs else {},
    }
    _write_json(cache_path, scores)
    return scores


def run_sweep(
    name: StrPath,
    data: Sequence[StrPath],
    out: StrPath,
    seeds: int | None = None,
    settings: Settings | None = None,
    columns: Columns | None = None,
) -> str:
    """Run the incomplete part of a sweep, and write `results.md` and `results.csv`.

    Args:
        name: A built-in sweep's name, or the path of a TOML file.
        data: The datasets to train and score on.
        out: A new directory, or that of an earlier call to resume.
        seeds: The number of runs of each variant and trial; by default the sweep's.
        settings: Recipe overrides for every variant.
        columns: Maps fields to the tables' column headers.

    Returns:
        The contents of `results.md`.

    Raises:
        InputError: The sweep is invalid, no dataset can be scored, or `out` holds anything else.
    """
    sweep, datasets, output_directory = read_sweep(name), read_datasets(data, columns), Path(out)
    variants, trials = resolve_variants(sweep, settings or {}), list(iter_trials(sweep, datasets))
    if not trials:
        raise InputError("No DATA has a test or val split to score.")
    sources = [samples.table["source"].iloc[0] for samples in datasets]
    _prepare_directory(output_directory, variants, sources)

    results = []
    runs = itertools.product(range(seeds or sweep.seeds), enumerate(variants, 1), trials)
    for seed, (variant_number, variant), trial in runs:
        dataset_numbers = "-".join(str(index + 1) for index in trial.training_indices)
        variant_directory = output_directory / f"{variant_number}-{_slugify(variant.name)}"
        log_info(f"{variant.name}, seed {seed}")
        run_directory = train(
            [data[index] for index in trial.training_indices],
            variant_directory / f"data-{dataset_numbers}-seed-{seed}",
            variant.recipe,
            variant.settings | {"train.seed": variant.settings.get("train.seed", 0) + seed},
            resume=True,
            columns=columns,
        )
        trained_on = "+".join(sources[index] for index in trial.training_indices)
        results += [
            {"variant": variant.name, "trained on": trained_on, "scored on": sources[index]}
            | _score_run(run_directory, index, datasets[index], sweep.costs)
            for index in trial.scoring_indices
        ]
    return write_results(results, sweep, output_directory)
