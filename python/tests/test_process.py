"""Imports, threads, signals, progress and forks."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import milpdist

unix = pytest.mark.skipif(os.name != "posix", reason="needs named pipes, signals and fork")
#: Only a hang takes this long.
PATIENCE = 120


def modules_after(code):
    script = f"import sys, milpdist\n{code}\nprint(*sys.modules)"
    return {*subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()}


def test_no_package_is_imported_until_its_object_is_seen():
    optional = {"gurobipy", "highspy", "ortools", "pandas", "pulp", "pyomo", "pyscipopt", "scipy"}
    assert not modules_after("import milpdist.__main__") & {"numpy", *optional}
    used = modules_after("repr(milpdist.report(['samples', {'c': [1], 'constraints': ([[1]], 0, 1)}]))")
    assert not used & optional
    assert modules_after("import pyscipopt; milpdist.form(pyscipopt.Model())") & optional == {"pyscipopt"}


@pytest.fixture
def pipe():
    """A file whose reader waits, in a step that cannot be cancelled, until the test writes to it."""
    os.mkfifo("pipe.lp")
    return Path("pipe.lp")


@unix
def test_python_runs_while_rust_works(pipe):
    writer = threading.Thread(target=lambda: pipe.write_text(Path("samples/knapsack.lp").read_text()))
    assert milpdist.distance(pipe, "samples/budget.mps", progress=lambda *_: writer.ident or writer.start()) == 0


@pytest.fixture
def ctrl_c_is_heard():
    """A test run that was started in the background ignores Ctrl-C, and its children would too."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@unix
def test_ctrl_c_leaves_even_a_step_that_cannot_be_cancelled(pipe, ctrl_c_is_heard):
    script = (
        "import milpdist\n"
        "try: milpdist.index(['samples', 'pipe.lp'], 'out.idx')\n"
        "except KeyboardInterrupt: print(len(milpdist.cluster('samples')))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as python, pipe.open("w"):
        python.send_signal(signal.SIGINT)
        assert python.communicate(timeout=PATIENCE)[0] == "7\n"
    assert not Path("out.idx").exists()


@unix
def test_ctrl_c_ends_the_command(pipe, command, ctrl_c_is_heard):
    with subprocess.Popen([command, "show", pipe]) as process, pipe.open("w"):
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT


def test_an_exception_from_progress_cancels_the_work():
    def stop(activity, done, total):
        raise ZeroDivisionError((activity, total))

    with pytest.raises(ZeroDivisionError, match="'generating', 220000"):
        milpdist.generate("many", n=10_000, progress=stop)
    assert len([*Path("many").rglob("*.mps")]) < 100_000


def test_progress_reaches_the_end_on_the_callers_thread():
    heard = []
    milpdist.forms(
        [milpdist.read("samples/knapsack.lp"), "samples"],
        progress=lambda *it: heard.append((*it, threading.get_ident())),
    )
    assert heard[0][:3] == ("converting", 1, 2)
    assert heard[-1][0] == "reading"
    assert heard[-1][1] == heard[-1][2] > 0
    assert {it[3] for it in heard} == {threading.get_ident()}


def test_progress_is_a_line_that_is_cleared_and_is_off_by_default(capfd):
    def slowly():
        for _ in range(2):
            time.sleep(0.25)
            yield {"c": [1]}

    milpdist.matrix(slowly())
    assert capfd.readouterr() == ("", "")
    milpdist.matrix(slowly(), progress=True)
    lines = capfd.readouterr().err.split("\r")
    assert (lines[0], lines[-2].strip()) == ("converting: 1", "")


SHARED = {}


def search(metric):
    return [milpdist.knn(SHARED["queries"], SHARED["index"], metric=metric, threads=2) for _ in range(5)]


@unix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers_share_an_open_index(instances):
    milpdist.index(instances, "library.idx")
    SHARED.update(queries=milpdist.Index(instances), index=milpdist.Index.open("library.idx"))
    metrics = ["paper", "extended", "invariant"] * 4
    # The parent has threads by now, and the workers have none of them.
    expected = [*map(search, metrics)]
    with multiprocessing.get_context("fork").Pool(4) as workers:
        assert workers.map_async(search, metrics, 1).get(PATIENCE) == expected


def nearest(_):
    return milpdist.knn("samples/knapsack.lp", SHARED["index"], k=1)[0].neighbor


@unix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_while_another_thread_changes_an_index(instances):
    index, more, stop = milpdist.Index("samples"), milpdist.Index(instances), threading.Event()
    SHARED.update(index=index)

    def change():
        while not stop.is_set():
            index.add(more)
            index.remove(entry.name for entry in more)

    thread = threading.Thread(target=change)
    thread.start()
    try:
        # Each task gets a new fork.
        with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as workers:
            assert len(workers.map_async(nearest, range(40), 1).get(PATIENCE)) == 40
    finally:
        stop.set()
        thread.join()


def test_a_large_model_is_checked_on_another_thread():
    costs = np.ones(1 << 20)
    assert milpdist.form({"c": costs}).columns == milpdist.Index({"c": costs})[0].columns == len(costs)
    costs[-1] = np.nan
    with pytest.raises(milpdist.ModelError, match="NaN"):
        milpdist.form({"c": costs})


def test_spawned_workers_return_forms():
    files = sorted(Path("samples").iterdir())
    with multiprocessing.get_context("spawn").Pool(2) as workers:
        forms = workers.map_async(milpdist.form, files).get(PATIENCE)
    assert np.array_equal(milpdist.matrix(forms, threads=1), milpdist.matrix("samples", threads=3))
