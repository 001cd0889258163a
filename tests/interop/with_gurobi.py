import gurobipy as gp

from .problem import Problem, Row, Sos, Variable, sides_of

TRAITS = {"semi", "semi-integer", "sos", "indicator", "Lazy", "UserCut", "objectives"}
FORMS = ["lp", "mps", "rlp", "rew"]
ENVIRONMENT = gp.Env(params={"OutputFlag": 0})


def build(problem):
    model = gp.Model("interop", ENVIRONMENT)
    xs = []
    for v in problem.variables:
        kind = "CISN"[v.integer + 2 * v.semi]
        kind = "B" if (kind, v.lower, v.upper) == ("I", 0, 1) else kind
        xs.append(model.addVar(v.lower, v.upper, v.cost, kind, v.name))

    def total(terms):
        return gp.LinExpr([(a, xs[j]) for j, a in terms.items()])

    for row in problem.rows:
        if row.indicator:
            column, value = row.indicator
            for suffix, *side in row.sides():
                terms = total(row.terms)
                model.addGenConstrIndicator(xs[column], value, terms, *side, row.name + suffix)
            continue
        if row.is_range():
            added = model.addRange(total(row.terms), row.lower, row.upper, row.name)
        else:
            added = model.addLConstr(total(row.terms), *row.sides()[0][1:], row.name)
        added.Lazy = {"Ordinary": 0, "Lazy": 2, "UserCut": -1}[row.kind]
    for sos in problem.sets:
        model.addSOS(sos.order, [xs[j] for j in sos.members], [*sos.members.values()])
    model.ObjCon = problem.constant
    model.ModelSense = -1 if problem.maximize else 1
    if problem.second_objective:
        model.setObjectiveN(total(dict(enumerate(v.cost for v in problem.variables))), 0, 2)
        model.setObjectiveN(total(problem.second_objective), 1, 1, name="second")
    return model


def write(problem, path):
    save(build(problem), path)


def save(model, path):
    model.write(str(path))


def read(path):
    model = gp.read(str(path), ENVIRONMENT)

    def terms(total):
        return {total.getVar(at).index: total.getCoeff(at) for at in range(total.size())}

    variables = [Variable("", x.LB, x.UB, x.Obj, x.VType in "BIN", x.VType in "SN") for x in model.getVars()]
    rows = []
    for c in model.getConstrs():
        lower, upper = sides_of(c.Sense, c.RHS)
        kind = {0: "Ordinary", -1: "UserCut"}.get(c.Lazy, "Lazy")
        rows.append(Row("", lower, terms(model.getRow(c)), upper, kind))
    for c in model.getGenConstrs():
        x, value, total, *side = model.getGenConstrIndicator(c)
        lower, upper = sides_of(*side)
        rows.append(Row("", lower, terms(total), upper, indicator=(x.index, value)))
    sets = [
        Sos("", order, {x.index: weight for x, weight in zip(xs, weights, strict=True)})
        for order, xs, weights in map(model.getSOS, model.getSOSs())
    ]
    return Problem(variables, rows, sets, model.ModelSense < 0, model.ObjCon)
