"""The models that every package is asked to write, and to read from our files."""

from dataclasses import replace

from .problem import INF, Problem, Row, Sos, Variable

BASE = Problem(
    [
        Variable("open", 0, 1, 7, integer=True),
        Variable("crates", 0, INF, 2, integer=True),
        Variable("shift", -3, 4, -1, integer=True),
        Variable("flow", 0, INF, 1),
        Variable("stock", -INF, INF, 1.25),
        Variable("debt", -INF, -2, -1.5),
    ],
    [
        Row("supply", -INF, {3: 1, 0: -40}, 0),
        Row("demand", 12.5, {3: 1, 1: 0.3}, INF),
        Row("balance", 1, {4: 1, 2: -1, 5: 1}, 1),
        Row("credit", -6, {5: 1, 0: -1}, INF),
    ],
)

NAMES = [
    *("ship_north-east", "stock_2030-01", "a+b", "a*b", "a^2", "a/b", "a:b", "a<b", "a=b"),
    *("x[1,2]", "x[a-b]", "x[a b]", "x[a", "x]", "x(1,2)", "x(a-b)", "x('a',_1)", "x{1}", "x,y"),
    *("a b", "a\\b", "a;b", "a!", "a.b", "a#1@b", "a%41", "a|b~", 'a"b', "a->b", "süß", "m²", "東京"),
    *("a–b", "7up", "2030-01", "1", ".a", "_a", "$a", "*a", "-a", "[a]", "(a)", "/a", ",a", "a,"),
    *("e", "e1", "E9x", "eel", "east", "inflow", "nano", "inf", "free", "end", "st", "bin", "min"),
    *("bounds", "general", "S1", "RHS", "MARKER", "obj", "delayed", "n" * 255, "n" * 300, "é" * 99),
]

# Models in which every trait binds, with their optima and the solvers that must find them.
OPTIMA = {
    "awkward": (
        (
            "max\n st1: 2 end + 3 x[a-b, c] + e1 + süß + 0.5 semi + 4\nst\n"
            " r: -0.3 <= end + x[a-b, c] - e1 <= 0.1\n r: süß + e1 + semi <= 6\n free: end <= inf\n"
            " empty: >= -1\nbounds\n 7 <= semi <= 9\n e1 <= 4.5\ngeneral\n x[a-b, c]\nsemis\n semi\nend\n"
        ),
        23.2,
        ["highs", "scip"],
    ),
    "semi-integers": (
        "max\n a + b\nst\n a <= 4.5\n b <= 2.5\nbounds\n 3 <= a <= 9\n 3 <= b <= 9\ngeneral\n a b\nsemis\n a b\nend\n",
        4,
        ["highs", "scip"],
    ),
    "conditions": (
        (
            "max\n a + 2 b + 4 c + 8 z + d\nst\n on: z = 1 -> 1 <= c <= 2\nlazy constraints\n 0 <= d <= 0.5\n"
            "user cuts\n a + b <= 6\nbounds\n a <= 3\n b <= 3\n c <= 3\nbinary\n z\n"
            "sos\n s: S1:: a:1 b:2\nend\n"
        ),
        22.5,
        ["scip"],
    ),
}


def extended(variables=(), rows=(), **changes):
    return replace(BASE, variables=[*BASE.variables, *variables], rows=[*BASE.rows, *rows], **changes)


def with_variables(*variables):
    columns = range(len(BASE.variables), len(BASE.variables) + len(variables))
    return extended(variables, [Row("total", -INF, {3: 2, **dict.fromkeys(columns, 1)}, 90)])


def plain():
    """Models that every package can state."""
    base = extended([Variable("unused", 0, 5, 0)], [Row("band", 2, {1: 1, 2: 2}, 9)])
    free = replace(base, variables=[replace(v, cost=0) for v in base.variables])
    return {
        "minimum": base,
        "maximum": replace(base, maximize=True),
        "constant": replace(base, constant=11.5),
        "maximum-constant": replace(base, maximize=True, constant=-4),
        "no-objective": free,
        "only-constant": replace(free, constant=3),
    }


def traits():
    """One model for each trait, so that a fault in one hides no other."""
    lazy = Row("late", -INF, {1: 1, 3: 1}, 70, "Lazy")
    cut = Row("hint", 1, {1: 1, 3: 2}, INF, "UserCut")
    on = Row("on", -INF, {1: 1, 3: 3}, 60, indicator=(0, 1))
    off = Row("off", 2, {1: -1, 2: 1}, 2, indicator=(0, 0))
    sets = [Sos("pick", 1, {1: 1, 3: 2}), Sos("near", 2, {1: 1, 2: 2.5, 3: 4})]
    batch = Variable("batch", 2, 10, 3, semi=True)
    lots = Variable("lots", 3, 12, 4, integer=True, semi=True)
    many = [Variable(f"item_number_{j}", 0, 1 + j % 3, 10 + j, j % 2 == 0) for j in range(90)]
    return {
        "bounds": with_variables(
            Variable("pin", 4, 4, 3),
            Variable("floor", 2.5, INF, 4),
            Variable("dip", -7, -1, 5),
            Variable("roof", -INF, 6, -6),
            Variable("nil", -INF, 0, -7),
            Variable("whole", -INF, INF, 8, integer=True),
            Variable("least", 2, INF, 9, integer=True),
            Variable("most", -INF, 5, -10, integer=True),
            Variable("chosen", 1, 1, 11, integer=True),
            Variable("barred", 0, 0, 12, integer=True),
        ),
        "numbers": extended(rows=[Row("scale", -2e-5, {1: 1.5e-6, 3: -2.5e9, 4: 1 / 3}, INF)]),
        "ranges": extended(rows=[Row("low", -9, {2: 1}, -1), Row("wide", -4, {1: -1, 2: 3}, 0)]),
        "free-row": extended(rows=[Row("watch", -INF, {1: 1, 3: 5}, INF)]),
        "empty-row": replace(BASE, rows=[Row("void", -1, {}, INF), *BASE.rows]),
        "no-rows": replace(BASE, rows=[]),
        "long-rows": with_variables(*many),
        "semi": with_variables(batch, Variable("unit", 1, 8, 4, semi=True)),
        "semi-from-zero": with_variables(replace(batch, lower=0)),
        "semi-unbounded": with_variables(replace(batch, upper=INF)),
        "semi-integer": with_variables(batch, lots),
        "semi-integer-from-one": with_variables(replace(lots, lower=1)),
        "sets": extended(sets=sets),
        "set-weights": extended(sets=[Sos("pick", 2, {3: -2, 4: 0, 5: 1})]),
        "one-set": extended(sets=[Sos("pick", 1, {3: 1, 4: 2})]),
        "indicators": extended(rows=[on, off]),
        "indicator-range": extended(rows=[replace(on, lower=3)]),
        "lazy": extended(rows=[lazy]),
        "lazy-range": extended(rows=[replace(lazy, lower=3)]),
        "cuts": extended(rows=[cut]),
        "lazy-and-cuts": extended(rows=[lazy, cut]),
        "objectives": extended(second_objective={1: 5, 3: -2}),
        "everything": extended([batch, lots], [on, off, lazy, cut], sets=sets, constant=2),
    }


def names():
    """Each odd name on a variable that only the rows show, on a listed one, and on a row."""

    def renamed(items, index, name):
        return [replace(item, name=name) if at == index else item for at, item in enumerate(items)]

    found = {}
    for number, name in enumerate(NAMES):
        for place, column in (("unlisted", 3), ("listed", 2)):
            variables = renamed(BASE.variables, column, name)
            found[f"name-{number}-{place}"] = replace(BASE, variables=variables)
        found[f"name-{number}-row"] = replace(BASE, rows=renamed(BASE.rows, 1, name))
    return found
