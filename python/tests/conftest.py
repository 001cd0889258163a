import json
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

import milpdist

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_a_copy_of_the_samples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def instances(tmp_path_factory):
    """A folder of three generated instances of each formulation."""
    folder = tmp_path_factory.mktemp("instances")
    milpdist.generate(folder, n=3, size=8)
    return folder.as_posix()


@pytest.fixture(scope="session")
def command():
    """The command that was installed with the package."""
    found = shutil.which("milpdist", path=sysconfig.get_path("scripts"))
    assert found
    return found


@pytest.fixture
def shell(command):
    def run(*words):
        return subprocess.run([command, *map(str, words)], check=True, capture_output=True, encoding="utf-8").stdout

    return run


@pytest.fixture
def shell_json(shell):
    return lambda *words: [*map(json.loads, shell(*words, "--format", "json").splitlines())]
