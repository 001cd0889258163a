"""OR-Tools' four kinds of model: `pywraplp`, `model_builder`, MathOpt and the linear part of CP-SAT."""

from typing import Any

import numpy as np

from .._errors import ReadWarning, UnsupportedError, warn
from .._native import Model
from .._parts import INTEGER, Parts, Rows
from . import not_a_model, not_linear


def parts(model: Any, with_names: bool) -> Parts | Model:
    # Each kind is told by its methods, since importing the others would load their solvers.
    if hasattr(model, "ExportModelToProto"):
        from ortools.linear_solver.linear_solver_pb2 import MPModelProto

        proto = MPModelProto()
        model.ExportModelToProto(proto)
        return Model.from_or_tools(proto.SerializeToString())
    if hasattr(model, "export_to_proto"):
        return Model.from_or_tools(model.export_to_proto().SerializeToString())
    if hasattr(model, "general_constraint"):
        return Model.from_or_tools(model.SerializeToString())
    if hasattr(model, "export_model"):
        return _math_opt(model.export_model(), with_names)
    if hasattr(model, "add_bool_or"):
        return _cp_sat(model.proto, with_names)
    raise not_a_model(model)


def _math_opt(proto: Any, with_names: bool) -> Parts:
    if proto.objective.quadratic_coefficients.coefficients:
        raise not_linear("a quadratic objective")
    if proto.quadratic_constraints or proto.second_order_cone_constraints:
        raise not_linear("quadratic constraints")
    if proto.sos1_constraints or proto.sos2_constraints:
        raise UnsupportedError("MathOpt's special ordered sets of expressions are not supported")
    if proto.auxiliary_objectives:
        warn(ReadWarning("kept only the first of several objectives"))
    variables, constraints, entries = proto.variables, proto.linear_constraints, proto.linear_constraint_matrix
    # Ids ascend, with gaps where something was deleted.
    variable_ids = np.array(variables.ids[:], np.int64)

    def columns(ids: Any) -> list[int]:
        return list(np.searchsorted(variable_ids, ids[:]).tolist())

    rows, row_names = Rows(), constraints.names[:] or [""] * len(constraints.ids)
    rows.lower, rows.upper = constraints.lower_bounds[:], constraints.upper_bounds[:]
    rows.starts += np.searchsorted(entries.row_ids[:], constraints.ids[:], side="right").tolist()
    rows.columns, rows.values = columns(entries.column_ids), entries.coefficients[:]
    for _, it in sorted(proto.indicator_constraints.items()):
        # MathOpt ignores one whose variable has been deleted.
        if it.HasField("indicator_id"):
            rows.add(it.lower_bound, it.upper_bound, columns(it.expression.ids), it.expression.values)
            rows.make_conditional(columns([it.indicator_id])[0], not it.activate_on_zero)
            row_names.append(it.name)
    costs, objective = np.zeros(len(variable_ids)), proto.objective.linear_coefficients
    costs[columns(objective.ids)] = objective.values[:]
    found = rows.parts(costs, (variables.lower_bounds[:], variables.upper_bounds[:]), variables.integers[:])
    found.maximize, found.offset = proto.objective.maximize, proto.objective.offset
    if with_names:
        found.set_names(proto.name, variables.names, row_names)
    return found


#: CP-SAT's Boolean constraints, as the least and the most literals that are true. None is all of them.
TRUE_LITERALS = {
    "bool_or": (1, np.inf),
    "at_most_one": (-np.inf, 1),
    "exactly_one": (1, 1),
    "bool_and": (None, np.inf),
}


def _cp_sat(proto: Any, with_names: bool) -> Parts:
    if len(proto.assumptions) or (_has(proto, "objective") and len(proto.objective.domain)):
        warn(ReadWarning("left out CP-SAT's assumptions, and any bounds on its objective"))
    rows, row_names = Rows(), []
    for it in proto.constraints:
        kind = next((kind for kind in ("linear", *TRUE_LITERALS) if _has(it, kind)), None)
        if kind is None:
            raise not_linear("a constraint that is neither linear nor a simple Boolean one")
        if kind == "linear":
            rows.add(*_interval(it.linear.domain), *_terms(it.linear.vars, it.linear.coeffs))
        else:
            # The literal -1 - j is the negation of variable j, and so 1 minus that.
            literals, (least, most) = [*getattr(it, kind).literals], TRUE_LITERALS[kind]
            negated = sum(literal < 0 for literal in literals)
            least = len(literals) if least is None else least
            rows.add(least - negated, most - negated, *_terms(literals, [1] * len(literals)))
        conditions = [*it.enforcement_literal]
        if len(conditions) > 1:
            raise UnsupportedError("a constraint is enforced by several literals, and an indicator has one")
        if conditions:
            rows.make_conditional(max(conditions[0], -1 - conditions[0]), conditions[0] >= 0)
        row_names.append(it.name)

    costs, maximize, offset = np.zeros(len(proto.variables)), False, 0.0
    if _has(proto, "floating_point_objective"):
        objective = proto.floating_point_objective
        maximize, offset = objective.maximize, objective.offset
        np.add.at(costs, *_terms(objective.vars, objective.coeffs))
    elif _has(proto, "objective"):
        # It is kept as a minimisation, with the factor that restores it.
        objective = proto.objective
        factor = objective.scaling_factor or 1.0
        maximize, offset = factor < 0, factor * objective.offset
        np.add.at(costs, *_terms(objective.vars, [factor * cost for cost in objective.coeffs]))
    ends = np.array([_interval(it.domain) for it in proto.variables], float).reshape(-1, 2)
    found = rows.parts(costs, (ends[:, 0], ends[:, 1]), INTEGER)
    found.maximize, found.offset = maximize, offset
    if with_names:
        found.set_names(proto.name, [it.name for it in proto.variables], row_names)
    return found


def _has(message: Any, field: str) -> bool:
    """Newer versions wrap the message in a class of their own."""
    return bool(message.HasField(field) if hasattr(message, "HasField") else getattr(message, f"has_{field}")())


def _terms(references: Any, weights: Any) -> tuple[list[int], list[float]]:
    """The reference -1 - j is to variable j with the other sign."""
    references = [*references]
    signed = [weight if it >= 0 else -weight for it, weight in zip(references, weights, strict=True)]
    return [it if it >= 0 else -1 - it for it in references], signed


def _interval(domain: Any) -> tuple[float, float]:
    ends = [*domain]
    if len(ends) != 2:
        raise not_linear("a domain with holes")
    limits = np.iinfo(np.int64)
    return -np.inf if ends[0] == limits.min else ends[0], np.inf if ends[1] == limits.max else ends[1]
