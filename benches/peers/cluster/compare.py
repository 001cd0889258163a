"""Sets milp-space beside its peers, all on one matrix of distances. `run` starts it."""

import argparse
import csv
import io
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import kmedoids
import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import smacof
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

Matrix = NDArray[np.float64]
KS = (2, 5, 10, 17, 30, 50)
COUNTS = (5, 10, 20, 40, 80)
RUNS = 50
ROUNDS = 8


@dataclass
class Milpdist:
    binary: str
    path: str
    metric: str

    def rows(self, command: str, *options: str) -> list[list[str]]:
        """The CSV that a command prints, without its header."""
        arguments = [self.binary, command, self.path, "--metric", self.metric, *options]
        text = subprocess.run(arguments, check=True, capture_output=True, text=True).stdout
        return list(csv.reader(io.StringIO(text)))[1:]


def peer_seconds(matrix: Matrix, k: int) -> float:
    """The median time of one run, under the fastest setting. Seeding it is slower."""

    def once(threads: int) -> float:
        start = time.perf_counter()
        kmedoids.fasterpam(matrix, k, n_cpu=threads)
        return time.perf_counter() - start

    return min(float(np.median([once(threads) for _ in range(RUNS)])) for threads in (1, -1))


def our_runs(timer: str, matrix: Matrix, k: int) -> tuple[Matrix, float]:
    """The loss from each seed, and the median time of one run on one thread."""
    printed = subprocess.check_output(
        [timer, str(len(matrix)), str(k), str(RUNS)],
        input=squareform(matrix).tobytes(),
        env={**os.environ, "RAYON_NUM_THREADS": "1"},
    )
    losses, seconds = np.loadtxt(io.BytesIO(printed)).T
    return losses, float(np.median(seconds))


def compare_clusters(timer: str, matrix: Matrix) -> None:
    print(f"Loss above the best of ten runs of kmedoids.fasterpam, from {RUNS} seeds, and the time of one run")
    print("  k   seed 0  worst seed  seeds over 0.5%   ours ms  theirs ms  ratio")
    for k in (k for k in KS if k < len(np.unique(matrix, axis=0))):
        best = min(kmedoids.fasterpam(matrix, k, random_state=seed).loss for seed in range(10))
        # The two take turns, and each keeps its best round, since a shared machine's speed drifts.
        rounds = [(*our_runs(timer, matrix, k), peer_seconds(matrix, k)) for _ in range(ROUNDS)]
        losses, our_times, their_times = zip(*rounds)
        excess, ours, theirs = losses[0] / best - 1, min(our_times), min(their_times)
        print(
            f"{k:3} {excess[0]:8.2%} {excess.max():11.2%} {(excess > 0.005).sum():16}"
            f" {1e3 * ours:9.3f} {1e3 * theirs:10.3f} {theirs / ours:6.1f}"
        )


def farthest_first(matrix: Matrix, count: int) -> float:
    """The best spread from any start."""
    gaps = matrix
    for _ in range(count - 2):
        gaps = np.minimum(gaps, matrix[gaps.argmax(axis=1)])
    return float(gaps.max())


def compare_selections(milpdist: Milpdist, matrix: Matrix, names: list[str]) -> None:
    print("\nSpread\n  n     ours  farthest-first from every start")
    for count in (count for count in COUNTS if count <= len(matrix)):
        chosen = [names.index(name) for (name,) in milpdist.rows("select", "-n", str(count), "--format", "csv")]
        print(f"{count:3} {squareform(matrix[np.ix_(chosen, chosen)]).min():8.4f} {farthest_first(matrix, count):8.4f}")


def compare_maps(milpdist: Milpdist, matrix: Matrix) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = milpdist.rows("report", "-o", f"{folder}/report.html", "--coordinates", "-")
    layouts = np.array([row[1:3] for row in rows], dtype=float), smacof(matrix, n_init=4, random_state=0)[0]
    distances = squareform(matrix)
    ours, theirs = (np.linalg.norm(pdist(layout) - distances) / np.linalg.norm(distances) for layout in layouts)
    print(f"\nStress: ours {ours:.4f}, the best of four runs of scikit-learn's SMACOF {theirs:.4f}")


def compare_with_classes(milpdist: Milpdist, labels: Path) -> None:
    with labels.open(newline="", encoding="utf-8-sig") as file:
        class_of = {(labels.parent / row["file"]).resolve(): row["class"] for row in csv.DictReader(file)}
    print("\nAgreement with the classes\n  k  adjusted Rand index  normalised mutual information")
    for options in (["-k", str(len(set(class_of.values()) - {""}))], []):
        rows = milpdist.rows("cluster", *options, "--format", "csv")
        pairs = [(class_of.get(Path(row[0]).resolve()), row[1]) for row in rows]
        classes, clusters = zip(*(pair for pair in pairs if pair[0]))
        rand, information = adjusted_rand_score(classes, clusters), normalized_mutual_info_score(classes, clusters)
        print(f"{len({row[1] for row in rows}):3} {rand:20.3f} {information:30.3f}")


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("binary", "timer", "path"):
        parser.add_argument(name)
    parser.add_argument("--labels", type=Path)
    parser.add_argument("--metric", default="paper")
    arguments = parser.parse_args()
    milpdist = Milpdist(arguments.binary, arguments.path, arguments.metric)
    rows = milpdist.rows("matrix")
    matrix = np.array([row[1:] for row in rows], dtype=float)
    compare_clusters(arguments.timer, matrix)
    compare_selections(milpdist, matrix, [row[0] for row in rows])
    compare_maps(milpdist, matrix)
    if arguments.labels:
        compare_with_classes(milpdist, arguments.labels)


if __name__ == "__main__":
    main()
