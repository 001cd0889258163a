"""How models are given, named and labelled, and what is refused."""

import os
import pickle
import sys
import weakref
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import milpdist

NAMES = ["bin-packing", "knapsack", "lot-sizing", "set-covering"]
PATHS = [f"samples/{name}.lp" for name in NAMES]


@pytest.fixture
def models():
    return [*map(milpdist.read, PATHS)]


def test_any_kind_of_set_gives_one_matrix(models):
    Path("list.txt").write_text("\n".join(PATHS))
    with zipfile.ZipFile("set.zip", "w") as archive:
        for path in PATHS:
            archive.write(path)
    expected = milpdist.matrix(PATHS)
    assert expected.shape == (4, 4)
    mixed = [Path(PATHS[0]), models[1], milpdist.form(PATHS[2]), PATHS[3].encode()]
    named = dict(zip("abcd", mixed, strict=True))
    sets = [models, iter(models), tuple(models), mixed, named, named.values(), pd.Series(PATHS), np.array(PATHS)]
    for given in [*sets, "@list.txt", "set.zip", milpdist.Index(PATHS), [milpdist.Index(PATHS[:2]), *models[2:]]]:
        assert np.array_equal(milpdist.matrix(given), expected)


def test_results_name_a_model_by_its_path_its_key_or_its_place(models):
    known = [PATHS[0], models[1], milpdist.form(PATHS[2]), milpdist.form(models[3])]
    found = milpdist.knn({"mine": models[0], 7: PATHS[1], "c": milpdist.form(PATHS[2]), "d": models[3]}, known, k=1)
    assert [(it.query, it.neighbor) for it in found] == [
        ("mine", PATHS[0]),
        ("7", "known[1]"),
        ("c", PATHS[2]),
        ("d", "known[3]"),
    ]
    assert [(it.rows, it.columns, it.nonzeros) for it in found][1] == (1, 5, 5)
    assert [form.name for form in milpdist.forms([PATHS[0], models[1]])] == [PATHS[0], None]
    assert [form.name for form in milpdist.forms({"a": PATHS[0], "b": models[1]})] == ["a", "b"]
    assert milpdist.duplicates({"a": PATHS[0], "b": models[0]}).groups == [["a", "b"]]


def test_a_set_searched_in_itself_leaves_each_query_out(models):
    once = iter(models)
    for queries, known in [(models, models), (models, [*models]), (once, once)]:
        found = milpdist.knn(queries, known)
        assert len(found) == 12
        assert all(it.distance > 0 for it in found)


def test_a_generator_s_models_are_let_go_one_by_one():
    seen = []

    def generate():
        for path in PATHS * 2:
            model = milpdist.read(path)
            seen.append(weakref.ref(model))
            assert sum(it() is not None for it in seen) <= 3
            yield model

    assert milpdist.matrix(generate()).shape == (8, 8)


def test_the_metric_is_that_of_the_forms(models):
    form = milpdist.form(PATHS[0], metric="extended")
    expected = milpdist.distance(PATHS[2], PATHS[0], metric="extended")
    assert milpdist.distance(models[2], form) == milpdist.matrix([models[2]], against=iter([form]))[0, 0] == expected
    other = milpdist.form(PATHS[2])
    for call in (
        lambda: milpdist.distance(form, other),
        lambda: milpdist.distance(form, form, metric="paper"),
        lambda: milpdist.form(form, metric="paper"),
    ):
        with pytest.raises(milpdist.SettingError, match="this form is for the"):
            call()


def test_a_form_is_refused_or_warned_of_where_it_is_not_enough():
    forms = milpdist.forms(PATHS)
    for call in (milpdist.duplicates, milpdist.features, milpdist.read):
        with pytest.raises(TypeError, match="needs the model itself"):
            call(forms[0])
    with pytest.warns(milpdist.ResultWarning, match="copies cannot be confirmed"):
        assert milpdist.diversity(forms).structures == 4


def test_labels_in_order_by_name_and_in_a_file_agree(models):
    classes = ["x", "y", None, "x"]
    by_name = dict(zip(PATHS, classes, strict=True))
    pd.DataFrame({"file": PATHS, "kind": classes}).to_csv("labels.csv", index=False)
    shuffled = pd.Series(by_name).iloc[::-1]
    for labels in (classes, pd.Series(classes), pd.Series(classes, dtype="string"), by_name, shuffled, "labels.csv"):
        assert [it.class_ for it in milpdist.select(PATHS, 4, labels=labels, class_="kind")] == classes
    assert [it.label for it in milpdist.report(models, labels=np.array([3, 1, 4, 1]))] == ["3", "1", "4", "1"]
    assert milpdist.classify(PATHS[1], models, labels=NAMES)[0].class_ == "knapsack"
    with pytest.raises(milpdist.SettingError, match="`labels` has 4 items, and `models` has 1"):
        milpdist.report("samples", labels=classes)
    with pytest.raises(milpdist.SettingError, match="name none of the instances"):
        milpdist.report("samples", labels={"knapsack": "x"})
    with pytest.warns(milpdist.ResultWarning, match="the labels leave out 3"):
        milpdist.report("samples", labels=by_name)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf_8_keeps_its_label():
    odd = Path(PATHS[0]).rename(os.fsdecode(b"caf\xe9.lp"))
    [pick] = milpdist.select([odd], 1, labels=["odd"])
    assert (pick.file, pick.class_) == (r"caf\xe9.lp", "odd")


def test_a_kept_model_is_not_selected_twice(models):
    named = dict(zip(NAMES, models, strict=True))
    for keep in (models[1], "knapsack", ["knapsack"]):
        chosen = milpdist.select(named, 2, keep=keep, against=[])
        assert chosen.instances == 4
        assert [pick.file for pick in chosen if pick.kept] == ["knapsack"]


@pytest.mark.parametrize("call", [milpdist.matrix, milpdist.duplicates, milpdist.diversity])
def test_an_empty_set_is_never_taken_for_none(call):
    for arguments in ({"models": PATHS, "against": []}, {"models": PATHS, "against": milpdist.Index()}, {"models": {}}):
        with pytest.raises(milpdist.InputError, match="no instance"):
            call(**arguments)


def test_errors_say_which_file_and_line():
    Path("bad.lp").write_text("min\n x\nst\n x + <= 1\nend\n")
    with pytest.raises(milpdist.ReadError, match="bad.lp") as caught:
        milpdist.matrix(["samples", "bad.lp"])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.path, error.line, str(error)) == ("bad.lp", 4, str(caught.value))
    with pytest.raises(FileNotFoundError) as caught:
        milpdist.form("absent.lp")
    assert caught.value.filename == "absent.lp"
    Path("square.lp").write_text("min\n [ x^2 ] / 2\nst\n x >= 1\nend\n")
    with pytest.raises(milpdist.UnsupportedError, match="not linear"):
        milpdist.form("square.lp")


def test_errors_can_be_warnings(models):
    given = [PATHS[0], "absent.lp", {"c": [np.nan]}, models[1]]
    with pytest.warns(milpdist.SkippedWarning) as caught:
        chosen = milpdist.select(given, 2, labels=[*"wxyz"], errors="warn")
    assert [(pick.file, pick.class_) for pick in chosen] == [(PATHS[0], "w"), ("models[3]", "z")]
    assert sorted(it.message.files for it in caught) == [["absent.lp"], ["models[2]"]]


def test_a_doubtful_point_is_one_warning_at_the_callers_line():
    for name in ("a.lp", "b.lp"):
        Path(name).write_text("min\n x\nst\n x + 2 <= 5\nend\n")
    with pytest.warns(milpdist.ReadWarning, match="a.lp: line 4: moved a constant.*2 files") as caught:
        milpdist.matrix(["a.lp", "b.lp"])
    assert [(it.filename, it.message.files) for it in caught] == [(__file__, ["a.lp", "b.lp"])]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: milpdist.matrix("samples", metric="papre"), "the metrics are paper"),
        (lambda: milpdist.matrix("samples", alpha=-1), "alpha"),
        (lambda: milpdist.matrix("samples", zeta=np.nan), "zeta"),
        (lambda: milpdist.matrix("samples", threads=0), "`threads`"),
        (lambda: milpdist.matrix("samples", threads=10**6), "`threads`"),
        (lambda: milpdist.matrix("samples", errors="ignore"), "`errors`"),
        (lambda: milpdist.knn("samples", "samples", k=-1), "`k`"),
        (lambda: milpdist.knn("samples", "samples", within=-1), "`within`"),
        (lambda: milpdist.cluster("samples", k=8), "`k`"),
        (lambda: milpdist.cluster("samples", k=2, within=1), "`k`"),
        (lambda: milpdist.cluster("samples", within="far"), "`within`"),
        (lambda: milpdist.cluster("samples", seed=-1), "`seed`"),
        (lambda: milpdist.select("samples", 2**63), "`n`"),
        (lambda: milpdist.select("samples", 2, at_most=1), "`at_most`"),
        (lambda: milpdist.generate("out", size=10**9), "`size`"),
        (lambda: milpdist.generate("out", n=10**12), "`n`"),
        (lambda: milpdist.generate("out", class_="sudoku-9"), "sudoku-9"),
    ],
)
def test_a_wrong_setting_is_named(call, words):
    with pytest.raises(milpdist.SettingError, match=words):
        call()


def test_the_largest_numbers_are_no_panic():
    most = 2**64 - 1
    assert len(milpdist.knn("samples/knapsack.lp", "samples", k=most)) == 6
    assert len(milpdist.knn("samples/knapsack.lp", milpdist.Index("samples"), k=most)) == 6
    assert len(milpdist.cluster("samples", max_k=most, seed=most)) == 7
    assert len(milpdist.select(PATHS, np.int64(2), labels=NAMES, at_most=most)) == 2
    with pytest.raises(TypeError, match="alhpa"):
        milpdist.matrix("samples", alhpa=2)


def test_advice_names_arguments_and_not_flags(models):
    with pytest.raises(milpdist.InputError, match="or give `labels`"):
        milpdist.classify(models[0], models)
    assert "`max_k`" in milpdist.cluster("samples", max_k=2).choice


def test_labels_in_order_reach_forms_of_one_reused_file():
    forms = []
    for path in PATHS:
        Path("reused.lp").write_bytes(Path(path).read_bytes())
        forms.append(milpdist.form("reused.lp"))
    assert [it.class_ for it in milpdist.classify(PATHS, forms, labels=NAMES)] == NAMES
    with pytest.raises(milpdist.SettingError, match="two classes"):
        milpdist.select([PATHS[0]] * 2, 1, labels=["x", "y"])


def test_a_series_goes_by_the_keys_of_the_set(models):
    reverse = pd.Series(NAMES).iloc[::-1]
    assert [it.class_ for it in milpdist.select(dict(enumerate(models)), 4, labels=reverse)] == NAMES
    assert [it.class_ for it in milpdist.select(models, 4, labels=reverse)] == NAMES[::-1]
    assert [it.name for it in milpdist.forms(pd.Series(PATHS, NAMES))] == NAMES


def test_the_same_objects_under_other_names_are_another_set(models):
    found = milpdist.knn({"p": models[0], "q": models[1]}, {"r": models[0], "s": models[1]}, k=1)
    assert [(it.query, it.neighbor, it.distance) for it in found] == [("p", "r", 0), ("q", "s", 0)]
