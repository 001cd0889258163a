#!/usr/bin/env python3
"""Has HiGHS and SCIP read each MPS file under CORPUS/striplib and CORPUS/miplib and write it again.

    copies_written.py CORPUS OUTPUT [mps|lp]

The files go to OUTPUT/highs-mps and OUTPUT/scip-mps (or -lp), for `cargo bench --bench copies`. Those that are there
already are kept. Needs `pip install highspy pyscipopt`.
"""

import sys
from pathlib import Path

import highspy
import pyscipopt


def by_highs(source: Path, target: Path) -> None:
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    highs.readModel(str(source))
    highs.writeModel(str(target))


def by_scip(source: Path, target: Path) -> None:
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(source))
    scip.writeProblem(str(target), genericnames=target.suffix == ".lp", verbose=False)


def main(corpus: str, output: str, extension: str = "mps") -> None:
    for library in ("miplib", "striplib"):
        for source in sorted(Path(corpus, library).rglob("*.mps.gz")):
            name = source.relative_to(corpus).with_suffix("").with_suffix(f".{extension}")
            for solver, write in (("highs", by_highs), ("scip", by_scip)):
                target = Path(output, f"{solver}-{extension}", name)
                if not target.exists():
                    target.parent.mkdir(parents=True, exist_ok=True)
                    write(source, target)


if __name__ == "__main__":
    main(*sys.argv[1:])
