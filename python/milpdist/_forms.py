"""Models as forms."""

from typing import NamedTuple, Unpack

from . import _native
from ._call import Call, Metric, Options
from ._native import Form
from ._sets import Model, Models, reader
from ._table import Described, records


def form(model: Model, *, metric: Metric | None = None, **options: Unpack[Options]) -> Form:
    """A model's form: a small object that stands for it wherever only distances are needed.

    >>> knapsack = milpdist.form("samples/knapsack.lp", metric="extended")
    >>> knapsack
    <extended Form of 'samples/knapsack.lp': 1 row, 5 columns, 5 nonzeros>
    >>> round(milpdist.distance(knapsack, "samples/budget.mps"), 2)
    0.85
    """
    call = Call(**options)
    if read := reader(model):
        call.metric = metric or call.default_metric
        found: Form = call.convert(read, model, "model", "form")
        return found
    with call:
        call.metric = metric
        [source] = call.singles("form", model=model)
        if isinstance(model, Form) and model.metric == call.metric:
            return model
        return _native.form(source, call.metric, call)


def forms(models: Models, *, metric: Metric | None = None, **options: Unpack[Options]) -> list[Form]:
    """The form of each instance of a set, in the order of the rows of `matrix`. Files are read in parallel.

    >>> [form.name for form in milpdist.forms("samples")][:2]
    ['samples/bin-packing.lp', 'samples/budget.mps']
    """
    with Call(**options) as call:
        call.metric = metric
        [sources] = call.sets("form", models=models)
        # A place in this set would be a misleading name in the next.
        named = [("" if name in call.places else name, source) for name, source in sources]
        return _native.forms(named, call.metric, call)


class Template(NamedTuple):
    """A form's objective, or one of its templates or families."""

    file: str
    fingerprint: str
    #: "objective", "constraint" or "variable".
    part: str
    #: How many constraints or variables it stands for.
    count: int  # type: ignore[assignment]
    template: str
    #: Their names in the model, if that was at hand.
    source: str | None


class Shown(Described[Template]):
    """The forms of some instances, line by line."""

    columns = Template._fields


def show(models: Models, *, metric: Metric | None = None, **options: Unpack[Options]) -> Shown:
    """Each instance's form, in the model's own names.

    >>> milpdist.show("samples/knapsack.lp")
    samples/knapsack.lp
    1 row, 5 columns, 5 nonzeros
    fingerprint 7b4750d4384843317a852e50c328b8b1
    minimize 1.00 × R·B
    share  count  constraint
    1.0e0      1  1.00 × R·B ≤ R
                    1 row weight (knapsack)
    """
    with Call(**options) as call:
        call.metric = metric
        [sources] = call.sets("names or form", models=models)
        found = _native.show(sources, call.metric, call)
    rows = records(Template, (line for _, lines in found for line in lines))
    return Shown(rows, "\n".join(text for text, _ in found))
