"""The paper's z: how the signs of a pair line up with its letters, and what that teaches the alphabet."""

from typing import NamedTuple

import numpy as np

from solver.coding import Array
from solver.decoding import DROP, INSERT
from solver.edit_distance import align_entries, unit_prices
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
    prices = unit_prices(task.relation(alphabet))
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
    lost, known = task.coded.lost, task.coded.known
    rows, columns, totals, steps = align_entries(lost, known, *pairs, prices)
    edits, epsilon = np.rint(totals), 1 / (lost.lengths[rows] + known.lengths[columns])
    return Alignments(rows, columns, edits, epsilon, (totals - edits) * epsilon / TIE_BREAK, steps)


def tally(task: Task, alignments: Alignments, weights: Array) -> Array:
    """The summed weight of each kind of step, laid out as in `step_prices`."""
    lost, known = task.coded.lost, task.coded.known
    sums = np.zeros((len(lost.signs) + 2, len(known.signs) + 2))
    _tally(lost.codes, known.codes, alignments.rows, alignments.columns, alignments.steps, weights, sums)
    return sums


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
