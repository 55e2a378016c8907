"""Each job beside its baseline, in one run: `python benchmarks/speed.py [JOB]... [MODEL DATA]`.

The models are ViT-B at 256×128 and stride 16. `int8` uses MODEL, or its int8 export, and DATA if
they are given.
"""

import os
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import (
    get_peak_gb,
    measure_command,
    measure_seconds,
    print_row,
    run_jobs,
    time_interleaved,
)

import reidkit
from reidkit.data.reader import read_samples
from reidkit.data.synthetic import generate_dataset
from reidkit.retrieval.similarity import l2_normalize

INPUT_SIZE, BASELINE_MODEL, DIM = (256, 128), "vit_base_patch16_224", 768
SETTINGS = {
    "model.size": INPUT_SIZE,
    "model.stride": 16,
    "model.side_weight": 0,
    "model.pretrained": False,
}
MARKET_SIZES, MSMT17_SIZES = (3368, 15_913), (11_659, 82_161)


@contextmanager
def make_scratch_data():
    """Yield a table of 512 generated JPEG files in a temporary directory, with an empty cache."""
    with TemporaryDirectory() as directory:
        os.environ["REIDKIT_CACHE"] = f"{directory}/cache"
        yield generate_dataset(Path(directory), 32, 16)


def save_initial_model(recipe, table, pretrained=False):
    settings = SETTINGS | {"train.steps": 0, "model.pretrained": pretrained}
    return reidkit.train(table, table.parent / recipe, recipe, settings)


def has_gpu():
    import torch

    return torch.cuda.is_available()


def create_baseline_model():
    import timm

    return timm.create_model(BASELINE_MODEL, img_size=INPUT_SIZE, num_classes=0)


def build_baseline(directory):
    """Return `embed(image_count)` for a timm ViT-B on prepared tensors.

    It runs in OpenVINO on a CPU, and eagerly in mixed precision on a GPU.
    """
    import torch

    if has_gpu():
        vit, pixels = create_baseline_model().cuda().eval(), torch.randn(256, 3, *INPUT_SIZE).cuda()

        def embed_eagerly(image_count):
            with torch.inference_mode(), torch.autocast("cuda"):
                return [vit(pixels[: image_count - i]).cpu() for i in range(0, image_count, 256)]

        return embed_eagerly
    import openvino as ov

    pixels, shapes = torch.randn(8, 3, *INPUT_SIZE), [{0: torch.export.Dim("batch")}]
    path = directory / "baseline.onnx"
    torch.onnx.export(
        create_baseline_model().eval(), (pixels,), path, dynamic_shapes=shapes, verbose=False
    )
    compiled = ov.compile_model(path, "CPU")
    return lambda n: [compiled(pixels[: n - i].numpy()) for i in range(0, n, 8)]


def compare_throughput(label, functions, baseline, image_count, round_count):
    """Print a row for each of `functions`, which embed `image_count` images."""
    all_functions = functions | {"baseline": partial(baseline, image_count)}
    time_interleaved(all_functions, 4 if has_gpu() else 1)  # Warm up.
    times = time_interleaved(all_functions, round_count)
    for name in functions:
        throughputs = image_count / times[name], image_count / times["baseline"]
        print_row(f"{image_count} {label}", name, *throughputs, times["baseline"] / times[name])


def compare_embedding(models, baseline, paths):
    """Compare on JPEG files, and on 20 boxes of one decoded full-HD frame."""
    print_row("Input", "Model", "Images/s", "Baseline images/s", "Speed ratio")
    round_counts = {1: 51, 20: 51, 512: 5} if has_gpu() else {1: 9, 20: 5, 96: 5}
    for image_count, round_count in round_counts.items():
        functions = {name: partial(m.embed, paths[:image_count]) for name, m in models.items()}
        compare_throughput("files", functions, baseline, image_count, round_count)
    rng = np.random.default_rng(0)
    frame = rng.integers(256, size=(1080, 1920, 3), dtype=np.uint8)
    corners = rng.uniform(0, (1700, 700), size=(20, 2))
    boxes = np.hstack([corners, corners + rng.uniform(0.3, 1, size=(20, 1)) * (150, 360)])
    functions = {name: partial(m.embed_boxes, frame, boxes) for name, m in models.items()}
    compare_throughput("boxes", functions, baseline, 20, round_counts[20])


def measure_embed(*_):
    """From JPEG files and frames, against a timm ViT-B on prepared tensors."""
    with make_scratch_data() as table:
        models = {
            name: reidkit.load(save_initial_model(name, table)) for name in ("partformer", "apc")
        }
        compare_embedding(models, build_baseline(table.parent), sorted(table.parent.rglob("*.jpg")))


def measure_commands(*_):
    """Whole commands, each in a new process."""
    with make_scratch_data() as table:
        paths, model = sorted(table.parent.rglob("*.jpg")), save_initial_model("partformer", table)
        print_row("Command", "Seconds", "Peak GB")
        for cache_state in "cold", "warm":
            print_row(f"compare, {cache_state}", *measure_command("compare", model, *paths[:2]))
        print_row(
            "embed 512, warm",
            *measure_command("embed", model, table, "--out", table.with_name("v.parquet")),
        )


def measure_int8(model=None, data=None):
    """An int8 export, against the same baseline as `embed`."""
    with make_scratch_data() as table:
        model, data = (
            model or save_initial_model("partformer", table, pretrained=True),
            data or table,
        )
        if not reidkit.load(model).config.int8:
            source, model = model, table.with_name("int8")
            print_row(
                "export: seconds, peak GB",
                *measure_command("export", source, "--int8", data, "--out", model),
            )
        paths = read_samples(data).table["path"].tolist()
        compare_embedding({"int8": reidkit.load(model)}, build_baseline(table.parent), paths)


def build_training_step(recipe, table_path, device):
    """Return a function that loads, augments and trains on the recipe's next batch."""
    from reidkit.recipes.loader import read_recipe
    from reidkit.recipes.resolution import resolve_settings
    from reidkit.training.data.dataset import TrainingSet
    from reidkit.training.data.loader import iter_training_batches
    from reidkit.training.data.table import build_training_table
    from reidkit.training.graphed_step import GraphedStep
    from reidkit.training.initialization import initialize_method
    from reidkit.training.step import StepSchedule, TrainingStep

    datasets = [read_samples(table_path)]
    table = build_training_table(datasets)
    settings = resolve_settings(read_recipe(recipe), SETTINGS, datasets, table)
    method = initialize_method(settings, (), table, "person", device)
    dataset = TrainingSet(table, method.network.architecture, settings.train, device)
    step, batches, indices = (
        TrainingStep(method, settings.train),
        iter_training_batches(dataset, 0),
        count(),
    )
    step = GraphedStep(step) if has_gpu() else step
    return lambda: step(next(batches), StepSchedule(next(indices), 0.01, INPUT_SIZE))


def measure_training(*_):
    """A step at batch 64, against an eager timm ViT-B with AdamW, in the same precision."""
    import torch

    from reidkit.runtime.hardware import configure_allocator, get_device, has_bfloat16

    configure_allocator()
    device = get_device()
    vit, pixels = create_baseline_model().to(device), torch.randn(64, 3, *INPUT_SIZE, device=device)
    optimizer = torch.optim.AdamW(vit.parameters(), fused=True)
    step_count, round_count = (20, 5) if has_gpu() else (1, 2)

    def run_baseline_step():
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            loss = vit(pixels).float().square().mean()
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()

    def run_steps(step):
        for _ in range(step_count):
            step()
        torch.get_device_module(device).synchronize()

    print_row("Recipe", "Seconds", "Baseline seconds", "Time ratio", "Peak GB of both")
    with make_scratch_data() as table:
        for recipe in "partformer", "apc":
            steps = {
                "baseline": run_baseline_step,
                recipe: build_training_step(recipe, table, device),
            }
            functions = {name: partial(run_steps, step) for name, step in steps.items()}
            time_interleaved(functions, 1)  # Warm up, and on a GPU compile.
            baseline_time, time = (
                t / step_count for t in time_interleaved(functions, round_count).values()
            )
            print_row(recipe, time, baseline_time, time / baseline_time, get_peak_gb())


def generate_labelled_vectors(sizes, identity_count, noise):
    """Return `reidkit.evaluate`'s six arguments, with vectors around a center for each identity."""
    rng = np.random.default_rng(0)
    centers, splits = rng.standard_normal((identity_count, DIM), np.float32), []
    for size in sizes:
        labels = rng.integers(identity_count, size=size)
        vectors = centers[labels] + noise * rng.standard_normal((size, DIM), np.float32)
        splits.append((l2_normalize(vectors), labels, rng.integers(15, size=size)))
    return [array for pair in zip(*splits, strict=True) for array in pair]


def measure_scoring(*_):
    """11,659 × 82,161 vectors, against the matrix product alone."""
    output = np.empty((1024, MSMT17_SIZES[1]), np.float32)

    def multiply(query, gallery):
        for block in np.array_split(query, 12):
            np.matmul(block, gallery.T, out=output[: len(block)])

    print_row("Vectors", "Seconds", "Baseline seconds", "Time ratio", "Peak GB")
    for name, noise in ("like a trained model's", 2.6), ("noise, the worst case", 1000):
        arguments = generate_labelled_vectors(MSMT17_SIZES, 3060, noise)
        functions = {
            "baseline": partial(multiply, *arguments[:2]),
            "reidkit": partial(reidkit.evaluate, *arguments),
        }
        baseline_time, time = time_interleaved(functions, 3).values()
        print_row(name, time, baseline_time, time / baseline_time, get_peak_gb())


def measure_reranking(*_):
    """3,368 × 15,913 vectors, against a search for each one's 21 nearest; then MSMT17's size."""
    arguments = generate_labelled_vectors(MARKET_SIZES, 750, 2.6)
    vectors = np.concatenate(arguments[:2])

    def search_neighbors():
        for block in np.array_split(vectors, 20):
            np.argpartition(block @ vectors.T, -21, axis=1)

    rerank = partial(reidkit.evaluate, rerank=True)
    functions = {"baseline": search_neighbors, "reidkit": partial(rerank, *arguments)}
    baseline_time, time = time_interleaved(functions, 3).values()
    print_row("Size", "Seconds", "Baseline seconds", "Time ratio", "Peak GB")
    print_row("Market-1501", time, baseline_time, time / baseline_time, get_peak_gb())
    arguments = generate_labelled_vectors(MSMT17_SIZES, 3060, 2.6)
    print_row("MSMT17", measure_seconds(partial(rerank, *arguments)), "", "", get_peak_gb())


if __name__ == "__main__":
    run_jobs(
        measure_embed,
        measure_commands,
        measure_int8,
        measure_training,
        measure_scoring,
        measure_reranking,
    )
