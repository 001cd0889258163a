"""How alike are mixed-integer linear programs?

Each command of the command line is a function here:

    classify      what kind of problem is this model?
    knn           which known ones are nearest?
    duplicates    does my test set leak?
    select        pick a varied benchmark
    diversity     how varied is a set, and how like another?
    cluster, report, features, distance, explain, matrix, show, index, eval, generate

`form` and `forms` reduce models to small objects that can be kept, `Index` holds many, and `read`
and `write` go between files and SciPy's arrays.

A model is a path, an object of highspy, PySCIPOpt, gurobipy, PuLP, Pyomo or OR-Tools, a dict of the
arguments of `scipy.optimize.milp`, or a `Form` where distances are enough. A set is a model, a
folder, an archive, an index, an iterable of those, or a dict from names to models. Results call a
file by its path, and any other model by its key or else by its place, as in `against[3]`.

Many functions share these arguments:

    metric      "paper", "extended" or "invariant". By default it is that of the forms given, or else
                "paper" (for `classify`, "invariant").
    alpha, beta, gamma
                The price of a different class of weight, of variable and of right-hand side.
    zeta        The factor on the objective's part.
    greedy      Use the paper's greedy approximation, which is not a metric.
    labels      Classes: a CSV whose column `file` names the files, with the class in the column
                `class_`; a dict by name; or one class for each model, in order.
    errors      "raise" at a model that cannot be read, or "warn" and go on without it.
    threads     How many threads to use. By default there is one for each core.
    progress    True for a line on standard error, or a function of (activity, done, total), where a
                total of 0 is unknown.

>>> import milpdist
>>> milpdist.distance("samples/knapsack.lp", "samples/set-covering.lp")
1.0
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._api import *
else:
    # The API and NumPy are loaded on first use, so that the `milpdist` command starts without them.

    def __getattr__(name: str) -> object:
        if not name.startswith("_") or name in ("__all__", "__version__"):
            import milpdist._api as api

            globals().update({key: getattr(api, key) for key in ["__all__", *api.__all__]})
            if name in globals():
                return globals()[name]
        raise AttributeError(f"module 'milpdist' has no attribute {name!r}")

    def _finish_loading() -> None:
        """A child that is forked while another thread loads the API would wait for it for ever."""
        if "milpdist._api" in sys.modules:
            __getattr__("__all__")

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=_finish_loading)

    def __dir__() -> list[str]:
        return __getattr__("__all__")
