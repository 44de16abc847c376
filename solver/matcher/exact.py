"""The least costly τ-one-to-one matching (§3.1)."""

import numpy as np

from solver.coding import Array
from solver.matcher.alignments import TIE_BREAK, align
from solver.matcher.costs import REJECTED, Costs
from solver.matcher.task import COST_UNITS, Pairs

# Above this many pairs of words, the matching is exact only among the candidates.
DENSE_CELLS = 2**23


def match_exactly(costs: Costs, prices: Array) -> Pairs:
    if not costs.task.wanted:
        return costs.link()
    return _among_all(costs, prices) if costs.task.cells <= DENSE_CELLS else _among_nearest(costs, prices)


def _among_all(costs: Costs, prices: Array) -> Pairs:
    from scipy.optimize import linear_sum_assignment  # Slow to load, and competitive linking does without.

    task, lost, known = costs.task, costs.task.coded.lost, costs.task.coded.known
    rows, columns = task.rows[np.argsort(lost.entry[task.rows])], task.known_variants.rows
    distances = costs.distances(rows)[:, columns]
    table = distances / np.add.outer(lost.lengths[rows], known.lengths[columns]) + TIE_BREAK
    # Dearer than any matching without it, so it is taken only where the rejections leave no other.
    table[distances == REJECTED] = forbidden = task.wanted + 2
    if len(rows) > len(task.entries):
        table = np.minimum.reduceat(table, np.searchsorted(lost.entry[rows], task.entries), axis=0)
    if len(columns) > len(known.entries):
        table = np.minimum.reduceat(table, task.known_variants.starts[:-1], axis=1)
    near = costs.nearest(task.rows)
    aligned = align(task, near, prices)
    table[np.searchsorted(task.entries, near.lost), near.known] = aligned.cost + TIE_BREAK * aligned.unusual
    free = np.setdiff1d(np.arange(len(known.entries)), task.confirmed.known)
    table = table[:, free]
    # Entries of the shorter side that stay unmatched go to dummies, which are cheap enough to be all taken.
    padding = [(0, 0), (0, 0)]
    padding[len(table) <= len(free)] = (0, min(table.shape) - task.wanted)
    table = np.pad(table, padding, constant_values=-1)
    down, across = linear_sum_assignment(table)
    real = (table[down, across] >= 0) & (table[down, across] < forbidden)
    return Pairs(task.entries[down[real]], free[across[real]])


def _among_nearest(costs: Costs, prices: Array) -> Pairs:
    """The best partners for the entries that competitive linking matches, among its own and their nearest."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    task, linked = costs.task, costs.link()
    near = costs.nearest(task.rows[np.isin(task.coded.lost.entry[task.rows], linked.lost)])
    edges = Pairs.distinct(linked, near)
    edges = edges.only(~np.isin(edges.known, task.confirmed.known))
    aligned = align(task, edges, prices)
    # Whole numbers above zero: the routine takes zero for no edge, and can cycle on rounding errors.
    weights = np.rint((aligned.cost * COST_UNITS + aligned.unusual) * 64) + 1
    places = np.searchsorted(linked.lost, edges.lost).astype(np.int32), edges.known.astype(np.int32)
    shape = len(linked.lost), len(task.coded.known.entries)
    down, across = min_weight_full_bipartite_matching(csr_array((weights, places), shape))
    return Pairs(linked.lost[down], across.astype(np.int64))
