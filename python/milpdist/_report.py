"""A set, drawn in one HTML page."""

import html
import pathlib
from dataclasses import dataclass
from typing import Literal, NamedTuple, Unpack

from . import _native
from ._call import Comparison, DistanceOptions, Labels, Metric
from ._cluster import Clusters, clusters, estimate
from ._sets import Models, Path
from ._table import Table, cell, records


class Place(NamedTuple):
    """An instance on the map, in units of distance."""

    file: str
    x: float
    y: float
    cluster: int
    label: str | None


@dataclass(frozen=True, repr=False)
class Report(Table[Place]):
    """A row for each instance's place on the map. In a notebook it shows as the page."""

    #: The page. It is one file, and uses no network.
    html: str
    #: 0 when the map is exact, and about 0.2 for a sketch.
    stress: float
    clusters: Clusters
    columns = Place._fields

    def save(self, path: Path) -> None:
        """Writes the page."""
        pathlib.Path(path).write_bytes(self.html.encode())

    def _summary(self) -> str:
        return f"{self.clusters.choice}; stress {cell(self.stress)}{estimate(self.clusters.estimated)}"

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{html.escape(self.html)}" title="milpdist report" '
            'sandbox="allow-scripts allow-downloads" style="width: 100%; height: 720px; border: 0"></iframe>'
        )


def report(
    models: Models,
    *,
    labels: Labels | None = None,
    class_: str = "class",
    k: int | None = None,
    max_k: int = 50,
    within: float | Literal["auto"] | None = None,
    seed: int = 0,
    metric: Metric | None = None,
    **options: Unpack[DistanceOptions],
) -> Report:
    """Draws a set: a map, a heat map and its clusters, which are chosen as by `cluster`.

    The map can be coloured by `labels`, or else by subfolder.

    >>> page = milpdist.report("samples", k=3)
    >>> page.save("report.html")
    >>> page[0].file, page[0].cluster
    ('samples/bin-packing.lp', 2)
    """
    with Comparison(metric, **options) as call:
        [sources] = call.sets("model or form", models=models)
        classes = call.labels(labels, class_, "models")
        found, choice = _native.report(sources, (k, max_k, within, seed), classes, call.choice, call)
    return Report(records(Place, found["places"]), found["html"], found["stress"], clusters(found["clusters"], choice))
