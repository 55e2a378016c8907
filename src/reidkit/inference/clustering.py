"""`reidkit cluster`: a proposed identity for each row."""

from reidkit.data.samples import Samples
from reidkit.errors import InputError
from reidkit.inference.embedder import Embedder
from reidkit.inference.tables import embed_table
from reidkit.retrieval.clustering import cluster_embeddings

MAX_IMAGES = 500_000  # The time is quadratic.


def propose_identities(
    model: Embedder, samples: Samples, threshold: float | None = None
) -> list[str]:
    """Return a cluster name, such as `individual-07`, for each row. Existing labels are ignored."""
    if len(samples.table) > MAX_IMAGES:
        raise InputError(
            f"{samples.location} exceeds the clustering limit of {MAX_IMAGES:,} images. Split it."
        )
    cluster_numbers = cluster_embeddings(embed_table(model, samples.table), threshold) + 1
    digit_count = len(str(cluster_numbers.max()))
    return [f"individual-{number:0{digit_count}}" for number in cluster_numbers]
