"""`reidkit explain`: the papers' figures for any model, as one page and as separate files."""

import warnings
from pathlib import Path

import matplotlib as mpl

from reidkit.data.samples import Samples
from reidkit.evaluation.leakage import (
    PROVENANCE_NOTES,
    exclude_trained_identities,
    get_provenance_status,
)
from reidkit.evaluation.protocols import RetrievalTask, build_image_task, iter_vehicleid_trials
from reidkit.explain.figures import STYLE
from reidkit.explain.pages import encode_data_uri, write_page
from reidkit.explain.panels import Panel, iter_saliency_panels, iter_score_panels
from reidkit.explain.report_data import ReportData
from reidkit.files import StrPath, require_new_path, write_atomically
from reidkit.inference.embedder import Embedder

REPORT_FILE = "report.html"


def _build_task(samples: Samples) -> tuple[RetrievalTask, str]:
    """Return the task of the data's default image protocol, and that protocol's label."""
    protocol = next(name for name in samples.protocols if name != "text")
    if protocol.startswith("vehicleid"):
        rows = samples.select_rows(protocol.replace("vehicleid", "test"))
        return next(iter_vehicleid_trials(rows)), f"{protocol}, first trial"
    return build_image_task(samples, protocol), protocol


def _save_figure(panel: Panel, directory: Path) -> str:
    """Save the panel's figure as PDF and PNG, and return the PNG as a data URI."""
    png_path = directory / f"{panel.name}.png"
    panel.figure.savefig(png_path.with_suffix(".pdf"))
    panel.figure.savefig(png_path, dpi=200, pil_kwargs={"compress_level": 1})
    return encode_data_uri(png_path.read_bytes(), "png")


def write_report(model: Embedder, samples: Samples, out: StrPath) -> Path:
    """Write `report.html`, and each figure as PDF and PNG, into the new directory `out`.

    As in `score_model`, identities that `model` was trained on are excluded.

    Returns:
        The path of `report.html`.

    Raises:
        InputError: `out` is not empty, or `samples` has no query that can be scored.
    """
    output_directory = require_new_path(out)
    samples, trained_count = exclude_trained_identities(samples, model.config)
    task, protocol = _build_task(samples)
    data = ReportData(model, task)
    with (
        write_atomically(output_directory) as temporary_directory,
        mpl.rc_context(STYLE),  # type: ignore[arg-type]
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        temporary_directory.mkdir()
        panels = list(iter_score_panels(data))
        if not model.artifact.graph:  # An export does not expose its internal layers.
            panels += iter_saliency_panels(data)
        write_page(
            temporary_directory / REPORT_FILE,
            "report.html",
            title="Model report",
            model=model,
            data_name=samples.location.name,
            protocol=protocol,
            trained_count=trained_count,
            provenance_note=PROVENANCE_NOTES.get(get_provenance_status(model.config)),
            gallery_size=len(task.gallery),
            scores=data.scores,
            panels=[(panel, _save_figure(panel, temporary_directory)) for panel in panels],
        )
    return output_directory / REPORT_FILE
