import pyomo.environ as pyo

from .problem import finite

TRAITS = {"sos"}
FORMS = ["lp", "mps"]


def build(problem):
    model = pyo.ConcreteModel()
    model.x = pyo.Var([v.name for v in problem.variables])
    xs = [model.x[v.name] for v in problem.variables]
    for v, x in zip(problem.variables, xs, strict=True):
        x.domain = pyo.Integers if v.integer else pyo.Reals
        x.bounds = (finite(v.lower), finite(v.upper))
    costs = [v.cost * x for v, x in zip(problem.variables, xs, strict=True) if v.cost]
    sense = pyo.maximize if problem.maximize else pyo.minimize
    model.goal = pyo.Objective(expr=sum(costs) + problem.constant, sense=sense)
    for row in problem.rows:
        terms = sum(a * xs[j] for j, a in row.terms.items())
        sides = (finite(row.lower), terms, finite(row.upper))
        rule = terms == row.lower if row.lower == row.upper else sides
        model.add_component(row.name, pyo.Constraint(expr=rule))
    for sos in problem.sets:
        members = ([xs[j] for j in sos.members], [*sos.members.values()])
        rule = pyo.SOSConstraint(rule=lambda _, members=members: members, sos=sos.order)
        model.add_component(sos.name, rule)
    return model


def write(problem, path):
    save(build(problem), path)


def save(model, path):
    model.write(str(path), io_options={"symbolic_solver_labels": True})
