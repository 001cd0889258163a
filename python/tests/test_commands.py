"""Each function gives what its command gives."""

import csv
import inspect
import io
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import milpdist
from milpdist._call import Comparison

METRICS = ["paper", "extended", "invariant"]
A, B = "samples/bin-packing.lp", "samples/lot-sizing.lp"

#: Flags about printing, and those that are another function or a method here.
NOT_ARGUMENTS = {"format", "names", "help", "all-warnings", "check", "unique", "coordinates", "confusion", "explain"}
RENAMED = {"in": "known", "class": "class_"}


def plain(table):
    return [{key.removesuffix("_"): value for key, value in row._asdict().items()} for row in table]


def commands(shell):
    listed = shell("--help").split("Commands:")[1].split("Options:")[0]
    return {*re.findall(r"^  (\w+)", listed, re.MULTILINE)} - {"help", "completions"}


def test_every_command_is_a_function_with_its_flags_and_defaults(shell):
    assert len(commands(shell)) == 14
    shared = {**inspect.signature(Comparison).parameters, **inspect.signature(Comparison.__base__).parameters}
    compared = 0
    for name in commands(shell):
        parameters = {**shared, **inspect.signature(getattr(milpdist, name)).parameters}
        for entry in re.split(r"\n(?= +-)", shell(name, "-h").split("Examples:")[0])[1:]:
            flag = re.match(r" +(?:-\w, )?--?([\w-]+)", entry)[1]
            is_about_printing = (flag, name) == ("all", "diversity") or (flag == "output" and name != "index")
            if flag in NOT_ARGUMENTS or is_about_printing:
                continue
            default = parameters[RENAMED.get(flag, flag.replace("-", "_"))].default
            if (stated := re.search(r"\[default:\s+([\w.]+)\]", entry)) and flag != "metric":
                assert default == type(default)(stated[1]), (name, flag)
                compared += 1
    assert compared > 40


def test_the_default_metrics_are_the_commands(shell, shell_json):
    assert milpdist.distance(A, B) == float(shell("distance", A, B))
    assert milpdist.classify(B)[0].radius == shell_json("classify", B)[0]["radius"]


@pytest.mark.parametrize("metric", METRICS)
def test_distance_and_matrix(shell, instances, metric):
    flags = ["--metric", metric, "--alpha", 2, "--beta", 0.5, "--gamma", 3, "--zeta", 0.25]
    options = {"metric": metric, "alpha": 2, "beta": 0.5, "gamma": 3, "zeta": 0.25}
    expected = float(shell("distance", A, B, *flags))
    assert milpdist.distance(A, B, **options) == expected > 0
    assert milpdist.distance(milpdist.form(A, metric=metric), milpdist.form(B, metric=metric), **options) == expected
    shell("matrix", instances, "--against", "samples", "--greedy", "-o", "m.npy", *flags)
    assert np.array_equal(milpdist.matrix(instances, against="samples", greedy=True, **options), np.load("m.npy"))


def test_explain(shell):
    why = milpdist.explain(A, B, metric="extended")
    assert str(why) + "\n" == shell("distance", A, B, "--explain", "--metric", "extended")
    assert sum(match.contribution for match in why) == pytest.approx(why.distance)
    assert why.distance == milpdist.distance(A, B, metric="extended")
    assert why.differences


def test_knn(shell_json, instances):
    found = milpdist.knn("samples", instances, k=2, within=2.5, metric="extended")
    assert plain(found) == shell_json(
        "knn", "samples", "--in", instances, "-k", 2, "--within", 2.5, "--metric=extended"
    )
    with_ties = milpdist.knn("samples", instances, k=2, within=2.5, metric="extended", ties=True)
    assert len(with_ties) == len(found) + sum(found.tied.values()) > len(found)


def test_classify(shell, shell_json, instances):
    found = milpdist.classify("samples", instances)
    expected = shell_json("classify", "samples", "--in", instances)
    assert [row | {"families": 0} for row in plain(found)] == [row | {"families": 0} for row in expected]
    assert str(found) + "\n" == shell("classify", "samples", "--in", instances)
    assert milpdist.classify("samples/knapsack.lp")[0].families[0] == "1 row weight (knapsack)"


def test_show(shell):
    shown = milpdist.show("samples", metric="invariant")
    assert str(shown) + "\n" == shell("show", "samples", "--metric", "invariant")
    expected = csv.DictReader(io.StringIO(shell("show", "samples", "--metric", "invariant", "--format", "csv")))
    assert [(row.file, row.part, row.count) for row in shown] == [
        (row["file"], row["part"], int(row["count"])) for row in expected
    ]


def test_duplicates(shell_json):
    milpdist.write(A, "samples/again.mps")
    found = milpdist.duplicates("samples")
    assert plain(found) == shell_json("duplicates", "samples")
    assert found.groups == [["samples/again.mps", A]]
    assert (found.instances, len(found.unique)) == (8, 7)


@pytest.mark.parametrize("arguments", [{}, {"k": 5, "seed": 3}, {"max_k": 4}, {"within": "auto"}, {"within": 1.5}])
def test_cluster(shell_json, instances, arguments):
    flags = [f"{'-' if key == 'k' else '--'}{key.replace('_', '-')}={value}" for key, value in arguments.items()]
    found = milpdist.cluster(instances, **arguments)
    assert plain(found) == shell_json("cluster", instances, *flags)
    assert found.loss == pytest.approx(sum(member.distance for member in found))
    assert [found[place].cluster for place in found.medoids] == sorted({*found.labels})


def test_select(shell_json, instances):
    files = [form.name for form in milpdist.forms(instances)]
    Path("labels.csv").write_text("file,kind\n" + "".join(f"{file},{at % 4}\n" for at, file in enumerate(files)))
    found = milpdist.select(
        instances, 7, against="samples", keep=files[5], labels="labels.csv", class_="kind", at_most=2
    )
    flags = ["--against", "samples", "--keep", files[5], "--labels", "labels.csv", "--class", "kind", "--at-most", 2]
    assert plain(found) == shell_json("select", instances, "-n", 7, *flags)
    assert found.spread == min(pick.distance for pick in found)


def test_diversity(shell_json, instances):
    found = milpdist.diversity("samples", against=instances)
    [expected] = shell_json("diversity", "samples", "--against", instances)
    for key in ["instances", "structures", "mean_distance", "diameter", "twins", "groups", "outliers"]:
        assert getattr(found, key) == expected[key]
    assert found.nearest_distance._asdict() == expected["nearest_distance"]
    assert found.against.verdict == expected["against"]["verdict"]
    assert found.against.sizes[0].set._asdict() == expected["against"]["likeness"]["sizes"][0]["set"]
    assert [row.against_nearest for row in found] == [row["nearest"] for row in expected["against"]["nearest"]]
    assert milpdist.diversity(A).nearest_distance is None


def test_report(shell, instances):
    shell("report", instances, "-k", 6, "-o", "expected.html")
    page = milpdist.report(instances, k=6)
    page.save("found.html")
    assert Path("found.html").read_bytes() == Path("expected.html").read_bytes()
    assert [place.cluster for place in page] == [*page.clusters.labels]


@pytest.mark.parametrize("scaled", [False, True])
def test_features(shell, scaled):
    shell("features", "samples", "-o", "f.npy", *["--scaled"] * scaled)
    assert np.array_equal(milpdist.features("samples", scaled=scaled), np.load("f.npy"))


def test_eval(shell_json, instances):
    found = milpdist.eval(instances, all=True)
    expected = shell_json("eval", instances, "--all")
    assert found.means == {row["measure"]: row["mean"] for row in expected}
    assert {row.class_: row.accuracy for row in found if row.measure == "features"} == expected[-1]["classes"]


def test_generate_and_index(shell):
    shell("generate", "theirs", "--class", "job-shop", "-n", 2, "--size", 6, "--seed", 4, "--lp")
    assert milpdist.generate("ours", class_="job-shop", n=2, size=6, seed=4, lp=True) == (2, 0)
    ours, theirs = ({it.name: it.read_bytes() for it in Path(folder).rglob("*.lp")} for folder in ("ours", "theirs"))
    assert ours == theirs
    shell("index", "samples", "-o", "theirs.idx", "--tag", "mine")
    assert milpdist.index("samples", "ours.idx", tag="mine").added == 7
    assert Path("ours.idx").read_bytes() == Path("theirs.idx").read_bytes()


def test_the_command_has_its_exit_statuses(command):
    def status(*words):
        return subprocess.run([command, *words], capture_output=True, check=False).returncode

    assert [status("--version"), status("show", "absent.lp"), status("knn")] == [0, 1, 2]
    assert status("duplicates", A, "--against", "samples", "--check") == 3


def test_the_textbook_follows_the_metric_from_call_to_call(shell_json):
    for metric, alpha in [("invariant", 1), ("invariant", 1), ("invariant", 3), ("paper", 3), ("invariant", 1)]:
        [expected] = shell_json("classify", B, "--metric", metric, "--alpha", alpha)
        [found] = milpdist.classify(B, metric=metric, alpha=alpha)
        assert (found.distance, found.radius) == (expected["distance"], expected["radius"])
