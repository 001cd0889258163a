#!/usr/bin/env python3
"""Writes each instance of the corpus as HiGHS and SCIP leave it after presolve.

    presolve.py CORPUS OUTPUT

CORPUS/miplib/NAME.mps.gz becomes OUTPUT/highs/miplib/NAME.mps and OUTPUT/scip/miplib/NAME.mps, and likewise for
strIPlib. A file that is already there is kept. A presolve that takes more than 20 s of processor time leaves no file.
`tests/invariant_corpus.rs` scores the result. Needs `pip install highspy pyscipopt`, and a Unix.
"""

import multiprocessing
import resource
import sys
from collections.abc import Callable
from pathlib import Path

import highspy
import pyscipopt

SECONDS = 20


def by_highs(source: Path, target: Path) -> None:
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    highs.readModel(str(source))
    highs.presolve()
    highs.writePresolvedModel(str(target))


def by_scip(source: Path, target: Path) -> None:
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(source))
    scip.presolve()
    scip.writeProblem(str(target), trans=True, genericnames=True, verbose=False)


def presolve(solver: Callable[[Path, Path], None], source: Path, target: Path) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    unfinished = target.with_name("unfinished.mps")
    solver(source, unfinished)
    unfinished.rename(target)


def main(corpus: Path, output: Path) -> None:
    for folder in ("miplib", "striplib"):
        for name, solver in (("highs", by_highs), ("scip", by_scip)):
            for source in sorted((corpus / folder).rglob("*.mps.gz")):
                target = output / name / source.relative_to(corpus).with_suffix("")
                if target.exists():
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                process = multiprocessing.get_context("fork").Process(target=presolve, args=(solver, source, target))
                process.start()
                process.join()
                if process.exitcode != 0:
                    print(f"{source}: {name} did not finish", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
