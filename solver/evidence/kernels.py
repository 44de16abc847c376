"""The inner loops of scoring and ranking, on blocks [known, lost] of a matrix that is never whole."""

import numpy as np

from solver.coding import Array
from solver.jit import kernel

# A CSR matrix: where its rows start, their columns and their values.
Rows = tuple[Array, Array, Array]


def ranks(scores: Array, asked: Array, floors: Array) -> Array:
    """For cells of float32 [known, lost], how many cells of their row score at least as high.

    A cell is left at 0 if it is not `asked` and its score over its rank is below `floors` [lost].
    """
    counts = np.zeros(scores.shape, np.int32)
    # A little lower, so that rounding loses no cell.
    _rank(scores, np.sort(scores, axis=1), asked, floors * (1 - 1e-6), counts)
    return counts


@kernel
def _rank(scores: Array, ordered: Array, asked: Array, floors: Array, counts: Array) -> None:
    width = scores.shape[1]
    for row in range(len(scores)):
        for column in range(width):
            score, floor = scores[row, column], floors[column]
            worst = int(min(score / floor, width)) if floor > 0 else width  # The last rank that would matter.
            if asked[row, column] or worst == width or (worst > 0 and ordered[row, -1 - worst] < score):
                counts[row, column] = width - np.searchsorted(ordered[row], score)


@kernel
def keep_best(lost: Array, values: Array, best: Array, floor: Array, tied: Array, places: Array) -> None:
    """Let each of the `values` take the place of the least in its lost entry's row of `best` [lost, place].

    `places` gets where each went, or -1. `floor` [lost] is the least of each row, and `tied` [lost] counts
    its equals that have no place.
    """
    for cell in range(len(lost)):
        row, value = lost[cell], values[cell]
        least, kept, places[cell] = floor[row], best[row], -1
        if value == least:
            tied[row] += 1
        elif value > least:
            place = 0
            while kept[place] != least:
                place += 1
            kept[place], places[cell], lowest = value, place, value
            for other in range(len(kept)):
                lowest = kept[other] if kept[other] < lowest else lowest
            floor[row], tied[row] = lowest, tied[row] + 1 if lowest == least else 0


@kernel
def count_at_least(scores: Array, thresholds: Array, lowest: Array, counts: Array) -> None:
    """Add to `counts` [lost, k] the cells of `scores` [known, lost] that reach `thresholds` [lost, k].

    Few cells reach even the `lowest` [lost], so those are picked out first.
    """
    high = np.empty(len(scores), np.float32)
    for lost in range(len(lowest)):
        size, least, found = 0, thresholds[lost], counts[lost]
        for row in range(len(scores)):
            high[np.uint32(size)] = scores[row, lost]
            size += scores[row, lost] >= lowest[lost]
        for score in high[:size]:
            for place in range(len(least)):
                found[place] += np.int32(score >= least[place])


@kernel
def add_clipped(scores: Array, weight: np.float32, total: Array) -> None:
    for row in range(len(total)):
        ours, sums = scores[row], total[row]
        for column in range(len(sums)):
            sums[column] += weight * min(max(ours[column], np.float32(0)), np.float32(1))


@kernel
def add_ratios(known: Array, lost: Array, weight: np.float32, total: Array) -> None:
    """The smaller amount over the larger."""
    for row in range(len(known)):
        theirs, floor, sums = known[row], max(known[row], np.float32(1e-30)), total[row]
        for column in range(len(lost)):
            sums[column] += weight * min(theirs, lost[column]) / max(floor, lost[column])


@kernel
def add_likeness(distances: Array, known: Array, lost: Array, weight: np.float32, total: Array) -> None:
    """One less each edit distance over the longer of the two lengths."""
    for row in range(len(known)):
        ours, length, sums = distances[row], known[row], total[row]
        for column in range(len(lost)):
            longer = max(length, lost[column])
            sums[column] += weight * (longer - np.float32(ours[column])) / longer


@kernel
def add_product(known: Rows, lost: Rows, weight: np.float32, total: Array) -> None:
    """Of two sparse matrices. scipy would build a sparse one first."""
    (starts, middles, values), (lost_starts, columns, lost_values) = known, lost
    for row in range(len(total)):
        sums = total[row]
        for at in range(starts[row], starts[row + 1]):
            first, end, value = lost_starts[middles[at]], lost_starts[middles[at] + 1], weight * values[at]
            for place in range(np.uint32(first), np.uint32(end)):
                sums[np.uint32(columns[place])] += value * lost_values[place]


@kernel
def fill_dots(lost_vectors: Array, known_vectors: Array, lost: Array, known: Array, found: Array) -> None:
    """For each `lost[i]` with `known[i]`, without gathering their vectors first."""
    for cell in range(len(found)):
        ours, theirs, total = lost_vectors[lost[cell]], known_vectors[known[cell]], np.float32(0)
        for place in range(len(ours)):
            total += ours[place] * theirs[place]
        found[cell] = total
