#!/usr/bin/env python3
"""Gives a new instance the SCIP setting that served its nearest known instances best.

    tune_scip.py measure times.csv PATH...     time each setting on your instances
    tune_scip.py evaluate times.csv            see what that buys, leaving one out
    tune_scip.py solve times.csv MODEL         solve a new instance

times.csv has the column `file`, with paths from its own folder, and a column of processor seconds for
each setting. An empty cell is a run that reached the time limit.
"""

import argparse
import csv
import math
import os
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean

from pyscipopt import SCIP_PARAMEMPHASIS, SCIP_PARAMSETTING, Model

import milpdist

SETTINGS: dict[str, Callable[[Model], object]] = {
    "default": lambda model: None,
    "no-cuts": lambda model: model.setSeparating(SCIP_PARAMSETTING.OFF),
    "no-presolve": lambda model: model.setPresolve(SCIP_PARAMSETTING.OFF),
    "no-heuristics": lambda model: model.setHeuristics(SCIP_PARAMSETTING.OFF),
    "easy": lambda model: model.setEmphasis(SCIP_PARAMEMPHASIS.EASYCIP),
    "feasibility": lambda model: model.setEmphasis(SCIP_PARAMEMPHASIS.FEASIBILITY),
    "cp": lambda model: model.setEmphasis(SCIP_PARAMEMPHASIS.CPSOLVER),
}

NEIGHBORS = 3
#: A tenth of the largest invariant distance, where `cluster --within auto` stops too.
NEAR = 3.4
#: Means are geometric, of the seconds plus this, so that the quickest runs do not outweigh the rest.
SHIFT = 0.1

#: The seconds under each setting, for each file.
Times = dict[str, dict[str, float]]


def mean(seconds: Iterable[float]) -> float:
    return math.exp(fmean(math.log(it + SHIFT) for it in seconds)) - SHIFT


def best_for(files: list[str], times: Times) -> str:
    """The setting with the least mean time on these files, or the default if there are none."""
    if not files:
        return "default"
    return min(times[files[0]], key=lambda setting: mean(times[file][setting] for file in files))


def choose(model: object, known: list[milpdist.Form], times: Times) -> str:
    """The setting for a model, which may be a path, a form or SCIP's own object."""
    nearest = milpdist.knn(model, known, k=NEIGHBORS, within=NEAR, ties=True)
    return best_for([it.neighbor for it in nearest], times)


def load(path: Path, limit: float) -> tuple[list[milpdist.Form], Times]:
    """The known instances and their times. A run that reached the limit counts as twice the limit."""
    with path.open(newline="", encoding="utf-8-sig") as file:
        times = {
            (path.parent / row["file"]).as_posix(): {it: float(row[it] or 2 * limit) for it in SETTINGS if it in row}
            for row in csv.DictReader(file)
        }
    return milpdist.forms([*times], metric="invariant"), times


def open_in_scip(file: str) -> Model:
    model = Model()
    model.hideOutput()
    model.readProblem(file)
    return model


def measure(output: Path, paths: list[str], limit: float) -> None:
    files = [form.name for form in milpdist.forms(paths) if form.name]
    with output.open("x", newline="", encoding="utf-8") as out:
        table = csv.writer(out)
        table.writerow(["file", *SETTINGS])
        for file in files:
            # The leading dot keeps a spreadsheet from taking any name for a formula.
            row = [f"./{os.path.relpath(file, output.parent)}"]
            for configure in SETTINGS.values():
                model = open_in_scip(file)
                configure(model)
                model.setParams({"limits/time": limit, "timing/clocktype": 1})
                start = time.process_time()
                model.optimize()
                seconds = time.process_time() - start
                if model.getStatus() == "userinterrupt":
                    raise KeyboardInterrupt
                row.append("" if model.getStatus() == "timelimit" else f"{seconds:.3f}")
            table.writerow(row)
            out.flush()


def evaluate(known: list[milpdist.Form], times: Times) -> dict[str, float]:
    """The mean time under each way to choose. No instance's own times help to choose for it."""
    files = [*times]
    chosen = [choose(form, [*known[:place], *known[place + 1 :]], times) for place, form in enumerate(known)]
    single = best_for(files, times)
    return {
        "the default": mean(times[file]["default"] for file in files),
        f"the best single setting ({single})": mean(times[file][single] for file in files),
        "by neighbours": mean(times[file][setting] for file, setting in zip(files, chosen, strict=True)),
        "an oracle": mean(min(times[file].values()) for file in files),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["measure", "evaluate", "solve"])
    parser.add_argument("times", type=Path)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--limit", type=float, default=6, help="the time limit of the timed runs (default: 6 s)")
    arguments = parser.parse_args()
    if arguments.action == "measure":
        measure(arguments.times, arguments.paths, arguments.limit)
        return
    known, times = load(arguments.times, arguments.limit)
    if arguments.action == "evaluate":
        for way, seconds in evaluate(known, times).items():
            print(f"{seconds:.2f} s  {way}")
        return
    for path in arguments.paths:
        model = open_in_scip(path)
        setting = choose(model, known, times)
        SETTINGS[setting](model)
        model.optimize()
        print(f"{path}: {model.getStatus()} with the setting {setting}")


if __name__ == "__main__":
    try:
        main()
    except (milpdist.Error, OSError) as error:
        sys.exit(f"error: {error}")
