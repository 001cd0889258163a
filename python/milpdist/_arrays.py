"""The arguments of `scipy.optimize.milp` as a model, in both directions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._errors import ModelError
from ._parts import Parts

ARGUMENTS = {"c", "integrality", "bounds", "constraints", "options"}


class Arrays(dict[str, Any]):
    """A model as the arguments of `scipy.optimize.milp`: `c`, `integrality`, `bounds` and `constraints`.

    SciPy only minimises, so the costs of a maximisation are negated in `c`. The attributes hold what
    the arguments cannot, and `write` puts it back.
    """

    name: str = ""
    maximize: bool = False
    #: The constant term of the model's own objective.
    offset: float = 0.0
    variable_names: Sequence[str] = ()
    constraint_names: Sequence[str] = ()

    def objective(self, x: ArrayLike) -> float:
        """The value of the model's own objective at `x`, with its sign and its constant."""
        value = float(np.dot(self["c"], x))
        return (-value if self.maximize else value) + self.offset


def arrays(fields: Mapping[str, Any]) -> Arrays:
    """From the arrays that Rust gives."""
    from scipy.optimize import Bounds, LinearConstraint
    from scipy.sparse import csc_array

    costs, is_constraint = fields["costs"], ~fields["is_cut"]
    # Many versions of SciPy's solver take only 32-bit indices.
    narrow = np.int32 if len(fields["values"]) <= np.iinfo(np.int32).max else np.int64
    compressed = (fields["values"], fields["indices"].astype(narrow), fields["starts"].astype(narrow))
    matrix = csc_array(compressed, shape=(len(is_constraint), len(costs)))
    rows = np.flatnonzero(is_constraint)
    found = Arrays(
        c=0.0 - costs if fields["maximize"] else costs,
        integrality=fields["integrality"],
        bounds=Bounds(fields["lower"], fields["upper"]),
        constraints=LinearConstraint(
            matrix if is_constraint.all() else matrix[rows], fields["row_lower"][rows], fields["row_upper"][rows]
        ),
    )
    found.name, found.maximize, found.offset = _decoded(fields["name"]), fields["maximize"], fields["offset"]
    found.variable_names = [*map(_decoded, fields["variable_names"])]
    found.constraint_names = [_decoded(fields["row_names"][row]) for row in rows]
    return found


def _decoded(name: bytes) -> str:
    return name.decode(errors="surrogateescape")


def parts(arguments: Mapping[str, Any], with_names: bool) -> Parts:
    """The model that SciPy would solve."""
    if not arguments.keys() <= ARGUMENTS:
        unknown = ", ".join(sorted(map(repr, arguments.keys() - ARGUMENTS)))
        raise TypeError(f"scipy.optimize.milp has no argument {unknown}")
    try:
        found = _parts(arguments)
    except (TypeError, ValueError) as error:
        raise ModelError(str(error)) from error
    if isinstance(arguments, Arrays):
        found.maximize, found.offset = arguments.maximize, arguments.offset
        if found.maximize:
            found.costs = 0.0 - found.costs
        if with_names:
            # Names no longer fit once the caller has added or removed rows or variables.
            variables, rows = arguments.variable_names, arguments.constraint_names
            found.set_names(
                arguments.name,
                variables if len(variables) == len(found.costs) else (),
                rows if len(rows) == len(found.row_lower) else (),
            )
    return found


def _parts(arguments: Mapping[str, Any]) -> Parts:
    costs, bounds, integrality = arguments["c"], arguments.get("bounds"), arguments.get("integrality")
    if bounds is None:
        bounds = (0.0, np.inf)
    elif hasattr(bounds, "lb"):
        bounds = (bounds.lb, bounds.ub)
    else:
        bounds = _ends(*bounds)
    blocks = _blocks(arguments.get("constraints"))
    first = blocks[0][0] if len(blocks) == 1 else None
    if first is not None and getattr(first, "format", None) in ("csr", "csc"):
        sides, matrix, by_rows = blocks[0][1:], _compressed(first), first.format == "csr"
    else:
        (sides, matrix), by_rows = _stacked(blocks), True
    found = Parts(costs, bounds, 0.0 if integrality is None else integrality, sides, matrix, by_rows=by_rows)

    if not found.costs.ndim == found.lower.ndim == found.upper.ndim == found.integrality.ndim == 1:
        raise ValueError("`c`, `bounds` and `integrality` must have one dimension")
    for block, _, _ in blocks:
        if block.shape[1] != len(found.costs):
            raise ValueError(f"a constraint's matrix has width {block.shape[1]}, and `c` has length {len(found.costs)}")
    return found


def _ends(lb: ArrayLike = -np.inf, ub: ArrayLike = np.inf, keep_feasible: ArrayLike = False) -> tuple[Any, Any]:
    """The arguments of `Bounds`, which are also the last of `LinearConstraint`."""
    if lb is None or ub is None:
        raise ValueError("a missing bound or side is `numpy.inf` or its negative, and not None")
    return lb, ub


#: A matrix, sparse or dense, with the lower and the upper side of each row.
Block = tuple[Any, Any, Any]


def _blocks(constraints: Any) -> list[Block]:
    """As in SciPy, three items are one constraint if they can be."""
    if constraints is None:
        return []
    if hasattr(constraints, "lb"):
        return [_block(constraints)]
    if len(constraints) == 3:
        try:
            return [_block(constraints)]
        except (TypeError, ValueError):
            if hasattr(constraints[0], "shape"):
                raise
    return [*map(_block, constraints)]


def _block(constraint: Any) -> Block:
    if hasattr(constraint, "fun"):
        raise ValueError("a NonlinearConstraint is not linear")
    matrix, *ends = (constraint.A, constraint.lb, constraint.ub) if hasattr(constraint, "lb") else constraint
    if not hasattr(matrix, "tocsr"):
        matrix = np.atleast_2d(np.asarray(matrix, float))
    elif matrix.ndim == 1:
        matrix = matrix.reshape(1, -1)
    if matrix.ndim != 2:
        raise ValueError("a constraint's matrix must have two dimensions")
    shape = matrix.shape[:1]
    lower, upper = _ends(*ends)
    lower, upper = np.asarray(lower, float), np.asarray(upper, float)
    if not lower.shape == upper.shape == shape:
        try:
            lower, upper = np.broadcast_to(lower, shape), np.broadcast_to(upper, shape)
        except ValueError:
            raise ValueError(f"a constraint's matrix has height {shape[0]}, and its sides do not fit") from None
    return matrix, lower, upper


def _compressed(matrix: Any) -> tuple[Any, Any, Any]:
    """SciPy may keep spare room after the entries."""
    starts = matrix.indptr
    end = starts.item(-1)
    return starts, matrix.indices[:end], matrix.data[:end]


def _stacked(blocks: list[Block]) -> tuple[tuple[Any, Any], tuple[Any, Any, Any]]:
    """The sides and the compressed rows of all the blocks, one under the other."""
    none = np.zeros(0, np.int64)
    pieces = [(none, none, np.zeros(1, np.int64), none, none)]
    for matrix, lower, upper in blocks:
        if hasattr(matrix, "tocsr"):
            starts, columns, values = _compressed(matrix.tocsr())
            lengths = np.diff(starts)
        else:
            rows, columns = np.nonzero(matrix)
            lengths, values = np.bincount(rows, minlength=len(matrix)), matrix[rows, columns]
        pieces.append((lower, upper, lengths, columns, values))
    lower, upper, lengths, columns, values = map(np.concatenate, zip(*pieces, strict=True))
    return (lower, upper), (np.cumsum(lengths), columns, values)
