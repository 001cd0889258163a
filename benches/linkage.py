#!/usr/bin/env python3
"""Compares `cluster --within` with scikit-learn's average linkage, and scores radii on labelled instances.

    linkage.py MILPDIST FOLDER METRIC RADIUS...

FOLDER holds the instances and `labels.csv`. Those with no class are clustered, and count as classes of their own.
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score


def main(milpdist: str, folder: str, metric: str, *radii: str) -> None:
    with open(Path(folder, "labels.csv"), newline="") as file:
        classes = {Path(folder, row["file"]): row["class"] or row["file"] for row in csv.DictReader(file)}

    def run(*words: str) -> list[list[str]]:
        output = subprocess.run([milpdist, *words], check=True, capture_output=True, text=True).stdout
        return list(csv.reader(output.splitlines()))[1:]

    with tempfile.TemporaryDirectory() as scratch:
        index = str(Path(scratch, "set.idx"))
        run("index", folder, "-o", index)
        rows = run("matrix", index, "--metric", metric)
        matrix = np.array([row[1:] for row in rows], dtype=float)
        truth = [classes[Path(row[0])] for row in rows]

        def clusters(*options: str) -> list[str]:
            return [row[1] for row in run("cluster", index, "--metric", metric, "--format", "csv", *options)]

        print(f"k-medoids: {adjusted_rand_score(truth, clusters()):.3f}")
        print(f"--within auto: {adjusted_rand_score(truth, clusters('--within', 'auto')):.3f}")
        print("| radius | adjusted Rand index | scikit-learn's | between the two |\n|--:|--:|--:|--:|")
        for radius in radii:
            ours = clusters("--within", radius)
            peer = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=float(radius))
            theirs = peer.fit_predict(matrix)
            pairs = (truth, ours), (truth, theirs), (ours, theirs)
            print(f"| {radius} |", *(f"{adjusted_rand_score(*pair):.3f} |" for pair in pairs))


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
