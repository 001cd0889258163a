"""Prints POT's cost for the supply, demand and costs on standard input, as raw doubles."""

import sys

import numpy as np
import ot

sources, targets = map(int, sys.argv[1:])
numbers = np.frombuffer(sys.stdin.buffer.read()).copy()
supply, demand, costs = np.split(numbers, [sources, sources + targets])
print(float(ot.emd2(supply, demand, costs.reshape(sources, targets), numItermax=10**9)))
