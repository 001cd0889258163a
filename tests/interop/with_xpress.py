import xpress as xp

from .problem import INF, Problem, Row, Sos, Variable, sides_of

TRAITS = {"semi", "semi-integer", "sos", "indicator", "Lazy", "UserCut", "objectives"}
# The letters before the dot are flags: one entry a line, scrambled names, and no header.
FORMS = ["lp", "mps", "o.lp", "o.mps", "s.lp", "t.lp", "t.mps"]


def new():
    model = xp.problem()
    model.controls.outputlog = 0
    return model


def write(problem, path):
    model = new()
    for j, v in enumerate(problem.variables):
        model.addCols([v.cost], [0, 0], [], [], [0 if v.semi else v.lower], [v.upper])
        model.addNames(xp.Namespaces.COLUMN, [v.name], j, j)
        kind = "CISR"[v.integer + 2 * v.semi]
        model.chgColType([j], ["B" if (kind, v.lower, v.upper) == ("I", 0, 1) else kind])
        if v.semi:
            model.chgGlbLimit([j], [v.lower])
    for i, row in enumerate(problem.rows):
        _, relation, side = row.sides()[-1]
        sense = {"<": "L", ">": "G", "=": "E"}[relation]
        sense = "R" if row.is_range() else "N" if side == INF else sense
        width = row.upper - row.lower if row.is_range() else 0
        entries = [0, len(row.terms)], [*row.terms], [*row.terms.values()]
        model.addRows([sense], [0 if sense == "N" else side], [width], *entries)
        model.addNames(xp.Namespaces.ROW, [row.name], i, i)
        if row.indicator:
            model.setIndicators([i], [row.indicator[0]], [2 * row.indicator[1] - 1])
    for kind, load in (("Lazy", model.loadDelayedRows), ("UserCut", model.loadModelCuts)):
        if rows := [i for i, row in enumerate(problem.rows) if row.kind == kind]:
            load(rows)
    for i, sos in enumerate(problem.sets):
        members = [0, len(sos.members)], [*sos.members], [*sos.members.values()]
        model.addSets([str(sos.order)], *members)
        model.addNames(xp.Namespaces.SET, [sos.name], i, i)
    model.chgObj([-1], [-problem.constant])
    model.chgObjSense(xp.ObjSense.MAXIMIZE if problem.maximize else xp.ObjSense.MINIMIZE)
    if problem.second_objective:
        model.addObj([*problem.second_objective], [*problem.second_objective.values()])
    flags = "".join(path.name.split(".")[1:-1])
    model.writeProb(str(path), flags + ("lv" if path.suffix == ".lp" else "v"))


def read(path):
    """The API does not say which rows are delayed or cuts, so all are given as ordinary."""
    model = new()
    model.readProb(str(path), "lv" if path.suffix == ".lp" else "v")
    _, entities, limits, orders, starts, members, weights = model.getMIPEntities()

    def terms(columns, values):
        numbers = (x if isinstance(x, int) else x.index for x in columns)
        return dict(zip(numbers, values, strict=True))

    thresholds = terms(entities, limits)
    variables = []
    columns = zip(model.getLB(), model.getUB(), model.getObj(), model.getColType(), strict=True)
    for j, (lower, upper, cost, kind) in enumerate(columns):
        lower = thresholds[j] if kind in "SR" else lower
        variables.append(Variable("", lower, upper, cost, kind in "BIR", kind in "SR"))
    rows = []
    for i in range(model.attributes.rows):
        [sense], [side] = model.getRowType(i, i), model.getRHS(i, i)
        lower, upper = (-INF, INF) if sense == "N" else sides_of(sense, side)
        if sense == "R":
            lower -= model.getRHSRange(i, i)[0]
        [x], [sign] = model.getIndicators(i, i)
        condition = (*terms([x], [0]), sign > 0) if sign else None
        rows.append(Row("", lower, terms(*model.getRows(i, i)[1:]), upper, indicator=condition))
    sets = []
    for i, order in enumerate(orders):
        span = slice(*starts[i : i + 2])
        sets.append(Sos("", int(order), terms(members[span], weights[span])))
    attributes = model.attributes
    return Problem(variables, rows, sets, attributes.objsense < 0, attributes.objrhs)


def copy(path, to):
    model = new()
    model.readProb(str(path), "lv" if path.suffix == ".lp" else "v")
    model.writeProb(str(to), "lv")
