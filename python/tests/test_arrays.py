"""The arguments of `scipy.optimize.milp`, and `read` and `write`."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, NonlinearConstraint, milp

import milpdist

METRICS = ["paper", "extended", "invariant"]
INF = np.inf
C, A, LOWER, UPPER = [3, -1, 0.5], np.array([[1, 2, 0], [0, -1, 4], [1, 1, 1]]), [-INF, 1, 2], [7, INF, 2]
TEXT = "min\n 3 x - y + 0.5 z\nst\n x + 2 y <= 7\n - y + 4 z >= 1\n x + y + z = 2\nbounds\n z <= 9\nbin\n x\ngen\n y\nend\n"
MODEL = {"c": C, "integrality": [1, 1, 0], "bounds": (0, [1, INF, 9]), "constraints": (A, LOWER, UPPER)}


def with_repeats_and_zeros():
    return sparse.csr_array(([2, 0.5, 0.5, 0, 4, -1, 1, 1, 1], [1, 0, 0, 2, 2, 1, 0, 1, 2], [0, 4, 6, 9]), shape=(3, 3))


def with_wide_indices():
    matrix = sparse.csc_array(A.astype(float))
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int64), matrix.indptr.astype(np.int64)
    return matrix


SPELLINGS = [
    {},
    {"constraints": LinearConstraint(A, LOWER, UPPER)},
    {"constraints": [LinearConstraint(A, LOWER, UPPER)]},
    {"constraints": (A.tolist(), LOWER, UPPER)},
    {"constraints": (np.asfortranarray(A, np.float32), LOWER, UPPER)},
    {"constraints": [LinearConstraint(A[0], ub=7), LinearConstraint(A[1], lb=1), LinearConstraint(A[2], 2, 2)]},
    {"constraints": [(A[0], -INF, 7), (A[1], 1), (A[2], 2, 2)]},
    {"constraints": [(sparse.csc_array(A[:2]), LOWER[:2], UPPER[:2]), (sparse.coo_array(A[2]), 2, 2)]},
    *({"constraints": LinearConstraint(kind(A), LOWER, UPPER)} for kind in [sparse.csr_array, sparse.csc_matrix]),
    *({"constraints": (kind(A), LOWER, UPPER)} for kind in [sparse.coo_array, sparse.lil_array, sparse.dia_array]),
    {"constraints": (with_repeats_and_zeros(), LOWER, UPPER)},
    {"constraints": (with_wide_indices(), LOWER, UPPER)},
    {"bounds": Bounds(0, [1, 1e30, 9]), "options": {"time_limit": 1}},
    {"c": np.array([3, 0, -1, 0, 0.5])[::2], "integrality": np.array([True, True, False])},
]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_is_the_model_of_its_file(spelling):
    Path("model.lp").write_text(TEXT)
    model = MODEL | spelling
    before = pickle.dumps(model)
    for metric in METRICS:
        form = milpdist.form(model, metric=metric)
        assert form == milpdist.form("model.lp", metric=metric)
        assert (form.rows, form.columns, form.nonzeros) == (3, 3, 7)
    assert [it.relation for it in milpdist.duplicates(model, against="model.lp")] == ["copy"]
    assert pickle.dumps(model) == before


def test_what_is_left_out_is_as_in_scipy():
    bare = milpdist.read({"c": [1, 2]})
    assert (bare["bounds"].lb.tolist(), bare["bounds"].ub.tolist()) == ([0, 0], [INF, INF])
    assert (bare["integrality"].tolist(), bare["constraints"].A.shape) == ([0, 0], (0, 2))
    assert milp(**bare).fun == 0


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"c": [1, 2]}, "width 3"),
        ({"c": [[1, 2, 3]]}, "one dimension"),
        ({"c": [1, np.nan, 3]}, "NaN"),
        ({"c": [1, INF, 3]}, "finite"),
        ({"c": ["one", "two", "three"]}, "float"),
        ({"integrality": [1, 1]}, "`integrality` has 2 numbers"),
        ({"integrality": [1, 4, 0]}, "0, 1, 2 or 3"),
        ({"integrality": [1, 0.5, 0]}, "0, 1, 2 or 3"),
        ({"integrality": [1, -1, 0]}, "0, 1, 2 or 3"),
        ({"bounds": ([0, 0], 1)}, "`bounds` has 2 numbers"),
        ({"bounds": (0, None)}, "numpy.inf"),
        ({"bounds": (0, np.nan)}, "NaN"),
        ({"constraints": NonlinearConstraint(sum, 0, 1)}, "not linear"),
        ({"bounds": [(0, 1), (0, 1), (0, 1)]}, "`bounds`"),
        ({"constraints": (A, [0, 0], 1)}, "height 3"),
        ({"constraints": (A * np.nan, 0, 1)}, "NaN"),
        ({"constraints": (A, np.nan, 1)}, "NaN"),
        ({"constraints": (sparse.csc_array(A[:, :2]), 0, 1)}, "width 2"),
        ({"constraints": 3}, "len"),
    ],
)
@pytest.mark.parametrize("call", [milpdist.form, milpdist.features])
def test_wrong_arrays_are_named(change, words, call):
    with pytest.raises(milpdist.ModelError, match=f"^model.*{words}"):
        call(MODEL | change)


def test_a_corrupt_matrix_never_panics():
    random, refused = np.random.default_rng(0), 0
    for _ in range(300):
        matrix = random.choice([sparse.csr_array, sparse.csc_array])(A.astype(float))
        array = [matrix.indices, matrix.indptr][random.integers(2)]
        array[random.integers(len(array))] = random.choice([-1, 0, 2, 3, 8, 2**31 - 1])
        for call in (milpdist.form, milpdist.show):
            try:
                call(MODEL | {"constraints": (matrix, LOWER, UPPER)}, metric=random.choice(METRICS))
            except milpdist.ModelError:
                refused += 1
    assert 100 < refused < 600


def test_the_arguments_of_another_function_are_refused():
    with pytest.raises(TypeError, match="no argument 'A_ub', 'b_ub'"):
        milpdist.form({"c": C, "A_ub": A, "b_ub": UPPER})


MAXIMUM = "max\n gain: 2 x + 3 s + 10\nst\n cap: x + s <= 4.5\nuser cuts\n hint: x <= 5\nbounds\n 2 <= s <= 3\ngen\n x\nsemis\n s\nend\n"


def test_scipy_solves_what_read_gives():
    Path("model.lp").write_text(MAXIMUM)
    model = milpdist.read("model.lp")
    solution = milp(**model).x
    assert dict(zip(model.variable_names, solution, strict=True)) == pytest.approx({"x": 2, "s": 2.5})
    assert model.objective(solution) == pytest.approx(21.5)
    assert (model.constraint_names, model["integrality"].tolist()) == (["cap"], [1, 2])


@pytest.mark.parametrize("name", ["out.mps", "out.lp", "out.MPS.gz", "out.lp.zst"])
def test_write_keeps_the_sense_the_constant_the_names_and_edits(name):
    Path("model.lp").write_text(MAXIMUM)
    model = copy.deepcopy(milpdist.read("model.lp"))
    model["c"][0] = -7
    milpdist.write(model, name)
    again = milpdist.read(name)
    assert (again.maximize, again.offset, again.variable_names, again["c"].tolist()) == (True, 10, ["x", "s"], [-7, -3])
    assert again.constraint_names == ["cap"]


def test_read_gives_the_form_of_the_file(instances):
    for metric in METRICS:
        for form in milpdist.forms(instances, metric=metric):
            assert milpdist.form(milpdist.read(form.name), metric=metric) == form


@pytest.mark.parametrize(
    ("part", "words"),
    [(" z = 1 -> x <= 1\nbin\n z", "indicator constraints"), ("sos\n s: S1:: x:1 z:2", "special ordered sets")],
)
def test_read_refuses_what_scipy_cannot_express_and_write_keeps_it(part, words):
    Path("model.lp").write_text(f"min\n x\nst\n x + z >= 1\n{part}\nend\n")
    milpdist.write("model.lp", "model.mps")
    with pytest.raises(milpdist.UnsupportedError, match=f"^model.mps: .*{words}"):
        milpdist.read("model.mps")


def test_a_failed_write_leaves_the_old_file():
    Path("notes.txt").write_text("mine")
    with pytest.raises(milpdist.SettingError, match="must end in .mps or .lp"):
        milpdist.write(MODEL, "notes.txt")
    with pytest.raises(FileNotFoundError):
        milpdist.write(MODEL, "absent/model.mps")
    assert Path("notes.txt").read_text() == "mine"
    assert sorted(it.name for it in Path().iterdir()) == ["notes.txt", "samples"]


def test_read_takes_one_model():
    with pytest.raises(milpdist.InputError, match="7 instances"):
        milpdist.read("samples")
