"""`pulp.LpProblem`."""

from typing import Any

import numpy as np
import pulp

from .._parts import Parts, Rows, bounds
from . import not_a_model


def parts(model: Any, with_names: bool) -> Parts:
    if not isinstance(model, pulp.LpProblem):
        raise not_a_model(model)
    # Older versions hold a dict, and newer ones give a list.
    constraints = model.constraints() if callable(model.constraints) else [*model.constraints.values()]
    rows = Rows()
    for constraint in constraints:
        side, sense = -constraint.constant, constraint.sense
        lower = -np.inf if sense == pulp.LpConstraintLE else side
        upper = np.inf if sense == pulp.LpConstraintGE else side
        rows.add(lower, upper, constraint.keys(), constraint.values())
    objective = pulp.LpAffineExpression(model.objective)
    sets = [(order, members) for order, some in [(1, model.sos1), (2, model.sos2)] for members in some.values()]
    variables, column_of = rows.number_variables(objective, *(members for _, members in sets))

    costs = np.zeros(len(variables))
    costs[[column_of[id(it)] for it in objective]] = [*objective.values()]
    found = rows.parts(
        costs,
        bounds([(it.lowBound, it.upBound) for it in variables]),
        [it.cat == pulp.LpInteger for it in variables],
    )
    found.maximize, found.offset = model.sense == pulp.LpMaximize, objective.constant
    found.sets = [(order, [(column_of[id(it)], weight) for it, weight in members.items()]) for order, members in sets]
    if with_names:
        found.set_names(model.name, [it.name for it in variables], [it.name for it in constraints])
    return found
