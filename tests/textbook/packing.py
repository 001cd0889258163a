"""Packing, covering and assignment, as coursework and scripts write them. Model-written."""

from pulp import LpVariable, lpSum
from registry import graph, maximise, model, numbers, pairs

V = LpVariable.dicts


@model("knapsack")
def hiking_trip(p, r):
    items = {"tent": (5, 60), "stove": (3, 50), "rope": (1, 10), "camera": (2, 35), "food": (4, 70)}
    take = V("take", items, cat="Binary")
    maximise(p, lpSum(items[i][1] * take[i] for i in items))
    p += lpSum(items[i][0] * take[i] for i in items) <= 9, "weight"


@model("knapsack")
def project_budget(p, r):
    x = V("fund", range(40), cat="Binary")
    maximise(p, lpSum(round(r.uniform(1, 9), 2) * x[i] for i in x))
    p += lpSum(round(r.uniform(0.5, 4), 2) * x[i] for i in x) <= 25.5, "budget"


@model("knapsack")
def cargo_units(p, r):
    x = V("crates", range(6), 0, cat="Integer")
    maximise(p, lpSum(r.randint(10, 90) * x[i] for i in x))
    p += lpSum(r.randint(3, 20) * x[i] for i in x) <= 100


@model("multidimensional-knapsack")
def capital_budgeting(p, r):
    x = V("project", range(7), cat="Binary")
    maximise(p, lpSum(r.randint(10, 60) * x[i] for i in x))
    for year in range(3):
        p += lpSum(r.randint(1, 12) * x[i] for i in x) <= 25, f"year_{year}"


@model("multidimensional-knapsack")
def many_resources(p, r):
    x = V("x", range(100), cat="Binary")
    maximise(p, lpSum(r.randint(200, 1000) * x[i] for i in x))
    for _ in range(10):
        p += lpSum(r.randint(0, 1000) * x[i] for i in x) <= 12000


@model("multiple-knapsack")
def load_vans(p, r):
    items, vans = range(15), range(5)
    weight, value = numbers(r, items, 20, 50), numbers(r, items, 10, 50)
    x = V("x", pairs(items, vans), cat="Binary")
    maximise(p, lpSum(value[i] * x[i, b] for i, b in x))
    for i in items:
        p += lpSum(x[i, b] for b in vans) <= 1
    for b in vans:
        p += lpSum(weight[i] * x[i, b] for i in items) <= 100


def bins(p, r, items, count, cost):
    weight = numbers(r, range(items), 10, 60)
    x, y = V("in", pairs(weight, range(count)), cat="Binary"), V("used", range(count), cat="Binary")
    p += lpSum(cost(b) * y[b] for b in y)
    for i in weight:
        p += lpSum(x[i, b] for b in y) == 1, f"place_{i}"
    for b in y:
        p += lpSum(weight[i] * x[i, b] for i in weight) <= 100 * y[b], f"capacity_{b}"
    return x, y


@model("bin-packing")
def boxes(p, r):
    bins(p, r, 11, 11, lambda _: 1)


@model("bin-packing")
def boxes_that_cost_forty(p, r):
    bins(p, r, 8, 4, lambda _: 40)


@model("bin-packing")
def servers_in_order(p, r):
    _, y = bins(p, r, 40, 18, lambda _: 1)
    for b in range(17):
        p += y[b] >= y[b + 1]


@model("bin-packing-conflicts")
def chemicals(p, r):
    x, y = bins(p, r, 12, 6, lambda _: 1)
    for i, j in graph(r, 12, 0.1):
        for b in y:
            p += x[i, b] + x[j, b] <= 1


@model("cutting-stock")
def paper_rolls(p, r):
    width, demand = {"a": 45, "b": 36, "c": 31, "d": 14}, {"a": 9, "b": 6, "c": 4, "d": 12}
    y, x = V("roll", range(15), cat="Binary"), V("cut", pairs(width, range(15)), 0, cat="Integer")
    p += lpSum(y.values())
    for i in width:
        p += lpSum(x[i, k] for k in y) >= demand[i]
    for k in y:
        p += lpSum(width[i] * x[i, k] for i in width) <= 100 * y[k]


@model("cutting-stock")
def steel_patterns(p, r):
    sizes = [3, 5, 7, 9]
    every = [(a, b, c, d) for a in range(7) for b in range(5) for c in range(3) for d in range(3)]
    patterns = [n for n in every if 17 < sum(k * s for k, s in zip(n, sizes)) <= 20]
    x = V("pattern", range(len(patterns)), 0, cat="Integer")
    p += lpSum(x.values())
    for i, demand in enumerate([25, 20, 18, 15]):
        p += lpSum(n[i] * x[k] for k, n in enumerate(patterns)) >= demand


@model("set-covering")
def fire_stations(p, r):
    x = V("station", range(9), cat="Binary")
    p += lpSum(r.randint(2, 9) * x[j] for j in x)
    for _ in range(14):
        p += lpSum(x[j] for j in r.sample(range(9), r.randint(2, 4))) >= 1


@model("set-covering")
def test_suite(p, r):
    x = V("test", range(300), cat="Binary")
    p += lpSum(r.randint(1, 100) * x[j] for j in x)
    for _ in range(80):
        p += lpSum(x[j] for j in r.sample(range(300), 15)) >= 1


@model("set-partitioning")
def crew_pairings(p, r):
    routes = [r.sample(range(12), r.randint(1, 4)) for _ in range(60)]
    x = V("pairing", range(60), cat="Binary")
    p += lpSum(r.randint(300, 900) * x[j] for j in x)
    for flight in range(12):
        p += lpSum(x[j] for j in x if flight in routes[j]) == 1


@model("set-packing")
def auction(p, r):
    bids = [r.sample(range(10), r.randint(1, 4)) for _ in range(25)]
    x = V("accept", range(25), cat="Binary")
    maximise(p, lpSum(r.randint(5, 50) * x[j] for j in x))
    for good in range(10):
        p += lpSum(x[j] for j in x if good in bids[j]) <= 1


@model("assignment")
def workers_and_tasks(p, r):
    x = V("x", pairs(range(5), range(4)), cat="Binary")
    p += lpSum(r.randint(35, 120) * x[k] for k in x)
    for w in range(5):
        p += lpSum(x[w, t] for t in range(4)) <= 1
    for t in range(4):
        p += lpSum(x[w, t] for w in range(5)) == 1


@model("assignment")
def best_matches(p, r):
    x = V("match", pairs(range(12), range(12)), cat="Binary")
    maximise(p, lpSum(r.randint(1, 10) * x[k] for k in x))
    for i in range(12):
        p += lpSum(x[i, j] for j in range(12)) == 1
        p += lpSum(x[j, i] for j in range(12)) == 1


@model("generalized-assignment")
def jobs_on_agents(p, r):
    x = V("x", pairs(range(3), range(8)), cat="Binary")
    p += lpSum(r.randint(10, 30) * x[k] for k in x)
    for j in range(8):
        p += lpSum(x[a, j] for a in range(3)) == 1
    for a in range(3):
        p += lpSum(r.randint(5, 20) * x[a, j] for j in range(8)) <= 45


@model("generalized-assignment")
def consultants(p, r):
    x = V("x", pairs(range(6), range(30)), cat="Binary")
    maximise(p, lpSum(r.randint(15, 25) * x[k] for k in x))
    for j in range(30):
        p += lpSum(x[a, j] for a in range(6)) == 1
    for a in range(6):
        p += lpSum(r.randint(5, 25) * x[a, j] for j in range(30)) <= r.randint(60, 80)


@model("quadratic-assignment")
def plant_layout(p, r):
    n = range(4)
    x = V("x", pairs(n, n), cat="Binary")
    y = V("y", [(i, j, k, m) for i, j in x for k, m in x if i < k and j != m], 0)
    p += lpSum(r.randint(2, 60) * y[k] for k in y)
    for i in n:
        p += lpSum(x[i, j] for j in n) == 1
        p += lpSum(x[j, i] for j in n) == 1
    for i, j, k, m in y:
        p += y[i, j, k, m] >= x[i, j] + x[k, m] - 1


@model("independent-set")
def no_two_neighbours(p, r):
    x = V("x", range(20), cat="Binary")
    maximise(p, lpSum(x.values()))
    for u, v in graph(r, 20, 0.2):
        p += x[u] + x[v] <= 1


@model("vertex-cover")
def cameras(p, r):
    x = V("camera", range(10), cat="Binary")
    p += lpSum(x.values())
    for u, v in graph(r, 10, 0.25):
        p += x[u] + x[v] >= 1


@model("vertex-cover")
def weighted_guards(p, r):
    x = V("guard", range(60), cat="Binary")
    p += lpSum(r.randint(1, 20) * x[v] for v in x)
    for u, v in graph(r, 60, 0.1):
        p += x[u] + x[v] >= 1


@model("dominating-set")
def routers(p, r):
    x, edges = V("router", range(25), cat="Binary"), graph(r, 25, 0.1)
    p += lpSum(x.values())
    for v in x:
        p += x[v] + lpSum(x[a + b - v] for a, b in edges if v in (a, b)) >= 1


@model("max-cut")
def two_camps(p, r):
    edges = graph(r, 10, 0.4)
    side, cut = V("side", range(10), cat="Binary"), V("cut", edges, cat="Binary")
    maximise(p, lpSum(r.randint(1, 9) * cut[e] for e in edges))
    for u, v in edges:
        p += cut[u, v] <= side[u] + side[v]
        p += cut[u, v] <= 2 - side[u] - side[v]


@model("graph-coloring")
def map_colours(p, r):
    x, w = V("x", pairs(range(10), range(4)), cat="Binary"), V("w", range(4), cat="Binary")
    p += lpSum(w.values())
    for v in range(10):
        p += lpSum(x[v, c] for c in w) == 1
    for u, v in graph(r, 10, 0.25):
        for c in w:
            p += x[u, c] + x[v, c] <= w[c]


@model("graph-coloring")
def exam_slots(p, r):
    x, w = V("x", pairs(range(18), range(7)), cat="Binary"), V("w", range(7), cat="Binary")
    p += lpSum(w.values())
    for v in range(18):
        p += lpSum(x[v, c] for c in w) == 1
        for c in w:
            p += x[v, c] <= w[c]
    for u, v in graph(r, 18, 0.2):
        for c in w:
            p += x[u, c] + x[v, c] <= 1


@model("satisfiability")
def three_sat(p, r):
    x = V("x", range(20), cat="Binary")
    for _ in range(80):
        p += lpSum(x[v] if r.random() < 0.5 else 1 - x[v] for v in r.sample(range(20), 3)) >= 1
