import cplex

from .problem import Problem, Row, Sos, Variable, sides_of

TRAITS = {"semi", "semi-integer", "sos", "indicator", "Lazy", "UserCut", "objectives"}
FORMS = ["lp", "mps", "rlp", "rew", "alp"]
SENSES = {"<": "L", ">": "G", "=": "E"}


def new():
    model = cplex.Cplex()
    for stream in ("log", "results", "warning", "error"):
        getattr(model, f"set_{stream}_stream")(None)
    return model


def pair(terms):
    return [[*terms], [*terms.values()]]


def write(problem, path):
    model = new()
    for v in problem.variables:
        kind = "CISN"[v.integer + 2 * v.semi]
        kind = "B" if (kind, v.lower, v.upper) == ("I", 0, 1) else kind
        model.variables.add([v.cost], [max(v.lower, -1e20)], [min(v.upper, 1e20)], kind, [v.name])
    linear = model.linear_constraints
    adders = {
        "Ordinary": linear.add,
        "Lazy": linear.advanced.add_lazy_constraints,
        "UserCut": linear.advanced.add_user_cuts,
    }
    for row in problem.rows:
        terms = pair(row.terms)
        if row.is_range() and row.kind == "Ordinary" and not row.indicator:
            linear.add([terms], "R", [row.lower], [row.upper - row.lower], [row.name])
            continue
        for suffix, relation, side in row.sides():
            sense, name = SENSES[relation], row.name + suffix
            if row.indicator:
                column, value = row.indicator
                model.indicator_constraints.add(terms, sense, side, column, 1 - value, name)
            else:
                adders[row.kind]([terms], sense, [min(side, 1e20)], names=[name])
    for sos in problem.sets:
        model.SOS.add(str(sos.order), pair(sos.members), sos.name)
    model.objective.set_offset(problem.constant)
    model.objective.set_sense(-1 if problem.maximize else 1)
    if problem.second_objective:
        model.multiobj.set_num(2)
        model.multiobj.set_linear(1, problem.second_objective.items())
    model.write(str(path))


def read(path):
    """All but the lazy rows and the cuts, which the API only counts."""
    model = new()
    model.read(str(path))
    xs, linear, indicators = model.variables, model.linear_constraints, model.indicator_constraints

    def terms(pair):
        return dict(zip(*pair.unpack(), strict=True))

    variables = []
    for j in range(xs.get_num()):
        kind = xs.get_types(j) if model.get_problem_type() else "C"
        numbers = xs.get_lower_bounds(j), xs.get_upper_bounds(j), model.objective.get_linear(j)
        variables.append(Variable("", *numbers, kind in "BIN", kind in "SN"))
    rows = []
    for i in range(linear.get_num()):
        sense, side = linear.get_senses(i), linear.get_rhs(i)
        lower, upper = sides_of(sense, side)
        if sense == "R":
            lower, upper = sorted((side, side + linear.get_range_values(i)))
        rows.append(Row("", lower, terms(linear.get_rows(i)), upper))
    for i in range(indicators.get_num()):
        lower, upper = sides_of(indicators.get_senses(i), indicators.get_rhs(i))
        condition = indicators.get_indicator_variables(i), 1 - indicators.get_complemented(i)
        total = terms(indicators.get_linear_components(i))
        rows.append(Row("", lower, total, upper, indicator=condition))
    sets = [Sos("", int(model.SOS.get_types(i)), terms(model.SOS.get_sets(i))) for i in range(model.SOS.get_num())]
    objective = model.objective
    return Problem(variables, rows, sets, objective.get_sense() < 0, objective.get_offset())


def copy(path, to):
    model = new()
    model.read(str(path))
    model.write(str(to))
