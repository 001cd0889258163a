"""The list of test models, and the little that they share."""

import random

from pulp import LpMaximize, LpMinimize, LpProblem

MODELS = []


def model(label):
    """Registers a function of (problem, random numbers) as a model of a class, or of none."""

    def register(build):
        MODELS.append((label, build))
        return build

    return register


def built(build):
    problem = LpProblem(build.__name__, LpMinimize)
    build(problem, random.Random(build.__name__))
    return problem


def maximise(problem, objective):
    problem.sense = LpMaximize
    problem += objective


def numbers(r, keys, low, high):
    return {key: r.randint(low, high) for key in keys}


def pairs(a, b):
    return [(i, j) for i in a for j in b]


def graph(r, n, density):
    return [(i, j) for i in range(n) for j in range(i + 1, n) if j == i + 1 or r.random() < density]
