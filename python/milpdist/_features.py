"""The feature baseline's vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._call import Call, Options
from ._sets import Models


@dataclass(frozen=True, repr=False, eq=False)
class Features(Sequence[dict[str, Any]]):
    """To NumPy and scikit-learn it is `values`. To pandas it is a dict for each instance, with its `file`."""

    files: list[str]
    #: The features' names.
    names: list[str]
    #: A row for each instance, and a column for each feature.
    values: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.files)

    @overload
    def __getitem__(self, place: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, place: slice) -> "Features": ...
    def __getitem__(self, place: int | slice) -> "dict[str, Any] | Features":
        if isinstance(place, slice):
            return Features(self.files[place], self.names, self.values[place])
        return {"file": self.files[place], **dict(zip(self.names, self.values[place].tolist(), strict=True))}

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def __repr__(self) -> str:
        return f"<Features: {len(self.files)} instances × {len(self.names)} features>"


def features(models: Models, *, scaled: bool = False, **options: Unpack[Options]) -> Features:
    """Each instance's MIPLIB-style features. `scaled` maps each onto [0, 1] over these instances.

    >>> milpdist.features("samples").values.shape
    (7, 95)
    """
    with Call(**options) as call:
        [sources] = call.sets("model", models=models)
        return Features(*_native.features(sources, bool(scaled), call))
