"""`gurobipy.Model`."""

from importlib.util import find_spec
from typing import Any

import gurobipy
import numpy as np
from gurobipy import GRB

from .._errors import ReadWarning, UnsupportedError, warn
from .._parts import CONTINUOUS, INTEGER, SEMI_CONTINUOUS, SEMI_INTEGER, Parts, Rows
from . import not_a_model, not_linear

KINDS = {"C": CONTINUOUS, "B": INTEGER, "I": INTEGER, "S": SEMI_CONTINUOUS, "N": SEMI_INTEGER}

#: The attributes that count what is not linear. Not every version has them all.
NOT_LINEAR = {
    "NumQNZs": "a quadratic objective",
    "NumQConstrs": "quadratic constraints",
    "NumPWLObjVars": "a piecewise-linear objective",
    "IsNLP": "a nonlinear objective or constraint",
}

#: `getA` gives a SciPy matrix, and gurobipy can be installed without SciPy.
HAS_SCIPY = find_spec("scipy") is not None


def parts(model: Any, with_names: bool) -> Parts:
    if not isinstance(model, gurobipy.Model):
        raise not_a_model(model)
    # Gurobi shows pending changes only once they are applied. Its `write` applies them too.
    model.update()
    for attribute, what in NOT_LINEAR.items():
        if getattr(model, attribute, 0):
            raise not_linear(what)
    if model.NumScenarios:
        raise UnsupportedError("the model has scenarios; give each one's `singleScenarioModel`")
    if model.IsMultiObj:
        warn(ReadWarning("kept only the first of several objectives, without its weight"))

    def values(attribute: str, count: int) -> list[Any]:
        return list(model.getAttr(attribute)) if count else []

    columns, count = model.NumVars, model.NumConstrs
    senses, sides, general = values("Sense", count), values("RHS", count), model.getGenConstrs()
    rows = Rows()
    if HAS_SCIPY and count and columns:
        compressed = model.getA()
        first = (compressed.indptr, compressed.indices, compressed.data)
    else:
        first = (np.zeros(1, int), np.zeros(0, int), np.zeros(0))
        for linear in model.getConstrs():
            _add(rows, model.getRow(linear))
    indicators = []
    for constraint in general:
        if constraint.GenConstrType != GRB.GENCONSTR_INDICATOR:
            raise not_linear("general constraints other than indicators")
        variable, active, expression, sense, side = model.getGenConstrIndicator(constraint)
        _add(rows, expression)
        indicators.append((len(sides), variable.index, bool(active)))
        senses.append(sense)
        sides.append(side - expression.getConstant())
    matrix = (
        np.append(first[0], first[0][-1] + np.array(rows.starts[1:], int)),
        np.append(first[1], np.array(rows.columns, int)),
        np.append(first[2], rows.values),
    )

    types, relations = values("VType", columns), _characters(senses)
    is_binary = _characters(types) == b"B"
    lower, upper, rhs = (np.array(it, float) for it in (values("LB", columns), values("UB", columns), sides))
    found = Parts(
        values("Obj", columns),
        (np.where(is_binary, np.maximum(lower, 0), lower), np.where(is_binary, np.minimum(upper, 1), upper)),
        [*map(KINDS.__getitem__, types)],
        (np.where(relations == b"<", -np.inf, rhs), np.where(relations == b">", np.inf, rhs)),
        matrix,
    )
    found.maximize, found.offset, found.indicators = model.ModelSense == GRB.MAXIMIZE, model.ObjCon, indicators
    laziness = np.array(values("Lazy", count), int)
    found.lazy, found.cuts = np.flatnonzero(laziness > 0).tolist(), np.flatnonzero(laziness < 0).tolist()
    found.sets = [
        (order, [(variable.index, weight) for variable, weight in zip(variables, weights, strict=True)])
        for order, variables, weights in map(model.getSOS, model.getSOSs())
    ]
    if with_names:
        row_names = values("ConstrName", count) + [constraint.GenConstrName for constraint in general]
        found.set_names(model.ModelName, values("VarName", columns), row_names)
    return found


def _add(rows: Rows, expression: Any) -> None:
    """Adds the terms alone, since the sides of all rows are set together."""
    terms = range(expression.size())
    rows.add(0.0, 0.0, [expression.getVar(term).index for term in terms], map(expression.getCoeff, terms))


def _characters(letters: list[str]) -> Any:
    return np.frombuffer("".join(letters).encode(), "S1")
