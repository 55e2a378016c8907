"""A gallery's recall, speed and size: `python benchmarks/gallery.py [JOB]... MODEL [CASE]...`.

A CASE is PROFILE,ROWS,IDENTITIES, with a profile from embeddings.py. MODEL sets the dimension.
"""

import multiprocessing
import statistics
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from embeddings import PROFILES, Population
from timing import get_peak_gb, measure_command, measure_seconds, print_row, run_jobs

import reidkit
from reidkit.data.synthetic import generate_dataset
from reidkit.gallery import DATABASE_FILE
from reidkit.retrieval.similarity import select_top_k

DEFAULT_CASES = [
    "osnet,49999,8",
    "osnet,50000,8",
    "osnet,100000,8",
    "dinov2,100000,40",
    "osnet,100000,5000",
    "osnet,1000000,8",
    "dinov2,1000000,40",
    "osnet,1000000,50000",
    "isotropic,100000,5000",
]
CHUNK_SIZE = 50_000
QUERY_COUNT = 400
CAMERA_COUNT = 6
RARE_ROW_COUNT = 100


def iter_chunks(population, identities):
    rng = np.random.default_rng(1)
    for offset in range(0, len(identities), CHUNK_SIZE):
        rows = slice(offset, offset + CHUNK_SIZE)
        yield rows, population.sample_vectors(population.centres[identities[rows]], rng)


def sample_queries(population):
    """New vectors of known identities, alternating with vectors of impostors."""
    rng = np.random.default_rng(2)
    centres = population.sample_centres(QUERY_COUNT, rng)
    centres[::2] = rng.choice(population.centres, QUERY_COUNT // 2)
    return population.sample_vectors(centres, rng)


def compute_recall(rankings, expected_ids, top):
    return np.mean(
        [
            len({match.id for match in matches[:top]} & set(ids[:top])) / top
            for matches, ids in zip(rankings, expected_ids, strict=True)
        ]
    )


def time_each(function, arguments):
    return [measure_seconds(partial(function, argument)) for argument in arguments]


def measure_case(model, case):
    profile, row_count, identity_count = case.split(",")
    row_count, rng = int(row_count), np.random.default_rng(0)
    identities = rng.integers(int(identity_count), size=row_count)
    cameras = rng.integers(CAMERA_COUNT, size=row_count)
    cameras[rng.choice(row_count, RARE_ROW_COUNT, replace=False)] = CAMERA_COUNT
    with TemporaryDirectory() as directory:
        gallery = reidkit.Gallery(Path(directory, "gallery"), model)
        population = Population(PROFILES[profile], int(identity_count), gallery.model.dim)
        fill_seconds = sum(
            measure_seconds(partial(gallery.add, vectors, identities[rows], cameras[rows]))
            for rows, vectors in iter_chunks(population, identities)
        )
        queries = sample_queries(population)
        searches = [
            partial(gallery.search, top=10),
            partial(gallery.search, top=10, cameras="0"),
            partial(gallery.search, top=2, identities=True),
        ]
        top_1 = [gallery.search(queries, 1), gallery.search(queries, 1, cameras="0")]
        top_10, filtered_top_10, top_identities = (search(queries) for search in searches)
        rare_top_10 = gallery.search(queries, 10, cameras=str(CAMERA_COUNT))
        memory = get_peak_gb()  # Before the baseline's vectors are loaded.

        all_vectors = np.empty((row_count, population.dim), np.float32)
        for rows, vectors in iter_chunks(population, identities):
            all_vectors[rows] = vectors
        scores = queries @ all_vectors.T

        def rank(mask):
            ids = np.flatnonzero(mask)
            return [ids[select_top_k(query_scores[ids], 10)] for query_scores in scores]

        expected, filtered, rare = map(rank, [cameras >= 0, cameras == 0, cameras == CAMERA_COUNT])
        expected_identities = [
            [best, np.where(identities == identities[best], -1, query_scores).argmax()]
            for (best, *_), query_scores in zip(expected, scores, strict=True)
        ]
        recalls = [
            compute_recall(top_1[0], expected, 1),
            compute_recall(top_10, expected, 10),
            compute_recall(top_1[1], filtered, 1),
            compute_recall(filtered_top_10, filtered, 10),
            compute_recall(rare_top_10, rare, 10),
            compute_recall(top_identities, expected_identities, 2),
        ]

        baseline_times, times = [], [[] for _ in searches]
        for batch in np.split(queries[:200], 10):
            baseline_times += time_each(lambda q: select_top_k(all_vectors @ q, 10), batch[:4])
            time.sleep(0.2)  # Until the baseline's BLAS threads stop spinning.
            for search, search_times in zip(searches, times, strict=True):
                search_times += time_each(search, batch)
        # The baseline's best time, so that a busy machine cannot flatter the ratio.
        baseline, medians = min(baseline_times), list(map(statistics.median, times))
        print_row(
            *case.split(","),
            *(f"{recall:.3f}" for recall in recalls),
            *(1000 * value for value in (*medians, float(np.quantile(times[0], 0.95)), baseline)),
            baseline / medians[0],
            memory,
            fill_seconds,
        )


def measure_search(model, *cases):
    """Recall and the median time of one search, against exact NumPy."""
    recalls = "R@1", "R@10", "Camera R@1", "Camera R@10", "Rare camera R@10", "Identities R@2"
    times = "Search, ms", "Camera, ms", "Identities, ms", "95th percentile, ms", "NumPy, ms"
    print_row("Profile", "Rows", "Identities", *recalls, *times, "Ratio", "Peak GB", "Filling, s")
    for case in cases or DEFAULT_CASES:
        process = multiprocessing.Process(target=measure_case, args=(model, case))
        process.start()
        process.join()
        if process.exitcode:
            raise SystemExit(process.exitcode)


def measure_operations(model, *_):
    """Single operations through Python and the command line, in galleries of four sizes."""
    python_titles = "Add, ms", "Search, ms", "Label, ms", "Remove, s"
    print_row(
        "Rows", *python_titles, "`gallery add`, s", "`search`, s", "`search`, GB", "Database, MB"
    )
    with TemporaryDirectory() as directory:
        generate_dataset(Path(directory, "images"), 4, 4)
        images = sorted(Path(directory).rglob("*.jpg"))
        gallery = reidkit.Gallery(Path(directory, "gallery"), model)
        gallery.model.embed(images[0])  # Fills the engine's cache.
        population = Population(PROFILES["osnet"], 50_000, gallery.model.dim)
        rng = np.random.default_rng(0)
        for row_count in 1000, 49_000, 100_000, 1_000_000:
            while (count := min(CHUNK_SIZE, row_count - len(gallery))) > 0:
                identities = rng.integers(len(population.centres), size=count)
                vectors = population.sample_vectors(population.centres[identities], rng)
                gallery.add(vectors, identities)
            queries = population.sample_vectors(population.centres[:21], rng)
            medians = [
                1000 * statistics.median(time_each(function, arguments))
                for function, arguments in (
                    (gallery.add, -queries),
                    (gallery.search, queries),
                    (partial(gallery.label, identity="relabelled"), np.arange(21)[:, None]),
                )
            ]
            add_seconds, _ = measure_command("gallery", "add", gallery.path, images.pop())
            search_cost = measure_command("search", gallery.path, images[0])
            remove_seconds = measure_seconds(partial(gallery.remove, len(gallery) // 2))
            megabytes = round((gallery.path / DATABASE_FILE).stat().st_size / 1e6)
            print_row(
                f"{row_count:,}", *medians, remove_seconds, add_seconds, *search_cost, megabytes
            )


def measure_imports(model, *_):
    """`gallery add` of a table of images, and of the same table again, against `reidkit embed`."""
    print_row("Images", "`embed`, s", "`gallery add`, s", "Again, s", "Peak GB")
    with TemporaryDirectory() as directory:
        for count in 200, 2000:
            table = generate_dataset(Path(directory, str(count)), count // 10, 10)
            reidkit.load(model).embed(next(table.parent.rglob("*.jpg")))  # Fills the cache.
            embed_seconds, _ = measure_command(
                "embed", model, table, "--out", table.with_suffix(".parquet")
            )
            add = partial(
                measure_command, "gallery", "add", table.parent / "g", table, "--model", model
            )
            add_seconds, memory = add()
            print_row(f"{count:,}", embed_seconds, add_seconds, add()[0], memory)


if __name__ == "__main__":
    run_jobs(measure_search, measure_operations, measure_imports)
