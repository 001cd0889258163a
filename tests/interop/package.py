"""Runs each package in a process of its own, since some clash and some crash."""

import importlib
import importlib.util
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context

# The name in `with_NAME.py`, and the module that it needs.
MODULES = {
    "highs": "highspy",
    "scip": "pyscipopt",
    "pulp": "pulp",
    "pyomo": "pyomo",
    "ortools": "ortools",
    "linopy": "linopy",
    "mip": "mip",
    "glpk": "swiglpk",
    "gurobi": "gurobipy",
    "cplex": "cplex",
    "xpress": "xpress",
    "copt": "coptpy",
}

# These are proprietary, or under the GPL, and are checked only where they are installed.
OPTIONAL = {"glpk", "gurobi", "cplex", "xpress", "copt"}


class Refusal(Exception):
    """The package raised an error, or ended its process."""


def is_installed(name):
    return importlib.util.find_spec(MODULES[name]) is not None


def silence():
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)


def call(name, item, arguments):
    found = getattr(importlib.import_module(f"{__package__}.with_{name}"), item, None)
    if not arguments:
        return callable(found) or found
    try:
        return found(*arguments)
    except Exception as error:  # noqa: BLE001
        raise Refusal(f"{type(error).__name__}: {error}") from None


class Package:
    def __init__(self, name):
        self.name = name
        self.start()
        self.traits, self.forms = self.call("TRAITS"), self.call("FORMS")
        self.named_forms = self.call("NAMED_FORMS") or self.forms[:2]
        self.reads, self.copies = self.call("read"), self.call("copy")

    def start(self):
        self.process = ProcessPoolExecutor(1, get_context("spawn"), silence)

    def call(self, item, *arguments):
        """Calls a function. With no arguments, gives a constant, or whether there is such a function."""
        try:
            return self.process.submit(call, self.name, item, arguments).result()
        except BrokenExecutor:
            self.start()
            raise Refusal("the process ended") from None
