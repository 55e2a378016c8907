"""The embeddings, scores and samples that the report's figures are drawn from."""

import math
from functools import cached_property

import numpy as np
import pandas as pd

from reidkit.data.images import stack_crops
from reidkit.evaluation.protocols import RetrievalTask
from reidkit.explain.figures import BLUE, ORANGE, TEXT_COLOR
from reidkit.explain.saliency import compute_feature_maps
from reidkit.inference.embedder import Embedder
from reidkit.inference.tables import embed_query_and_gallery
from reidkit.methods.base import Network
from reidkit.retrieval.metrics import score_embeddings
from reidkit.retrieval.similarity import iter_similarity_rows, select_top_k

MAX_PAIR_QUERIES, MAX_IMPOSTORS_PER_QUERY = 500, 4000


class ReportData:
    """One model on one retrieval task, embedded once for all figures."""

    def __init__(self, model: Embedder, task: RetrievalTask) -> None:
        self.model, self.task = model, task
        task.truth.require_a_match()
        self.query_vectors, self.gallery_vectors = embed_query_and_gallery(
            model, task.query, task.gallery
        )
        self.scores = score_embeddings(
            self.query_vectors, self.gallery_vectors, task.truth, max_rank=20
        )

    @cached_property
    def network(self) -> Network:
        """The model as a torch module, which exposes its internal layers."""
        return self.model.artifact.load_network()

    def read_crops(self, rows: pd.DataFrame) -> np.ndarray:
        """Return uint8 [N, H, W, 3] for the sample `rows`, at the model's input size."""
        return stack_crops(rows, self.model.size)

    def compute_maps(self, rows: pd.DataFrame) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """Return the crops of `rows`, and their feature maps by name."""
        crops = self.read_crops(rows)
        return crops, compute_feature_maps(
            self.network, crops, self.model.architecture.compute_side_weights(rows)
        )

    def get_patch_grid(self, patch_count: int) -> tuple[int, int]:
        """Return the numbers of patch rows and columns. A plain timm model's grid is square."""
        if hasattr(self.network, "backbone"):
            return self.network.backbone.grid
        return math.isqrt(patch_count), math.isqrt(patch_count)

    def rank_gallery(
        self, query_index: int, count: int
    ) -> tuple[pd.DataFrame, list[tuple[str, str]]]:
        """Return a query's row and its top `count` gallery rows, with a caption and colour each.

        Gallery rows that the protocol excludes for this query are omitted.
        """
        scores = self.gallery_vectors @ self.query_vectors[query_index]
        same_identity, is_valid = self.task.truth.get_positives(query_index)
        scores[same_identity[~is_valid]] = -np.inf
        top_indices = select_top_k(scores, min(count, int(np.isfinite(scores).sum())))
        annotations = [
            (f"✓ {scores[index]:.2f}", BLUE)
            if index in same_identity
            else (f"✗ {scores[index]:.2f}", ORANGE)
            for index in top_indices
        ]
        rows = pd.concat([self.task.query.iloc[[query_index]], self.task.gallery.iloc[top_indices]])
        return rows, [("Query", TEXT_COLOR), *annotations]

    def select_distinct_identities(self, order: np.ndarray, count: int) -> np.ndarray:
        """Return the first `count` of `order`, indices into `scores`, that differ in identity."""
        first_positions = np.unique(self.scores.identity[order], return_index=True)[1]
        return order[np.sort(first_positions)][:count]

    def sample_queries(self, count: int) -> np.ndarray:
        """Return the indices of up to `count` random scored queries of distinct identities."""
        order = np.random.default_rng(0).permutation(len(self.scores.query))
        return self.scores.query[self.select_distinct_identities(order, count)]

    def sample_gallery(self, count: int) -> pd.DataFrame:
        """Return up to `count` random gallery rows, covering as many identities as possible."""
        rows = self.task.gallery.sample(frac=1, random_state=0)
        occurrence = rows.groupby("identity").cumcount().fillna(len(rows)).to_numpy()
        return rows.iloc[np.argsort(occurrence, kind="stable")[:count]]

    def sample_pair_scores(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the similarities of a sample of genuine pairs, and of impostor pairs."""
        query_indices = np.random.default_rng(0).permutation(self.scores.query)[:MAX_PAIR_QUERIES]
        score_rows = iter_similarity_rows(self.query_vectors[query_indices], self.gallery_vectors)
        stride = len(self.gallery_vectors) // MAX_IMPOSTORS_PER_QUERY + 1
        genuine, impostor = [], []
        for query_index, scores in zip(query_indices, score_rows, strict=True):
            same_identity, is_valid = self.task.truth.get_positives(query_index)
            genuine.append(scores[same_identity[is_valid]])
            impostor.append(np.delete(scores, same_identity)[::stride].copy())
        return np.concatenate(genuine), np.concatenate(impostor)
