"""Iterative scaling: the channel's M step."""

import numpy as np
from numba import float32, uint64

from solver.coding import Array
from solver.jit import kernel


@kernel
def rescale(
    counts: Array,
    possible: Array,
    rows: Array,
    means: Array,
    strengths: Array,
    frequencies: Array,
    signs: int,
    sweeps: int,
    factors: Array,
) -> Array:
    """Fit `factors` to counts[context, outcome] by iterative scaling, and return the emissions.

    An outcome's probability is the normalised product, over tables t, of factors[rows[t, context]], and
    its emission is that over its entry in `frequencies`. possible[context] masks the outcomes. Each factor
    has a gamma prior of strengths[t], whose mean is means[r] in the first table and 1 in the others.
    """
    size, outcomes = counts.shape
    table = np.empty((size, outcomes), np.float32)
    totals = np.zeros(size, np.float32)
    observed = np.zeros(factors.shape, np.float32)
    expected = np.zeros(factors.shape, np.float32)
    seen = np.empty(outcomes, np.float32)
    for c in range(size):
        total = float32(0)
        for o in range(outcomes):
            table[c, o] = float32(possible[c, o])
            seen[o] = max(counts[c, o], float32(0)) * table[c, o]
            total += seen[o]
        totals[c] = total
        for t in range(len(rows)):
            r = rows[t, c]
            for o in range(outcomes):
                table[c, o] *= factors[r, o]
                observed[r, o] += seen[o]
    for turn in range(sweeps * len(rows)):
        t = turn % len(rows)
        first, last = len(factors), 0
        for c in range(size):
            r = rows[t, c]
            first, last = min(first, r), max(last, r)
            if totals[c] > 0:
                total = float32(0)
                for o in range(outcomes):
                    total += table[c, o]
                share = totals[c] / total
                for o in range(outcomes):
                    expected[r, o] += share * table[c, o]
        for r in range(first, last + 1):
            for o in range(outcomes):
                prior = strengths[t, o]
                mean = float32(1) if t else means[r, o]
                factor = (observed[r, o] + prior * mean) / (expected[r, o] / factors[r, o] + prior)
                expected[r, o] = factor / factors[r, o]
                factors[r, o] = factor
        for c in range(size):
            r = rows[t, c]
            for o in range(outcomes):
                table[c, o] *= expected[r, o]
        for r in range(first, last + 1):
            for o in range(outcomes):
                expected[r, o] = 0
    for c in range(size):
        total = table[c, -1]
        for start in range(0, outcomes - 1, signs):
            # The last sign is the illegible one, which may be any of the others.
            either = float32(0)
            for o in range(uint64(start), uint64(start + signs)):
                either += table[c, o]
            table[c, start + signs - 1] = either
            total += either
        for o in range(outcomes):
            table[c, o] /= total * frequencies[o]
    return table
