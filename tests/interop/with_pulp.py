import pulp

from .problem import finite

TRAITS = {"sos"}
FORMS = ["lp", "mps"]


def build(problem):
    model = pulp.LpProblem("interop", pulp.LpMaximize if problem.maximize else pulp.LpMinimize)
    xs = [
        model.add_variable(v.name, finite(v.lower), finite(v.upper), "Integer" if v.integer else "Continuous")
        for v in problem.variables
    ]
    costs = [v.cost * x for v, x in zip(problem.variables, xs, strict=True) if v.cost]
    if costs or problem.constant:
        model += pulp.lpSum(costs) + problem.constant
    for row in problem.rows:
        terms = pulp.lpSum(a * xs[j] for j, a in row.terms.items())
        for suffix, *side in row.sides():
            model += row.compare(terms, *side), row.name + suffix
    for sos in problem.sets:
        sets = model.sos1 if sos.order == 1 else model.sos2
        sets[sos.name] = {xs[j]: weight for j, weight in sos.members.items()}
    return model


def write(problem, path):
    save(build(problem), path)


def save(model, path):
    if path.suffix == ".mps" and (model.sos1 or model.sos2):
        raise ValueError("PuLP would leave the sets out")
    (model.writeLP if path.suffix == ".lp" else model.writeMPS)(str(path))
