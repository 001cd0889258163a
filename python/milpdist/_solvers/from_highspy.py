"""`highspy.Highs`, `HighsModel` and `HighsLp`."""

from typing import Any

import highspy
import numpy as np

from .._errors import ReadWarning, warn
from .._parts import CONTINUOUS, SEMI_INTEGER, Parts
from . import not_a_model, not_linear


def parts(model: Any, with_names: bool) -> Parts:
    if isinstance(model, highspy._core._Highs):
        if hasattr(model, "getNumLinearObjectives") and model.getNumLinearObjectives():
            warn(ReadWarning("left out the objectives of `addLinearObjective`, as HiGHS does in its files"))
        model = model.getModel()
    lp = model
    if isinstance(model, highspy.HighsModel):
        if any(model.hessian_.value_):
            raise not_linear("a quadratic objective")
        lp = model.lp_
    if not isinstance(lp, highspy.HighsLp):
        raise not_a_model(model)

    kinds = np.fromiter(map(int, lp.integrality_), float)
    # The one further kind is a continuous variable that is known to take whole values.
    kinds[kinds > SEMI_INTEGER] = CONTINUOUS
    matrix = lp.a_matrix_
    starts = np.array(matrix.start_, np.int32)
    found = Parts(
        lp.col_cost_,
        (lp.col_lower_, lp.col_upper_),
        kinds if len(kinds) else CONTINUOUS,
        (lp.row_lower_, lp.row_upper_),
        (starts, np.array(matrix.index_, np.int32)[: starts[-1]], np.array(matrix.value_, float)[: starts[-1]]),
        by_rows=matrix.format_ != highspy.MatrixFormat.kColwise,
    )
    found.maximize, found.offset = lp.sense_ == highspy.ObjSense.kMaximize, lp.offset_
    if with_names:
        found.set_names(lp.model_name_, _padded(lp.col_names_, lp.num_col_), _padded(lp.row_names_, lp.num_row_))
    return found


def _padded(names: list[str], count: int) -> list[str]:
    return names[:count] + [""] * (count - len(names))
