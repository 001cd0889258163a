"""Our own programs."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

from .problem import INF, Problem, Row, Sos, Variable

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "milp-io: names are percent-encoded, and a row marked %~ is the upper side of the row before"


def run(*command):
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"{' '.join(words)}\n{done.stderr}")
    return done.stdout


@cache
def build(*target):
    """The path of a freshly built program."""
    messages = run("cargo", "build", "--message-format=json", *target).splitlines()
    return [path for line in messages if (path := json.loads(line).get("executable"))][-1]


def example(name):
    return build("-p", "milp-io", "--example", name)


def convert(source, path):
    run(example("convert"), source, path)


def distance(a, b, metric):
    return float(run(build("-p", "milpdist"), "distance", a, b, "--metric", metric))


def read(path):
    """The model, or None if the file is refused, and the messages."""
    found = json.loads(run(example("json"), path))
    if "error" in found:
        return None, [found["error"]]

    def bounded(item):
        infinite = {"lower": -INF, "upper": INF}
        return item | {side: value for side, value in infinite.items() if item[side] is None}

    variables = [Variable(**bounded(v)) for v in found["variables"]]
    rows = [Row(**bounded(row) | {"terms": dict(row["terms"])}) for row in found["rows"]]
    sets = [Sos(**sos | {"members": dict(sos["members"])}) for sos in found["sets"]]
    return Problem(variables, rows, sets, found["maximize"], found["constant"]), found["warnings"]


def write(problem, path):
    """Has our writer write a model, which reaches it as LP with every name percent-encoded."""

    def encoded(name):
        return "".join(f"%{byte:02X}" for byte in name.encode())

    names = [encoded(v.name) for v in problem.variables]

    def total(terms):
        return " ".join(f"{a:+} {names[j]}" for j, a in terms)

    lines = [
        f"\\ {NOTICE}",
        "Maximize" if problem.maximize else "Minimize",
        f" {total(enumerate(v.cost for v in problem.variables))} {problem.constant:+}",
    ]
    headers = {"Ordinary": "Subject To", "Lazy": "Lazy Constraints", "UserCut": "User Cuts"}
    for row in problem.rows:
        condition = f"{names[row.indicator[0]]} = {row.indicator[1]} ->" if row.indicator else ""
        terms = total(row.terms.items() or [(0, 0)])
        lines.append(headers[row.kind])
        lines.append(f" {encoded(row.name)}: {condition} {row.lower} <= {terms} <= {row.upper}")
    for v, name in zip(problem.variables, names, strict=True):
        lines += ["Bounds", f" {v.lower} <= {name} <= {v.upper}"]
        lines += ["Generals", f" {name}"] * v.integer + ["Semis", f" {name}"] * v.semi
    for sos in problem.sets:
        members = " ".join(f"{names[j]}:{weight}" for j, weight in sos.members.items())
        lines += ["SOS", f" {sos.name}: S{sos.order}:: {members}"]
    source = path.with_name(f"{path.name}.source")
    source.write_text("\n".join([*lines, "End\n"]), encoding="ascii")
    convert(source, path)
