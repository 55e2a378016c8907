"""Measured runs as data: results.csv, and the tables in docs/results.md that are made from it.

    python benchmarks/results.py                                     write the tables
    python benchmarks/results.py TABLE NAME MODEL DATA-NAME HARDWARE < line   record a run first

The line is what `reidkit eval MODEL DATA --json` printed.
"""

import json
import re
import sys
from pathlib import Path

import pandas as pd

from reidkit.checkpoints.resolve import resolve_model

RESULTS = Path(__file__).with_name("results.csv")
PAGE = Path(__file__).parent.parent / "docs/results.md"


def record_run(table, name, model, data, hardware, scores):
    config = resolve_model(model).config
    train, statistics = config.recipe.get("train", {}), config.recipe.get("done", {})
    run = {
        "table": table,
        "recipe": name,
        "backbone": config.architecture.backbone,
        "size": "×".join(map(str, config.architecture.size)),
        "data": data,
        "protocol": scores["protocol"] + ", re-ranked" * scores["rerank"],
        "seed": train.get("seed"),
        "steps": statistics.get("steps"),
        "minutes": (statistics and round(statistics["seconds"] / 60, 1)) or None,
        "hardware": hardware,
        "queries": scores["queries"],
    }
    low, high = scores["mAP_interval"]
    metrics = {"mAP": scores["mAP"], "low": low, "high": high, "rank1": scores["rank1"]}
    run |= {key: round(100 * value, 1) for key, value in metrics.items()}
    pd.DataFrame([run]).to_csv(RESULTS, mode="a", header=not RESULTS.exists(), index=False)


def render_page():
    """Return the page, with each table regenerated between `<!-- NAME -->` and `<!-- end -->`."""
    runs = pd.read_csv(RESULTS, dtype=str).fillna("")

    def format_table(match):
        lines = [
            (
                "| Model | Input | Scored on | Protocol | Hardware | Steps | Minutes | mAP | "
                "95% interval | Rank-1 |"
            ),
            "|---" * 10 + "|",
        ]
        for run in runs[runs["table"] == match[1]].itertuples():
            cells = run.recipe, run.size, run.data, run.protocol, run.hardware, run.steps
            cells += run.minutes, run.mAP, f"{run.low}–{run.high}", run.rank1
            lines.append(f"| {' | '.join(cells)} |")
        return "\n".join([f"<!-- {match[1]} -->", *lines, "<!-- end -->"])

    return re.sub(
        r"<!-- (\S+) -->.*?<!-- end -->", format_table, PAGE.read_text("utf-8"), flags=re.S
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        record_run(sys.argv[1:], json.load(sys.stdin))
    PAGE.write_text(render_page(), "utf-8")
