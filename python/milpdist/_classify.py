"""What kind of problem a model is."""

from typing import NamedTuple, Unpack

from . import _native
from ._call import Comparison, DistanceOptions, Labels, Metric
from ._sets import Models
from ._table import Described, records


class Classification(NamedTuple):
    """The class of one model."""

    file: str
    #: The class of the nearest known instance, or None if nothing known is near.
    class_: str | None
    #: The estimated chance that the class is right.
    confidence: float
    nearest: str | None
    distance: float | None
    #: The nearest other class.
    runner_up: str | None
    runner_up_distance: float | None
    #: The largest distance at which a class is given.
    radius: float
    #: The model's families of rows and of variables, in its own names.
    families: list[str]
    #: What the metric left out of the model.
    note: str | None


class Classifications(Described[Classification]):
    """The class of each query."""

    columns = Classification._fields


def classify(
    queries: Models,
    known: Models | None = None,
    *,
    labels: Labels | None = None,
    class_: str = "class",
    metric: Metric | None = None,
    **options: Unpack[DistanceOptions],
) -> Classifications:
    """What kind of problem each query is, or that nothing known is near.

    By itself it knows 40 textbook classes. With `known`, the classes are those of `labels`, or else
    an index's tags, or else the subfolders. Each call then calibrates anew, so give it many queries at once.

    >>> [answer] = milpdist.classify("samples/knapsack.lp")
    >>> answer.class_, round(answer.distance, 2)
    ('knapsack', 0.33)
    """
    with Comparison(metric, **options) as call:
        call.default_metric = "invariant"
        asked, examples = call.sets({"queries": "names or form", "known": "form"}, queries=queries, known=known)
        found = _native.classify(asked, examples, call.labels(labels, class_, "known"), call.choice, call)
    rows = records(Classification, (answer | {"families": families} for _, answer, families in found))
    return Classifications(rows, "\n".join(text for text, _, _ in found))
