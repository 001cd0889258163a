"""A varied subset."""

from dataclasses import dataclass
from typing import NamedTuple, Unpack

from . import _native
from ._call import Comparison, DistanceOptions, Labels, Metric, Source
from ._native import Form
from ._sets import Models, is_path
from ._table import Table, cell, records


class Pick(NamedTuple):
    """A selected instance, and the nearest other selected one."""

    file: str
    nearest: str | None
    distance: float | None
    #: How many instances are nearer to it than to any other selected one, itself included.
    stands_for: int
    kept: bool
    class_: str | None


@dataclass(frozen=True, repr=False)
class Selection(Table[Pick]):
    """A row for each selected instance, in the order given."""

    #: How many they were selected from.
    instances: int
    #: The smallest distance between two of them.
    spread: float | None
    #: The smallest distance from one of them to `against`.
    clearance: float | None
    #: The largest distance from any instance to the nearest that is selected or in `against`.
    covering_radius: float
    columns = Pick._fields

    def _summary(self) -> str:
        figures = {"spread": self.spread, "clearance": self.clearance, "covering radius": self.covering_radius}
        known = ", ".join(f"{name} {cell(figure)}" for name, figure in figures.items() if figure is not None)
        return f"selected {len(self)} of {self.instances}: {known}"


def select(
    models: Models,
    n: int,
    *,
    against: Models | None = None,
    keep: Models | None = None,
    labels: Labels | None = None,
    class_: str = "class",
    at_most: int | None = None,
    seed: int = 0,
    metric: Metric | None = None,
    **options: Unpack[DistanceOptions],
) -> Selection:
    """Chooses `n` instances that lie far apart, as for a varied benchmark or training set.

    They also keep away from `against`, a set already in use. `keep` gives instances that must be
    selected, as models or by their names in `models`. `at_most` limits each class of `labels`.

    >>> [pick.file for pick in milpdist.select("samples", 2)]
    ['samples/cutting-stock.lp', 'samples/set-packing.lp']
    """
    with Comparison(metric, **options) as call:
        sources, in_use, kept = call.sets("form", ("against", "keep"), models=models, against=against, keep=keep)
        sets = (sources, in_use, _as_in(sources, kept))
        found = _native.select(sets, (n, at_most, seed), call.labels(labels, class_, "models"), call.choice, call)
    return Selection(records(Pick, found.pop("picks")), **found)


def _as_in(sources: list[Source], kept: list[Source]) -> list[Source]:
    """Rust knows a kept instance by its name, so one from memory gets the name that it has in the set."""
    forms = [source for source in reversed(sources) if isinstance(source[1], Form)] if kept else []
    by_name, by_id = {source[0]: source for source in forms}, {id(source[1]): source for source in forms}
    return [(by_name.get(name) if is_path(it) else by_id.get(id(it))) or (name, it) for name, it in kept]
