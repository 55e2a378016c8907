"""Shared test utilities: tiny settings, generated files and subprocesses."""

import multiprocessing
from pathlib import Path

import numpy as np
from PIL import Image

from reidkit.recipes.loader import read_recipe

ROOT = Path(__file__).parent.parent
TINY_SETTINGS = {
    "model.backbone": "vit_tiny_patch16_224",
    "model.pretrained": False,
    "model.depth": 2,
    "model.size": [96, 48],
    "model.stride": 16,
    "train.batch": 8,
    "train.steps": 2,
    "train.precision": "float32",
}
TINY_METHODS = {
    "apc": {"method.text_depth": 1, "method.attributes": 8},
    "hybrid": {"method.text_depth": 1, "method.attributes": 8},
    "clip-reid": {"method.text_depth": 1},
}


def make_tiny_settings(recipe, **overrides):
    """Return settings that shrink `recipe`. The keyword `train_steps` sets `train.steps`."""
    method = read_recipe(recipe).settings["method.name"]
    return (
        TINY_SETTINGS
        | TINY_METHODS.get(method, {})
        | {key.replace("_", ".", 1): value for key, value in overrides.items()}
    )


def to_cli_options(settings):
    """Convert `settings` to `--set KEY=VALUE` arguments."""
    assignments = [f"{key}={str(value).lower()}" for key, value in settings.items()]
    return [argument for assignment in assignments for argument in ("--set", assignment)]


def write_image(path, seed=None, size=(24, 48)):
    """Write a smooth random image, seeded by `seed` or else by `path`."""
    rng = np.random.default_rng(list(str(path).encode()) if seed is None else seed)
    image = Image.fromarray(rng.integers(256, size=(4, 3, 3), dtype=np.uint8)).resize(size)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    image.save(path)
    return Path(path)


def write_table(directory, text, name="photos.csv"):
    """Write `text` as a CSV file, and an image for each missing file that it names."""
    for cell in text.replace("\n", ",").split(","):
        if cell.endswith((".jpg", ".png")) and not (directory / cell).exists():
            write_image(directory / cell)
    (directory / name).write_text(text, encoding="utf-8")
    return directory / name


def start_subprocess(target, *arguments):
    """Run `target(*arguments)` in a process whose fork server has already imported torch."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["reidkit.training.api", "torch._dynamo"])
    process = context.Process(target=target, args=arguments)
    process.start()
    return process
