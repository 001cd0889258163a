"""How varied a set is, and how far it is from another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, Unpack

from . import _native
from ._call import Comparison, DistanceOptions, Metric
from ._cluster import estimate
from ._sets import Models
from ._table import Table, cell, records

#: A twin has the same structure, and is not known to be the same model.
Relation: TypeAlias = Literal["copy", "possible", "twin", "different"]


class Nearest(NamedTuple):
    """An instance and its nearest neighbour, in its own set and in the other."""

    file: str
    #: Its group of twins, counted from 1.
    group: int | None
    #: Whether its nearest other is unusually far.
    outlier: bool
    nearest: str | None
    distance: float | None
    relation: Relation | None
    against_nearest: str | None
    against_distance: float | None
    against_relation: Relation | None


class Summary(NamedTuple):
    """The quartiles and the mean of some numbers."""

    min: float
    q1: float
    median: float
    q3: float
    max: float
    mean: float


class SizeComparison(NamedTuple):
    """Rows, columns or density in the two sets, and how often a random split differs as much."""

    measure: str
    set: Summary
    against: Summary
    p: float


class Against(NamedTuple):
    """How far a set is from another."""

    #: Whether the two can be told apart, in a sentence.
    verdict: str
    #: What tells them apart, among "structure", "rows", "columns" and "density".
    differ_in: list[str]
    #: Whether they are so small that no difference could be told from chance.
    too_few: bool
    #: How often a random split differs as much in structure.
    structure_p: float
    sizes: list[SizeComparison]
    #: The size of the other set.
    instances: int
    #: The earth mover's distance between the sets, and that between random halves of the other set.
    transport_distance: float
    halves_distance: float | None
    #: Whether a set is so large that those two are estimates.
    estimated: bool
    #: The distances from each instance to its nearest in the other set.
    nearest_distance: Summary
    #: How many instances have a copy there, or else a possible one, or else a twin.
    copies: int
    possible: int
    twins: int


@dataclass(frozen=True, repr=False)
class Diversity(Table[Nearest]):
    """A row for each instance, and the figures of the whole set."""

    instances: int
    #: The number of instances, when those at distance zero count as one.
    structures: int
    mean_distance: float | None
    diameter: float | None
    #: Whether the set is so large that those two are estimates.
    estimated: bool
    #: The distances from each instance to its nearest other.
    nearest_distance: Summary | None
    #: How many instances have a copy, or else a possible one, or else a twin.
    copies: int
    possible: int
    twins: int
    #: The groups of twins, largest first.
    groups: list[list[str]]
    #: The instances whose nearest other is unusually far, farthest first.
    outliers: list[str]
    against: Against | None
    columns = Nearest._fields

    def _summary(self) -> str:
        text = f"distinct structures: {self.structures} of {self.instances}"
        if self.diameter is not None:
            text += f"; mean distance {cell(self.mean_distance)}, diameter {cell(self.diameter)}"
        return text + estimate(self.estimated) + (f". {self.against.verdict}" if self.against else "")


def diversity(
    models: Models, *, against: Models | None = None, metric: Metric | None = None, **options: Unpack[DistanceOptions]
) -> Diversity:
    """How varied a set is and, with `against`, whether it can be told from that set.

    >>> found = milpdist.diversity("samples")
    >>> found.instances, found.structures, found.groups
    (7, 6, [['samples/budget.mps', 'samples/knapsack.lp']])
    """
    with Comparison(metric, **options) as call:
        sources, others = call.sets("model or form", models=models, against=against)
        rows, found = _native.diversity(sources, others, call.choice, call)
    del found["nearest"]
    found["nearest_distance"] = found["nearest_distance"] and Summary(**found["nearest_distance"])
    found["against"] = found["against"] and _against(found["against"])
    return Diversity(records(Nearest, rows), **found)


def _against(found: Mapping[str, Any]) -> Against:
    sizes = [
        SizeComparison(size["measure"], Summary(**size["set"]), Summary(**size["against"]), size["p"])
        for size in found["likeness"]["sizes"]
    ]
    typed = {"sizes": sizes, "nearest_distance": Summary(**found["nearest_distance"])}
    return records(Against, [{**found, **found["likeness"], **typed}])[0]
