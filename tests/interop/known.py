"""The faults that are another package's. Each is a pattern for `FILE: FAULT`, with its reason."""

import re

SEMI = r"(semi[\w-]*|everything)"
SPECIAL = r"(semi|set|one-set|indicator|lazy|cuts|everything)[\w-]*"

# Files that do not say what their writer was told.
THEIRS = {
    "pulp": {
        r"[\w-]*constant\.\w+: has \[\('constant'": "it leaves out the objective's constant",
    },
    "linopy": {r"name-20-\w+\.named\.lp: has": "a backslash in a name starts a comment"},
    "mip": {r"maximum[\w-]*\.mps: \w+ distance": "it leaves the sense out of MPS"},
    "glpk": {r"no-rows\.lp: .*not a model": "it writes nothing of a model that has no rows"},
}

# What a package cannot read, however it is written.
OURS = {
    "highs": {
        r"(set|one-set|indicator|lazy|cuts|everything)[\w-]*\.\w+: refused": "it has no such traits",
        r"lazy(-range)?\.mps: differs": "it reads lazy rows as ordinary ones",
    },
    "scip": {rf"{SPECIAL}\.\w+: differs": "it restates these, so the optima check them"},
    "ortools": {
        r".*\.lp: refused: NotImplementedError": "it reads another LP format",
        r"semi[\w-]*\.mps: differs": "it has no semi-continuous variables",
        r"(set|one-set|cuts|lazy-and-cuts|everything)[\w-]*\.mps: refused": "it has no such traits",
    },
    "mip": {
        rf"{SPECIAL}\.\w+: differs": "it has no such traits, or its API hides them",
        r".*Unknow sense": "its API has no two-sided or free rows",
        r"name-68-\w+\.mps: refused: the process ended": "Cbc fails on a name of 198 bytes",
    },
    "glpk": {
        rf"{SPECIAL}\.\w+: refused": "it has no such traits",
        r"maximum[\w-]*\.mps: refused": "it has no OBJSENSE",
        r"(only-)?constant\.mps: differs": "it gives the objective's constant the other sign",
        r"no-rows\.lp: refused": "it needs a row",
    },
    "xpress": {
        r"semi-from-zero\.\w+: differs": "it turns a threshold of 0 into 1",
        r"(semi-integer[\w-]*|everything)\.lp: differs": "it has an LP section of its own for these",
    },
    "copt": {rf"{SEMI}\.\w+: ": "it has no semi-continuous variables"},
}


def unexpected(whose, reasons, faults):
    """Yields each fault that has no reason, and each reason that no longer has a fault."""
    lines = [f"{file}: {fault}" for file, fault in faults]
    for line in lines:
        if not any(re.match(pattern, line) for pattern in reasons):
            yield f"{whose} {line}"
    for pattern, reason in reasons.items():
        if not any(re.match(pattern, line) for line in lines):
            yield f"{whose} files: it is no longer so that {reason}"
