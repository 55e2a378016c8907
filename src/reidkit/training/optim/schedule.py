"""The learning-rate schedule, as a function of the completed fraction of a run."""

import math

from reidkit.recipes.schema import TrainOptions

MIN_MULTIPLIER = 0.002


def _compute_cosine_decay(progress: float) -> float:
    return MIN_MULTIPLIER + (1 - MIN_MULTIPLIER) * (1 + math.cos(math.pi * min(progress, 1))) / 2


def compute_lr_multiplier(options: TrainOptions, progress: float) -> float:
    """Return the fraction of the peak learning rate at `progress`, which runs from 0 to 1."""
    if progress < options.prelude:
        return options.prelude_lr / options.lr * _compute_cosine_decay(progress / options.prelude)
    progress = (progress - options.prelude) / (1 - options.prelude)
    if progress < options.warmup:
        return progress / options.warmup
    if options.milestones:
        return 0.1 ** sum(progress >= milestone for milestone in options.milestones)
    if options.cooldown:
        return min(1, max(MIN_MULTIPLIER, (1 - progress) / options.cooldown))
    return _compute_cosine_decay((progress - options.warmup) / (1 - options.warmup))
