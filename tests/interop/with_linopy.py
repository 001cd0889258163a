import linopy
import pandas as pd

TRAITS = {"semi", "sos", "indicator"}
FORMS = ["lp", "mps", "named.lp"]
NAMED_FORMS = ["named.lp"]


def write(problem, path):
    if path.suffix == ".mps" and problem.traits() & {"sos", "indicator"}:
        raise ValueError("HiGHS writes the MPS files, and would leave these out")
    model = linopy.Model()
    xs = {}
    for sos in problem.sets:
        # A set is a whole array of variables, indexed by their weights.
        weights = pd.Index([*sos.members.values()], name=f"{sos.name}_weight")
        members = [problem.variables[j] for j in sos.members]
        if any(v.integer for v in members):
            raise ValueError("an array has one kind")
        lower = pd.Series([v.lower for v in members], weights)
        upper = pd.Series([v.upper for v in members], weights)
        array = model.add_variables(lower, upper, [weights], sos.name)
        xs |= {j: array.sel({weights.name: w}, drop=True) for j, w in sos.members.items()}
        model.add_sos_constraints(array, sos.order, sos_dim=weights.name)
    for j, v in enumerate(problem.variables):
        if j in xs:
            continue
        if (v.integer, v.lower, v.upper) == (True, 0, 1):
            xs[j] = model.add_variables(name=v.name, binary=True)
        else:
            kind = {"integer": v.integer, "semi_continuous": v.semi}
            xs[j] = model.add_variables(v.lower, v.upper, name=v.name, **kind)

    def total(terms):
        return linopy.LinearExpression.from_tuples(*((a, xs[j]) for j, a in terms), model=model)

    for row in problem.rows:
        for suffix, *side in row.sides():
            compared, name = row.compare(total(row.terms.items()), *side), row.name + suffix
            if row.indicator:
                column, value = row.indicator
                model.add_indicator_constraints(xs[column], value, compared, name=name)
            else:
                model.add_constraints(compared, name=name)
    costs = total(enumerate(v.cost for v in problem.variables))
    model.add_objective(costs + problem.constant, sense="max" if problem.maximize else "min")
    model.to_file(path, progress=False, explicit_coordinate_names=".named" in path.suffixes)
