"""The nearest known instances."""

from dataclasses import dataclass
from typing import NamedTuple, Unpack

from . import _native
from ._call import Comparison, DistanceOptions, Metric
from ._sets import Models
from ._table import Table


class Neighbor(NamedTuple):
    """An instance near a query, with its size."""

    query: str
    #: Its place in the query's answer, from 1.
    rank: int
    neighbor: str
    distance: float
    rows: int
    columns: int
    nonzeros: int
    #: Its tag, if it is from an index and has one.
    tag: str | None


@dataclass(frozen=True, repr=False)
class Neighbors(Table[Neighbor]):
    """The neighbours of each query in turn, nearest first."""

    #: For each query that has any, how many more instances tie for its last place.
    tied: dict[str, int]
    columns = Neighbor._fields

    def _summary(self) -> str:
        return f"{sum(self.tied.values())} more tied for a last place; ties=True lists them" if self.tied else ""


def knn(
    queries: Models,
    known: Models,
    *,
    k: int | None = None,
    within: float | None = None,
    ties: bool = False,
    metric: Metric | None = None,
    **options: Unpack[DistanceOptions],
) -> Neighbors:
    """The `k` instances of `known` that are nearest to each query, exactly. An `Index` is the fastest to search.

    `k` is 10 by default, or with `within`, all that are at that distance or less. `ties` also lists
    those that tie for the last place. A query is left out of its own answer when the queries are the
    known set, or when it lies in a known folder or index.

    >>> [(it.neighbor, it.distance) for it in milpdist.knn("samples/knapsack.lp", "samples", k=1)]
    [('samples/budget.mps', 0.0)]
    """
    with Comparison(metric, **options) as call:
        asked, searched = call.sets("form", queries=queries, known=known)
        # The same objects are the same set, unless they have names of their own in the second.
        if [id(it) for _, it in asked] == [id(it) for _, it in searched] and call.places >= {
            name for name, _ in searched
        }:
            searched = asked
        rows, tied = _native.knn(asked, searched, (k, within, bool(ties)), call.choice, call)
    return Neighbors([*map(Neighbor._make, rows)], tied)
