"""Flows, locations and routes, as coursework and scripts write them. Model-written."""

from pulp import LpVariable, lpSum
from registry import graph, model, numbers, pairs

V = LpVariable.dicts


@model("transportation")
def canneries(p, r):
    supply, demand = {"seattle": 350, "san_diego": 600}, {"ny": 325, "chicago": 300, "topeka": 275}
    x = V("ship", pairs(supply, demand), 0)
    p += lpSum(round(r.uniform(0.12, 0.23), 3) * x[k] for k in x)
    for s, most in supply.items():
        p += lpSum(x[s, d] for d in demand) <= most, f"supply_{s}"
    for d, least in demand.items():
        p += lpSum(x[s, d] for s in supply) >= least, f"demand_{d}"


@model("transportation")
def crates_to_bars(p, r):
    x = V("route", pairs(range(3), range(5)), 0, cat="Integer")
    p += lpSum(r.randint(1, 5) * x[k] for k in x)
    for w in range(3):
        p += lpSum(x[w, b] for b in range(5)) <= r.randint(1500, 4000)
    for b in range(5):
        p += lpSum(x[w, b] for w in range(3)) >= r.randint(200, 900)


@model("transportation")
def balanced_depots(p, r):
    x = V("x", pairs(range(8), range(20)), 0)
    p += lpSum(r.randint(4, 40) * x[k] for k in x)
    for i in range(8):
        p += lpSum(x[i, j] for j in range(20)) == 50
    for j in range(20):
        p += lpSum(x[i, j] for i in range(8)) == 20


@model("min-cost-flow")
def pipelines(p, r):
    arcs = graph(r, 9, 0.35)
    f = {(i, j): LpVariable(f"flow_{i}_{j}", 0, r.randint(20, 40)) for i, j in arcs}
    p += lpSum(r.randint(1, 9) * f[a] for a in arcs)
    for v in range(9):
        net = lpSum(f[a] for a in arcs if a[0] == v) - lpSum(f[a] for a in arcs if a[1] == v)
        p += net == {0: 20, 8: -15, 5: -5}.get(v, 0)


@model("min-cost-flow")
def capacities_as_rows(p, r):
    arcs = graph(r, 30, 0.15)
    f = V("f", arcs, 0)
    p += lpSum(r.randint(2, 30) * f[a] for a in arcs)
    for a in arcs:
        p += f[a] <= r.randint(50, 90)
    for v in range(30):
        inflow, outflow = (lpSum(f[a] for a in arcs if a[end] == v) for end in (1, 0))
        p += inflow + {0: 45, 29: -45}.get(v, 0) == outflow


@model("network-design")
def open_links(p, r):
    arcs = graph(r, 10, 0.3)
    f, y = V("f", arcs, 0), V("open", arcs, cat="Binary")
    p += lpSum(r.randint(1, 5) * f[a] + r.randint(30, 90) * y[a] for a in arcs)
    for v in range(10):
        net = lpSum(f[a] for a in arcs if a[0] == v) - lpSum(f[a] for a in arcs if a[1] == v)
        p += net == {0: 30, 9: -18, 6: -12}.get(v, 0)
    for a in arcs:
        p += f[a] <= 30 * y[a]


@model("steiner-tree")
def connect_terminals(p, r):
    edges, terminals = graph(r, 12, 0.2), [3, 7, 11]
    arcs = edges + [(j, i) for i, j in edges]
    y, f = V("edge", edges, cat="Binary"), V("f", pairs(terminals, arcs), 0)
    p += lpSum(r.randint(2, 20) * y[e] for e in edges)
    for t in terminals:
        for v in range(12):
            out, into = (lpSum(f[t, a] for a in arcs if a[end] == v) for end in (0, 1))
            p += out - into == (v == 0) - (v == t)
        for i, j in edges:
            p += f[t, (i, j)] + f[t, (j, i)] <= y[i, j]


def sites(p, r, count, customers, cat):
    y, x = V("open", range(count), cat="Binary"), V("serve", pairs(range(count), range(customers)), 0, 1, cat)
    for j in range(customers):
        p += lpSum(x[i, j] for i in y) == 1
    return x, y


@model("facility-location")
def supermarkets(p, r):
    x, y = sites(p, r, 9, 4, "Continuous")
    p += lpSum(r.randint(2, 4) * y[i] for i in y) + lpSum(r.uniform(1, 3) * x[k] for k in x)
    for i, j in x:
        p += x[i, j] <= y[i]


@model("facility-location")
def depots_with_one_link(p, r):
    x, y = sites(p, r, 6, 25, "Integer")
    p += lpSum(r.randint(200, 400) * y[i] for i in y) + lpSum(r.randint(5, 60) * x[k] for k in x)
    for i in y:
        p += lpSum(x[i, j] for j in range(25)) <= 25 * y[i]


@model("capacitated-facility-location")
def plants(p, r):
    demand = numbers(r, range(4), 14, 20)
    y, x = V("open", range(5), cat="Binary"), V("ship", pairs(range(5), demand), 0)
    p += lpSum(r.randint(12000, 17000) * y[i] for i in y) + lpSum(r.randint(1200, 4000) * x[k] for k in x)
    for i in y:
        p += lpSum(x[i, j] for j in demand) <= r.randint(17, 22) * y[i]
    for j in demand:
        p += lpSum(x[i, j] for i in y) == demand[j]


@model("capacitated-facility-location")
def single_source(p, r):
    x, y = sites(p, r, 5, 20, "Integer")
    demand = numbers(r, range(20), 5, 35)
    p += lpSum(r.randint(300, 700) * y[i] for i in y) + lpSum(r.randint(5, 90) * x[k] for k in x)
    for i in y:
        p += lpSum(demand[j] * x[i, j] for j in demand) <= 150 * y[i]


@model("capacitated-facility-location")
def warehouses_with_strong_links(p, r):
    demand = numbers(r, range(15), 50, 250)
    y, x = V("open", range(6), cat="Binary"), V("ship", pairs(range(6), demand), 0)
    p += lpSum(1000 * y[i] for i in y) + lpSum(r.randint(2, 10) * x[k] for k in x)
    for j in demand:
        p += lpSum(x[i, j] for i in y) >= demand[j]
    for i in y:
        p += lpSum(x[i, j] for j in demand) <= 700 * y[i]
        for j in demand:
            p += x[i, j] <= demand[j] * y[i]


@model("p-median")
def three_clinics(p, r):
    x, y = sites(p, r, 8, 20, "Integer")
    p += lpSum(r.randint(5, 900) * x[k] for k in x)
    p += lpSum(y.values()) == 3
    for i, j in x:
        p += x[i, j] <= y[i]


@model("hub-location")
def airline_hubs(p, r):
    n = range(5)
    hub, x = V("hub", n, cat="Binary"), V("x", [(i, j, k, m) for i, j in pairs(n, n) if i != j for k, m in pairs(n, n)], 0)
    p += lpSum(r.randint(10, 500) * x[k] for k in x)
    p += lpSum(hub.values()) == 2
    for i, j in pairs(n, n):
        if i != j:
            p += lpSum(x[i, j, k, m] for k, m in pairs(n, n)) == 1
            for k, m in pairs(n, n):
                p += x[i, j, k, m] <= hub[k]
                p += x[i, j, k, m] <= hub[m]


def tours(p, r, n, vehicles):
    x = V("x", [(i, j) for i, j in pairs(range(n), range(n)) if i != j], cat="Binary")
    p += lpSum(r.randint(5, 99) * x[a] for a in x)
    for v in range(n):
        for end in (0, 1):
            p += lpSum(x[a] for a in x if a[end] == v) == (vehicles if v == 0 else 1)
    return x


@model("traveling-salesman")
def eight_cities(p, r):
    x, u = tours(p, r, 8, 1), V("u", range(8), 1, 8, "Integer")
    for i, j in x:
        if i and j:
            p += u[i] - u[j] + 8 * x[i, j] <= 7


@model("traveling-salesman")
def drill_holes(p, r):
    x, u = tours(p, r, 25, 1), V("order", range(25), 0)
    for i, j in x:
        if j:
            p += u[j] >= u[i] + 1 - 25 * (1 - x[i, j])


@model("traveling-salesman")
def tour_by_flow(p, r):
    x = tours(p, r, 10, 1)
    f = V("f", x, 0)
    for a in x:
        p += f[a] <= 9 * x[a]
    for v in range(1, 10):
        p += lpSum(f[a] for a in x if a[1] == v) - lpSum(f[a] for a in x if a[0] == v) == 1


@model("vehicle-routing")
def deliveries(p, r):
    x, q = tours(p, r, 11, 3), numbers(r, range(11), 2, 9)
    u = {i: LpVariable(f"load_{i}", q[i], 25) for i in range(1, 11)}
    for i, j in x:
        if i and j:
            p += u[i] - u[j] + 25 * x[i, j] <= 25 - q[j]


@model("vehicle-routing")
def each_truck(p, r):
    n, trucks, q = range(8), range(3), numbers(r, range(8), 3, 12)
    arcs = [(i, j) for i, j in pairs(n, n) if i != j]
    x, u, c = V("x", pairs(arcs, trucks), cat="Binary"), V("u", n, 0, 7), numbers(r, arcs, 5, 60)
    p += lpSum(c[a] * x[a, k] for a, k in x)
    for j in n[1:]:
        p += lpSum(x[a, k] for a, k in x if a[1] == j) == 1
    for k in trucks:
        p += lpSum(x[(0, j), k] for j in n[1:]) <= 1
        p += lpSum(q[a[1]] * x[a, k] for a in arcs if a[1]) <= 30
        for v in n:
            p += lpSum(x[a, k] for a in arcs if a[1] == v) == lpSum(x[a, k] for a in arcs if a[0] == v)
        for i, j in arcs:
            if i and j:
                p += u[i] - u[j] + 8 * x[(i, j), k] <= 7


@model("vehicle-routing-time-windows")
def couriers(p, r):
    x, q = tours(p, r, 9, 2), numbers(r, range(9), 2, 9)
    t = {i: LpVariable(f"arrive_{i}", 10 * i, 10 * i + 90) for i in range(9)}
    u = {i: LpVariable(f"load_{i}", q[i], 30) for i in range(1, 9)}
    for i, j in x:
        if j:
            p += t[j] >= t[i] + r.randint(5, 20) - 1000 * (1 - x[i, j])
        if i and j:
            p += u[j] >= u[i] + q[j] - 30 * (1 - x[i, j])
