"""Results as tables: sequences of rows that print well."""

import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, ClassVar, Generic, TypeVar, overload

from . import _native

Row = TypeVar("Row", bound=tuple[Any, ...])

#: A table prints this many rows at each end, and a text this many lines.
END_ROWS = 10
LINES = 60


@dataclass(frozen=True, repr=False)
class Table(Sequence[Row], Generic[Row]):
    """A sequence of named tuples, which `pandas.DataFrame` takes as it is."""

    rows: Sequence[Row]
    #: The fields of a row, which an empty table cannot show to pandas.
    columns: ClassVar[tuple[str, ...]]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    @overload
    def __getitem__(self, place: int) -> Row: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Row]: ...
    def __getitem__(self, place: int | slice) -> Row | Sequence[Row]:
        return self.rows[place]

    def _summary(self) -> str:
        return ""

    def __repr__(self) -> str:
        return as_text(self.columns, self.rows, self._summary())

    def _repr_html_(self) -> str:
        return as_html(self.columns, self.rows, self._summary())


@dataclass(frozen=True, repr=False)
class Described(Table[Row]):
    """A table that prints as the command does. `str` gives all of the text, and `repr` its start."""

    text: str

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def __repr__(self) -> str:
        lines = self.text.splitlines()
        more = [f"… and {len(lines) - LINES} more lines"] if len(lines) > LINES else []
        return "\n".join(lines[:LINES] + more)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


def records(kind: type[Row], found: Iterable[Mapping[str, Any]]) -> list[Row]:
    """Named tuples from Rust's dicts, whose keys have no trailing underscore."""
    row: Any = kind
    values = itemgetter(*(field.removesuffix("_") for field in row._fields))
    return [*map(row._make, map(values, found))]


def cell(value: object) -> str:
    """Only zero is shown as zero, since a distance of zero has a meaning of its own."""
    if isinstance(value, float):
        return f"{value:.4f}" if value == 0 or 5e-5 <= abs(value) < 1e12 else f"{value:.1e}"
    if isinstance(value, list | tuple):
        return ", ".join(map(cell, value))
    return "" if value is None else _native.printable(str(value))


def _columns(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[tuple[bool, list[str]]]:
    """For each column that has a value to show, whether it is of numbers, and its name and cells."""
    is_cut = len(rows) > 2 * END_ROWS + 1
    shown = [*rows[:END_ROWS], *rows[-END_ROWS:]] if is_cut else rows
    columns = []
    for name, values in zip(names, zip(*shown, strict=True), strict=False):
        cells = [*map(cell, values)]
        if any(cells):
            cells[END_ROWS:END_ROWS] = ["…"] * is_cut
            columns.append((any(type(value) in (int, float) for value in values), [name, *cells]))
    return columns


def _footer(rows: Sequence[Any], summary: str) -> str:
    count = f"{len(rows)} rows" if len(rows) > 2 * END_ROWS + 1 or not (rows or summary) else ""
    return "; ".join(filter(None, [count, summary]))


def as_text(names: Sequence[str], rows: Sequence[Sequence[Any]], summary: str) -> str:
    aligned = []
    for is_numeric, cells in _columns(names, rows):
        width = max(map(len, cells))
        aligned.append([it.rjust(width) if is_numeric else it.ljust(width) for it in cells])
    lines = ["  ".join(cells).rstrip() for cells in zip(*aligned, strict=True)]
    return "\n".join(filter(None, [*lines, _footer(rows, summary)]))


def as_html(names: Sequence[str], rows: Sequence[Sequence[Any]], summary: str) -> str:
    lines = []
    for place, cells in enumerate(zip(*(cells for _, cells in _columns(names, rows)), strict=True)):
        tag = "td" if place else "th"
        lines.append("<tr>" + "".join(f"<{tag}>{html.escape(it)}</{tag}>" for it in cells) + "</tr>")
    # The classes keep a notebook from reading names with dollar signs as mathematics.
    footer = html.escape(_footer(rows, summary))
    return f'<div class="tex2jax_ignore mathjax_ignore"><table>{"".join(lines)}</table><p>{footer}</p></div>'
