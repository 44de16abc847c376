"""The least costly τ-one-to-one matching (§3.1)."""

import numpy as np

from solver.coding import Array
from solver.matcher.alignments import TIE_BREAK, Alignments, align
from solver.matcher.costs import REJECTED, Costs
from solver.matcher.task import COST_UNITS, Pairs

# Above this many pairs of words, the matching is exact only within blocks, among candidates.
DENSE_CELLS = 2**23
# scipy's sparse matching holds the GIL, so it gets pieces that are over before the app would stutter.
BLOCK_ENTRIES = 2_000
TIE_LEVELS = 64


def match_exactly(costs: Costs, prices: Array) -> Pairs:
    if not costs.task.wanted:
        return costs.link()
    return _among_all(costs, prices) if costs.task.cells <= DENSE_CELLS else _among_nearest(costs, prices)


def _among_all(costs: Costs, prices: Array) -> Pairs:
    task, lost, known = costs.task, costs.task.coded.lost, costs.task.coded.known
    rows, columns = task.rows[np.argsort(lost.entry[task.rows])], known.by_entry.rows
    distances = costs.distances(rows)[:, columns]
    table = distances / np.add.outer(lost.lengths[rows], known.lengths[columns]) + TIE_BREAK
    # Dearer than any matching without it, so it is taken only where the rejections leave no other.
    table[distances == REJECTED] = forbidden = task.wanted + 2
    if len(rows) > len(task.entries):
        table = np.minimum.reduceat(table, np.searchsorted(lost.entry[rows], task.entries), axis=0)
    if len(columns) > len(known.entries):
        table = np.minimum.reduceat(table, known.by_entry.starts[:-1], axis=1)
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
    """Improve on competitive linking, for a block of lost entries at a time.

    An entry may take one of its nearest known entries, if that is free or is held within the block.
    """
    task, linked = costs.task, costs.link()
    lost, known = task.coded.lost, task.coded.known
    near = costs.nearest(task.rows[np.isin(lost.entry[task.rows], linked.lost)])
    partners = np.full(len(lost.entries), -1)
    partners[linked.lost] = linked.known
    # Words that begin alike are the likeliest rivals, and the rows are in that order.
    by_spelling = linked.lost[np.argsort(lost.by_entry.first_rows[linked.lost])]
    for first in range(0, len(by_spelling), BLOCK_ENTRIES):
        costs.monitor.check()
        block = by_spelling[first : first + BLOCK_ENTRIES]
        free = np.ones(len(known.entries), np.bool_)
        free[partners[linked.lost]] = free[task.confirmed.known] = False
        free[partners[block]] = True
        edges = Pairs.distinct(
            Pairs(block, partners[block]), near.only(np.isin(near.lost, block) & free[near.known])
        )
        better = _assign_sparse(edges, align(task, edges, prices))
        partners[better.lost] = better.known
    return Pairs(linked.lost, partners[linked.lost])


def _assign_sparse(edges: Pairs, aligned: Alignments) -> Pairs:
    """The least costly of the edges that give each of their lost entries its own known entry."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    (lost, rows), (known, columns) = (np.unique(side, return_inverse=True) for side in edges)
    # Whole numbers above zero: the routine takes zero for no edge, and can cycle on rounding errors.
    weights = np.rint((aligned.cost * COST_UNITS + aligned.unusual) * TIE_LEVELS) + 1
    graph = csr_array((weights, (rows.astype(np.int32), columns.astype(np.int32))))
    down, across = min_weight_full_bipartite_matching(graph)
    return Pairs(lost[down], known[across])
