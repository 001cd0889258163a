"""A model in plain arrays, which is how every kind of model reaches Rust."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# SciPy's codes for `integrality`, which HiGHS shares.
CONTINUOUS, INTEGER, SEMI_CONTINUOUS, SEMI_INTEGER = range(4)

INT32 = np.dtype(np.int32)


class Parts:
    """The arrays of a model. Those that already have the right type are not copied."""

    maximize: bool = False
    offset: float = 0.0
    #: Row, column, and whether the row holds when that variable is 1 rather than 0.
    indicators: Sequence[tuple[int, int, bool]] = ()
    #: The order of each special ordered set, and each member's column and weight.
    sets: Sequence[tuple[int, Sequence[tuple[int, float]]]] = ()
    #: The rows that are lazy constraints, and those that are user cuts.
    lazy: Sequence[int] = ()
    cuts: Sequence[int] = ()
    name: bytes = b""
    variable_names: Sequence[bytes] = ()
    row_names: Sequence[bytes] = ()

    def __init__(
        self,
        costs: ArrayLike,
        bounds: tuple[ArrayLike, ArrayLike],
        integrality: ArrayLike,
        sides: tuple[ArrayLike, ArrayLike],
        matrix: tuple[ArrayLike, ArrayLike, ArrayLike],
        *,
        by_rows: bool = True,
    ) -> None:
        """`matrix` is compressed: its starts, its indices and its values."""
        numbers = np.ascontiguousarray
        self.costs = numbers(costs, float)
        self.lower, self.upper = numbers(bounds[0], float), numbers(bounds[1], float)
        self.integrality = numbers(integrality, float)
        self.row_lower, self.row_upper = numbers(sides[0], float), numbers(sides[1], float)
        starts, indices = numbers(matrix[0]), numbers(matrix[1])
        is_narrow = starts.dtype is indices.dtype is INT32
        self.pattern = (starts, indices) if is_narrow else (numbers(starts, np.int64), numbers(indices, np.int64))
        self.values = numbers(matrix[2], float)
        self.by_rows = by_rows

    def set_names(self, model: str | None, variables: Iterable[str | None], rows: Iterable[str | None]) -> None:
        """Names the model, its variables and its rows. Either list may be empty."""
        self.name = _encoded(model)
        self.variable_names = [*map(_encoded, variables)]
        self.row_names = [*map(_encoded, rows)]


def _encoded(name: str | None) -> bytes:
    return (name or "").encode(errors="surrogateescape")


class Rows:
    """Constraints that are taken from a model one at a time."""

    def __init__(self) -> None:
        self.lower: list[float] = []
        self.upper: list[float] = []
        self.starts = [0]
        #: Each entry's column, or its variable until the caller has numbered the variables.
        self.columns: list[Any] = []
        self.values: list[float] = []
        self.indicators: list[tuple[int, int, bool]] = []

    def add(self, lower: float, upper: float, columns: Iterable[Any], values: Iterable[float]) -> None:
        self.lower.append(lower)
        self.upper.append(upper)
        self.columns += columns
        self.values += values
        self.starts.append(len(self.values))

    def make_conditional(self, column: int, active: bool) -> None:
        """Makes the last row hold only when that variable is 1 (if `active`) or 0."""
        self.indicators.append((len(self.lower) - 1, column, bool(active)))

    def number_variables(self, *others: Iterable[Any]) -> tuple[list[Any], dict[int, int]]:
        """Replaces variables by columns. Returns the variables, those in `others` too, and the column by `id`."""
        variables = {id(variable): variable for some in others for variable in some}
        ids = [*map(id, self.columns)]
        variables.update(zip(ids, self.columns, strict=True))
        column_of = dict(zip(variables, range(len(variables)), strict=True))
        self.columns = [*map(column_of.__getitem__, ids)]
        return [*variables.values()], column_of

    def parts(self, costs: ArrayLike, bounds: tuple[ArrayLike, ArrayLike], integrality: ArrayLike) -> Parts:
        """The model of these rows and of variables with these properties."""
        parts = Parts(costs, bounds, integrality, (self.lower, self.upper), (self.starts, self.columns, self.values))
        parts.indicators = self.indicators
        return parts


def bounds(pairs: Sequence[tuple[float | None, float | None]]) -> tuple[list[float], list[float]]:
    """The lower and the upper bounds, from pairs in which None stands for no bound."""
    lower = [-np.inf if low is None else low for low, _ in pairs]
    return lower, [np.inf if high is None else high for _, high in pairs]
