"""The `demo` command: training, scoring and search on generated data, with no download."""

import itertools
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from reidkit.cli.common import print_line, print_scores
from reidkit.console import log_info
from reidkit.files import require_new_path
lazy from reidkit.data.reader import read_samples
lazy from reidkit.data.synthetic import generate_dataset
lazy from reidkit.evaluation.scoring import score_model
lazy from reidkit.explain.pages import Ranking, write_ranked_page
lazy from reidkit.inference.embedder import load
lazy from reidkit.inference.search import search_within, to_matches
lazy from reidkit.training.api import train

SETTINGS = {
    "method.ranking": "pairs",
    "model.backbone": "vit_tiny_patch16_224",
    "model.pretrained": False,
    "model.depth": 3,
    "model.size": [96, 48],
    "model.stride": 12,
    "model.side_weight": 0,
    "train.steps": 500,
    "train.batch": 32,
    "train.optimizer": "muon",
    "train.lr": 1e-3,
    "train.neck_lr": 3e-3,
    "train.drop_path": 0,
}


def _find_unused_directory() -> str:
    numbered_names = (f"reidkit-demo-{number}" for number in itertools.count(2))
    names = itertools.chain(["reidkit-demo"], numbered_names)
    return next(name for name in names if not Path(name).exists())


def demo(
    out: Annotated[
        Path | None, typer.Option(help="A new output directory.", show_default="reidkit-demo")
    ] = None,
) -> None:
    """Generate images of people, then train, score and search, in about a minute."""
    output_directory = require_new_path(out or _find_unused_directory())
    log_info(f"Generating images of 160 people from four cameras in {output_directory}")
    table_path = generate_dataset(output_directory)
    run_directory = train(table_path, output_directory / "model", "partformer", SETTINGS)
    model, samples = load(run_directory, engine="torch"), read_samples(table_path)
    print_scores([score_model(model, samples)])

    log_info("Searching among the identities held out from training.")
    queries, matches = search_within(model, replace(samples, split_rule="given"), top=11)
    rankings = list(map(Ranking, to_matches(queries), matches, strict=True))
    page_path = output_directory / "search.html"
    write_ranked_page(page_path, rankings[::25])
    print_line(f"\nOpen {page_path.absolute().as_uri()}")
