"""A model in plain data, and the test of whether two are the same."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace

INF = math.inf


@dataclass(frozen=True)
class Variable:
    name: str
    lower: float
    upper: float
    cost: float
    integer: bool = False
    semi: bool = False


@dataclass(frozen=True)
class Row:
    name: str
    lower: float
    terms: dict[int, float]
    upper: float
    kind: str = "Ordinary"
    indicator: tuple[int, int] | None = None

    def sides(self):
        """The row as one-sided rows: a suffix for the name, a relation and a number."""
        if self.lower == self.upper:
            return [("", "=", self.lower)]
        if self.lower == -INF:
            return [("", "<", self.upper)]
        if self.upper == INF:
            return [("", ">", self.lower)]
        return [("_low", ">", self.lower), ("_high", "<", self.upper)]

    def compare(self, terms, relation, side):
        """Applies a relation of `sides` to a package's own expression."""
        if relation == "=":
            return terms == side
        return terms <= side if relation == "<" else terms >= side

    def is_range(self):
        return len(self.sides()) == 2


@dataclass(frozen=True)
class Sos:
    name: str
    order: int
    members: dict[int, float]


@dataclass(frozen=True)
class Problem:
    variables: list[Variable]
    rows: list[Row]
    sets: list[Sos] = field(default_factory=list)
    maximize: bool = False
    constant: float = 0
    second_objective: dict[int, float] = field(default_factory=dict)

    def traits(self):
        """What the model has that some package lacks."""
        found = {row.kind for row in self.rows} - {"Ordinary"}
        found |= {"indicator" for row in self.rows if row.indicator}
        found |= {"semi-integer" if v.integer else "semi" for v in self.variables if v.semi}
        found |= {"sos" for _ in self.sets}
        return found | {"objectives" for _ in self.second_objective}


def finite(bound):
    return bound if math.isfinite(bound) else None


def sides_of(relation, side):
    """The lower and upper sides that a relation, in any package's spelling, gives."""
    return (-INF if relation in "<L" else side, INF if relation in ">G" else side)


def rounded(value):
    """Some writers keep few digits, and each package has its own infinity."""
    return math.copysign(INF, value) if abs(value) >= 1e20 else float(f"{value:.6g}") + 0.0


def facts(problem):
    """All that a model says, without its names or its order. A variable is known by its cost and
    its domain, so the test models give each its own."""
    sign = -1 if problem.maximize else 1
    keys = [
        v and (rounded(sign * v.cost), rounded(v.lower), rounded(v.upper), v.integer, v.semi) for v in problem.variables
    ]

    def keyed(terms):
        return tuple(sorted((keys[j], rounded(a)) for j, a in terms.items() if a))

    found = Counter(("variable", key) for key in keys if key)
    found["constant", rounded(sign * problem.constant)] += 1
    for row in problem.rows:
        condition = row.indicator and (keys[row.indicator[0]], int(row.indicator[1]))
        for scale, side in ((-1, row.lower), (1, row.upper)):
            terms = keyed({j: scale * a for j, a in row.terms.items()})
            if terms and rounded(scale * side) < INF:
                found[row.kind, condition, terms, rounded(scale * side)] += 1
    for sos in problem.sets:
        found["set", sos.order, *(keys[j] for j in sorted(sos.members, key=sos.members.get))] += 1
    return found


def without_auxiliaries(problem):
    """Undoes the ways in which writers restate a model: a variable that is fixed or unused and in no
    row with another, the slack of a two-sided row, and an integer that equals a semi-continuous
    variable. The test models have none of their own, but for an unused variable and fixed ones."""
    variables, rows, constant = [*problem.variables], [*problem.rows], problem.constant
    for j, v in enumerate(problem.variables):
        held = [row for row in rows if row.terms.get(j)]
        if v.semi or any(j in sos.members for sos in problem.sets):
            continue
        alone = all(len(row.terms) == 1 for row in held)
        pins = [row.lower / row.terms[j] for row in held if row.lower == row.upper]
        pins += [v.lower] * (v.lower == v.upper)
        if alone and (pins or not (held or v.cost)):
            constant += v.cost * (pins[0] if pins else 0)
            replacement = []
        elif v.cost == 0 and len(pins) == len(held) == 1 and abs(held[0].terms[j]) == 1:
            [row] = held
            others = {k: a for k, a in row.terms.items() if k != j}
            ends = sorted(row.lower - row.terms[j] * end for end in (v.lower, v.upper))
            replacement = [replace(row, lower=ends[0], terms=others, upper=ends[1])]
            if v.integer:
                if len(others) > 1 or not variables[k := next(iter(others))].semi:
                    continue
                variables[k] = replace(variables[k], integer=True)
        else:
            continue
        rows = [row for row in rows if row not in held] + replacement
        variables[j] = None
    return replace(problem, variables=variables, rows=rows, constant=constant)


def difference(found, expected):
    """How two models differ, or nothing."""
    a, b = (facts(without_auxiliaries(problem)) for problem in (found, expected))
    return "" if a == b else f"has {[*(a - b)][:2]} and lacks {[*(b - a)][:2]}"
