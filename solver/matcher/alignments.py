"""The paper's z: how the signs of a pair line up with its letters, and what that teaches the alphabet."""

from typing import NamedTuple

import numpy as np

from solver.coding import Array
from solver.decoding import DROP, INSERT, ONE
from solver.jit import kernel
from solver.matcher.task import Alphabet, Pairs, Task

# The most that an unusual step adds to its price. It is far too little to outweigh an edit, and only
# chooses among alignments and matchings that are equally good by the objective.
TIE_BREAK = 1e-7
RAREST_LOG_SHARE = -12


class Alignments(NamedTuple):
    """For each pair, its closest variants and their alignment."""

    rows: Array
    columns: Array
    edits: Array
    epsilon: Array
    unusual: Array  # From 0 to 1: how rare its steps were in the last matching.
    steps: Array  # uint8 [pair, step]

    @property
    def cost(self) -> Array:
        cost: Array = self.edits * self.epsilon
        return cost


def step_prices(task: Task, alphabet: Alphabet, uses: Array | None) -> Array:
    """[sign, letter], with a row and a column for the illegible, then one of each for gaps."""
    prices: Array = np.pad(1.0 - task.relation(alphabet), (0, 1), constant_values=1)
    if uses is None:
        return prices
    seen = uses.copy()
    for sign, value in task.coded.constraints.bans:
        if len(value) == 1:
            seen[sign, value[0]] = 0
    share = (seen + 0.1) / np.sqrt(np.outer(seen.sum(axis=1) + 1, seen.sum(axis=0) + 1))
    prices += TIE_BREAK * np.clip(np.log(share) / RAREST_LOG_SHARE, 0, 1)
    return prices


def align(task: Task, pairs: Pairs, prices: Array) -> Alignments:
    lost, known, count = task.coded.lost, task.coded.known, len(pairs.lost)
    chosen, totals = np.empty((2, count), np.int64), np.empty(count)
    steps = np.zeros((count, lost.codes.shape[1] + known.codes.shape[1]), np.uint8)
    table = np.empty((lost.codes.shape[1] + 1, known.codes.shape[1] + 1))
    lost_side = (pairs.lost, lost.codes, lost.lengths, *lost.by_entry)
    known_side = (pairs.known, known.codes, known.lengths, *known.by_entry)
    _align(lost_side, known_side, prices, table, np.empty(table.shape, np.uint8), chosen, totals, steps)
    rows, columns = chosen
    edits, epsilon = np.rint(totals), 1 / (lost.lengths[rows] + known.lengths[columns])
    return Alignments(rows, columns, edits, epsilon, (totals - edits) * epsilon / TIE_BREAK, steps)


def tally(task: Task, alignments: Alignments, weights: Array) -> Array:
    """The summed weight of each kind of step, laid out as in `step_prices`."""
    lost, known = task.coded.lost, task.coded.known
    sums = np.zeros((len(lost.signs) + 2, len(known.signs) + 2))
    _tally(lost.codes, known.codes, alignments.rows, alignments.columns, alignments.steps, weights, sums)
    return sums


@kernel
def _align(
    lost: tuple[Array, ...],
    known: tuple[Array, ...],
    prices: Array,
    table: Array,
    moves: Array,
    chosen: Array,
    totals: Array,
    steps: Array,
) -> None:
    """Fill `chosen`, `totals` and `steps`. The program runs from the words' ends, to be read forwards."""
    lost_entries, signs, lost_lengths, lost_rows, lost_starts = lost
    known_entries, letters, known_lengths, known_rows, known_starts = known
    for pair in range(len(totals)):
        u, v, least = lost_entries[pair], known_entries[pair], np.inf
        for row in lost_rows[lost_starts[u] : lost_starts[u + 1]]:
            for column in known_rows[known_starts[v] : known_starts[v + 1]]:
                height, width = lost_lengths[row], known_lengths[column]
                for n in range(height, -1, -1):
                    for m in range(width, -1, -1):
                        one = insert = drop = np.inf
                        if n < height and m < width:
                            one = table[n + 1, m + 1] + prices[signs[row, n], letters[column, m]]
                        if n < height:
                            insert = table[n + 1, m] + prices[signs[row, n], -1]
                        if m < width:
                            drop = table[n, m + 1] + prices[-1, letters[column, m]]
                        best = min(one, insert, drop)
                        table[n, m] = best if best < np.inf else 0
                        moves[n, m] = ONE if best == one else INSERT if best == insert else DROP
                moves[height, width] = 0
                if table[0, 0] / (height + width) < least:
                    least = table[0, 0] / (height + width)
                    chosen[0, pair], chosen[1, pair], totals[pair] = row, column, table[0, 0]
                    n = m = 0
                    for at in range(steps.shape[1]):
                        move = steps[pair, at] = moves[n, m]
                        if move:
                            n, m = n + (move != DROP), m + (move != INSERT)


@kernel
def _tally(
    signs: Array, letters: Array, rows: Array, columns: Array, steps: Array, weights: Array, sums: Array
) -> None:
    for pair in range(len(rows)):
        n = m = 0
        for step in steps[pair]:
            if not step:
                break
            sign = -1 if step == DROP else signs[rows[pair], n]
            letter = -1 if step == INSERT else letters[columns[pair], m]
            sums[sign, letter] += weights[pair]
            n, m = n + (step != DROP), m + (step != INSERT)
