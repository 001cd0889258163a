"""Classifies models that were written without a look at the generators.

    python tests/textbook/check.py target/debug/milpdist

The models and their classes are model-written and model-labelled.
"""

import importlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from registry import MODELS, built


def answers(binary, folder):
    for label, build in MODELS:
        path = folder / (label or "none") / f"{build.__name__}.lp"
        path.parent.mkdir(exist_ok=True)
        built(build).writeLP(path)
    output = subprocess.check_output([binary, "classify", folder, "--format", "json"], text=True)
    return [(Path(row["file"]), row) for row in map(json.loads, output.splitlines())]


def main():
    for module in ("packing", "logistics", "planning"):
        importlib.import_module(module)
    with tempfile.TemporaryDirectory() as folder:
        found = answers(sys.argv[1], Path(folder))
    assert len(found) == len(MODELS)

    def is_right(path, row):
        return (row["class"] or "none") == path.parent.name

    for path, row in found:
        if not is_right(path, row):
            print(f"{path.parent.name}/{path.stem}: {row['class']} at {row['distance']:.2f}, {row['confidence']:.2f}")
    groups = [
        ("textbook models that get their class", 0.75, lambda path, _: path.parent.name != "none"),
        ("other models that get none", 0.85, lambda path, _: path.parent.name == "none"),
        ("answers that are right", 0.9, lambda _, row: row["class"]),
        ("answers at 0.9 or more that are right", 0.9, lambda _, row: row["confidence"] >= 0.9),
    ]
    for title, least, is_counted in groups:
        outcomes = [is_right(*answer) for answer in found if is_counted(*answer)]
        print(f"{title}: {sum(outcomes)} of {len(outcomes)}")
        assert outcomes and sum(outcomes) >= least * len(outcomes)


if __name__ == "__main__":
    main()
