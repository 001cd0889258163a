"""Copies, edited copies and leaks."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Unpack

from . import _native
from ._call import Call, Options
from ._sets import Models
from ._table import Table, records


class Duplicate(NamedTuple):
    """An instance, and its first copy or else its closest relative."""

    file: str
    other: str
    relation: Literal["copy", "possible", "edited"]
    #: The share of their constraints that they have in common.
    shared: float


@dataclass(frozen=True, repr=False)
class Duplicates(Table[Duplicate]):
    """A row for each instance that has a finding, so it is false when there is none."""

    #: How many instances were looked for.
    instances: int
    #: The names in each group of confirmed copies.
    groups: list[list[str]]
    #: The instances without the confirmed copies.
    unique: list[str]
    columns = Duplicate._fields

    def _summary(self) -> str:
        copies, possible, edited = (sum(row.relation == it for row in self) for it in ("copy", "possible", "edited"))
        return f"of {self.instances}: {copies} with a copy, {possible} with a possible one, {edited} with an edited one"


def duplicates(models: Models, *, against: Models | None = None, **options: Unpack[Options]) -> Duplicates:
    """Each instance's copies and edited copies in `against`, such as a training set, or else among the others.

    A copy is the same model, up to names, order and the spelling of its rows. A form is not enough to tell.

    >>> test = {"mine": milpdist.read("samples/knapsack.lp")}
    >>> milpdist.duplicates(test, against="samples")
    file  other                relation  shared
    mine  samples/knapsack.lp  copy      1.0000
    of 1: 1 with a copy, 0 with a possible one, 0 with an edited one
    """
    with Call(**options) as call:
        sources, others = call.sets("model", models=models, against=against)
        found = _native.duplicates(sources, others, call)
    return Duplicates(records(Duplicate, found["findings"]), found["instances"], found["groups"], found["unique"])
