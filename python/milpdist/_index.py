"""The index: many instances, read once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple, Self, Unpack, overload

from . import _native
from ._call import Call, Labels, Options
from ._errors import ResultWarning, warn
from ._sets import Models, Path, is_path, name_of
from ._table import as_html, as_text
from ._threads import INDEXES, interruptible

#: To add or remove so many entries may take a tenth of a second.
MANY_ENTRIES = 20_000


class Entry(NamedTuple):
    """An instance in an index."""

    name: str
    rows: int
    columns: int
    nonzeros: int
    tag: str | None


class Index(Sequence[Entry]):
    """Instances with their forms under every metric, and with what tells their copies.

    Every function takes it as a set, except those that need the models themselves. It is a sequence
    of entries, which can also be looked up by name. It can be pickled, and shared between threads.

    >>> known = milpdist.Index("samples", tag="textbook")
    >>> known.add({"mine": milpdist.read("samples/lot-sizing.lp")}, tag="solved in 3 s")
    >>> known.save("library.idx")
    >>> [(it.neighbor, it.tag) for it in milpdist.knn("samples/lot-sizing.lp", known, k=1)]
    [('mine', 'solved in 3 s')]
    """

    def __init__(
        self,
        models: Models = (),
        *,
        tag: str | None = None,
        labels: Labels | None = None,
        class_: str = "class",
        **options: Unpack[Options],
    ) -> None:
        """A new index in memory, to which `models` are added."""
        self._entries = _native.Index()
        self.add(models, tag=tag, labels=labels, class_=class_, **options)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Opens a saved index, of this or an earlier release. Changes reach the file only through `save`."""
        index = cls.__new__(cls)
        index._entries = _native.Index.open(path, Call())
        return index

    def save(self, path: Path) -> None:
        """Replaces the file in one step. A file that is not an index is never overwritten."""
        self._shared().save(path, Call())

    def add(
        self,
        models: Models,
        *,
        tag: str | None = None,
        labels: Labels | None = None,
        class_: str = "class",
        **options: Unpack[Options],
    ) -> None:
        """Adds models, or the entries of other indexes. After an error, nothing has been added.

        Each model gets `tag`, or its class in `labels`; entries of other indexes keep their tags. A name
        that the index has with another model is an `IndexFileError`: `remove` it first or, to follow
        files that change, use the function `index`.
        """
        with Call(**options) as call:
            [sources] = call.sets("model or form", ("models",), self._free_places(), models=models)
            if not sources:
                return
            new, warnings = _native.Index.build(sources, tag, call.labels(labels, class_, "models"), call)
        _warn(warnings)
        # While a source shares these entries, a change would have to copy them.
        del sources

        def absorb() -> None:
            with INDEXES:
                self._entries.absorb(new)

        interruptible(new.len() >= MANY_ENTRIES, absorb)

    def remove(self, names: Path | Iterable[Path]) -> None:
        """Removes the entries with these names. One that is not there is a `KeyError`."""
        given: Any = [names] if is_path(names) else names
        unwanted = {*map(name_of, given)}

        def remove() -> None:
            with INDEXES:
                for name in unwanted:
                    self._place(name)
                self._entries.remove(unwanted)

        interruptible(len(self) >= MANY_ENTRIES, remove)

    def set_tag(self, name: Path, tag: str | None) -> None:
        """Gives an entry a tag, or none."""
        with INDEXES:
            self._entries.set_tag(self._place(name), tag)

    def __len__(self) -> int:
        with INDEXES:
            return self._entries.len()

    @overload
    def __getitem__(self, key: int | Path) -> Entry: ...
    @overload
    def __getitem__(self, key: slice) -> list[Entry]: ...
    def __getitem__(self, key: int | Path | slice) -> Entry | list[Entry]:
        if isinstance(key, slice):
            return [self[place] for place in range(len(self))[key]]
        given: Any = key
        with INDEXES:
            return Entry(*self._entries.entry(self._place(given) if is_path(key) else range(len(self))[given]))

    def __contains__(self, name: object) -> bool:
        if not is_path(name):
            return super().__contains__(name)
        with INDEXES:
            return self._entries.find(name_of(name)) is not None

    def __repr__(self) -> str:
        return as_text(Entry._fields, self, "")

    def _repr_html_(self) -> str:
        return as_html(Entry._fields, self, "")

    def __getstate__(self) -> bytes:
        return self._shared().to_bytes(Call())

    def __setstate__(self, saved: bytes) -> None:
        self._entries = _native.Index.from_bytes(saved, Call())

    def _free_places(self) -> Iterator[int]:
        """The numbers for models that have no name."""
        return (place for place in count(len(self)) if self._shared().find(f"models[{place}]") is None)

    def _shared(self) -> _native.Index:
        """The entries as they are now, for a job that other threads' changes must not disturb."""
        with INDEXES:
            return self._entries.share()

    def _place(self, name: Path) -> int:
        place = self._entries.find(name_of(name))
        if place is None:
            raise KeyError(name)
        return place


class Indexed(NamedTuple):
    """How many entries an index has now, and what `index` did."""

    instances: int
    added: int
    updated: int
    merged: int
    removed: int
    unchanged: int
    #: Entries whose files are gone, but which stay because an input could not be read.
    spared: int
    #: Entries whose files were not found, but which stay because the index may have moved without them.
    unsettled: int
    #: Entries that the labels gave another tag.
    labelled: int


def index(
    models: Models,
    output: Path,
    *,
    tag: str | None = None,
    labels: Labels | None = None,
    class_: str = "class",
    prune: bool = False,
    **options: Unpack[Options],
) -> Indexed:
    """Builds, refreshes or merges the index in the file `output`. Any number of processes may do so at once.

    It reads only new and changed files, and drops those that are gone from a folder that is named
    again. `prune` drops every entry whose file no longer exists.

    >>> milpdist.index("samples", "samples.idx").added
    7
    >>> milpdist.index("samples", "samples.idx").unchanged
    7
    """
    with Call(**options) as call:
        [sources] = call.sets("model or form", ("models",), models=models)
        found = _native.index(sources, output, tag, call.labels(labels, class_, "models"), bool(prune), call)
    _warn(found.pop("warnings"))
    return Indexed(**found)


def _warn(messages: list[str]) -> None:
    for message in messages:
        warn(ResultWarning(_native.printable(message)))
