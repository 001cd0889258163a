#!/usr/bin/env python3
"""Times every command as a whole process and as a Python function, under each metric.

    commands.py MILPDIST FOLDER...

It needs the Python package. Each time is the best of as many runs as fit in about a second, and the two take turns.
The last column is the command's time on the first folder with one thread, over its time with two.
"""

import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import milpdist

#: Each command, and the call that does the same with a folder, its first file and a new file.
COMMANDS: dict[str, Callable[..., object]] = {
    "show DIR": lambda folder, file, out, **options: milpdist.show(folder, **options),
    "distance FILE FILE --explain": lambda folder, file, out, **options: milpdist.explain(file, file, **options),
    "knn FILE --in DIR": lambda folder, file, out, **options: milpdist.knn(file, folder, **options),
    "knn DIR --in DIR": lambda folder, file, out, **options: milpdist.knn(folder, folder, **options),
    "matrix DIR -o OUT.npy": lambda folder, file, out, **options: milpdist.matrix(folder, **options),
    "index DIR -o OUT": lambda folder, file, out: milpdist.index(folder, out),
    "duplicates DIR": lambda folder, file, out: milpdist.duplicates(folder),
    "classify DIR": lambda folder, file, out, **options: milpdist.classify(folder, **options),
    "cluster DIR": lambda folder, file, out, **options: milpdist.cluster(folder, **options),
    "select DIR -n 5": lambda folder, file, out, **options: milpdist.select(folder, 5, **options),
    "diversity DIR": lambda folder, file, out, **options: milpdist.diversity(folder, **options),
    "report DIR -o OUT": lambda folder, file, out, **options: milpdist.report(folder, **options).save(out),
    "features DIR -o OUT.npy": lambda folder, file, out: milpdist.features(folder),
}
WITHOUT_METRIC = ("index", "duplicates", "features")


def timed(work: Callable[[Path], object]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        work(Path(scratch, "out"))
        return time.perf_counter() - start


def best(*works: Callable[[Path], object]) -> list[float]:
    rounds: list[list[float]] = []
    while len(rounds) < 2 or (sum(times[0] for times in rounds) < 1 and len(rounds) < 10):
        rounds.append([*map(timed, works)])
    return [*map(min, zip(*rounds, strict=True))]


def ways(program: str, command: str, folder: str, **options: Any) -> list[Callable[[Path], object]]:
    """The command and the function."""
    file = min(path for path in Path(folder).rglob("*") if {".mps", ".lp"} & set(path.suffixes))

    def run(out: Path) -> None:
        given = {"DIR": folder, "FILE": str(file), "OUT": str(out), "OUT.npy": f"{out}.npy"}
        words = [given.get(word, word) for word in command.split()] + [f"--{key}={it}" for key, it in options.items()]
        subprocess.run([program, *words], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    return [run, partial(COMMANDS[command], folder, file, **options)]


def main(program: str, *folders: str) -> None:
    warnings.simplefilter("ignore", milpdist.MilpdistWarning)
    print("| command |", *(f"{Path(folder).name} | Python |" for folder in folders), "two threads |")
    print("|---|" + "--:|" * (2 * len(folders) + 1))
    for command in COMMANDS:
        metrics = (
            [{}]
            if command.startswith(WITHOUT_METRIC)
            else [{"metric": it} for it in ("paper", "extended", "invariant")]
        )
        cells = []
        for folder in folders:
            shell, python = zip(*(best(*ways(program, command, folder, **metric)) for metric in metrics), strict=True)
            cells += [" / ".join(f"{seconds:.2g}" for seconds in shell), f"{sum(python) / sum(shell):.2f}"]
        one, two = best(*(ways(program, command, folders[0], threads=threads)[0] for threads in (1, 2)))
        print(f"| `{command}` |", *(f"{cell} |" for cell in cells), f"{one / two:.1f}× |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
