"""Reading, writing and generating model files."""

from collections.abc import Iterable
from typing import NamedTuple, Unpack

from . import _native
from ._arrays import Arrays, arrays
from ._call import Call, Options
from ._errors import UnsupportedError
from ._sets import Model, Path


def read(model: Model, **options: Unpack[Options]) -> Arrays:
    """A model as the arguments of `scipy.optimize.milp`. It needs SciPy.

    Indicator constraints and special ordered sets, which those cannot express, raise `UnsupportedError`.
    Lazy constraints become ordinary ones, and user cuts are left out.

    >>> from scipy.optimize import milp
    >>> knapsack = milpdist.read("samples/knapsack.lp")
    >>> knapsack.objective(milp(**knapsack).x)
    51.0
    """
    with Call(**options) as call:
        [source] = call.singles("names", model=model)
        fields = _native.read(source, call)
    for count, what in [(fields["indicators"], "indicator constraints"), (fields["sets"], "special ordered sets")]:
        if count:
            name = _native.printable(source[0])
            raise UnsupportedError(f"{name}: scipy.optimize.milp cannot express {what}, and the model has {count}")
    return arrays(fields)


def write(model: Model, path: Path, **options: Unpack[Options]) -> None:
    """Saves a model as MPS or LP, plain or compressed, as the ending of `path` says.

    A file that is there is replaced once the new one is whole.

    >>> milpdist.write("samples/knapsack.lp", "knapsack.mps.gz")
    >>> milpdist.distance("knapsack.mps.gz", "samples/knapsack.lp")
    0.0
    """
    with Call(**options) as call:
        [source] = call.singles("names", model=model)
        _native.write(source, path, call)


class Generated(NamedTuple):
    """How many files were written, and how many were already there."""

    written: int
    kept: int


def generate(
    folder: Path,
    *,
    class_: str | Iterable[str] = (),
    n: int = 10,
    size: int = 20,
    seed: int = 1,
    lp: bool = False,
    **options: Unpack[Options],
) -> Generated:
    """Writes `n` instances of each textbook formulation, or of those in `class_`, into a subfolder each.

    `size` is the most items, customers or periods. A file that exists is never overwritten.

    >>> milpdist.generate("instances", class_=["bin-packing", "job-shop"], n=3)
    Generated(written=6, kept=0)
    """
    classes = [class_] if isinstance(class_, str) else [*class_]
    with Call(**options) as call:
        return Generated(**_native.generate(folder, classes, (n, size, seed), bool(lp), call))
