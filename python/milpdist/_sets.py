"""What callers give as models and sets, told apart."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np

from . import _arrays, _native, _solvers
from ._native import Form

Path: TypeAlias = str | os.PathLike[str]
#: A path, a form, the arguments of `scipy.optimize.milp`, or a solver's object. Those objects have no
#: type in common, and their packages are not imported.
Model: TypeAlias = Path | Form | Mapping[str, Any] | Any
Models: TypeAlias = Model | Iterable[Model] | Mapping[str, Model]


def is_path(thing: object) -> bool:
    return isinstance(thing, (str, bytes)) or hasattr(thing, "__fspath__")


def is_index(thing: object) -> bool:
    return isinstance(getattr(thing, "_entries", None), _native.Index)


def is_by_name(thing: Any) -> bool:
    """Whether it is a dict, or a pandas Series whose index is of names."""
    return isinstance(thing, Mapping) or (
        getattr(thing, "ndim", 0) == 1 and hasattr(thing, "keys") and all(map(is_path, thing.keys()))
    )


def reader(thing: object) -> _solvers.Reader | None:
    """The function that gives the arrays of a model in memory."""
    if isinstance(thing, (dict, Mapping)):
        # In a set by name, the key "c" would hold a model and not costs.
        is_arguments = "c" in thing and (isinstance(thing["c"], np.ndarray) or not is_single(thing["c"]))
        return _arrays.parts if is_arguments else None
    kind: type = type(thing)
    return _solvers.reader(kind)


def is_single(thing: object) -> bool:
    """Whether it is one item of a set, and so is not to be iterated over."""
    return is_path(thing) or isinstance(thing, Form) or reader(thing) is not None or is_index(thing)


class Set:
    """The items of one argument, each with its key or None. An iterator is gone through only once."""

    def __init__(self, models: Any) -> None:
        items: Iterable[tuple[str | None, Any]]
        if is_single(models):
            items = [(None, models)]
        elif is_by_name(models):
            items = [(name_of(key), model) for key, model in models.items()]
        elif isinstance(models, Sized) and isinstance(models, Iterable):
            items = [(None, model) for model in models]
        elif isinstance(models, Iterable):
            items = ((None, model) for model in models)
        else:
            raise _solvers.not_a_model(models)
        #: Whether the caller holds all the items, so that remembering them costs no memory.
        self.is_held = isinstance(items, list)
        rest = iter(items)
        self._known = [*islice(rest, None if self.is_held else 1)]
        self._rest = rest

    def __iter__(self) -> Iterator[tuple[str | None, Any]]:
        return chain(self._known, self._rest)

    def total(self) -> int:
        """The number of items, or 0 if that is not known."""
        return len(self._known) if self.is_held else 0

    def metric(self) -> str | None:
        """The metric of its first form, as far as that can be seen in advance."""
        return next((model.metric for _, model in self._known if isinstance(model, Form)), None)


def name_of(key: Any) -> str:
    """Keys are spelled as Rust spells paths, so that labels by path find their files."""
    return _native.name_of(os.fsdecode(key)) if is_path(key) else str(key)
