"""Measure calibrated thresholds on identities that they were not calibrated on, and clustering.

    python benchmarks/decisions.py MODEL DATA [OURS=YOURS]...

docs/calibration.md describes the protocol.
"""

import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from timing import print_row

import reidkit
from reidkit.data.reader import read_samples
from reidkit.evaluation.calibration import drop_cameras, select_calibration_rows
from reidkit.gallery.calibration import calibrate_embeddings, find_same_encounter
from reidkit.inference.tables import embed_table
from reidkit.retrieval.calibration import estimate_pair_threshold
from reidkit.retrieval.clustering import cluster_embeddings

DRAW_COUNT, TOLERANCE = 20, 1.5
PAIR_RATES, GALLERY_RATES = (0.01, 0.001), (0.05, 0.01)


def split_identities(rows, part_count, seed):
    identities, names = rows["identity"].factorize()
    parts = np.random.default_rng(seed).permutation(len(names))[identities] % part_count
    return [rows[parts == part] for part in range(part_count)]


def stack_vectors(rows):
    return np.stack(rows["vector"])


def get_unadjusted_threshold(point):
    """Return the empirical quantile, which is the centre of the threshold's interval."""
    return np.tanh(np.arctanh(point.threshold_interval).mean())


def compare_rows(rows):
    """Return all pairs' scores, and masks of the impostor pairs and the genuine pairs."""
    identities = rows["identity"].factorize()[0]
    is_same = identities[:, None] == identities
    is_genuine = is_same & ~find_same_encounter(rows, rows) & ~np.eye(len(rows), dtype=bool)
    return stack_vectors(rows) @ stack_vectors(rows).T, ~is_same, is_genuine


def measure_pairs(rows, rate, seed):
    """Yield a name, a false-match rate and a miss rate for each threshold."""
    calibration_rows, test_rows = split_identities(rows, 2, seed)
    identities = calibration_rows["identity"].factorize()[0]
    point = estimate_pair_threshold(stack_vectors(calibration_rows), identities, rate)
    scores, is_impostor, is_genuine = compare_rows(test_rows)
    thresholds = {"Pair, no margin": get_unadjusted_threshold(point), "Pair": point.threshold}
    for name, threshold in thresholds.items():
        is_match = scores > threshold
        yield name, is_match[is_impostor].mean(), 1 - is_match[is_genuine].mean()


def measure_gallery(model, rows, singles, rate, seed):
    """Yield a name, a false-match rate and a miss rate for each stage of a gallery."""
    members, newcomers, impostors = split_identities(rows, 3, seed)
    newcomers = pd.concat([newcomers, singles])

    def add_rows(added):
        times = added["time"] if added["time"].notna().any() else None
        gallery.add(stack_vectors(added), added["identity"], added["camera"], times)

    def measure_errors(enrolled, threshold):
        scores, is_impostor, is_genuine = compare_rows(enrolled)
        best_genuine = np.where(is_genuine, scores, -1).max(axis=1)
        is_miss = best_genuine <= np.where(is_impostor, scores, -1).max(axis=1).clip(threshold)
        best_scores = np.array([d.score for d in gallery.identify(stack_vectors(impostors))])
        return (best_scores > threshold).mean(), is_miss[is_genuine.any(axis=1)].mean()

    with TemporaryDirectory() as directory:
        gallery = reidkit.Gallery(Path(directory, "gallery"), model)
        add_rows(members)
        probes = members.assign(content_key=None)
        calibration = calibrate_embeddings(gallery, probes, stack_vectors(members), rate)
        yield "Gallery, no margin", *measure_errors(members, get_unadjusted_threshold(calibration))
        yield "Gallery", *measure_errors(members, gallery.threshold())
        add_rows(newcomers)
        yield "After growth", *measure_errors(pd.concat([members, newcomers]), gallery.threshold())
        gallery.forget(*members["identity"].unique())
        yield "After turnover", *measure_errors(newcomers, gallery.threshold())


def print_error_rates(model, rows, singles):
    results = defaultdict(list)
    for seed in range(DRAW_COUNT):
        for rate in PAIR_RATES:
            for name, *errors in measure_pairs(rows, rate, seed):
                results[name, rate].append(errors)
        for rate in GALLERY_RATES:
            for name, *errors in measure_gallery(model, rows, singles, rate, seed):
                results[name, rate].append(errors)
    print_row("Threshold", "Requested", f"Draws within {TOLERANCE}×", "Mean rate", "Mean miss rate")
    for (name, rate), errors in results.items():
        false_match_rates, miss_rates = np.transpose(errors)
        passed = f"{(false_match_rates <= TOLERANCE * rate).sum()} of {DRAW_COUNT}"
        means = f"{false_match_rates.mean():.3%}", f"{miss_rates.mean():.0%}"
        print_row(name, f"{rate:.1%}", passed, *means)


def print_clustering_quality(rows):
    clusters = cluster_embeddings(stack_vectors(rows))
    table = pd.crosstab(rows["identity"].to_numpy(), clusters).to_numpy()
    both, genuine, proposed = ((n * (n - 1)).sum() for n in (table, table.sum(1), table.sum(0)))
    print_row("Images", "Identities", "Proposed", "Pairwise F1")
    print_row(len(rows), *table.shape, 2 * both / (genuine + proposed))


def select_singles(table, rows):
    """Return one image of each identity outside `rows`. Each distractor is an identity."""
    others = table[~table["identity"].isin(rows["identity"])]
    names = others["identity"].fillna("distractor-" + others.index.to_series().astype("str"))
    return others.assign(identity=names).drop_duplicates("identity")


def main():
    model = reidkit.load(sys.argv[1])
    samples = read_samples(sys.argv[2], dict(item.split("=", 1) for item in sys.argv[3:]))
    rows, _ = select_calibration_rows(samples, model.config)
    rows, singles = (
        table.assign(vector=list(embed_table(model, drop_cameras(table))))
        for table in (rows, select_singles(samples.table, rows))
    )
    print_error_rates(model, rows, singles)
    print_clustering_quality(rows)


if __name__ == "__main__":
    main()
