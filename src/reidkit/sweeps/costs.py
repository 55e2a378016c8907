"""A trained model's inference throughput and training cost."""

import time

import numpy as np

from reidkit.inference.embedder import Embedder

TIMED_BATCH_COUNT = 8


def measure_costs(model: Embedder) -> dict[str, float]:
    """Return the cost columns of `results.csv`, by header. Score files store these keys."""
    training, batch_size = model.config.recipe["done"], model.engine.batch
    image_count = TIMED_BATCH_COUNT * batch_size
    crops = np.zeros((image_count, *model.size, 3), np.uint8)
    sides = np.zeros((image_count, len(model.architecture.cameras)), np.float32)
    model.embed_crops(crops[:batch_size], sides[:batch_size])  # Warm up.
    start_time = time.perf_counter()
    model.embed_crops(crops, sides)
    costs = {
        "pictures a second": image_count / (time.perf_counter() - start_time),
        "million trained parameters": training["parameters"] / 1e6,
        "seconds a step": training["seconds"] / max(training["steps"], 1),
    }
    if training["gpu_bytes"]:
        costs["GPU GB in training"] = training["gpu_bytes"] / 1e9
    return costs
