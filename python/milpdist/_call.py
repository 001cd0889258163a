"""One call of the library: its shared options, and its models as Rust takes them."""

import os
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from itertools import count
from typing import Any, Literal, Self, TypeAlias, TypedDict, Unpack

from . import _native
from ._errors import InputError, ModelError, SettingError, SkippedWarning, warn
from ._native import Form
from ._parts import Parts
from ._progress import ProgressLine
from ._sets import Model, Models, Path, Set, is_by_name, is_index, is_path, name_of, reader
from ._solvers import Reader, not_a_model
from ._threads import interruptible

#: A model of so many entries and variables may take a tenth of a second to check.
MANY_NUMBERS = 1 << 20

Metric: TypeAlias = Literal["paper", "extended", "invariant"]
Labels: TypeAlias = Path | Mapping[Any, Any] | Iterable[Any]
#: A name, and a path, a form, a model or an index.
Source: TypeAlias = tuple[str, Any]
#: What a function needs of a model: only its form; all of it unless it is a form, with or without
#: names; or all of it in any case.
Need: TypeAlias = Literal["form", "model or form", "names or form", "model", "names"]


class Options(TypedDict, total=False):
    """The arguments that say how to run a call. `help(milpdist)` describes them."""

    errors: Literal["raise", "warn"]
    threads: int | None
    progress: bool | Callable[[str, int, int], object]


class DistanceOptions(Options, total=False):
    """Those, and the arguments that tune a distance."""

    alpha: float
    beta: float
    gamma: float
    zeta: float
    greedy: bool


class Call:
    """Rust reads `errors`, `threads` and `progress` from it."""

    metric: str | None = None
    default_metric = "paper"

    def __init__(
        self,
        *,
        errors: str = "raise",
        threads: int | None = None,
        progress: bool | Callable[[str, int, int], object] = False,
    ) -> None:
        self.errors, self.threads = errors, threads
        self.progress = progress if callable(progress) else ProgressLine() if progress else None
        #: By `id`, each object and what it became. An object in two sets is then one source to Rust.
        self._converted: dict[int, tuple[object, object]] = {}
        #: The names that are only places in an argument.
        self.places: set[str] = set()
        #: The name of each item of each argument, or None for one that was skipped.
        self._names: dict[str, list[str | None]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if isinstance(self.progress, ProgressLine):
            self.progress.clear()

    def sets(
        self,
        need: Need | Mapping[str, Need],
        may_be_empty: Container[str] = (),
        places: Iterator[int] | None = None,
        **given: Models,
    ) -> list[list[Source]]:
        """The sources of each argument, for one `need` or for its own. `places` numbers unnamed models."""
        # One object may be given for two arguments, and an iterator can be gone through only once.
        distinct = {id(models): models for models in given.values() if models is not None}
        sets = {key: Set(models) for key, models in distinct.items()}
        self.metric = self.metric or next(filter(None, map(Set.metric, sets.values())), self.default_metric)
        found: dict[int, tuple[list[Source], list[str | None]]] = {id(None): ([], [])}
        for argument, models in given.items():
            if id(models) not in found:
                needed = need if isinstance(need, str) else need[argument]
                found[id(models)] = self._sources(argument, sets[id(models)], needed, places or count())
            sources, self._names[argument] = found[id(models)]
            # To Rust, no sources mean that the argument was not given.
            if models is not None and not sources and argument not in may_be_empty:
                raise InputError(f"`{argument}` has no instance")
        return [found[id(models)][0] for models in given.values()]

    def singles(self, need: Need, **given: Model) -> list[Source]:
        """The source of each argument, which must be one model."""
        forms = (model.metric for model in given.values() if isinstance(model, Form))
        self.metric = self.metric or next(forms, self.default_metric)
        return [self._source(None, argument, model, need) for argument, model in given.items()]

    def labels(self, labels: Labels | None, column: str, argument: str) -> Any:
        """`labels` as Rust takes them. Those in order are of the items of `argument`."""
        if labels is None:
            return None
        given: Any = labels
        if is_path(given):
            return os.fsdecode(given), column
        names = self._names.get(argument, [])
        if is_by_name(given) or _has_keys_for(given, names):
            return {name_of(name): _class(label) for name, label in given.items()}
        classes = [*map(_class, given)]
        if len(names) != len(classes):
            raise SettingError(
                f"`labels` has {len(classes)} items, and `{argument}` has {len(names)}; "
                "for a folder or an index, give the labels by name"
            )
        by_name: dict[str, str | None] = {}
        for name, label in zip(names, classes, strict=True):
            if name is not None and by_name.setdefault(name, label) != label:
                raise SettingError(f"`labels` gives two classes to {_native.printable(name)}")
        return by_name

    def _sources(
        self, argument: str, models: Set, need: Need, places: Iterator[int]
    ) -> tuple[list[Source], list[str | None]]:
        sources: list[Source] = []
        names: list[str | None] = []
        taken: set[str] = set()
        for number, (key, model) in enumerate(models, 1):
            place = f"{argument}[{next(places)}]"
            # Forms of one path may be of different models, as when a temporary file is reused.
            if key is None and isinstance(model, Form) and model.name in taken:
                key = place
            try:
                source = self._source(key, place, model, need)
            except (ModelError, OSError) as error:
                if self.errors != "warn":
                    raise
                warn(SkippedWarning(str(error), [key or place]))
                names.append(None)
                continue
            if models.is_held and not is_index(model):
                self._converted.setdefault(id(model), (model, source[1]))
            sources.append(source)
            names.append(source[0])
            taken.add(source[0])
            if self.progress and source[1] is not model and not is_path(source[1]):
                self.progress("converting", number, models.total())
        return sources, names

    def _source(self, key: str | None, place: str, model: Any, need: Need) -> Source:
        name = place if key is None else key
        if key is None:
            self.places.add(place)
        if isinstance(model, Form):
            if need in ("model", "names"):
                raise TypeError(f"{_native.printable(name)} is a form, and this needs the model itself")
            return (model.name if key is None and model.name else name), model
        if is_path(model):
            if key is None:
                return name_of(model), os.fsdecode(model)
            # Rust would call it by its path.
            path = (key, os.fsdecode(model))
            return key, _native.form(path, self.metric, self) if need == "form" else _native.model(path, self)
        if key is None and is_index(model):
            return name, model._shared()
        if id(model) in self._converted:
            return name, self._converted[id(model)][1]
        read = reader(model)
        if read is None:
            raise not_a_model(model)
        return name, self.convert(read, model, name, need)

    def convert(self, read: Reader, model: Model, name: str, need: Need) -> Any:
        """A model in memory as Rust's model or, if that is all that is needed, as a form."""
        try:
            found = read(model, need in ("names", "names or form"))
            if isinstance(found, Parts):
                is_long = len(found.values) + len(found.costs) >= MANY_NUMBERS
                if need == "form" and (form := interruptible(is_long, _native.form_of_parts, found, self.metric)):
                    return form
                found = interruptible(is_long, _native.Model, found)
            return _native.form(("", found), self.metric, self) if need == "form" else found
        except ModelError as error:
            raise type(error)(f"{_native.printable(name)}: {str(error).removeprefix(': ')}") from None


class Comparison(Call):
    """A call that measures distances."""

    def __init__(
        self,
        metric: Metric | None,
        *,
        alpha: float = 1.0,
        beta: float = 1.0,
        gamma: float = 1.0,
        zeta: float = 1.0,
        greedy: bool = False,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(**options)
        self.metric = metric
        self.tuning = (alpha, beta, gamma, zeta, bool(greedy))

    @property
    def choice(self) -> tuple[str | None, float, float, float, float, bool]:
        return self.metric, *self.tuning


def _has_keys_for(labels: Any, names: list[str | None]) -> bool:
    """Whether `labels` has a key for each of these items, as a pandas Series of numbered models may."""
    needed = {name for name in names if name is not None}
    return bool(needed) and hasattr(labels, "keys") and needed <= {*map(name_of, labels.keys())}


def _class(label: object) -> str | None:
    """None, an empty string and the missing values of NumPy and pandas are no class."""
    is_missing = label is None or (not isinstance(label, str) and str(label) in ("nan", "<NA>"))
    return None if is_missing else str(label) or None
