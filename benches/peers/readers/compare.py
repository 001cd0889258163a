"""Times the readers on the user's files; `run` builds them first.

Every MPS file is timed plain, gzipped, and as the LP that HiGHS writes of it. Large files are
timed one by one, and the rest together in one process. The readers take turns, and each figure is
the best of its runs. Copies in the other forms are kept under `target/`, for the next run.

With `--each`, every file is read by a process of its own, which must fault in all of its memory.
"""

import argparse
import gzip
import hashlib
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import highspy

TARGET = Path(__file__).resolve().parent / "target"
MILPDIST = TARGET.parents[3] / "target/release/milpdist"
LARGE = 30e6  # bytes of text
FORMS = ("mps", "mps.gz", "lp")


@dataclass
class Timing:
    seconds: float
    nonzeros: int = 0
    peak_mib: float = 0


def read_with_highs(path: Path) -> highspy.Highs:
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    if highs.readModel(str(path)) == highspy.HighsStatus.kError:
        sys.exit(f"HiGHS cannot read {path}")
    return highs


def forms_of(path: Path, with_lp: bool) -> dict[str, Path]:
    """The file in each form in which it is timed."""
    if path.suffix == ".lp":
        return {"lp": path}
    data = path.read_bytes()
    folder = TARGET / "files" / hashlib.sha256(data).hexdigest()[:16]
    forms = {form: folder / f"model.{form}" for form in FORMS}
    draft = folder / "unfinished.lp"
    if not forms["mps.gz"].exists():
        folder.mkdir(parents=True, exist_ok=True)
        packed = path.suffix == ".gz"
        forms["mps"].write_bytes(gzip.decompress(data) if packed else data)
        draft.write_bytes(data if packed else gzip.compress(data, 6))
        draft.rename(forms["mps.gz"])
    if with_lp and not forms["lp"].exists():
        read_with_highs(forms["mps"]).writeModel(str(draft))
        draft.rename(forms["lp"])
    return forms


def time_program(*command: str | Path) -> Timing:
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    seconds, nonzeros, peak_kib = output.split()
    return Timing(float(seconds), int(nonzeros), float(peak_kib) / 1024)


def time_highs(files: list[Path]) -> Timing:
    start = time.perf_counter()
    nonzeros = sum(read_with_highs(file).getNumNz() for file in files)
    return Timing(time.perf_counter() - start, nonzeros)


def time_show(files: list[Path]) -> Timing:
    command: list[str | Path] = [MILPDIST, "show", "--threads", "1", *files]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return Timing(time.perf_counter() - start)


def compare(form: str, files: list[Path], runs: int, brief: bool = False) -> dict[str, Timing]:
    ours, numnom = TARGET / "release/time-milp-io", TARGET / "numnom/time-numnom"
    readers: dict[str, Callable[[], Timing]] = {
        "peer": lambda: time_highs(files) if form == "lp" else time_program(numnom, *files),
        "ours": lambda: time_program(ours, "1", *files),
    }
    if not brief:
        readers["show"] = lambda: time_show(files)
    if not brief and form == "mps.gz":
        readers["two"] = lambda: time_program(ours, "2", *files)
    rounds = [{name: read() for name, read in readers.items()} for _ in range(runs)]
    return {name: min((r[name] for r in rounds), key=lambda t: t.seconds) for name in readers}


def report(label: str, form: str, timings: dict[str, Timing]) -> None:
    peer, ours, show = timings["peer"], timings["ours"], timings["show"]
    cells = [
        label,
        form,
        f"{1e3 * peer.seconds:.0f}",
        f"{1e3 * ours.seconds:.0f}",
        f"{peer.seconds / ours.seconds:.1f}",
        f"{peer.seconds / show.seconds:.1f}",
        f"{1e3 * timings['two'].seconds:.0f}" if "two" in timings else "",
        f"{ours.peak_mib:.0f} / {peer.peak_mib:.0f}" if peer.peak_mib else "",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    if ours.nonzeros != peer.nonzeros:
        print(
            f"{label}: {ours.nonzeros} nonzeros, but the peer has {peer.nonzeros}",
            file=sys.stderr,
        )


def report_each(models: dict[Path, dict[str, Path]], form: str, runs: int) -> None:
    """Prints the peer's time over ours: in total, as a geometric mean, and at worst."""
    timings = {path: compare(form, [forms[form]], runs, brief=True) for path, forms in models.items() if form in forms}
    if not timings:
        return
    peer, ours = (sum(t[n].seconds for t in timings.values()) for n in ("peer", "ours"))
    ratios = {p: t["peer"].seconds / t["ours"].seconds for p, t in timings.items()}
    worst = min(ratios, key=ratios.__getitem__)
    print(
        f"{form}, {len(ratios)} files: total {peer / ours:.2f},",
        f"geometric mean {statistics.geometric_mean(ratios.values()):.2f},",
        f"worst {ratios[worst]:.2f} ({worst.name})",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--forms", nargs="*", choices=FORMS, default=FORMS)
    parser.add_argument("--each", action="store_true")
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER")
    arguments = parser.parse_args()

    found = [f for path in arguments.paths for f in (path, *sorted(path.rglob("*")))]
    endings = (".mps", ".mps.gz", ".lp")
    models = {path: forms_of(path, "lp" in arguments.forms) for path in found if path.name.endswith(endings)}
    if arguments.each:
        for form in arguments.forms:
            report_each(models, form, arguments.runs)
        return

    groups: dict[str, list[dict[str, Path]]] = {}
    for path, forms in models.items():
        large = next(iter(forms.values())).stat().st_size > LARGE
        groups.setdefault(path.name.split(".")[0] if large else "", []).append(forms)

    print("| files | form | peer, ms | milp-io, ms | ratio | `show` ratio | 2 threads, ms | MiB, ours / peer |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for form in arguments.forms:
        for label, members in sorted(groups.items()):
            if files := [forms[form] for forms in members if form in forms]:
                timings = compare(form, files, arguments.runs)
                report(label or f"{len(files)} smaller", form, timings)


if __name__ == "__main__":
    main()
