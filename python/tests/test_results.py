"""Forms, and results in pandas, on a terminal and in a notebook."""

import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter
from sklearn.cluster import AgglomerativeClustering
from sklearn.preprocessing import StandardScaler

import milpdist

A, B = "samples/knapsack.lp", "samples/lot-sizing.lp"
TRICKY = "<script>alert(1)</script>\x1b[31m"

TABLES = {
    "classify": milpdist.classify,
    "cluster": milpdist.cluster,
    "diversity": lambda models: milpdist.diversity(models, against="samples"),
    "duplicates": lambda models: milpdist.duplicates(models, against="samples"),
    "eval": lambda _: milpdist.eval(),
    "explain": lambda _: milpdist.explain(A, B),
    "knn": lambda models: milpdist.knn(models, "samples"),
    "report": milpdist.report,
    "select": lambda models: milpdist.select(models, 2),
    "show": milpdist.show,
}


@pytest.mark.parametrize("name", TABLES)
def test_a_result_goes_into_pandas_and_a_pickle_and_prints_names_as_text(name):
    table = TABLES[name]({TRICKY: milpdist.read(A), "other": B})
    frame = pd.DataFrame(table)
    assert frame.shape == (len(table), len(table.columns))
    assert tuple(frame.columns) == table.columns == table[0]._fields
    assert pickle.loads(pickle.dumps(table)) == table
    shown, _ = DisplayFormatter().format(table)
    assert "\x1b" not in str(table) + shown["text/plain"]
    assert "<script>alert" not in shown["text/html"]
    assert shown["text/plain"] == repr(table)


def test_a_table_is_aligned_rounded_and_cut(instances):
    assert repr(milpdist.select("samples", 2)).splitlines()[:2] == [
        "file                      nearest                   distance  stands_for  kept",
        "samples/cutting-stock.lp  samples/set-packing.lp      3.9000           2  False",
    ]
    lines = repr(milpdist.cluster(instances, k=3)).splitlines()
    assert (len(lines), lines[11][0], lines[-1][:20]) == (23, "…", "66 rows; k = 3; loss")
    assert repr(milpdist.show(instances)).endswith("more lines")


def test_no_findings_are_an_empty_table():
    found = milpdist.duplicates("samples")
    assert not found
    assert repr(found) == "of 7: 0 with a copy, 0 with a possible one, 0 with an edited one"
    assert pd.DataFrame(found, columns=found.columns)["relation"].empty


def test_scikit_learn_takes_the_matrix_and_the_features():
    matrix = milpdist.matrix("samples")
    labels = AgglomerativeClustering(6, metric="precomputed", linkage="average").fit_predict(matrix)
    assert labels[1] == labels[3]
    features = milpdist.features("samples")
    assert StandardScaler().fit_transform(features).shape == (7, 95)
    frame = pd.DataFrame(features).set_index("file")
    assert ([*frame.index], [*frame.columns]) == (features.files, features.names)
    assert np.array_equal(frame, features.values)


@pytest.mark.parametrize("metric", ["paper", "extended", "invariant"])
def test_a_form_is_small_and_survives_a_pickle(metric):
    form = milpdist.form(B, metric=metric)
    pickled = pickle.dumps(form)
    again = pickle.loads(pickled)
    assert len(pickled) < 500
    assert (again, repr(again), str(again)) == (form, repr(form), str(form))
    assert len({form, again, milpdist.form(A, metric=metric)}) == 2
    assert form != B


def test_forms_that_this_release_pickled_still_load():
    stored = pickle.loads((Path(__file__).parent / "forms-0.2.0.pickle").read_bytes())
    assert [form.metric for form in stored] == ["paper", "extended", "invariant"]
    for form in stored:
        assert (form.name, form.rows) == (B, 6)
        assert milpdist.distance(form, A) == milpdist.distance(B, A, metric=form.metric)


def test_a_damaged_form_is_refused_or_still_a_form():
    for metric in ("paper", "extended", "invariant"):
        form = milpdist.form(B, metric=metric)
        restore, [whole] = form.__reduce__()
        for place in range(len(whole)):
            with pytest.raises(milpdist.InputError, match="pickled form"):
                restore(whole[:place])
            for byte in (b"\0", b"\x7f", b"\xff"):
                try:
                    changed = restore(whole[:place] + byte + whole[place + 1 :])
                except milpdist.InputError:
                    continue
                assert milpdist.matrix([changed, B]).max() < 100


@pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs Chromium and its driver")
def test_the_report_works_in_a_notebook_s_frame(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "crates/milpdist/tests/browser")
    from browser import Browser, wait_for

    shown, _ = DisplayFormatter().format(milpdist.report("samples"))
    notebook = tmp_path / "notebook.html"
    notebook.write_text(f"<meta charset=utf-8><h1>Notes</h1>{shown['text/html']}", encoding="utf-8")
    browser = Browser("chromium", tmp_path)
    try:
        browser.driver.set_window_size(1280, 1000)
        browser.driver.get(notebook.as_uri())
        browser.driver.switch_to.frame(0)
        browser.await_page()
        browser.search("lot-sizing", "\n")
        wait_for(lambda: "instance=" in browser.run("return location.hash"))
        assert "lot-sizing.lp" in browser.text("#details")
        assert browser.driver.current_url == notebook.as_uri()
    finally:
        browser.driver.quit()
