"""How well a measure keeps classes together."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

from . import _native
from ._call import Comparison, DistanceOptions, Metric
from ._sets import Path, is_path
from ._table import Table, cell


class Score(NamedTuple):
    """One measure's top-k accuracy on one class, in per cent."""

    measure: str
    class_: str
    accuracy: float
    queries: int
    #: The other classes that take a share of the neighbours, the largest first.
    confused_with: list[tuple[str | None, float]]


@dataclass(frozen=True, repr=False)
class Evaluation(Table[Score]):
    """A row for each measure and class."""

    #: Each measure's mean over the classes.
    means: dict[str, float]
    queries: int
    references: int
    #: The queries that were not scored, because their class has no reference.
    skipped: int
    columns = Score._fields

    def _summary(self) -> str:
        return "mean accuracy: " + ", ".join(f"{cell(measure)} {mean:.1f}" for measure, mean in self.means.items())


def eval(
    folder: Path | None = None,
    *,
    labels: Path | None = None,
    class_: str = "class",
    sample: bool = False,
    seed: int = 1,
    leave_one_out: bool = False,
    all: bool = False,
    features: bool = False,
    embedding: Path | Iterable[Path] = (),
    metric: Metric | None = None,
    **options: Unpack[DistanceOptions],
) -> Evaluation:
    """Scores a measure by the paper's top-k accuracy.

    The classes are the subfolders of `folder`, or those in the CSV `labels`. With neither, the instances
    are generated. `sample` draws 10 test and 40 reference instances from each class, and `leave_one_out`
    ignores the CSV's column `split`. `features` and `embedding` (CSV files of vectors) are scored in
    place of the distance, and `all` scores every measure.

    >>> scores = milpdist.eval(metric="extended")
    >>> scores.queries, [*scores.means]
    (220, ['extended'])
    """
    if not (folder is None or is_path(folder)) or not (labels is None or is_path(labels)):
        raise TypeError("`eval` takes a folder of files, and its labels as a CSV")
    paths: Any = [embedding] if is_path(embedding) else embedding
    flags = {"sample": sample, "leave_one_out": leave_one_out, "all": all, "features": features}
    arguments = {"folder": folder, "labels": labels and (labels, class_), "seed": seed, "embeddings": [*paths]}
    with Comparison(metric or "paper", **options) as call:
        rows, found = _native.eval(arguments | flags, call.choice, call)
    means = {score["measure"]: score["mean"] for score in found.pop("scores")}
    return Evaluation([*map(Score._make, rows)], means, **found)
