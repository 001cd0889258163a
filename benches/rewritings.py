#!/usr/bin/env python3
"""How far rewritings that keep a model's meaning move it, and typical distances within and between classes.

    rewritings.py MILPDIST FOLDER [LABELS]

It rewrites each MPS file under FOLDER that has at most 20,000 nonzeros. LABELS is a CSV with `file` and `class`
columns; with it, the distances within and between classes are printed instead. Needs `pip install highspy scipy`.
"""

import csv
import io
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import highspy
import numpy as np
from scipy import sparse

LARGEST = 20_000
METRICS = ("paper", "extended", "invariant")


def matrix_of(lp: highspy.HighsLp) -> sparse.csc_matrix:
    a = lp.a_matrix_
    return sparse.csc_matrix((a.value_, a.index_, a.start_), shape=(lp.num_row_, lp.num_col_))


def set_matrix(lp: highspy.HighsLp, matrix: sparse.csc_matrix) -> None:
    columns = sparse.csc_matrix(matrix)
    lp.num_row_ = lp.a_matrix_.num_row_ = columns.shape[0]
    lp.a_matrix_.start_, lp.a_matrix_.index_, lp.a_matrix_.value_ = columns.indptr, columns.indices, columns.data
    lp.row_names_ = []


def integers(lp: highspy.HighsLp) -> np.ndarray:
    return np.array([kind == highspy.HighsVarType.kInteger for kind in lp.integrality_] or [False] * lp.num_col_)


def binaries(lp: highspy.HighsLp) -> np.ndarray:
    return np.asarray(integers(lp) & (np.array(lp.col_lower_) == 0) & (np.array(lp.col_upper_) == 1))


def scale_rows(highs: highspy.Highs) -> highspy.HighsLp:
    lp = highs.getLp()
    set_matrix(lp, 2 * matrix_of(lp))
    lp.row_lower_, lp.row_upper_ = 2 * np.array(lp.row_lower_), 2 * np.array(lp.row_upper_)
    return lp


def scale_objective(highs: highspy.Highs) -> highspy.HighsLp:
    lp = highs.getLp()
    lp.col_cost_ = 2 * np.array(lp.col_cost_)
    return lp


def change_units(highs: highspy.Highs) -> highspy.HighsLp:
    lp = highs.getLp()
    units = np.where(integers(lp), 1.0, 10.0)
    set_matrix(lp, matrix_of(lp) @ sparse.diags(units))
    lp.col_lower_, lp.col_upper_, lp.col_cost_ = lp.col_lower_ / units, lp.col_upper_ / units, lp.col_cost_ * units
    return lp


def add_slacks(highs: highspy.Highs) -> highspy.HighsLp:
    lp = highs.getLp()
    for row, (lower, upper) in enumerate(zip(lp.row_lower_, lp.row_upper_, strict=True)):
        side, weight = (upper, 1.0) if np.isfinite(upper) else (lower, -1.0)
        if lower < upper and np.isfinite(side):
            highs.addCol(0.0, 0.0, upper - lower, 1, np.array([row], dtype=np.int32), np.array([weight]))
            highs.changeRowBounds(row, side, side)
    return highs.getLp()


def objective_variable(highs: highspy.Highs) -> highspy.HighsLp:
    weights = np.append(highs.getLp().col_cost_, -1.0)
    columns = np.arange(len(weights), dtype=np.int32)
    highs.addVar(-np.inf, np.inf)
    highs.addRow(0.0, 0.0, len(columns), columns, weights)
    highs.changeColsCost(len(columns), columns, (columns == columns[-1]).astype(float))
    return highs.getLp()


def replicate(highs: highspy.Highs) -> highspy.HighsLp:
    lp = highs.getLp()
    set_matrix(lp, sparse.block_diag([matrix_of(lp)] * 2))
    lp.num_col_ = lp.a_matrix_.num_col_ = 2 * lp.num_col_
    for array in ("col_cost_", "col_lower_", "col_upper_", "integrality_", "row_lower_", "row_upper_"):
        setattr(lp, array, 2 * list(getattr(lp, array)))
    lp.col_names_ = []
    return lp


def complement_binaries(highs: highspy.Highs) -> highspy.HighsLp:
    lp = highs.getLp()
    matrix, flipped = matrix_of(lp), binaries(lp).astype(float)
    shift, signs = matrix @ flipped, 1 - 2 * flipped
    set_matrix(lp, matrix @ sparse.diags(signs))
    lp.row_lower_, lp.row_upper_ = lp.row_lower_ - shift, lp.row_upper_ - shift
    lp.col_cost_ = signs * lp.col_cost_
    return lp


def bounds_as_rows(highs: highspy.Highs) -> highspy.HighsLp:
    lp = highs.getLp()
    set_matrix(lp, sparse.vstack([matrix_of(lp), sparse.identity(lp.num_col_)]))
    lp.row_lower_, lp.row_upper_ = [*lp.row_lower_, *lp.col_lower_], [*lp.row_upper_, *lp.col_upper_]
    return lp


def presolve(highs: highspy.Highs) -> highspy.HighsLp:
    highs.presolve()
    return highs.getPresolvedLp()


REWRITINGS: dict[str, Callable[[highspy.Highs], highspy.HighsLp]] = {
    "every row times 2": scale_rows,
    "the objective times 2": scale_objective,
    "continuous variables in tens": change_units,
    "bounds also written as rows": bounds_as_rows,
    "inequalities as equations with slacks": add_slacks,
    "the objective as a variable": objective_variable,
    "two copies side by side": replicate,
    "every binary complemented": complement_binaries,
    "HiGHS's presolve": presolve,
}


def run(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def distances(milpdist: str, metric: str, rows: list[str], columns: list[str]) -> np.ndarray:
    against = [argument for column in columns for argument in ("--against", column)]
    text = run(milpdist, "matrix", *rows, *against, "--metric", metric)
    return np.array([line[1:] for line in list(csv.reader(io.StringIO(text)))[1:]], dtype=float)


def rewrite(original: str, rewriting: Callable[[highspy.Highs], highspy.HighsLp], target: Path) -> str:
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    highs.readModel(original)
    if highs.passModel(rewriting(highs)) == highspy.HighsStatus.kError:
        sys.exit(f"{original}: HiGHS refuses the rewritten model")
    highs.writeModel(str(target))
    return str(target)


def print_moves(milpdist: str, folder: str) -> None:
    forms = [json.loads(line) for line in run(milpdist, "show", folder, "--format", "json").splitlines()]
    originals = [form["file"] for form in forms if form["size"]["nonzeros"] <= LARGEST]
    print(f"| rewriting of {len(originals)} instances |" + "".join(f" {metric} | lost |" for metric in METRICS))
    print("|---|" + "--:|--:|" * len(METRICS))
    for name, rewriting in REWRITINGS.items():
        cells = [name]
        with tempfile.TemporaryDirectory() as scratch:
            rewritten = [rewrite(path, rewriting, Path(scratch, f"{n}.mps")) for n, path in enumerate(originals)]
            for metric in METRICS:
                matrix = distances(milpdist, metric, rewritten, originals)
                moves = matrix.diagonal()
                cells.append(f"{np.median(moves):.2f} ({moves.max():.2f})" if moves.any() else "0")
                cells.append(str((matrix.min(axis=1) < moves - 1e-9).sum()))
        print(f"| {' | '.join(cells)} |", flush=True)


def print_typical(milpdist: str, folder: str, labels: str) -> None:
    with open(labels, newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["class"]]
    classes = np.array([row["class"] for row in rows])
    pairs = np.triu_indices(len(rows), 1)
    same = (classes[:, None] == classes)[pairs]
    print("| metric | within a class: median (10% to 90%) | between classes |\n|---|--:|--:|")
    for metric in METRICS:
        values = distances(milpdist, metric, [str(Path(folder, row["file"])) for row in rows], [])[pairs]
        cells = [
            "{:.2f} ({:.2f} to {:.2f})".format(*np.percentile(values[kept], [50, 10, 90])) for kept in (same, ~same)
        ]
        print(f"| {metric} | {cells[0]} | {cells[1]} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [binary, instances]:
            print_moves(binary, instances)
        case [binary, instances, labels_file]:
            print_typical(binary, instances, labels_file)
        case _:
            sys.exit(__doc__)
