"""The objects of OR-Tools. `test_solvers.py` runs this file in a process of its own."""

from pathlib import Path

import pytest
from interop import with_ortools
from ortools.linear_solver import pywraplp
from ortools.linear_solver.python import model_builder
from ortools.math_opt.python import mathopt
from ortools.sat.python import cp_model
from solver_checks import PROBLEMS, cases_for, check_against_its_file, forms, is_copy, of_text

import milpdist

CONDITIONAL = "max\n 2 n + a + 1\nst\n n + 3 a <= 7\n a = 0 -> n + b <= 3\nbounds\n n <= 9\ngen\n n\nbin\n a b\nend\n"


@pytest.mark.filterwarnings("ignore::milpdist.ReadWarning")
@pytest.mark.parametrize("case", cases_for(with_ortools))
def test_an_object_has_the_forms_of_its_file_and_is_unchanged(case):
    check_against_its_file(with_ortools, case, "mps")


@pytest.mark.parametrize("case", ["maximum-constant", "bounds", "long-rows", "no-rows"])
def test_a_solver_and_a_message_are_the_same_model(case):
    model = with_ortools.build(PROBLEMS[case])
    solver = pywraplp.Solver.CreateSolver("SCIP")
    solver.LoadModelFromProto(model.export_to_proto())
    assert forms(solver) == forms(model.export_to_proto()) == forms(model)
    assert is_copy(solver, model)


def test_model_builder_s_indicators():
    model = model_builder.Model()
    n, a, b = model.new_int_var(0, 9, "n"), model.new_bool_var("a"), model.new_bool_var("b")
    model.add(n + 3 * a <= 7)
    model.add_enforced(n + b <= 3, a, False)
    model.maximize(2 * n + a + 1)
    assert forms(model) == forms(of_text(CONDITIONAL))
    assert is_copy(model, "expected.lp")


def test_a_message_s_sets_and_what_is_not_linear():
    proto = with_ortools.build(PROBLEMS["minimum"]).export_to_proto()
    members = proto.general_constraint.add(name="near").sos_constraint
    members.type, members.var_index[:] = members.SOS2, [1, 2, 3]
    milpdist.write(proto, "sets.lp")
    assert "near: S2:: crates:1 shift:2 flow:3" in Path("sets.lp").read_text()
    members.var_index[0] = -1
    with pytest.raises(milpdist.ModelError, match="variable"):
        milpdist.form(proto)
    proto.general_constraint[0].abs_constraint.var_index = 0
    with pytest.raises(milpdist.UnsupportedError, match="general constraints"):
        milpdist.form(proto)
    proto.quadratic_objective.coefficient.append(1)
    with pytest.raises(milpdist.UnsupportedError, match="quadratic"):
        milpdist.form(proto)


def test_math_opt_with_deleted_parts():
    model = mathopt.Model()
    gone = model.add_variable()
    n, a, b = model.add_integer_variable(lb=0, ub=9, name="n"), model.add_binary_variable(), model.add_binary_variable()
    model.delete_linear_constraint(model.add_linear_constraint(n <= 1))
    model.add_linear_constraint(n + 3 * a + gone <= 7, name="room")
    model.delete_variable(gone)
    model.add_indicator_constraint(indicator=a, activate_on_zero=True, implied_constraint=n + b <= 3)
    model.maximize(2 * n + a + 1)
    assert forms(model) == forms(of_text(CONDITIONAL))
    assert is_copy(model, "expected.lp")
    assert "room" in str(milpdist.show(model))
    assert milpdist.form(mathopt.Model()).columns == 0
    model.maximize(n * n)
    with pytest.raises(milpdist.UnsupportedError, match="quadratic"):
        milpdist.form(model)


@pytest.mark.parametrize("one", [1, 1.0000000000000002])
def test_cp_sat(one):
    model = cp_model.CpModel()
    n, a, b = model.new_int_var(0, 9, "n"), model.new_bool_var("a"), model.new_bool_var("b")
    model.add(n + 3 * a <= 7)
    model.add(n + b <= 3).only_enforce_if(~a)
    model.maximize(2 * n + a + one)
    before = str(model.proto)
    assert forms(model) == forms(of_text(CONDITIONAL))
    assert is_copy(model, "expected.lp")
    assert str(model.proto) == before


def test_cp_sat_s_boolean_constraints():
    model = cp_model.CpModel()
    a, b, c = (model.new_bool_var(name) for name in "abc")
    model.add_bool_or(a, ~b, c)
    model.add_at_most_one(~a, ~c)
    model.add_exactly_one(a, b, c)
    model.add_bool_and(a, ~c).only_enforce_if(b)
    rows = " a - b + c >= 0\n a + c >= 1\n a + b + c = 1\n b = 1 -> a - c >= 1\n"
    assert is_copy(model, of_text(f"min\n 0 a\nst\n{rows}bin\n a b c\nend\n"))


@pytest.mark.parametrize(
    "change",
    [
        lambda model, x, y, a, b: model.add_all_different(x, y),
        lambda model, x, y, a, b: model.add(x != 3),
        lambda model, x, y, a, b: model.add(x <= y).only_enforce_if(a, b),
    ],
)
def test_the_rest_of_cp_sat_is_refused(change):
    model = cp_model.CpModel()
    change(model, *(model.new_int_var(0, 5, name) for name in "xy"), *map(model.new_bool_var, "ab"))
    with pytest.raises(milpdist.UnsupportedError):
        milpdist.form(model)
