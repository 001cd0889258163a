"""Distances: of a pair, explained, and of all pairs."""

from dataclasses import dataclass
from typing import NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._call import Comparison, DistanceOptions, Metric
from ._native import Form
from ._sets import Model, Models
from ._table import Described, records


def distance(a: Model, b: Model, *, metric: Metric | None = None, **options: Unpack[DistanceOptions]) -> float:
    """The distance between two models. It is zero when they have the same structure.

    >>> knapsack = {"c": [-5, -3], "integrality": 1, "bounds": (0, 1), "constraints": ([[4, 3]], -float("inf"), 6)}
    >>> milpdist.distance(knapsack, "samples/knapsack.lp")
    0.0
    """
    call = Comparison(metric, **options)
    if type(a) is Form and type(b) is Form and call.errors == "raise" and call.threads is None:
        found = _native.small_distance(a, b, (metric or a.metric, *call.tuning))
        if found is not None:
            return found
    with call:
        first, second = call.singles("form", a=a, b=b)
        return _native.distance(first, second, call.choice, call)


class Match(NamedTuple):
    """A share of one form that is matched with a share of the other."""

    #: "objective", "constraints", "rows" or "columns".
    part: str
    #: The two templates in words.
    from_: str | None
    to: str | None
    mass: float
    cost: float
    #: What it adds to the distance: its mass times its cost.
    contribution: float
    #: The rows or variables behind each template.
    from_source: str | None
    to_source: str | None


@dataclass(frozen=True, repr=False)
class Explanation(Described[Match]):
    """A distance, and the matches that add up to it."""

    distance: float
    #: The templates of which the two have different numbers, in words.
    differences: list[str]
    #: What each form leaves out of its model.
    notes: list[str]
    columns = Match._fields


def explain(a: Model, b: Model, *, metric: Metric | None = None, **options: Unpack[DistanceOptions]) -> Explanation:
    """What differs between two models and what each difference costs, as `milpdist distance --explain` says it.

    >>> why = milpdist.explain("samples/knapsack.lp", "samples/set-covering.lp")
    >>> [(match.part, match.contribution) for match in why]
    [('objective', 0.0), ('constraints', 1.0)]
    """
    with Comparison(metric, **options) as call:
        first, second = call.singles("names or form", a=a, b=b)
        text, matches, total, differences, notes = _native.explain(first, second, call.choice, call)
    return Explanation(records(Match, matches), text, total, differences, notes)


def matrix(
    models: Models, *, against: Models | None = None, metric: Metric | None = None, **options: Unpack[DistanceOptions]
) -> NDArray[np.float64]:
    """The distance from each of `models` to each of `against`, or else to each other.

    scikit-learn takes the result as `metric="precomputed"`. For the names of a folder's rows, take its
    `forms` first.

    >>> milpdist.matrix(["samples/knapsack.lp", "samples/set-covering.lp"])
    array([[0., 1.],
           [1., 0.]])
    """
    with Comparison(metric, **options) as call:
        rows, columns = call.sets("form", models=models, against=against)
        return _native.matrix(rows, columns, call.choice, call)
