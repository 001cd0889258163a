#!/usr/bin/env python3
"""Times the Python package beside the Rust library, solvers' own files and POT.

    MILP_CORPUS=/path/to/corpus python.py [arrays] [objects] [distance]

It needs the package and `.ci/requirements.txt`. `commands.py` times the functions beside the command line.
"""

import os
import subprocess
import sys
import tempfile
import timeit
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

import milpdist

ROOT = Path(__file__).parents[1]
CORPUS = Path(os.environ.get("MILP_CORPUS", ""))
METRICS: list[Any] = ["paper", "extended", "invariant"]


warnings.simplefilter("ignore", milpdist.ReadWarning)


def best(work: Callable[[], object], number: int = 1, repeat: int = 3) -> float:
    return min(timeit.repeat(work, "import gc; gc.enable()", number=number, repeat=repeat)) / number


def files(library: str) -> list[str]:
    return [str(form.name) for form in milpdist.forms(CORPUS / library)]


def arrays() -> None:
    """The same sums as `cargo bench --bench arrays`, whose last column is the Rust call. The two take turns."""
    models = {library: [{**milpdist.read(file)} for file in files(library)] for library in ("striplib", "miplib")}
    rounds: dict[str, list[tuple[float, float]]] = {library: [] for library in models}
    for _ in range(3):
        rust = subprocess.check_output(["cargo", "bench", "-q", "--bench", "arrays"], cwd=ROOT, text=True)
        cells = [line.split("|") for line in rust.splitlines()]
        for library, times in rounds.items():
            [theirs] = [float(row[4].split()[0]) for row in cells if row[1].strip() == library]
            times.append((theirs, 1e3 * sum(best(partial(milpdist.form, model)) for model in models[library])))
    print("| set | Rust | Python | ratio |\n|---|--:|--:|--:|")
    for library, times in rounds.items():
        theirs, ours = np.min(times, axis=0)
        print(f"| {library} | {theirs:.1f} ms | {ours:.1f} ms | {ours / theirs:.2f} |")


def problem(file: str) -> Any:
    """A file's model, in the terms of the tests that build it in every package."""
    plain, model = import_module("interop.problem"), milpdist.read(file)
    bounds, constraints = model["bounds"], model["constraints"]
    columns = zip(*(it.tolist() for it in (bounds.lb, bounds.ub, model["c"], model["integrality"] == 1)), strict=True)
    matrix = constraints.A.tolil()
    rows = zip(constraints.lb.tolist(), matrix.rows, matrix.data, constraints.ub.tolist(), strict=True)
    return plain.Problem(
        [plain.Variable(f"x{at}", *column) for at, column in enumerate(columns)],
        [plain.Row(f"c{at}", low, dict(zip(*terms, strict=True)), high) for at, (low, *terms, high) in enumerate(rows)],
    )


def object_and_files(name: str, paths: list[str]) -> list[tuple[float, float]]:
    """For each model, the seconds from the object to its form: directly, and through the quicker kind of file."""
    sys.path.append(str(ROOT / "tests"))
    package, times = import_module(f"interop.with_{name}"), []
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def through(model: Any, file: Path) -> None:
        package.save(model, file)
        milpdist.form(file)

    with tempfile.TemporaryDirectory() as folder:
        kinds = [Path(folder, f"model.{ending}") for ending in ("lp", "mps")]
        # Each way gets a new object and one run, since a package may cache what it has handed out.
        for place, given in enumerate(map(problem, [paths[0], *paths])):
            direct = best(partial(milpdist.form, package.build(given)), repeat=1)
            written = min(best(partial(through, package.build(given), file), repeat=1) for file in kinds)
            # The first pass only loads the code.
            times += [(direct, written)] * (place > 0)
    return times


def objects() -> None:
    forms = [form for form in milpdist.forms(CORPUS / "miplib") if form.nonzeros < 50_000]
    paths = [str(form.name) for form in forms[::8]]
    print(
        f"| {len(paths)} models of | the object | writing and reading | ratio | largest ratio |\n|---|--:|--:|--:|--:|"
    )
    for name in ("highs", "scip", "gurobi", "pulp", "pyomo", "ortools"):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            times = np.array(process.submit(object_and_files, name, paths).result())
        (direct, written), worst = 1e3 * times.sum(axis=0), (times[:, 0] / times[:, 1]).max()
        print(f"| {name} | {direct:.0f} ms | {written:.0f} ms | {direct / written:.2f} | {worst:.2f} |", flush=True)


def distance() -> None:
    """POT gets one transport problem with as many points as the two forms have kinds of constraint."""
    import ot

    random = np.random.default_rng(0)
    print("| metric | templates | `distance` | `ot.emd2` | ratio |\n|---|--:|--:|--:|--:|")
    for metric in METRICS:
        forms = milpdist.forms(CORPUS / "striplib", metric=metric)
        sized = {it: sum(line.part == "constraint" for line in milpdist.show(it)) for it in forms}
        small = [form for form, size in sized.items() if 2 <= size <= 8]
        sizes, ours, theirs = [], [], []
        for _ in range(40):
            a, b = (small[at] for at in random.choice(len(small), 2, replace=False))
            masses = [random.dirichlet(np.ones(sized[it])) for it in (a, b)]
            ours.append(best(partial(milpdist.distance, a, b), 100))
            theirs.append(best(partial(ot.emd2, *masses, random.random((sized[a], sized[b]))), 10))
            sizes += [sized[a], sized[b]]
        mean, peer = 1e6 * np.mean(ours), 1e6 * np.mean(theirs)
        print(f"| {metric} | {np.mean(sizes):.1f} | {mean:.1f} µs | {peer:.0f} µs | {peer / mean:.1f} |")


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (arrays, objects, distance)}
    if "MILP_CORPUS" not in os.environ or not {*sys.argv[1:]} <= {*PARTS}:
        sys.exit(__doc__)
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
