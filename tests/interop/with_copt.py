import coptpy
from coptpy import COPT

from .problem import Problem, Row, Sos, Variable, sides_of

TRAITS = {"sos", "indicator", "Lazy", "UserCut", "objectives"}
FORMS = ["lp", "mps"]
ENVIRONMENT = coptpy.Envr()


def new():
    model = ENVIRONMENT.createModel("interop")
    model.setParam("Logging", 0)
    return model


def write(problem, path):
    model = new()
    xs = []
    for v in problem.variables:
        kind = "C" if not v.integer else "B" if (v.lower, v.upper) == (0, 1) else "I"
        xs.append(model.addVar(max(v.lower, -1e30), min(v.upper, 1e30), v.cost, kind, v.name))

    def total(terms):
        return coptpy.LinExpr([(xs[j], a) for j, a in terms.items()])

    for row in problem.rows:
        if row.kind == "Ordinary" and not row.indicator:
            sides = max(row.lower, -1e30), min(row.upper, 1e30)
            model.addBoundConstr(total(row.terms), *sides, row.name)
            continue
        for suffix, *side in row.sides():
            compared, name = row.compare(total(row.terms), *side), row.name + suffix
            if row.indicator:
                column, value = row.indicator
                model.addGenConstrIndicator(xs[column], value, compared, name=name)
            else:
                (model.addLazyConstr if row.kind == "Lazy" else model.addUserCut)(compared, name=name)
    for sos in problem.sets:
        model.addSOS(sos.order, [xs[j] for j in sos.members], [*sos.members.values()])
    model.setObjConst(problem.constant)
    model.setObjSense(COPT.MAXIMIZE if problem.maximize else COPT.MINIMIZE)
    if problem.second_objective:
        model.setObjectiveN(0, total(dict(enumerate(v.cost for v in problem.variables))))
        model.setObjectiveN(1, total(problem.second_objective))
    model.write(str(path))


def read(path):
    model = new()
    model.read(str(path))

    def terms(total):
        return {total.getVar(at).index: total.getCoeff(at) for at in range(total.size)}

    variables = [Variable("", x.lb, x.ub, x.obj, x.vtype != "C") for x in model.getVars()]
    rows = [Row("", c.lb, terms(model.getRow(c)), c.ub) for c in model.getConstrs()]
    for i in range(model.getAttr("Indicators")):
        built = model.getGenConstrIndicator(model.getGenConstr(i))
        lower, upper = sides_of(built.getSense(), -built.getExpr().getConstant())
        condition = built.getBinVar().index, built.getBinVal()
        rows.append(Row("", lower, terms(built.getExpr()), upper, indicator=condition))
    sets = [
        Sos("", s.getType(), {s.getVar(at).index: s.getWeight(at) for at in range(s.getSize())})
        for s in (model.getSOSBuilders() if model.getAttr("Soss") else [])
    ]
    return Problem(variables, rows, sets, model.objsense == COPT.MAXIMIZE, model.objconst)


def copy(path, to):
    model = new()
    model.read(str(path))
    model.write(str(to))
