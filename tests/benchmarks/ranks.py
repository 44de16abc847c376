"""Exact ranks, ties included, on one thread, against scipy.stats.rankdata."""

import time
import timeit

import numpy as np
from scipy.stats import rankdata

from solver.evidence.kernels import ranks


def compare(name, scores):
    negated, all_cells, floors = -scores, np.ones(scores.shape, bool), np.zeros(scores.shape[1])

    def ours():
        return ranks(scores, all_cells, floors)

    def theirs():
        return rankdata(negated, "max", axis=1)

    assert np.array_equal(ours(), theirs())
    our_time, their_time = (
        min(timeit.repeat(run, timer=time.process_time, number=1, repeat=7)) * 1000 for run in (ours, theirs)
    )
    print(f"{name:28}{our_time:6.1f} ms, rankdata {their_time:6.1f} ms: {their_time / our_time:4.1f}×")


if __name__ == "__main__":
    draw = np.random.default_rng(0)
    for width in 2_000, 10_000, 100_000:
        scores = draw.random((2_000_000 // width, width), np.float32)
        compare(f"rows of {width:,}", scores)
        compare(f"rows of {width:,}, many ties", scores.round(2))
