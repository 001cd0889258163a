"""What holds of the objects of every package."""

from pathlib import Path

from interop import cases

import milpdist

METRICS = ["paper", "extended", "invariant"]
PROBLEMS = cases.plain() | cases.traits()
REFUSED = {"interop.with_pulp": ["free-row"], "interop.with_pyomo": ["free-row", "empty-row", "set-weights"]}


def cases_for(package):
    """The models that it can state."""
    refused = REFUSED.get(package.__name__, [])
    return [name for name, problem in PROBLEMS.items() if problem.traits() <= package.TRAITS and name not in refused]


def forms(model):
    return [milpdist.form(model, metric=metric) for metric in METRICS]


def is_copy(model, other):
    return [it.relation for it in milpdist.duplicates(model, against=other)] == ["copy"]


def of_text(text):
    """A file with this LP text."""
    Path("expected.lp").write_text(text)
    return "expected.lp"


def check_against_its_file(package, case, ending):
    """The object has the forms of the file that its package writes, and still writes that file afterwards."""
    model, untouched = package.build(PROBLEMS[case]), package.build(PROBLEMS[case])
    found = forms(model)
    milpdist.write(model, "ours.mps")
    after, before = Path(f"after.{ending}"), Path(f"before.{ending}")
    package.save(model, after)
    package.save(untouched, before)
    assert after.read_bytes() == before.read_bytes()
    assert found == forms(before) == forms("ours.mps")
