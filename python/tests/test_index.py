"""The class `Index`, and the function `index` on models in memory."""

import copy
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import milpdist
from milpdist import Entry, Index

A, B = "samples/knapsack.lp", "samples/lot-sizing.lp"


def test_entries_are_added_tagged_found_and_removed():
    index = Index({"mine": milpdist.read(A)}, tag="first")
    index.add([milpdist.read(B), A], labels=["lots", None])
    assert sorted(index) == [
        Entry("mine", 1, 5, 5, "first"),
        Entry("models[1]", 6, 8, 13, "lots"),
        Entry(A, 1, 5, 5, None),
    ]
    index.add(A, tag="second")
    index.set_tag("mine", None)
    assert (index[Path(A)].tag, index["mine"].tag, index[-1], index[1:]) == (
        "second",
        None,
        index[2],
        [index[1], index[2]],
    )
    assert [*pd.DataFrame(index).columns] == [*Entry._fields]
    with pytest.raises(KeyError, match="absent"):
        index.remove(["mine", "absent"])
    index.remove("mine")
    assert ("mine" in index, A in index, len(index)) == (False, True, 2)


def test_a_failed_addition_adds_nothing():
    index = Index({"mine": A})
    with pytest.raises(milpdist.IndexFileError, match="two different instances"):
        index.add({"other": A, "mine": B})
    with pytest.raises(FileNotFoundError):
        index.add([B, "absent.lp"])
    # In these tests a warning is an error.
    with pytest.raises(milpdist.SkippedWarning):
        index.add([B, "absent.lp"], errors="warn")
    assert [entry.name for entry in index] == ["mine"]


def test_a_saved_a_pickled_and_a_copied_index_answer_alike(shell_json):
    index = Index(["samples", milpdist.read(B)], tag="known")
    index.save("library.idx")
    expected = shell_json("knn", A, "--in", "library.idx", "--metric", "invariant")
    for other in (Index.open("library.idx"), pickle.loads(pickle.dumps(index)), copy.copy(index), Index("library.idx")):
        assert [it._asdict() for it in milpdist.knn(A, other, metric="invariant")] == expected
        assert milpdist.duplicates(other).groups == [["models[1]", B]]
        other.remove(Path(A))
    assert len(index) == 8
    assert len(pickle.loads(pickle.dumps(Index()))) == 0


def test_an_index_of_the_first_release_opens():
    shutil.copy(Path(__file__).parents[2] / "crates/milp-metric/tests/fixtures/v1.idx", "old.idx")
    index = Index.open("old.idx")
    assert np.array_equal(milpdist.matrix(pickle.loads(pickle.dumps(index))), milpdist.matrix("old.idx"))
    with pytest.raises(milpdist.IndexFileError, match="refresh"):
        milpdist.matrix(index, metric="invariant")


def test_only_an_index_is_opened_or_overwritten():
    before = Path(A).read_bytes()
    for call in (lambda: Index.open(A), lambda: Index(B).save(A), lambda: milpdist.index(B, A)):
        with pytest.raises(milpdist.Error, match="not a milpdist index"):
            call()
    assert Path(A).read_bytes() == before


def test_forms_serve_their_own_metric():
    index = Index(milpdist.forms("samples", metric="extended"))
    assert milpdist.knn(milpdist.read(B), index, k=1, metric="extended")[0].neighbor == B
    with pytest.raises(milpdist.IndexFileError, match="no form of this entry for the paper metric"):
        milpdist.knn(B, index)


def test_the_function_counts_models_in_memory_and_follows_files():
    def counts(found):
        return {key: count for key, count in found._asdict().items() if count}

    models = {"mine": milpdist.read(A)}
    assert counts(milpdist.index(models, "all.idx")) == {"instances": 1, "added": 1}
    assert counts(milpdist.index(models, "all.idx")) == {"instances": 1, "unchanged": 1}
    assert counts(milpdist.index(models, "all.idx", tag="new")) == {"instances": 1, "updated": 1}
    assert counts(milpdist.index(["samples", Index({"other": B})], "all.idx")) == {
        "instances": 9,
        "added": 7,
        "merged": 1,
    }
    Path(B).unlink()
    assert counts(milpdist.index("samples", "all.idx")) == {"instances": 8, "removed": 1, "unchanged": 6}
    assert (
        milpdist.index([], "all.idx", labels=dict.fromkeys((it.name for it in Index.open("all.idx")), "x")).labelled
        == 8
    )


def test_threads_add_and_search_at_once():
    index, model = Index("samples"), milpdist.read(B)

    def work(number):
        index.add({f"copy {number}": model})
        return milpdist.knn(A, index, k=1)[0].neighbor

    with ThreadPoolExecutor(4) as threads:
        assert {*threads.map(work, range(60))} == {"samples/budget.mps"}
    index.add(index)
    assert len(index) == 67


def test_a_model_with_no_name_never_takes_one_that_is_in_use():
    index = Index([milpdist.read(A), milpdist.read(A)])
    index.remove("models[0]")
    index.add(milpdist.read(B))
    assert [entry.name for entry in index] == ["models[1]", "models[2]"]


def test_a_pickled_index_still_follows_its_files():
    pickle.loads(pickle.dumps(Index("samples"))).save("library.idx")
    Path(B).unlink()
    found = milpdist.index("samples", "library.idx")
    assert (found.removed, found.unchanged) == (1, 6)
