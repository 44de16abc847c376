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
    down, across = _assign(table, task.wanted)
    allowed = table[down, across] < forbidden
    return Pairs(task.entries[down[allowed]], free[across[allowed]])


def _assign(table: Array, wanted: int) -> tuple[Array, Array]:
    """The rows and columns of the `wanted` cells with the least sum, no two in one row or column."""
    from scipy.optimize import linear_sum_assignment  # Slow to load, and competitive linking does without.

    height, width = table.shape
    if wanted < min(height, width):
        # Dummies take the rows and columns left over. Any price for them gives the same answer, but one
        # near that of the dearest real pair gives it many times sooner.
        price = max(np.sort(table.min(axis))[wanted] for axis in (0, 1))
        table = np.pad(table, ((0, width - wanted), (0, height - wanted)))
        table[:height, width:], table[height:, width:] = price, np.inf
    down, across = linear_sum_assignment(table)
    real = (down < height) & (across < width)
    return down[real], across[real]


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
