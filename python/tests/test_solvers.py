"""The objects of highspy, PySCIPOpt, gurobipy, PuLP and Pyomo. Those of OR-Tools are in `with_ortools.py`."""

import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import gurobipy as gp
import highspy
import pulp
import pyomo.environ as pyo
import pyomo.kernel as pmo
import pyscipopt
import pytest
from interop import with_gurobi, with_highs, with_pulp, with_pyomo, with_scip
from pyomo.gdp import Disjunction
from solver_checks import PROBLEMS, cases_for, check_against_its_file, forms, is_copy, of_text

import milpdist
from milpdist._solvers import from_gurobipy

PACKAGES = {"gurobi": with_gurobi, "highs": with_highs, "pulp": with_pulp, "pyomo": with_pyomo, "scip": with_scip}
ENDINGS = {"gurobi": "mps", "highs": "mps", "pulp": "lp", "pyomo": "lp", "scip": "lp"}
KNAPSACK = "max\n 5 a + 3 b + 2\nst\n 4 a + 3 b <= 6\nbin\n a b\nend\n"

pytestmark = pytest.mark.filterwarnings("ignore::milpdist.ReadWarning")


@pytest.mark.parametrize(("name", "case"), [(name, it) for name in PACKAGES for it in cases_for(PACKAGES[name])])
def test_an_object_has_the_forms_of_its_file_and_is_unchanged(name, case):
    check_against_its_file(PACKAGES[name], case, ENDINGS[name])


def test_or_tools_in_a_process_of_its_own():
    """It holds another build of HiGHS, which clashes with highspy's."""
    tests = Path(__file__).with_name("with_ortools.py")
    subprocess.run([sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", tests], check=True)


def read_by_highs(path):
    highs = with_highs.new()
    highs.readModel(path)
    return highs


def read_by_scip(path):
    model = with_scip.new()
    model.readProblem(path)
    return model


READERS = [read_by_highs, read_by_scip, lambda path: gp.read(path, with_gurobi.ENVIRONMENT)]


@pytest.mark.parametrize("read", READERS)
def test_a_model_that_a_solver_has_read_is_a_copy_of_the_file(read, instances):
    for path in [form.name for form in milpdist.forms(instances)][::3]:
        model = read(path)
        assert is_copy(model, path)
        # Gurobi gives each two-sided row a slack variable, which only the invariant metric sees through.
        seeing = slice(2 if read is READERS[2] else 0, None)
        assert forms(model)[seeing] == forms(path)[seeing]


@pytest.mark.parametrize("read", READERS)
def test_a_solved_model_is_the_original_and_keeps_its_solution(read):
    milpdist.write(of_text(KNAPSACK), "knapsack.mps")
    model = read("knapsack.mps")
    (getattr(model, "optimize", None) or model.run)()
    assert is_copy(model, "expected.lp")
    value = (
        model.ObjVal if read is READERS[2] else model.getObjVal() if read is read_by_scip else model.getObjectiveValue()
    )
    assert value == pytest.approx(7)


@pytest.mark.parametrize("name", PACKAGES)
def test_names_reach_the_results(name):
    model = PACKAGES[name].build(PROBLEMS["minimum"])
    assert "1 row supply (variable bound)" in [line.source for line in milpdist.show(model)]


def test_the_other_objects_of_highs():
    highs = highspy.Highs()
    a, b = highs.addBinary(), highs.addBinary()
    highs.addConstr(4 * a + 3 * b <= 6)
    highs.setObjective(5 * a + 3 * b + 2, highspy.ObjSense.kMaximize)
    for model in (highs, highs.getLp(), highs.getModel()):
        assert is_copy(model, of_text(KNAPSACK))
    assert milpdist.form(highspy.Highs()).columns == 0


def test_gurobi_without_scipy(monkeypatch):
    model = with_gurobi.build(PROBLEMS["everything"])
    expected = forms(model)
    monkeypatch.setattr(from_gurobipy, "HAS_SCIPY", False)
    monkeypatch.setitem(sys.modules, "scipy.sparse", None)
    assert forms(model) == expected


def test_gurobi_s_second_objective_is_warned_of():
    with pytest.warns(milpdist.ReadWarning, match="first of several objectives"):
        milpdist.form(with_gurobi.build(PROBLEMS["objectives"]))


def test_highs_s_further_objectives_are_warned_of():
    highs, objective = with_highs.build(PROBLEMS["minimum"]), highspy.HighsLinearObjective()
    objective.coefficients = [1] * highs.getNumCol()
    highs.addLinearObjective(objective)
    with pytest.warns(milpdist.ReadWarning, match="addLinearObjective"):
        milpdist.form(highs)


def test_scip_s_own_linear_constraints():
    model = pyscipopt.Model()
    a, b = model.addVar("a", "B", obj=5), model.addVar("b", "B", obj=3)
    model.addConsKnapsack([a, b], [4, 3], 6)
    model.addObjoffset(2)
    model.setMaximize()
    assert is_copy(model, of_text(KNAPSACK))


def test_scip_s_negated_variables():
    Path("clauses.cnf").write_text("p cnf 3 2\n1 -2 3 0\n-1 -2 -3 0\n")
    expected = of_text("max\n 0 x\nst\n x - y + z >= 0\n x + y + z <= 2\nbin\n x y z\nend\n")
    assert is_copy(read_by_scip("clauses.cnf"), expected)


def test_pulp_s_problem_is_left_as_it_was():
    model = with_pulp.build(PROBLEMS["no-objective"])
    before = pickle.dumps(model)
    with warnings.catch_warnings(action="error"):
        milpdist.show(model)
    assert pickle.dumps(model) == before


def test_pyomo_s_blocks_parameters_and_fixed_variables():
    model = pyo.ConcreteModel()
    model.x = pyo.Var(range(3), within=pyo.Binary)
    model.room = pyo.Param(initialize=8, mutable=True)
    model.x[2].fix(1)
    model.part = pyo.Block()
    model.part.weight = pyo.Constraint(expr=4 * model.x[0] + 3 * model.x[1] * model.x[2] + 2 * model.x[2] <= model.room)
    model.dropped = pyo.Constraint(expr=model.x[0] ** 2 <= 0)
    model.dropped.deactivate()
    model.dual = pyo.Suffix()
    model.gain = pyo.Objective(expr=5 * model.x[0] + 3 * model.x[1] + 2 * model.x[2], sense=pyo.maximize)
    assert is_copy(model, of_text(KNAPSACK))

    block = pmo.block()
    block.a, block.b = pmo.variable(domain=pmo.Binary), pmo.variable(domain=pmo.Binary)
    block.weight = pmo.constraint(4 * block.a + 3 * block.b <= 6)
    block.gain = pmo.objective(5 * block.a + 3 * block.b + 2, pmo.maximize)
    assert is_copy(block, "expected.lp")


def not_linear():
    for change in (
        lambda model, x, y: model.setObjective(x * y),
        lambda model, x, y: model.addConstr(x * y <= 1),
        lambda model, x, y: model.addGenConstrAbs(x, y),
        lambda model, x, y: model.setPWLObj(x, [0, 1, 2], [0, 3, 4]),
        lambda model, x, y: model.addConstr(x == gp.nlfunc.exp(y)),
        lambda model, x, y: model.setObjective(gp.nlfunc.exp(y)),
    ):
        model = gp.Model(env=with_gurobi.ENVIRONMENT)
        change(model, model.addVar(), model.addVar())
        yield model
    for change in (lambda model, x, y: model.addCons(x * y <= 1), lambda model, x, y: model.addConsXor([x, y], True)):
        model = pyscipopt.Model()
        change(model, model.addVar(vtype="B"), model.addVar(vtype="B"))
        yield model
    for component in (
        lambda x: pyo.Objective(expr=x * x),
        lambda x: pyo.Constraint(expr=pyo.exp(x) <= 2),
        lambda x: Disjunction(expr=[[x <= 1], [x >= 2]]),
        lambda x: pyo.Objective([1, 2], rule=lambda _, factor: factor * x),
    ):
        model = pyo.ConcreteModel()
        model.x = pyo.Var()
        model.part = component(model.x)
        yield model
    yield read_by_highs(of_text("min\n x + [ x^2 ] / 2\nst\n x >= 1\nend\n"))


def test_what_is_not_linear_is_refused():
    for model in not_linear():
        with pytest.raises(milpdist.UnsupportedError, match=r"^models\[0\]: "):
            milpdist.matrix([model])


def test_what_is_not_a_model_is_refused():
    for thing in (pulp.LpAffineExpression(), pyo.Var(), gp.LinExpr(), highspy.HighsOptions(), pyscipopt.Expr(), 3):
        with pytest.raises(TypeError, match="is not a model"):
            milpdist.form(thing)
    with pytest.raises(milpdist.ModelError, match="abstract"):
        milpdist.form(pyo.AbstractModel())


def test_what_a_solver_cannot_show_is_refused():
    freed = pyscipopt.Model()
    freed.freeProb()
    semi = read_by_scip(of_text("min\n x\nst\n x + y >= 1\nbounds\n 2 <= x <= 3\nsemis\n x\nend\n"))
    scenarios = with_gurobi.build(PROBLEMS["minimum"])
    scenarios.NumScenarios = 2
    for model, words in [(freed, "no problem"), (semi, "semi-continuous"), (scenarios, "scenarios")]:
        with pytest.raises(milpdist.ModelError, match=words):
            milpdist.form(model)


def test_pyomo_s_squares_may_cancel():
    model = pyo.ConcreteModel()
    model.x, model.y = pyo.Var(), pyo.Var()
    model.row = pyo.Constraint(expr=(model.x + 1) ** 2 - model.x**2 >= model.y)
    assert is_copy(model, of_text("min\n 0 x\nst\n 2 x - y >= -1\nbounds\n x free\n y free\nend\n"))


def test_a_subclass_is_a_model_too():
    class Mine(pulp.LpProblem):
        pass

    assert milpdist.form(Mine()).columns == 0
