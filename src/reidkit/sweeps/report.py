"""Aggregates a sweep's scores over seeds, as CSV and Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from reidkit.data.spreadsheets import encode_csv
from reidkit.distributed import is_main_process
from reidkit.files import write_atomically, write_text_atomically
from reidkit.sweeps.definition import Sweep

METRICS = ("mAP", "rank1", "rank5", "rank10")
TRIAL_COLUMNS = ["trained on", "scored on", "protocol", "split"]
PUBLISHED_LABEL = "published by its authors, not run here"
FOOTNOTE = "± is the standard deviation over seeds; the 95% interval is over query identities."


def _count_trained_identities(runs: pd.DataFrame) -> int:
    """Return the largest number of identities excluded from a run's scores as trained on."""
    # Score files of earlier releases lack the key, and a model with no record has null.
    return int(runs.reindex(columns=["trained_identities"]).fillna(0).to_numpy().max())


def _aggregate_seeds(runs: pd.DataFrame) -> dict[str, object]:
    row: dict[str, object] = {"figures": "measured", "seeds": len(runs)}
    for metric in METRICS:
        row |= {metric: 100 * runs[metric].mean(), f"{metric} sd": 100 * runs[metric].std()}
    row["mAP low"], row["mAP high"] = 100 * pd.DataFrame(runs["mAP_interval"].tolist()).mean()
    if trained_count := _count_trained_identities(runs):
        row["trained identities left out"] = trained_count
    return row | pd.DataFrame(runs["costs"].tolist()).mean().to_dict()


def _iter_published_rows(
    trial: pd.DataFrame, sweep: Sweep
) -> Iterator[tuple[str, dict[str, object]]]:
    """Yield each published method's name and figures, if `trial` scored a whole benchmark."""
    layout, trained_on, scored_on = trial.iloc[0][["layout", "trained on", "scored on"]]
    # A table may be any subset of the benchmark that it is named after.
    if layout == "table" or _count_trained_identities(trial):
        return
    if trained_on == scored_on:
        key = layout if layout in sweep.published else scored_on
    else:
        key = f"{'multi-source' if '+' in trained_on else trained_on} → {scored_on}"
    for method, figures in sweep.published.get(key, {}).items():
        pairs = zip(METRICS, figures, strict=False)
        yield method, {"figures": PUBLISHED_LABEL, **{m: f for m, f in pairs if f != "-"}}


def summarize_results(results: pd.DataFrame, sweep: Sweep) -> pd.DataFrame:
    """Return, for each trial, each variant's mean and deviation in percent, then published rows."""
    rows = []
    for trial_key, trial in results.groupby(TRIAL_COLUMNS, sort=False):
        trial_cells = dict(zip(TRIAL_COLUMNS, trial_key, strict=True))
        measured_rows = [
            (name, _aggregate_seeds(runs)) for name, runs in trial.groupby("variant", sort=False)
        ]
        for name, cells in [*measured_rows, *_iter_published_rows(trial, sweep)]:
            rows.append({"variant": name, **trial_cells, **cells})
    return pd.DataFrame(rows).astype({"seeds": "Int64"}).round(2)


def _format_metric(row: pd.Series, metric: str) -> str:
    mean, deviation = row[metric], row[f"{metric} sd"]
    if pd.isna(mean):
        return ""
    return f"{mean:.1f}" if pd.isna(deviation) else f"{mean:.1f} ± {deviation:.1f}"


def _format_row(cells: Sequence[object]) -> str:
    return "| " + " | ".join(re.sub(r"([|<\\\[])", r"\\\1", str(cell)) for cell in cells) + " |"


def format_markdown(summary: pd.DataFrame) -> str:
    """Format the result of `summarize_results` as a Markdown table."""
    merged_columns = [*(f"{metric} sd" for metric in METRICS), "mAP low", "mAP high"]
    table = summary.drop(columns=merged_columns).astype(object)
    for metric in METRICS:
        table[metric] = summary.apply(_format_metric, axis=1, metric=metric)
    intervals = [
        "" if pd.isna(low) else f"{low:.1f}–{high:.1f}"
        for low, high in summary[["mAP low", "mAP high"]].to_numpy()
    ]
    table.insert(list(table.columns).index("rank1"), "mAP 95%", intervals)
    header = [_format_row(list(table.columns)), "|" + "---|" * len(table.columns)]
    body = map(_format_row, table.where(table.notna(), "").to_numpy().tolist())
    return "\n".join([*header, *body, "", FOOTNOTE, ""])


def write_results(results: Sequence[Mapping[str, object]], sweep: Sweep, directory: Path) -> str:
    """Write `results.md` and `results.csv` from each run's scores, and return the Markdown."""
    summary = summarize_results(pd.DataFrame(results), sweep)
    markdown = f"{sweep.about}\n\n{format_markdown(summary)}"
    if is_main_process():
        write_text_atomically(directory / "results.md", markdown)
        with write_atomically(directory / "results.csv") as temporary_path:
            temporary_path.write_bytes(encode_csv(summary))
    return markdown
