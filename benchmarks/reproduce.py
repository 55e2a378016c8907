"""Train the full recipes on Market-1501 and score them on its whole test split. It needs a GPU.

    python benchmarks/reproduce.py MARKET [--out DIRECTORY] [RUN]...

Run it again to resume. Each run's scores are kept in its `scores.json`, for `results.py`.
"""

import argparse
import json
from pathlib import Path

from timing import print_row

import reidkit
from reidkit.data.reader import read_samples
from reidkit.evaluation.scoring import score_model

# The weights that TransReID, and so PartFormer, started from.
ORIGINAL_VIT = {"model.backbone": "vit_base_patch16_224.orig_in21k_ft_in1k"}
RUNS = {
    "apc": ("apc", {}),
    "partformer": ("partformer", ORIGINAL_VIT),
    "quick": ("quick", {"train.minutes": 5}),
    "hybrid": ("hybrid", {}),
    "apc-release": ("apc-release", {}),
    "baseline-clip": ("baseline-clip", {}),
    "baseline": ("baseline", ORIGINAL_VIT | {"model.stride": 12}),
}


def train_and_score(market, directory, recipe, settings):
    scores_path = directory / "scores.json"
    if not scores_path.exists():
        model = reidkit.load(reidkit.train(market, directory, recipe, settings, resume=True))
        scores = score_model(model, read_samples(market)) | model.config.recipe["done"]
        scores_path.write_text(json.dumps(scores))
    return json.loads(scores_path.read_text())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("market", type=Path)
    parser.add_argument("runs", nargs="*", choices=list(RUNS), help="All by default.")
    parser.add_argument("--out", type=Path, default=Path("runs/reproduce"))
    arguments = parser.parse_args()
    print_row("Run", "Steps", "Minutes", "mAP", "Rank-1")
    for name in arguments.runs or RUNS:
        scores = train_and_score(arguments.market, arguments.out / name, *RUNS[name])
        print_row(
            name,
            scores["steps"],
            scores["seconds"] / 60,
            100 * scores["mAP"],
            100 * scores["rank1"],
        )


if __name__ == "__main__":
    main()
