"""Models that other packages hold. Each module reads one package's objects, and changes none."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import Any, TypeAlias

from .._errors import UnsupportedError
from .._native import Model
from .._parts import Parts

#: From a model, and whether its names are needed, to what Rust takes.
Reader: TypeAlias = Callable[[Any, bool], Parts | Model]

PACKAGES = {"gurobipy", "highspy", "ortools", "pulp", "pyomo", "pyscipopt"}


@lru_cache
def reader(kind: type) -> Reader | None:
    """The reader for objects of this class, if they are some package's."""
    for base in kind.__mro__:
        package = base.__module__.partition(".")[0]
        if package in PACKAGES:
            read: Reader = import_module(f".from_{package}", __name__).parts
            return read
    return None


def not_a_model(thing: object) -> TypeError:
    return TypeError(
        f"a {type(thing).__qualname__} is not a model; give a path, a form, a dict of the arguments of "
        "scipy.optimize.milp, or a model of highspy, PySCIPOpt, gurobipy, PuLP, Pyomo or OR-Tools"
    )


def not_linear(what: str) -> UnsupportedError:
    return UnsupportedError(f"the model is not linear: it has {what}")
