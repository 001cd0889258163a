#!/usr/bin/env python3
"""Checks with HiGHS that standardising keeps the optimum of real instances.

    soundness.py FOLDER [SECONDS]

FOLDER is what `tests/invariant_corpus.rs` writes when MILP_STANDARDIZED names it. Each instance that standardising
changed is solved before and after, for at most SECONDS each (1 by default). Each run brackets the optimum between a
bound and a solution, and the two brackets must meet. Needs `pip install highspy`.
"""

import csv
import math
import sys
from pathlib import Path

import highspy

TOLERANCE = 1e-5


def bracket(path: Path, seconds: float) -> tuple[float, float]:
    """The best bound and the best solution of the objective as written. Both are infinite if there is no optimum."""
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    for option, value in (("output_flag", False), ("threads", 1), ("time_limit", seconds), ("mip_rel_gap", 0.0)):
        highs.setOptionValue(option, value)
    highs.readModel(str(path))
    highs.run()
    info, status = highs.getInfo(), highs.getModelStatus()
    worst = -math.inf if highs.getLp().sense_ == highspy.ObjSense.kMaximize else math.inf
    if status in (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kModelEmpty):
        return info.objective_function_value, info.objective_function_value
    if status == highspy.HighsModelStatus.kInfeasible:
        return worst, worst
    solved = info.primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible
    bound = info.mip_dual_bound if info.mip_node_count > 0 else -worst
    return bound, info.objective_function_value if solved else worst


def main(folder: Path, seconds: float) -> None:
    solved = wrong = 0
    rows = list(csv.reader((folder / "list.csv").read_text(encoding="utf-8").splitlines()))
    for name, factor, constant, original in rows:
        before = sorted(bracket(Path(original), seconds))
        after = sorted(float(factor) * end + float(constant) for end in bracket(folder / name, seconds))
        solved += before[0] == before[1] and after[0] == after[1]
        lower, upper = max(before[0], after[0]), min(before[1], after[1])
        if lower > upper and not math.isclose(lower, upper, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
            wrong += 1
            print(f"{original}: {before} before, {after} after", flush=True)
    print(f"{len(rows)} instances, {solved} solved both times, {wrong} with brackets that do not meet")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) == 3 else 1.0)
