"""Clusters around medoids."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._call import Comparison, DistanceOptions, Metric
from ._sets import Models
from ._table import Table, cell, records


class Member(NamedTuple):
    """An instance, its cluster (counted from 1), and its distance from that cluster's medoid."""

    file: str
    cluster: int
    medoid: str
    distance: float


@dataclass(frozen=True, repr=False)
class Clusters(Table[Member]):
    """A row for each instance, in the order given. Larger clusters have lower numbers."""

    #: Each cluster's medoid, as a place among the rows.
    medoids: list[int]
    #: The sum of the instances' distances from their medoids.
    loss: float
    #: Near 1 when clusters are tight and far apart, and near 0 when they are arbitrary.
    silhouette: float
    #: Whether the set is so large that the silhouette is an estimate.
    estimated: bool
    #: The number of clusters and the reason for it, in words.
    choice: str
    columns = Member._fields

    @property
    def labels(self) -> NDArray[np.int64]:
        """Each instance's cluster."""
        return np.array([member.cluster for member in self], np.int64)

    def _summary(self) -> str:
        return f"{self.choice}; loss {cell(self.loss)}, silhouette {cell(self.silhouette)}{estimate(self.estimated)}"


def estimate(estimated: bool) -> str:
    return " (estimated)" if estimated else ""


def clusters(found: Mapping[str, Any], choice: str) -> Clusters:
    figures = {key: found[key] for key in ("medoids", "loss", "silhouette", "estimated")}
    return Clusters(records(Member, found["members"]), choice=choice, **figures)


def cluster(
    models: Models,
    *,
    k: int | None = None,
    max_k: int = 50,
    within: float | Literal["auto"] | None = None,
    seed: int = 0,
    metric: Metric | None = None,
    **options: Unpack[DistanceOptions],
) -> Clusters:
    """Partitions a set into `k` clusters, each around a medoid.

    By default `k` is the number up to `max_k` with the best silhouette. In its place, `within` merges
    clusters while their mean distance is below that radius.

    >>> milpdist.cluster("samples", k=3).labels
    array([2, 1, 2, 1, 3, 1, 1])
    """
    with Comparison(metric, **options) as call:
        [sources] = call.sets("form", models=models)
        return clusters(*_native.cluster(sources, (k, max_k, within, seed), call.choice, call))
