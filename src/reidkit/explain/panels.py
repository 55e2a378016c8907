"""The report's panels: each is a figure with a title and a caption."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from reidkit.explain import figures
from reidkit.explain.figures import TEXT_COLOR, Tile, overlay_heatmap, plot_image_grid
from reidkit.explain.report_data import ReportData
from reidkit.explain.saliency import compute_eigencam
from reidkit.retrieval.similarity import l2_normalize, select_top_k

GRID_ROWS, GRID_COLUMNS = 4, 10
TSNE_IDENTITIES, TSNE_IMAGES_PER_IDENTITY, MIN_TSNE_IMAGES = 20, 20, 4
# Each of these images costs a forward pass in torch.
ATTRIBUTE_IMAGE_COUNT, NEGATIVE_IMAGE_COUNT = 240, 96


@dataclass(frozen=True)
class Panel:
    """A section of the report. `name` is the stem of the figure's PDF and PNG files."""

    name: str
    title: str
    caption: str
    figure: Figure


def iter_score_panels(data: ReportData) -> Iterator[Panel]:
    """Yield the panels that need only embeddings, and so apply to every model."""
    scores = data.scores
    caption = "The percentage of queries with a correct match at or before each rank."
    yield Panel("cmc", "CMC curve", caption, figures.plot_cmc(scores.cmc))

    caption = "Where the distributions overlap, no threshold separates them."
    figure = figures.plot_score_distributions(*data.sample_pair_scores())
    yield Panel("scores", "Score distributions", caption, figure)

    cameras = data.task.query["camera"].iloc[scores.query].to_numpy()
    queries = pd.DataFrame({"camera": cameras, "mAP": scores.ap, "Rank-1": scores.first_rank == 1})
    if queries["camera"].nunique() > 1:
        caption = "A short bar marks a camera whose images are hard to match in other cameras."
        yield Panel("cameras", "Scores by camera", caption, figures.plot_scores_by_camera(queries))

    identities = data.task.query["identity"].iloc[data.sample_queries(TSNE_IDENTITIES)]
    rows = data.task.gallery.reset_index(drop=True)
    rows = rows[rows["identity"].isin(identities)].sample(frac=1, random_state=0)
    rows = rows.groupby("identity").head(TSNE_IMAGES_PER_IDENTITY)
    if len(rows) >= MIN_TSNE_IMAGES:
        caption = (
            f"Embeddings of {rows['identity'].nunique()} identities, one colour each. "
            "Compact, separate clusters are good."
        )
        figure = figures.plot_tsne(data.gallery_vectors[rows.index], rows["identity"].to_numpy())
        yield Panel("tsne", "t-SNE", caption, figure)

    yield _build_worst_queries_panel(data)


def _build_worst_queries_panel(data: ReportData) -> Panel:
    scores = data.scores
    worst_indices = data.select_distinct_identities(np.argsort(scores.ap, kind="stable"), GRID_ROWS)
    tiles = []
    for query_index in scores.query[worst_indices]:
        rows, annotations = data.rank_gallery(query_index, GRID_COLUMNS)
        pairs = zip(data.read_crops(rows), annotations, strict=True)
        tiles.append([Tile(crop, *annotation) for crop, annotation in pairs])
    labels = [f"AP {100 * ap:.0f}%" for ap in scores.ap[worst_indices]]
    caption = (
        "The queries with the lowest average precision: ✓ is the same identity, ✗ another. "
        "Labelling errors often appear here."
    )
    return Panel("worst", "Worst queries", caption, plot_image_grid(tiles, labels))


def iter_saliency_panels(data: ReportData) -> Iterator[Panel]:
    """Yield a panel for each kind of feature map that the network provides."""
    crops, maps = data.compute_maps(data.task.query.iloc[data.sample_queries(GRID_ROWS)])
    grid = data.get_patch_grid(maps["patches"].shape[1])
    yield _build_eigencam_panel(data, grid)
    if "attention" in maps:
        yield _build_attention_panel(crops, maps["attention"], grid)
    if "parts" in maps:
        yield _build_hard_negatives_panel(data)
    if "attributes" in maps:
        yield from _iter_attribute_panels(data, grid)


def _build_eigencam_panel(data: ReportData, grid: tuple[int, int]) -> Panel:
    tiles = []
    for query_index in data.sample_queries(GRID_ROWS - 1):
        rows, annotations = data.rank_gallery(query_index, GRID_COLUMNS // 2)
        crops, maps = data.compute_maps(rows)
        heatmaps, row = compute_eigencam(maps["patches"], grid), []
        for crop, heatmap, annotation in zip(crops, heatmaps, annotations, strict=True):
            row += [Tile(crop, *annotation), Tile(overlay_heatmap(crop, heatmap, grid))]
        tiles.append(row)
    caption = (
        "Queries and their top five results, each beside the first principal component of the "
        "last block's input. Red is high."
    )
    return Panel("eigencam", "EigenCAM", caption, plot_image_grid(tiles))


def _build_attention_panel(
    crops: np.ndarray, attention: np.ndarray, grid: tuple[int, int]
) -> Panel:
    tiles = [[Tile(crop)] for crop in crops]
    for row, crop, heads in zip(tiles, crops, attention, strict=True):
        for number, weights in enumerate(heads, 1):
            row.append(Tile(overlay_heatmap(crop, weights, grid), f"Head {number}"))
    caption = "The class token's attention in each head of the last block. Red is high."
    return Panel("heads", "Attention by head", caption, plot_image_grid(tiles))


def _build_hard_negatives_panel(data: ReportData) -> Panel:
    rows = data.sample_gallery(NEGATIVE_IMAGE_COUNT)
    (crops, maps), identities = data.compute_maps(rows), rows["identity"].to_numpy()
    tiles = [[Tile(crop, "Query", TEXT_COLOR)] for crop in crops[:GRID_ROWS]]
    for number, parts in enumerate(map(l2_normalize, maps["parts"].swapaxes(0, 1)), 1):
        for index, row in enumerate(tiles):
            similarity = np.where(identities == identities[index], -1, parts @ parts[index])
            row.append(Tile(crops[similarity.argmax()], f"Head {number}"))
    caption = (
        f"For each head, the most similar image of another identity among {len(rows)} gallery "
        "images. Diverse heads select different images."
    )
    return Panel("negatives", "Hardest negative by head", caption, plot_image_grid(tiles))


def _select_attributes(similarity: np.ndarray) -> dict[int, np.ndarray]:
    """Map the highest-variance attributes of `similarity` [A, N] to their nearest images.

    An attribute is skipped if it shares over a quarter of its images with a selected one.
    """
    selected: dict[int, np.ndarray] = {}
    for attribute in np.argsort(-similarity.std(axis=1)):
        nearest = select_top_k(similarity[attribute], GRID_COLUMNS)
        overlaps = (len(np.intersect1d(nearest, other)) for other in selected.values())
        if len(selected) < GRID_ROWS and max(overlaps, default=0) <= len(nearest) // 4:
            selected[attribute] = nearest
    return selected


def _iter_attribute_panels(data: ReportData, grid: tuple[int, int]) -> Iterator[Panel]:
    crops, maps = data.compute_maps(data.sample_gallery(ATTRIBUTE_IMAGE_COUNT))
    selected = _select_attributes(maps["attributes"].T)
    labels = [f"Attribute {attribute}" for attribute in selected]

    tiles = [[Tile(crop) for crop in crops[nearest]] for nearest in selected.values()]
    caption = f"The attributes that vary most, with their nearest of {len(crops)} gallery images."
    figure = plot_image_grid(tiles, labels)
    yield Panel("attributes", "Nearest images by attribute", caption, figure)

    patches = maps["attribute_patches"]
    tiles = [
        [Tile(overlay_heatmap(crops[index], patches[index, attribute], grid)) for index in nearest]
        for attribute, nearest in selected.items()
    ]
    caption = "Each patch's cosine similarity to the row's attribute. Red is high."
    figure = plot_image_grid(tiles, labels)
    yield Panel("attribute-patches", "Patches and attributes", caption, figure)

    prompts = l2_normalize(data.network.get_buffer("prompts").numpy())
    caption = "Cosine similarities between the attribute prompts. White is orthogonal."
    yield Panel("gram", "Gram matrix", caption, figures.plot_gram_matrix(prompts))
