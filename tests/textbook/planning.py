"""Mixes, plans and schedules, as coursework and scripts write them. Model-written."""

from itertools import combinations

from pulp import LpVariable, lpSum
from registry import maximise, model, numbers, pairs

V = LpVariable.dicts


@model("diet")
def cheap_meals(p, r):
    x = V("servings", ["oats", "milk", "eggs", "beans", "pie"], 0)
    p += lpSum(round(r.uniform(0.2, 2), 2) * x[f] for f in x)
    for nutrient, least in [("energy", 2000), ("protein", 55), ("calcium", 800)]:
        p += lpSum(r.randint(2, least // 4) * x[f] for f in x) >= least, nutrient


@model("diet")
def canteen_with_limits(p, r):
    x = V("buy", range(9), 0)
    p += lpSum(round(r.uniform(0.9, 3), 2) * x[f] for f in x)
    for _ in range(4):
        amount = lpSum(r.randint(2, 500) * x[f] for f in x)
        p += amount >= 900
        p += amount <= 2200


@model("blending")
def pet_food(p, r):
    x = V("percent", ["chicken", "beef", "mutton", "rice", "wheat", "gel"], 0)
    p += lpSum(round(r.uniform(0.001, 0.013), 3) * x[i] for i in x)
    p += lpSum(x.values()) == 100, "total"
    for least in (8, 6):
        p += lpSum(round(r.uniform(0.01, 0.2), 3) * x[i] for i in x) >= least
    for most in (2, 0.4):
        p += lpSum(round(r.uniform(0.001, 0.02), 3) * x[i] for i in x) <= most


@model("blending")
def petrol(p, r):
    octane, grades = {"a": 82, "b": 91, "c": 99}, {"regular": 87, "super": 93}
    x = V("barrels", pairs(octane, grades), 0)
    maximise(p, lpSum(r.randint(5, 30) * x[k] for k in x))
    for c in octane:
        p += lpSum(x[c, g] for g in grades) <= 5000
    for g, least in grades.items():
        p += lpSum(octane[c] * x[c, g] for c in octane) >= least * lpSum(x[c, g] for c in octane)
        p += lpSum(x[c, g] for c in octane) >= 2000


@model("production-planning")
def tables_and_chairs(p, r):
    desks, tables, chairs = (LpVariable(name, 0) for name in ("desks", "tables", "chairs"))
    maximise(p, 60 * desks + 30 * tables + 20 * chairs)
    p += 8 * desks + 6 * tables + chairs <= 48, "lumber"
    p += 4 * desks + 2 * tables + 1.5 * chairs <= 20, "finishing"
    p += 2 * desks + 1.5 * tables + 0.5 * chairs <= 8, "carpentry"


@model("production-planning")
def whole_products(p, r):
    x = V("make", range(5), 0, 60, "Integer")
    maximise(p, lpSum(r.randint(20, 90) * x[i] for i in x))
    for _ in range(3):
        p += lpSum(r.randint(1, 8) * x[i] for i in x) <= r.randint(200, 400)


@model("production-planning")
def six_months(p, r):
    products, months = range(3), range(6)
    make, stock = V("make", pairs(products, months), 0), V("stock", pairs(products, months), 0)
    p += lpSum((12 + 3 * i) * make[i, t] + 1.5 * stock[i, t] for i, t in make)
    for i, t in make:
        p += (stock[i, t - 1] if t else 20) + make[i, t] - stock[i, t] == r.randint(50, 120)
    for t in months:
        p += lpSum((2 + i / 2) * make[i, t] for i in products) <= 800


@model("lot-sizing")
def one_item(p, r):
    x, s, y = V("make", range(12), 0), V("stock", range(12), 0), V("setup", range(12), cat="Binary")
    p += lpSum(100 * y[t] + 2 * s[t] + 5 * x[t] for t in x)
    for t in x:
        p += (s[t - 1] if t else 0) + x[t] == r.randint(10, 80) + s[t]
        p += x[t] <= 1000 * y[t]


@model("lot-sizing")
def shared_line(p, r):
    keys = pairs(range(4), range(8))
    x, s, y = V("x", keys, 0), V("s", keys, 0), V("y", keys, cat="Binary")
    p += lpSum((200 + 50 * i) * y[i, t] + (1 + i) * s[i, t] for i, t in keys)
    for i, t in keys:
        p += (s[i, t - 1] if t else 0) + x[i, t] - s[i, t] == r.randint(0, 90)
        p += x[i, t] <= 600 * y[i, t]
    for t in range(8):
        p += lpSum(x[i, t] + (10 + 5 * i) * y[i, t] for i in range(4)) <= 400


@model("unit-commitment")
def power_plants(p, r):
    keys = pairs(range(4), range(24))
    out, on, start = V("mw", keys, 0), V("on", keys, cat="Binary"), V("start", keys, cat="Binary")
    p += lpSum((20 + 5 * g) * out[g, t] + 100 * on[g, t] + 500 * start[g, t] for g, t in keys)
    for t in range(24):
        p += lpSum(out[g, t] for g in range(4)) == r.randint(300, 700)
    for g, t in keys:
        p += out[g, t] <= (300 - 40 * g) * on[g, t]
        p += out[g, t] >= 50 * on[g, t]
        p += start[g, t] >= on[g, t] - (on[g, t - 1] if t else 0)


@model("shift-scheduling")
def post_office(p, r):
    x = V("start_on", range(7), 0, cat="Integer")
    p += lpSum(x.values())
    for day, need in enumerate([17, 13, 15, 19, 14, 16, 11]):
        p += lpSum(x[(day - k) % 7] for k in range(5)) >= need


@model("shift-scheduling")
def call_centre(p, r):
    x = V("agents", range(17), 0, cat="Integer")
    p += lpSum(r.randint(150, 200) * x[s] for s in x)
    for hour in range(24):
        p += lpSum(x[s] for s in x if s <= hour < s + 8) >= r.randint(4, 30)


@model("nurse-rostering")
def ward(p, r):
    nurses, days, shifts = range(8), range(7), range(3)
    x = V("works", [(n, d, s) for n in nurses for d in days for s in shifts], cat="Binary")
    p += lpSum(r.randint(1, 5) * x[k] for k in x)
    for d, s in pairs(days, shifts):
        p += lpSum(x[n, d, s] for n in nurses) >= 2
    for n in nurses:
        p += lpSum(x[n, d, s] for d, s in pairs(days, shifts)) <= 6
        for d in days:
            p += lpSum(x[n, d, s] for s in shifts) <= 1
            if d < 6:
                p += x[n, d, 2] + x[n, d + 1, 0] <= 1


@model("course-timetabling")
def lectures(p, r):
    courses, slots, rooms = range(9), range(10), range(3)
    x = V("x", [(c, t, m) for c in courses for t in slots for m in rooms], cat="Binary")
    p += lpSum(r.randint(0, 5) * x[k] for k in x)
    for c in courses:
        p += lpSum(x[c, t, m] for t, m in pairs(slots, rooms)) == 2
    for t in slots:
        for m in rooms:
            p += lpSum(x[c, t, m] for c in courses) <= 1
        for teacher in range(3):
            p += lpSum(x[c, t, m] for c in courses if c % 3 == teacher for m in rooms) <= 1


def shop(p, r, jobs, machines, cat):
    time = numbers(r, pairs(range(jobs), range(machines)), 1, 9)
    s, end = V("start", time, 0, cat=cat), LpVariable("makespan", 0, cat=cat)
    p += end
    for j in range(jobs):
        route = r.sample(range(machines), machines)
        for a, b in zip(route, [*route[1:], None]):
            p += s[j, a] + time[j, a] <= (end if b is None else s[j, b])
    for (j, k), m in pairs(list(combinations(range(jobs), 2)), range(machines)):
        first = LpVariable(f"first_{j}_{k}_{m}", cat="Binary")
        p += s[j, m] + time[j, m] <= s[k, m] + 1000 * (1 - first)
        p += s[k, m] + time[k, m] <= s[j, m] + 1000 * first


@model("job-shop")
def three_by_three(p, r):
    shop(p, r, 3, 3, "Continuous")


@model("job-shop")
def whole_minutes(p, r):
    shop(p, r, 8, 5, "Integer")


@model("parallel-machine-scheduling")
def balance_the_load(p, r):
    time = numbers(r, range(10), 2, 20)
    x, end = V("on", pairs(time, range(3)), cat="Binary"), LpVariable("makespan", 0)
    p += end
    for j in time:
        p += lpSum(x[j, m] for m in range(3)) == 1
    for m in range(3):
        p += lpSum(time[j] * x[j, m] for j in time) <= end


@model("project-scheduling")
def building_site(p, r):
    tasks, horizon = range(8), range(25)
    length, x = numbers(r, tasks, 1, 4), V("starts", pairs(tasks, horizon), cat="Binary")
    start = {j: lpSum(t * x[j, t] for t in horizon) for j in tasks}
    p += start[7]
    for j in tasks:
        p += lpSum(x[j, t] for t in horizon) == 1
        if j < 7:
            p += start[r.randint(j + 1, 7)] >= start[j] + length[j]
    for _ in range(2):
        need = numbers(r, tasks, 1, 5)
        for t in horizon:
            p += lpSum(need[j] * x[j, s] for j in tasks for s in horizon if s <= t < s + length[j]) <= 7


# These are of no class in the catalogue, so the right answer is none.


@model(None)
def least_absolute_deviations(p, r):
    beta, error = V("beta", range(4)), V("error", range(30), 0)
    p += lpSum(error.values())
    for i in error:
        residual = lpSum(r.gauss(0, 1) * beta[k] for k in beta) - r.gauss(0, 3)
        p += error[i] >= residual
        p += error[i] >= -residual


@model(None)
def sudoku(p, r):
    n = range(9)
    x = V("x", [(i, j, v) for i in n for j in n for v in n], cat="Binary")
    for a, b in pairs(n, n):
        p += lpSum(x[a, b, v] for v in n) == 1
        p += lpSum(x[a, j, b] for j in n) == 1
        p += lpSum(x[i, a, b] for i in n) == 1
        p += lpSum(x[a // 3 * 3 + k // 3, a % 3 * 3 + k % 3, b] for k in n) == 1


@model(None)
def battery_arbitrage(p, r):
    hours = range(48)
    charge, sell, level = (V(name, hours, 0, most) for name, most in [("c", 5), ("d", 5), ("e", 20)])
    charging = V("charging", hours, cat="Binary")
    maximise(p, lpSum(r.uniform(20, 90) * (sell[t] - charge[t]) for t in hours))
    for t in hours:
        p += level[t] == (level[t - 1] if t else 10) + 0.9 * charge[t] - sell[t] / 0.9
        p += charge[t] <= 5 * charging[t]
        p += sell[t] <= 5 * (1 - charging[t])


@model(None)
def portfolio_at_risk(p, r):
    w, excess, threshold = V("w", range(10), 0), V("excess", range(50), 0), LpVariable("threshold")
    p += threshold + 0.4 * lpSum(excess.values())
    p += lpSum(w.values()) == 1
    for s in excess:
        p += excess[s] >= -lpSum(r.gauss(0.01, 0.05) * w[i] for i in w) - threshold


@model(None)
def linear_ordering(p, r):
    x = V("before", list(combinations(range(8), 2)), cat="Binary")
    maximise(p, lpSum(r.randint(-20, 20) * x[k] for k in x))
    for i, j, k in combinations(range(8), 3):
        p += x[i, j] + x[j, k] - x[i, k] <= 1
        p += x[i, j] + x[j, k] - x[i, k] >= 0


@model(None)
def lights_out(p, r):
    cells = pairs(range(5), range(5))
    press, half = V("press", cells, cat="Binary"), V("half", cells, 0, 2, "Integer")
    p += lpSum(press.values())
    for i, j in cells:
        p += lpSum(press[a, b] for a, b in cells if abs(a - i) + abs(b - j) <= 1) == 2 * half[i, j] + 1


@model(None)
def open_pit(p, r):
    x = V("dig", pairs(range(5), range(12)), cat="Binary")
    maximise(p, lpSum(r.randint(-30, 40) * x[b] for b in x))
    for depth, place in x:
        for above in (place - 1, place, place + 1):
            if (depth - 1, above) in x:
                p += x[depth, place] <= x[depth - 1, above]


@model(None)
def relu_network(p, r):
    layer = list(V("input", range(6), -1, 1).values())
    for depth in range(3):
        outputs = []
        for unit in range(6):
            total = lpSum(r.gauss(0, 1) * v for v in layer) + r.gauss(0, 1)
            out, active = LpVariable(f"h_{depth}_{unit}", 0), LpVariable(f"a_{depth}_{unit}", cat="Binary")
            p += out >= total
            p += out <= total + 50 * (1 - active)
            p += out <= 50 * active
            outputs.append(out)
        layer = outputs
    maximise(p, layer[0] - layer[1])
