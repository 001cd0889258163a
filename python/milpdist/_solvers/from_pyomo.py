"""A constructed Pyomo model, or one of its blocks."""

from typing import Any

import numpy as np
from pyomo.core import Block, Constraint, Objective, SOSConstraint, Suffix, maximize, value
from pyomo.core.base.block import BlockData
from pyomo.core.base.component import ActiveComponent
from pyomo.core.kernel.block import IBlock
from pyomo.repn import generate_standard_repn

from .._errors import ModelError, UnsupportedError
from .._parts import Parts, Rows, bounds
from . import not_a_model, not_linear

#: The kinds of component that can be active in a linear model.
KNOWN = {Block, Constraint, Objective, SOSConstraint, Suffix}


def parts(model: Any, with_names: bool) -> Parts:
    if not isinstance(model, BlockData | IBlock):
        raise not_a_model(model)
    if isinstance(model, BlockData):
        _check_components(model)
    objectives = _active(model, Objective)
    if len(objectives) > 1:
        raise UnsupportedError(f"the model has {len(objectives)} active objectives; deactivate all but one")
    objective = _linear(objectives[0] if objectives else None, objectives[0].expr if objectives else 0)

    rows, constraints = Rows(), _active(model, Constraint)
    for constraint in constraints:
        lower, body, upper = constraint.to_bounded_expression(True)
        terms = _linear(constraint, body)
        lower = -np.inf if lower is None else lower - terms.constant
        upper = np.inf if upper is None else upper - terms.constant
        rows.add(lower, upper, terms.linear_vars, terms.linear_coefs)
    sets = [
        (it.level, [*(it.get_items() if hasattr(it, "get_items") else it.items())])
        for it in _active(model, SOSConstraint)
    ]
    in_sets = [variable for _, members in sets for variable, _ in members]
    variables, column_of = rows.number_variables(objective.linear_vars, in_sets)

    costs = np.zeros(len(variables))
    costs[[column_of[id(it)] for it in objective.linear_vars]] = objective.linear_coefs
    # A fixed variable is a constant in expressions, and so can only have come from a set.
    ends = [(it.value, it.value) if it.fixed else it.bounds for it in variables]
    found = rows.parts(costs, bounds(ends), [*map(_is_integer, variables)])
    found.maximize, found.offset = any(it.sense == maximize for it in objectives), objective.constant
    if any(level not in (1, 2) for level, _ in sets):
        raise UnsupportedError("a special ordered set must be of order 1 or 2")
    found.sets = [(level, [(column_of[id(it)], value(weight)) for it, weight in members]) for level, members in sets]
    if with_names:
        found.set_names(model.name, [it.name for it in variables], [it.name for it in constraints])
    return found


def _active(model: Any, kind: type) -> list[Any]:
    return [*model.component_data_objects(kind, active=True)]


def _check_components(model: Any) -> None:
    """Disjunctions, logical constraints and the like would otherwise be left out in silence."""
    if not model.parent_component().is_constructed():
        raise ModelError("the model is abstract; give the result of its `create_instance`")
    for kind in model.collect_ctypes(active=True) - KNOWN:
        if issubclass(kind, ActiveComponent):
            raise UnsupportedError(f"the model has an active {kind.__name__}; transform it into linear constraints")


def _linear(component: Any, expression: Any) -> Any:
    terms = generate_standard_repn(expression, quadratic=False)
    if not terms.is_linear():
        # Squares and products may cancel, which only this slower way sees.
        terms = generate_standard_repn(expression, quadratic=True)
        if terms.nonlinear_expr is not None or any(terms.quadratic_coefs):
            raise not_linear(f"a nonlinear term in {component.name!r}")
    return terms


def _is_integer(variable: Any) -> bool:
    if variable.is_integer():
        return True
    if variable.is_continuous():
        return False
    raise UnsupportedError(f"the domain of {variable.name!r} is no range of real or of whole numbers")
