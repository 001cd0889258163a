"""The shell sessions in the recipes and in the rest of the manual."""

import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [it for it in sorted(DOCS.glob("**/*.md")) if "```console" in it.read_text("utf-8")]


def steps(page):
    """Each `$ ` line of the page's console blocks, with the output that is shown under it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            yield step.split("\n", 1)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_commands_print_what_it_shows(page, command):
    environment = os.environ | {"PATH": f"{Path(command).parent}{os.pathsep}{os.environ['PATH']}"}
    session = [*steps(page)]
    assert session
    for line, shown in session:
        # A terminal shows both streams. As in a doctest, `...` stands for any text.
        printed = subprocess.check_output(line, shell=True, env=environment, stderr=subprocess.STDOUT, encoding="utf-8")
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"$ {line}\n{printed}"
