"""`pyscipopt.Model`: its original problem, whether or not it has been solved."""

from typing import Any

import numpy as np
import pyscipopt

from .._errors import ModelError, UnsupportedError
from .._parts import Parts, Rows, bounds
from . import not_a_model, not_linear

LINEAR = {"linear", "knapsack", "logicor", "setppc", "varbound"}
SOS_ORDERS = {"SOS1": 1, "SOS2": 2}


def parts(model: Any, with_names: bool) -> Parts:
    if not isinstance(model, pyscipopt.Model):
        raise not_a_model(model)
    if model.getStage() == pyscipopt.SCIP_STAGE.INIT:
        raise ModelError("SCIP holds no problem")
    linear, indicators, sets = [], [], []
    for constraint in model.getConss(transformed=False):
        handler = constraint.getConshdlrName()
        if handler in LINEAR:
            linear.append(constraint)
        elif handler == "indicator":
            indicators.append(constraint)
        elif handler in SOS_ORDERS:
            sets.append((SOS_ORDERS[handler], constraint))
        elif handler == "bounddisjunction":
            raise UnsupportedError(
                "PySCIPOpt does not show the bounds of a bound disjunction; "
                "if SCIP made it of a file's semi-continuous variable, give that file"
            )
        else:
            raise not_linear(f"a constraint of the type {handler!r}")

    # SCIP states an indicator as a linear constraint with a slack, which the binary variable zeroes.
    conditions = {model.getLinearConsIndicator(it).ptr(): it for it in indicators}
    slacks = {model.getSlackVarIndicator(it).getIndex() for it in indicators}
    variables = [it for it in model.getVars(transformed=False) if it.getIndex() not in slacks]
    variables.sort(key=pyscipopt.Variable.getIndex)
    columns = Columns(variables)

    rows, infinity = Rows(), model.infinity()
    for constraint in linear:
        lower, upper = model.getLhs(constraint), model.getRhs(constraint)
        members, weights = model.getConsVars(constraint), model.getConsVals(constraint)
        indicator = conditions.get(constraint.ptr()) if conditions else None
        if indicator is not None:
            slack = model.getSlackVarIndicator(indicator).getIndex()
            weights = [weight for it, weight in zip(members, weights, strict=True) if it.getIndex() != slack]
            members = [it for it in members if it.getIndex() != slack]
        try:
            numbers = [*map(columns.by_index.__getitem__, map(pyscipopt.Variable.getIndex, members))]
        except KeyError:
            numbers, weights, constant = columns.without_negations(members, weights)
            lower, upper = (side if abs(side) >= infinity else side - constant for side in (lower, upper))
        rows.add(lower, upper, numbers, weights)
        if indicator is not None:
            switch = model.getConsVars(indicator)[0]
            if switch.getIndex() in slacks:
                raise UnsupportedError(f"the indicator {indicator.name!r} has no binary variable")
            rows.make_conditional(*columns.literal(switch))

    found = rows.parts(
        [it.getObj() for it in variables],
        bounds([(it.getLbOriginal(), it.getUbOriginal()) for it in variables]),
        [it.vtype() in ("BINARY", "INTEGER") for it in variables],
    )
    for ends in (found.lower, found.upper, found.row_lower, found.row_upper):
        ends[np.abs(ends) >= infinity] *= np.inf
    found.maximize, found.offset = model.getObjectiveSense() == "maximize", model.getObjoffset(original=True)
    found.sets = [(order, _members(model, constraint, columns)) for order, constraint in sets]
    if with_names:
        row_names = [conditions.get(it.ptr(), it).name for it in linear]
        found.set_names(model.getProbName(), [it.name for it in variables], row_names)
    return found


class Columns:
    """Finds the column of a variable, or of the variable that it negates."""

    def __init__(self, variables: list[Any]) -> None:
        self.variables = variables
        self.by_index = {variable.getIndex(): column for column, variable in enumerate(variables)}
        self.by_negated_name: dict[str, list[int]] = {}

    def literal(self, variable: Any) -> tuple[int, bool]:
        """The column, and whether `variable` is that variable itself rather than its negation."""
        if variable.getIndex() in self.by_index:
            return self.by_index[variable.getIndex()], True
        if variable.getStatus() != "NEGATED":
            raise UnsupportedError(f"a constraint uses {variable.name!r}, which is deleted or is an indicator's slack")
        # Only its name tells Python which variable it negates.
        if not self.by_negated_name:
            for column, original in enumerate(self.variables):
                self.by_negated_name.setdefault(f"{original.name}_neg", []).append(column)
        candidates = self.by_negated_name.get(variable.name, [])
        if len(candidates) != 1:
            raise UnsupportedError(f"cannot tell which variable {variable.name!r} negates; give each its own name")
        return candidates[0], False

    def without_negations(self, members: list[Any], weights: list[float]) -> tuple[list[int], list[float], float]:
        """The columns, weights and constant of a sum in which a negated binary x stands for 1 - x."""
        terms = [(*self.literal(variable), weight) for variable, weight in zip(members, weights, strict=True)]
        return (
            [column for column, _, _ in terms],
            [weight if is_plain else -weight for _, is_plain, weight in terms],
            sum(weight for _, is_plain, weight in terms if not is_plain),
        )


def _members(model: Any, constraint: Any, columns: Columns) -> list[tuple[int, float]]:
    """SCIP keeps the members in the order of their weights, and need not keep the weights."""
    return [(columns.literal(it)[0], place) for place, it in enumerate(model.getConsVars(constraint), 1)]
