"""The examples in docstrings and in the manual, and the stubs."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import milpdist

ROOT = Path(__file__).parents[2]
PUBLIC = {name: getattr(milpdist, name) for name in milpdist.__all__ if name != "__version__"}
WITH_EXAMPLES = {"milpdist": milpdist, "Index": milpdist.Index}
WITH_EXAMPLES |= {name: it for name, it in PUBLIC.items() if inspect.isfunction(it)}
PAGES = [it for it in [ROOT / "python/README.md", *ROOT.glob("docs/**/*.md")] if ">>>" in it.read_text("utf-8")]


def check(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > 0
    assert failed == 0


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_a_docstring_s_example_runs(name):
    check(inspect.getdoc(WITH_EXAMPLES[name]), name, {"milpdist": milpdist})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_examples_run(page):
    # The fence would count as output. A blank line in its place keeps the line numbers.
    check(re.sub(r"^```.*", "", page.read_text("utf-8"), flags=re.MULTILINE), page.name, {})


def test_the_manual_names_every_function():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in WITH_EXAMPLES if f"`{name}" not in page] == []


def test_all_that_is_public_is_documented_and_listed():
    assert [name for name, it in PUBLIC.items() if not it.__doc__] == []
    assert {*PUBLIC} <= {*dir(milpdist)}


def test_the_stubs_are_true_of_the_module():
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "milpdist._native"], check=True)


def test_a_type_checker_sees_the_types():
    Path("user.py").write_text(
        "import milpdist\n"
        "near: float = milpdist.knn('a', ['b'], alpha=2)[0].distance\n"
        "name: int = milpdist.Index()['a'].name\n"
        "milpdist.distance('a', 'b', metric='papre')\n"
        "milpdist.cluster('a', alhpa=2)\n"
    )
    found = subprocess.run([sys.executable, "-m", "mypy", "user.py"], capture_output=True, text=True, check=False)
    assert re.findall(r"^user.py:(\d+): error", found.stdout, re.MULTILINE) == ["3", "4", "5"]
