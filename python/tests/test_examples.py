"""The recipes."""

import os
import subprocess
import sys
from pathlib import Path

import dask_index
import numpy as np
import pytest
import tune_scip
from distributed import Client, LocalCluster

import milpdist

EXAMPLES = Path(__file__).parents[1] / "examples"


def run(script, *words):
    environment = os.environ | {"MPLBACKEND": "agg"}
    command = [sys.executable, "-X", "utf8", EXAMPLES / script, *words]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", env=environment).stdout


def test_the_notebook_finds_the_leak_and_draws_a_varied_set():
    [leak] = [line for line in run("training_set.py").splitlines() if "from-a-colleague" in line]
    assert " copy " in leak
    chosen = Path("training-set/train.txt").read_text().split()
    assert len(chosen) == 30
    assert len({Path(file).parent for file in chosen}) >= 15
    assert Path("training-set/map.png").read_bytes().startswith(b"\x89PNG")


def test_scip_is_timed_and_then_tuned():
    run("tune_scip.py", "measure", "times.csv", "samples")
    known, times = tune_scip.load(Path("times.csv"), 6)
    assert [len(row) for row in times.values()] == [7] * 7
    assert "by neighbours" in run("tune_scip.py", "evaluate", "times.csv")
    assert "optimal with the setting" in run("tune_scip.py", "solve", "times.csv", "samples/knapsack.lp")

    for file, row in times.items():
        row.update(dict.fromkeys(row, 1.0), **{"easy" if "knapsack" in file or "budget" in file else "cp": 0.1})
    assert tune_scip.choose(tune_scip.open_in_scip("samples/knapsack.lp"), known, times) == "easy"
    far = {"c": [1, 2], "integrality": 1, "constraints": ([[2, -3], [5, 7]], [4, 9], [4, 9])}
    assert tune_scip.choose(far, known, times) == "default"


@pytest.mark.skipif("MILP_CORPUS" not in os.environ, reason="needs the corpus")
def test_neighbours_beat_the_default_on_recorded_times():
    known, times = tune_scip.load(Path(os.environ["MILP_CORPUS"], "striplib/scip-times.csv"), 6)
    means = tune_scip.evaluate(known, times)
    assert (len(known), round(means["the default"], 2), round(means["an oracle"], 2)) == (89, 0.64, 0.28)
    assert means["by neighbours"] <= 0.43


def test_shards_from_separate_processes_make_the_one_index(instances):
    files = [form.name for form in milpdist.forms(instances)]
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        assert len({os.getpid(), *client.run(os.getpid).values()}) == 3
        dask_index.build(client, files, files_in_a_shard=7).save("sharded.idx")
        Path("bad.lp").write_text("min\n x +\n")
        with pytest.raises(milpdist.ReadError, match="bad.lp"):
            dask_index.build(client, [*files[:3], os.path.abspath("bad.lp")])
    milpdist.index(files, "direct.idx")
    assert [*milpdist.Index.open("sharded.idx")] == [*milpdist.Index.open("direct.idx")]
    for metric in ("paper", "extended", "invariant"):
        assert np.array_equal(
            milpdist.matrix("sharded.idx", metric=metric), milpdist.matrix("direct.idx", metric=metric)
        )
    assert milpdist.index(files, "sharded.idx").added == 0
    assert run("dask_index.py", "script.idx", *files) == "script.idx: 66 instances\n"
