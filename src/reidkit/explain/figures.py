"""Matplotlib figures from plain arrays. They avoid pyplot, and so global state and windows."""

from collections.abc import Sequence
from dataclasses import dataclass

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from PIL import Image

from reidkit.explain.tsne import compute_tsne

BLUE, LIGHT_BLUE, ORANGE, TEXT_COLOR = "#0b7fbf", "#9ccbe6", "#d9730d", "#1d2330"
DEFAULT_WIDTH, DEFAULT_HEIGHT = 4.4, 3.1  # Inches.
MAX_CAMERAS = 30
STYLE = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Publishers reject the default, Type 3.
    "text.parse_math": False,  # A dollar sign in a label is literal.
}


@dataclass(frozen=True)
class Tile:
    """One cell of an image grid. `pixels` is uint8 [H, W, 3]."""

    pixels: np.ndarray
    caption: str = ""
    border_color: str | None = None


def _create_axes(
    x_label: str = "", y_label: str = "", height: float = DEFAULT_HEIGHT
) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(DEFAULT_WIDTH, height), layout="constrained")
    return figure, figure.add_subplot(xlabel=x_label, ylabel=y_label)


def plot_cmc(cmc: np.ndarray) -> Figure:
    """Plot a CMC curve; `cmc[k - 1]` is the rank-k accuracy, from 0 to 1."""
    figure, axes = _create_axes("Rank", "Matching rate (%)")
    ranks = np.arange(1, len(cmc) + 1)
    axes.plot(ranks, 100 * cmc, color=BLUE, marker="o", markersize=3, clip_on=False)
    axes.set(xticks=[1, *range(5, len(cmc) + 1, 5)], ylim=(max(0, 100 * cmc[0] - 5), 100))
    axes.grid(alpha=0.25)
    return figure


def plot_score_distributions(genuine: np.ndarray, impostor: np.ndarray) -> Figure:
    """Plot histograms of the similarities of same-identity and different-identity pairs."""
    figure, axes = _create_axes("Cosine similarity", "Density")
    bins = np.histogram_bin_edges(np.concatenate([genuine, impostor]).astype(float), 60).tolist()
    series = (impostor, ORANGE, "Different identities"), (genuine, BLUE, "Same identity")
    for scores, color, label in series:
        if len(scores):
            axes.hist(
                scores,
                bins,
                density=True,
                histtype="stepfilled",
                color=color,
                alpha=0.6,
                label=label,
            )
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def plot_scores_by_camera(queries: pd.DataFrame) -> Figure:
    """Plot the lowest-scoring cameras; `queries` has the columns `camera`, `mAP` and `Rank-1`."""
    cameras = queries.groupby("camera")
    means = 100 * cameras[["mAP", "Rank-1"]].mean().nsmallest(MAX_CAMERAS, "mAP").sort_index()
    height = max(DEFAULT_HEIGHT, 0.3 * len(means) + 1)
    figure, axes = _create_axes("Score (%)", "Query camera (queries)", height)
    positions = np.arange(len(means))
    for offset, metric, color in (-0.2, "mAP", BLUE), (0.2, "Rank-1", LIGHT_BLUE):
        bars = axes.barh(positions + offset, means[metric], 0.38, color=color, label=metric)
        axes.bar_label(bars, fmt="%.0f", padding=2, fontsize=7)
    axes.set_yticks(positions, [f"{name[:24]} ({cameras.size()[name]})" for name in means.index])
    axes.set(xlim=(0, 106), ylim=(len(means) - 0.5, -0.5))
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def plot_tsne(vectors: np.ndarray, identities: np.ndarray) -> Figure:
    """Plot the t-SNE projection of `vectors` [N, D], coloured by `identities` [N]."""
    points = compute_tsne(vectors)
    figure, axes = _create_axes()
    colors = mpl.colormaps["tab20"](pd.factorize(identities)[0] % 20)
    axes.scatter(points[:, 0], points[:, 1], c=colors, s=14, linewidths=0)
    axes.set_axis_off()
    return figure


def plot_gram_matrix(prompts: np.ndarray) -> Figure:
    """Plot the pairwise cosine similarities of the L2-normalised `prompts` [A, D]."""
    figure, axes = _create_axes("Attribute", "Attribute")
    image = axes.imshow(prompts @ prompts.T, cmap="RdBu_r", vmin=-1, vmax=1, interpolation="none")
    figure.colorbar(image, label="Cosine similarity")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(5, integer=True))
    return figure


def overlay_heatmap(crop: np.ndarray, values: np.ndarray, grid: tuple[int, int]) -> np.ndarray:
    """Blend one value for each patch of `grid` over `crop` [H, W, 3]; the maximum is red."""
    normalized = (values - values.min()) / max(np.ptp(values), 1e-12)
    heatmap = Image.fromarray(normalized.reshape(grid).astype(np.float32)).resize(
        crop.shape[1::-1], Image.Resampling.BICUBIC
    )
    colors = mpl.colormaps["turbo"](np.asarray(heatmap).clip(0, 1), bytes=True)[..., :3]
    return (0.55 * crop + 0.45 * colors).astype(np.uint8)


def _draw_tile(axes: Axes, tile: Tile, x: float, y: float, width: float, height: float) -> None:
    axes.imshow(tile.pixels, extent=(x, x + width, y + height, y), interpolation="none")
    if tile.border_color:
        axes.add_patch(
            Rectangle((x, y), width, height, fill=False, color=tile.border_color, linewidth=2)
        )
    if tile.caption:
        axes.text(
            x + width / 2,
            y + height + 0.05,
            tile.caption,
            ha="center",
            va="top",
            fontsize=7.5,
            color=tile.border_color or TEXT_COLOR,
        )


def plot_image_grid(rows: Sequence[Sequence[Tile]], row_labels: Sequence[str] = ()) -> Figure:
    """Plot `rows` of tiles on a single axes, since one axes a tile takes seconds to lay out."""
    pixel_height, pixel_width, _ = rows[0][0].pixels.shape
    # Lengths below are in inches.
    tile_width = 0.78 * max(1, 1.2 * (pixel_width / pixel_height) ** 0.5)
    tile_height = tile_width * pixel_height / pixel_width
    caption_height = 0.24 if any(tile.caption for row in rows for tile in row) else 0.07
    left_margin, top_margin = 0.3 if row_labels else 0.04, 0.04
    column_pitch, row_pitch = tile_width + 0.08, tile_height + caption_height
    width = left_margin + column_pitch * max(map(len, rows))
    height = top_margin + row_pitch * len(rows)
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1))
    for row_index, row in enumerate(rows):
        y = top_margin + row_index * row_pitch
        if row_labels:
            center = left_margin / 2, y + tile_height / 2
            axes.text(
                *center, row_labels[row_index], rotation=90, ha="center", va="center", fontsize=8
            )
        for column_index, tile in enumerate(row):
            x = left_margin + column_index * column_pitch
            _draw_tile(axes, tile, x, y, tile_width, tile_height)
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return figure
