#!/usr/bin/env python3
"""Checks the readers and writers against other packages.

    pip install -r .ci/requirements.txt
    pip install cplex xpress coptpy swiglpk    # optional
    python tests/formats_interop.py [PACKAGE...]

Each package writes models with every trait that it has, and with odd names. We must read each file
as the model that was stated, or else as the package itself reads it. Each package that has a reader
must then find the stated model in the files that we write. `interop/known.py` has the exceptions.
"""


import math
import sys
import tempfile
from collections import Counter
from pathlib import Path

from interop import cases, known, ours
from interop.package import MODULES, OPTIONAL, Package, Refusal, is_installed
from interop.problem import difference

PROBLEMS = cases.plain() | cases.traits() | cases.names()

# The others write a two-sided row with a slack variable.
AT_DISTANCE_ZERO = ["highs", "scip", "pulp", "pyomo", "ortools", "linopy", "mip"]


def attempt(package, item, *arguments):
    try:
        return package.call(item, *arguments)
    except Refusal:
        return None


def check_reading(package, folder, counts):
    """Yields the name of each file of the package's, and what is wrong with our reading."""
    unwritten = set(package.traits)
    for case, problem in PROBLEMS.items():
        is_name = case.startswith("name")
        forms = package.named_forms if is_name else package.forms
        for form in forms if problem.traits() <= package.traits else []:
            path = folder / f"{case}.{form}"
            try:
                package.call("write", problem, path)
            except Refusal as refusal:
                counts["not written"] += 1
                if case == "minimum":
                    yield path.name, f"not written: {refusal}"
                continue
            unwritten -= problem.traits()
            found, messages = ours.read(path)
            fault = difference(found, problem) if found else messages[0]
            own = attempt(package, "read", path) if fault and package.reads else None
            if not fault or (found and own and not difference(found, own)):
                counts["read alike"] += 1
            elif is_name and messages and (not own or difference(own, problem)):
                # The name has spoilt the file for its own solver too, and we say that it is amiss.
                counts["spoilt by a name"] += 1
            else:
                yield path.name, fault
    for trait in unwritten:
        yield trait, "never written"


def check_distances(package, folder, reference):
    for case in cases.plain() if package.name in AT_DISTANCE_ZERO else []:
        for path in filter(Path.exists, (folder / f"{case}.{form}" for form in package.forms)):
            for metric in ("paper", "extended"):
                if distance := ours.distance(reference / f"{case}.mps", path, metric):
                    yield path.name, f"{metric} distance {distance}"


def check_writing(package, folder, counts):
    """Yields the name of each file of ours, and what is wrong with the package's reading."""
    for case, problem in PROBLEMS.items() if package.reads else []:
        for path in (folder / f"{case}.lp", folder / f"{case}.mps"):
            try:
                fault = difference(package.call("read", path), problem)
                # What the package's API hides, such as a lazy row, shows when it writes again.
                if fault and package.copies:
                    package.call("copy", path, folder / "copy.lp")
                    fault = difference(ours.read(folder / "copy.lp")[0], problem)
            except Refusal as refusal:
                fault = f"refused: {refusal}"
            if fault:
                yield path.name, fault if fault.startswith("refused") else f"differs: {fault}"
            else:
                counts["of ours read alike"] += 1


def check_optima(package, folder):
    for case, (text, expected, solvers) in cases.OPTIMA.items():
        for ending in ("lp", "mps") if package.name in solvers else []:
            source, path = folder / f"{case}.source", folder / f"{case}.{ending}"
            source.write_text(text, encoding="utf-8")
            ours.convert(source, path)
            found = attempt(package, "optimum", path)
            if found is None or not math.isclose(found, expected, abs_tol=1e-6):
                yield path.name, f"the optimum is {found}, not {expected}"


def faults(names, root):
    for case, problem in PROBLEMS.items():
        for ending in ("lp", "mps"):
            ours.write(problem, root / f"{case}.{ending}")
    for name in names:
        package, folder, counts = Package(name), root / name, Counter()
        folder.mkdir()
        theirs = [*check_reading(package, folder, counts), *check_distances(package, folder, root)]
        yield from known.unexpected(f"{name}'s", known.THEIRS.get(name, {}), theirs)
        written = [*check_writing(package, root, counts), *check_optima(package, folder)]
        yield from known.unexpected(f"{name} on our", known.OURS.get(name, {}), written)
        package.process.shutdown()
        print(f"{name}:", ", ".join(f"{count} {what}" for what, count in counts.items()), flush=True)


def main():
    names = sys.argv[1:] or [name for name in MODULES if name not in OPTIONAL or is_installed(name)]
    if not sys.argv[1:] and (absent := [name for name in MODULES if name not in names]):
        print("not installed, so not checked:", ", ".join(absent))
    with tempfile.TemporaryDirectory() as folder:
        found = list(faults(names, Path(folder)))
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
