#!/usr/bin/env python3
"""Times every command as a whole process, under each metric.

    commands.py MILPDIST FOLDER...

Each cell is the best of as many runs as fit in about a second. The last column is the first folder's time on one
thread over its time on two.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMANDS = (
    "show {folder}",
    "distance {file} {file} --explain",
    "knn {file} --in {folder}",
    "knn {folder} --in {folder}",
    "matrix {folder} -o {out}",
    "index {folder} -o {out}",
    "duplicates {folder}",
    "classify {folder}",
    "cluster {folder}",
    "select {folder} -n 5",
    "diversity {folder}",
    "report {folder} -o {out}",
)


def seconds(milpdist: str, command: str, folder: str, *options: str) -> float:
    file = min(path for path in Path(folder).rglob("*") if {".mps", ".lp"} & set(path.suffixes))
    times: list[float] = []
    while sum(times) < 1 and len(times) < 5:
        with tempfile.TemporaryDirectory() as scratch:
            words = [word.format(folder=folder, file=file, out=Path(scratch, "out")) for word in command.split()]
            start = time.perf_counter()
            subprocess.run([milpdist, *words, *options], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            times.append(time.perf_counter() - start)
    return min(times)


def main(milpdist: str, *folders: str) -> None:
    print("| command |", *(f"{Path(folder).name} |" for folder in folders), "two threads |")
    print("|---|" + "--:|" * (len(folders) + 1))
    for command in COMMANDS:
        has_choice = not command.startswith(("index", "duplicates", "classify"))
        metrics = [("--metric", name) for name in ("paper", "extended", "invariant")] if has_choice else [()]
        cells = [" / ".join(f"{seconds(milpdist, command, f, *metric):.2g}" for metric in metrics) for f in folders]
        one, two = (seconds(milpdist, command, folders[0], "--threads", threads) for threads in "12")
        shown = command.format(folder="DIR", file="FILE", out="OUT")
        print(f"| `{shown}` |", *(f"{cell} |" for cell in cells), f"{one / two:.1f}× |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
