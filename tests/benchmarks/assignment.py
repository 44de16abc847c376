"""The sparse assignment of 40 cells a row, against scipy's. Times are CPU seconds."""

import time
import timeit

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from solver.evidence.assignment import sparse_assignment

CELLS = 40


def compare(size):
    draw = np.random.default_rng(0)
    # Half of the rows compete for a quarter of the columns, as for the common words.
    known = np.array(
        [draw.choice(size if row % 2 else size // 4, CELLS, replace=False) for row in range(size)]
    )
    score = draw.beta(3, 8, known.shape)

    def theirs():
        cells = csr_array(
            (2 - score.ravel(), (np.repeat(np.arange(size), CELLS), known.ravel())), (size, size)
        )
        min_weight_full_bipartite_matching(hstack([cells, 2 * eye_array(size)], "csr"))

    our_time, their_time = (
        min(timeit.repeat(run, timer=time.process_time, number=1, repeat=3))
        for run in (lambda: sparse_assignment(known, score), theirs)
    )
    print(f"{size:7,} rows {our_time:6.3f} s, scipy {their_time:6.3f} s: {their_time / our_time:4.1f}×")


if __name__ == "__main__":
    compare(2_000)
    compare(20_000)
