import mip

from .problem import Problem, Row, Variable, sides_of

# It has sets and lazy rows, but leaves them out of its files.
TRAITS = set()
FORMS = ["lp", "mps"]


def new():
    model = mip.Model("interop", solver_name="CBC")
    model.verbose = 0
    return model


def write(problem, path):
    model = new()
    xs = [model.add_var(v.name, v.lower, v.upper, var_type="I" if v.integer else "C") for v in problem.variables]
    for row in problem.rows:
        for suffix, *side in row.sides():
            compared = row.compare(mip.xsum(a * xs[j] for j, a in row.terms.items()), *side)
            model.add_constr(compared, row.name + suffix)
    costs = mip.xsum(v.cost * x for v, x in zip(problem.variables, xs, strict=True))
    model.objective = (mip.maximize if problem.maximize else mip.minimize)(costs + problem.constant)
    model.write(str(path))
    # Cbc adds an ending of its own to an MPS file, and may compress it.
    for written in path.parent.glob(f"{path.name}.mps*"):
        written.replace(path)


def read(path):
    model = new()
    model.read(str(path))
    variables = [Variable("", x.lb, x.ub, x.obj, x.var_type != "C") for x in model.vars]
    rows = []
    for c in model.constrs:
        lower, upper = sides_of(c.expr.sense, c.rhs)
        rows.append(Row("", lower, {x.idx: a for x, a in c.expr.expr.items()}, upper))
    return Problem(variables, rows, [], model.sense == mip.MAXIMIZE, model.objective_const)
