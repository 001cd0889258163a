"""The reports that the tests open. Each is made once, by the real command."""

import base64
import csv
import gzip
import itertools
import json
import random
import subprocess
from functools import cached_property
from pathlib import Path

ROWS = {"knapsack": "3 x + 5 y <= 7", "twin": "4 x + 5 y <= 8", "packing": "x + y <= 1", "covering": "x + y >= 1"}
HOSTILE_NAME = "<img src=x onerror=alert(1)> <!--<script> {{data}} \"&amp;'#%41+=&search=x 模型.lp"
HOSTILE_LABEL = "</text><script>alert(2)</script>\x01&"
VERSION_1 = Path(__file__).resolve().parents[3] / "milp-metric" / "tests" / "fixtures"


def model(*rows: str) -> str:
    return "Minimize\n obj: x + y\nSubject To\n" + "".join(f" {row}\n" for row in rows) + "Binary\n x y\nEnd\n"


def weighted(dropped: int) -> str:
    """A model with 200 rows of arbitrary weights, less the first few."""
    draw = random.Random(1)

    def terms(columns: list[int]) -> str:
        return " + ".join(f"{draw.randint(2, 999)} x{column}" for column in columns)

    rows = [f" {terms(draw.sample(range(50), 4))} <= {draw.randint(1000, 2000)}\n" for _ in range(200)]
    return f"Maximize\n {terms(list(range(50)))}\nSubject To\n{''.join(rows[dropped:])}End\n"


class Pages:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary, folder

    def run(self, *arguments: str) -> str:
        command = [self.binary, *arguments]
        done = subprocess.run(command, cwd=self.folder, check=False, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def report(self, name: str, files: dict[str, str], *options: str) -> str:
        """Writes files into a folder of this name, and returns the address of their report."""
        for file, text in files.items():
            path = self.folder / name / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        self.run("report", name, *options, "-o", f"{name}.html", "--coordinates", f"{name}.csv")
        return (self.folder / f"{name}.html").as_uri()

    def few(self, *names: str) -> str:
        return self.report("-".join(names), {f"{name}.lp": model(ROWS[name]) for name in names})

    @cached_property
    def small(self) -> str:
        return self.report("small", {f"{name}.lp": model(row) for name, row in ROWS.items()})

    @cached_property
    def library(self) -> str:
        """40 folders of 4 to 30 instances, in 31 clusters. A folder's instances differ a little."""
        kinds = ["x + y <= 1", "x + y >= 1", "3 x + 5 y <= 7", "x - y <= 0", "x + y + z <= 1", "z - 9 x <= 0"]
        kinds += ["z + w = 4", "z - w >= 0"]
        files = {}
        mixes = random.Random(0).sample(list(itertools.combinations(kinds, 3)), 40)
        for number, (first, second, third) in enumerate(mixes):
            for size in range(4 if number > 9 else 30):
                files[f"c{number:02}/m{size}.lp"] = model(*[first] * (40 + size), *[second] * 30, *[third] * 20)
        return self.report("library", files, "-k", "31")

    @cached_property
    def merged(self) -> str:
        """One cluster with 40 labels, and a medoid with a long form."""
        rows = [" + ".join(f"z{term}" for term in range(length)) + " + x <= 1" for length in range(1, 12)]
        return self.report("merged", {f"c{number:02}/m1.lp": model(*rows) for number in range(40)})

    @cached_property
    def long_form(self) -> str:
        """2,000 instances, of which one has 555 templates: one for each ratio of two numbers up to 30."""
        signs = ["+" * plus + "-" * minus for plus, minus in itertools.product(range(1, 31), repeat=2)]
        rows = [" ".join(f"{sign} z{term}" for term, sign in enumerate(row)) + " <= 1" for row in signs]
        files = {f"{number}.lp": model(ROWS["packing"]) for number in range(1999)}
        return self.report("long", files | {"form.lp": model(*rows)})

    @cached_property
    def hostile(self) -> str:
        with (self.folder / "labels.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([["file", "class"], [f"hostile/{HOSTILE_NAME}", HOSTILE_LABEL]])
        files = {HOSTILE_NAME: model("x - y <= 0"), "packing.lp": model(ROWS["packing"])}
        return self.report("hostile", files, "--labels", "labels.csv")

    @cached_property
    def duplicates(self) -> str:
        """Copies, a twin, an edited copy, and an entry of an old index that can only be a possible copy."""
        files = {f"Copy {number}.lp": model(ROWS["knapsack"]) for number in range(220)}
        files |= {"twin.lp": model(ROWS["twin"]), "parent.lp": weighted(0), "child.lp": weighted(10)}
        files["again.lp"] = (VERSION_1 / "lot-sizing.lp").read_text()
        return self.report("duplicates", files, str(VERSION_1 / "v1.idx"))

    @cached_property
    def huge(self) -> str:
        """The library's page, with made-up data for 100,000 distinct structures, which would take long to compute."""
        count, side, draw = 100_000, 700, random.Random(0)
        assert self.library
        before, rest = (self.folder / "library.html").read_text(encoding="utf-8").split('application/gzip">')
        packed, after = rest.split("<", 1)
        data = json.loads(gzip.decompress(base64.b64decode(packed)))
        clusters = len(data["medoids"])
        centres = [(draw.uniform(-2, 2), draw.uniform(-2, 2)) for _ in range(clusters)]
        first, data["instances"], data["points"] = data["instances"][0], [], []
        for item in range(count):
            cluster = item % clusters
            data["instances"].append(first | {"name": f"huge/n{item}.lp", "cluster": cluster, "label": cluster})
            x, y = (round(draw.gauss(middle, 0.25), 6) for middle in centres[cluster])
            near = {"nearest": [(item + clusters * rank) % count for rank in range(1, 11)], "distances": [0.125] * 10}
            data["points"].append({"x": x, "y": y, "twins": [item]} | near)
        order = sorted(range(count), key=lambda item: item % clusters)
        means = [(row - column + 1) / 100 for row in range(side) for column in range(row + 1)]
        data |= {"estimated": True, "medoids": list(range(clusters)), "copies": [], "relatives": []}
        data["heat"] = {"order": order, "side": side, "means": means}
        packed = base64.b64encode(gzip.compress(json.dumps(data).encode(), 1)).decode()
        path = self.folder / "huge.html"
        path.write_text(f'{before}application/gzip">{packed}<{after}', encoding="utf-8")
        return path.as_uri()
