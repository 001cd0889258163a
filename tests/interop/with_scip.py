import pyscipopt

from .problem import Problem, Row, Variable, finite

TRAITS = {"sos", "indicator", "Lazy", "UserCut"}
FORMS = ["lp", "mps"]


def new():
    model = pyscipopt.Model()
    model.hideOutput()
    return model


def build(problem):
    model = new()
    xs = [
        model.addVar(v.name, "I" if v.integer else "C", finite(v.lower), finite(v.upper), v.cost)
        for v in problem.variables
    ]
    for row in problem.rows:
        terms = pyscipopt.quicksum(a * xs[j] for j, a in row.terms.items())
        if row.indicator:
            column, value = row.indicator
            model.chgVarType(xs[column], "B")
            for sign, side in ((-1, row.lower), (1, row.upper)):
                if finite(side) is not None:
                    side = sign * terms <= sign * side
                    model.addConsIndicator(side, xs[column], value == 1, f"{row.name}{sign + 1}")
            continue
        sides = pyscipopt.ExprCons(terms, max(row.lower, -1e20), min(row.upper, 1e20))
        needed = row.kind != "UserCut"
        model.addCons(sides, row.name, row.kind == "Ordinary", enforce=needed, check=needed)
    for sos in problem.sets:
        add = model.addConsSOS1 if sos.order == 1 else model.addConsSOS2
        add([xs[j] for j in sos.members], [*sos.members.values()], sos.name)
    model.addObjoffset(problem.constant)
    if problem.maximize:
        model.setMaximize()
    return model


def write(problem, path):
    save(build(problem), path)


def save(model, path):
    model.writeProblem(str(path), verbose=False)


def read(path):
    """The linear part. SCIP turns the other traits into constraints of its own kinds."""
    model = new()
    model.readProblem(str(path))
    xs = model.getVars()
    column = {x.name: j for j, x in enumerate(xs)}
    variables = [Variable(x.name, x.getLbOriginal(), x.getUbOriginal(), x.getObj(), x.vtype()[0] in "BI") for x in xs]
    rows = []
    for c in model.getConss():
        if c.getConshdlrName() == "linear":
            terms = {column[name]: a for name, a in model.getValsLinear(c).items()}
            kind = "Ordinary" if c.isInitial() else "Lazy" if c.isChecked() else "UserCut"
            rows.append(Row(c.name, model.getLhs(c), terms, model.getRhs(c), kind))
    maximize = model.getObjectiveSense() == "maximize"
    return Problem(variables, rows, [], maximize, model.getObjoffset())


def optimum(path):
    model = new()
    model.readProblem(str(path))
    model.optimize()
    return model.getObjVal()
