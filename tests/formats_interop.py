#!/usr/bin/env python3
"""Checks the readers and writers against HiGHS, SCIP, PuLP and Pyomo.

    pip install highspy pyscipopt pulp pyomo
    python tests/formats_interop.py

Each package builds the same models and writes them as MPS and as LP. All eight files of a model
must be at distance zero. Each is then rewritten by milp-io in both formats, and HiGHS and SCIP
must find the known optimum in what it wrote.
"""

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import highspy
import pulp
import pyomo.environ as pyo
import pyscipopt

ROOT = Path(__file__).resolve().parent.parent
INF = math.inf


@dataclass(frozen=True)
class Variable:
    name: str
    lower: float
    upper: float
    integer: bool
    cost: float


@dataclass(frozen=True)
class Row:
    name: str
    lower: float
    terms: dict[int, float]
    upper: float


@dataclass(frozen=True)
class Problem:
    variables: list[Variable]
    rows: list[Row]
    maximize: bool = False
    constant: float = 0


def problems() -> Iterator[tuple[str, Problem]]:
    variables = [
        Variable("open", 0, 1, True, 7),
        Variable("crates", 0, INF, True, 1),
        Variable("shift", -3, 4, True, -1),
        Variable("flow", 0, INF, False, 0.25),
        Variable("stock", -INF, INF, False, 1),
        Variable("debt", -INF, -2, False, -1.5),
        Variable("unused", 0, 5, False, 0),
    ]
    rows = [
        Row("supply", -INF, {3: 1, 0: -40}, 0),
        Row("demand", 12.5, {3: 1, 1: 0.3}, INF),
        Row("balance", 1, {4: 1, 2: -1, 5: 1}, 1),
        Row("band", 2, {1: 1, 2: 2}, 9),
        Row("credit", -6, {5: 1, 0: -1}, INF),
    ]
    base = Problem(variables, rows)
    free = replace(base, variables=[replace(v, cost=0) for v in variables])
    yield "minimum", base
    yield "maximum", replace(base, maximize=True)
    yield "constant", replace(base, constant=11.5)
    yield "maximum-constant", replace(base, maximize=True, constant=-4)
    yield "no-objective", free
    yield "only-constant", replace(free, constant=3)


def finite(bound: float) -> float | None:
    return bound if math.isfinite(bound) else None


def new_highs() -> highspy.Highs:
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    return highs


def build_highs(problem: Problem) -> highspy.Highs:
    highs = new_highs()
    for column, v in enumerate(problem.variables):
        highs.addCol(v.cost, v.lower, v.upper, 0, [], [])
        highs.passColName(column, v.name)
        if v.integer:
            highs.changeColIntegrality(column, highspy.HighsVarType.kInteger)
    for number, row in enumerate(problem.rows):
        highs.addRow(
            row.lower, row.upper, len(row.terms), [*row.terms], [*row.terms.values()]
        )
        highs.passRowName(number, row.name)
    highs.changeObjectiveOffset(problem.constant)
    if problem.maximize:
        highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
    return highs


def write_highs(problem: Problem, path: Path) -> None:
    build_highs(problem).writeModel(str(path))


def write_scip(problem: Problem, path: Path) -> None:
    model = pyscipopt.Model()
    model.hideOutput()
    xs = [
        model.addVar(
            v.name, "I" if v.integer else "C", finite(v.lower), finite(v.upper), v.cost
        )
        for v in problem.variables
    ]
    for row in problem.rows:
        terms = pyscipopt.quicksum(
            value * xs[column] for column, value in row.terms.items()
        )
        sides = pyscipopt.ExprCons(terms, finite(row.lower), finite(row.upper))
        model.addCons(sides, row.name)
    model.addObjoffset(problem.constant)
    if problem.maximize:
        model.setMaximize()
    model.writeProblem(str(path), verbose=False)


def write_pulp(problem: Problem, path: Path) -> None:
    model = pulp.LpProblem(
        "interop", pulp.LpMaximize if problem.maximize else pulp.LpMinimize
    )
    xs = [
        model.add_variable(
            v.name,
            finite(v.lower),
            finite(v.upper),
            "Integer" if v.integer else "Continuous",
        )
        for v in problem.variables
    ]
    costs = [v.cost * x for v, x in zip(problem.variables, xs, strict=True) if v.cost]
    if costs or problem.constant:
        model += pulp.lpSum(costs) + problem.constant
    for row in problem.rows:
        terms = pulp.lpSum(value * xs[column] for column, value in row.terms.items())
        if row.lower == row.upper:
            model += terms == row.lower, row.name
            continue
        if row.lower > -INF:
            model += terms >= row.lower, f"{row.name}_low"
        if row.upper < INF:
            model += terms <= row.upper, f"{row.name}_high"
    (model.writeLP if path.suffix == ".lp" else model.writeMPS)(str(path))


def write_pyomo(problem: Problem, path: Path) -> None:
    model = pyo.ConcreteModel()
    xs = []
    for v in problem.variables:
        domain = pyo.Integers if v.integer else pyo.Reals
        xs.append(pyo.Var(domain=domain, bounds=(finite(v.lower), finite(v.upper))))
        model.add_component(v.name, xs[-1])
    costs = [v.cost * x for v, x in zip(problem.variables, xs, strict=True) if v.cost]
    sense = pyo.maximize if problem.maximize else pyo.minimize
    model.goal = pyo.Objective(expr=sum(costs) + problem.constant, sense=sense)
    for row in problem.rows:
        terms = sum(value * xs[column] for column, value in row.terms.items())
        sides = (finite(row.lower), terms, finite(row.upper))
        rule = terms == row.lower if row.lower == row.upper else sides
        model.add_component(row.name, pyo.Constraint(expr=rule))
    model.write(str(path), io_options={"symbolic_solver_labels": True})


WRITERS: dict[str, Callable[[Problem, Path], None]] = {
    "highs": write_highs,
    "scip": write_scip,
    "pulp": write_pulp,
    "pyomo": write_pyomo,
}


def optimum(highs: highspy.Highs) -> float:
    highs.run()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return math.nan
    return float(highs.getObjectiveValue())


def optima(path: Path) -> tuple[float, float]:
    """What HiGHS and SCIP find in a file."""
    highs = new_highs()
    highs.readModel(str(path))
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(path))
    scip.optimize()
    return optimum(highs), scip.getObjVal()


def run(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(words)}\n{done.stderr}")
    return done.stdout


def build(*target: str) -> str:
    """The path of a freshly built program."""
    messages = run("cargo", "build", "--message-format=json", *target).splitlines()
    return str(
        [path for line in messages if (path := json.loads(line).get("executable"))][-1]
    )


def faults(folder: Path) -> Iterator[str]:
    milpdist = build("-p", "milpdist")
    convert = build("-p", "milp-io", "--example", "convert")

    def check_rewritten(path: Path, expected: float) -> Iterator[str]:
        for ours in (Path(f"{path}.mps"), Path(f"{path}.lp")):
            run(convert, path, ours)
            found = optima(ours)
            if not all(math.isclose(value, expected, abs_tol=1e-6) for value in found):
                yield f"{ours.name}: HiGHS and SCIP find {found}, not {expected}"

    for name, problem in problems():
        for package, write in WRITERS.items():
            for ending in ("mps", "lp"):
                path = folder / f"{name}-{package}.{ending}"
                write(problem, path)
                for metric in ("paper", "extended"):
                    first = folder / f"{name}-highs.mps"
                    distance = run(
                        milpdist, "distance", first, path, "--metric", metric
                    )
                    if float(distance) != 0:
                        yield f"{path.name}: {metric} distance {distance.strip()}"
                # PuLP leaves the constant out of its files.
                stated = replace(problem, constant=0) if package == "pulp" else problem
                yield from check_rewritten(path, optimum(build_highs(stated)))

    awkward = folder / "awkward.lp"
    awkward.write_text(
        "max\n st1: 2 end + 3 x[a-b, c] + e1 + süß + 0.5 semi + 4\nst\n"
        " r: -0.3 <= end + x[a-b, c] - e1 <= 0.1\n r: süß + e1 + semi <= 6\n free: end <= inf\n"
        " empty: >= -1\nbounds\n 7 <= semi <= 9\n e1 <= 4.5\ngeneral\n x[a-b, c]\nsemis\n semi\n"
        "end\n",
        encoding="utf-8",
    )
    yield from check_rewritten(awkward, 23.2)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        found = list(faults(Path(folder)))
    if found:
        sys.exit("\n".join(found))
    print("every file is at distance zero, and every rewritten file has its optimum")


if __name__ == "__main__":
    main()
