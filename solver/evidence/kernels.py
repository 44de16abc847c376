"""The inner loops of scoring and ranking, on blocks of a matrix that is never whole."""

import numpy as np

from solver.coding import Array
from solver.jit import kernel

# A CSR matrix: where its rows start, their columns and their values.
Rows = tuple[Array, Array, Array]

DIGIT_BITS = 11
DIGITS = 3
DIGIT = (1 << DIGIT_BITS) - 1


def ranks(scores: Array) -> Array:
    """For each cell of float32 [row, column], how many cells of its row score at least as high."""
    bits = np.ascontiguousarray(scores, np.float32).view(np.int32)
    counts = np.empty(bits.shape, np.int32)
    _rank(bits, np.empty((2, bits.shape[1]), np.int64), np.empty((DIGITS, DIGIT + 1), np.int32), counts)
    return counts


@kernel
def _rank(bits: Array, keys: Array, starts: Array, counts: Array) -> None:
    """A radix sort of keys that hold a score's bits above its column. `keys` and `starts` are scratch."""
    width = bits.shape[1]
    for row in range(bits.shape[0]):
        starts[:] = 0
        for column in range(width):
            size = np.int64(bits[row, column] & 0x7FFFFFFF)
            ordinal = (-size if bits[row, column] < 0 else size) + (1 << 31)
            keys[0, column] = ordinal << 31 | column
            for digit in range(DIGITS):
                starts[digit, ordinal >> digit * DIGIT_BITS & DIGIT] += 1
        for digit in range(DIGITS):
            source, target, places, below = keys[digit & 1], keys[~digit & 1], starts[digit], 0
            for value in range(DIGIT + 1):
                places[value], below = below, below + places[value]
            for key in source:
                value = key >> 31 + digit * DIGIT_BITS & DIGIT
                target[np.uint32(places[value])] = key
                places[value] += 1
        ordered, first_of_tie = keys[DIGITS & 1], 0
        for place in range(width):
            if place and ordered[place] >> 31 != ordered[place - 1] >> 31:
                first_of_tie = place
            counts[row, ordered[place] & 0x7FFFFFFF] = width - first_of_tie


@kernel
def keep_best(
    values: Array, first: int, scores: Array, reverse: Array, best: Array, floor: Array, tied: Array
) -> None:
    """Merge a block of `values` [lost, known], whose known entries start at `first`, into the best so far.

    `best` [lost, place, 4] holds each cell's value, known entry, score and reverse rank, by falling
    value. `floor` [lost] is the last place's value, and `tied` [lost] counts its equals that found no place.
    """
    last = best.shape[1] - 1
    for lost in range(values.shape[0]):
        for known in range(values.shape[1]):
            value = values[lost, known]
            if value < floor[lost]:
                continue
            if value == floor[lost]:
                tied[lost] += 1
                continue
            place = last
            while place > 0 and best[lost, place - 1, 0] < value:
                for field in range(4):
                    best[lost, place, field] = best[lost, place - 1, field]
                place -= 1
            best[lost, place, 0], best[lost, place, 1] = value, first + known
            best[lost, place, 2], best[lost, place, 3] = scores[lost, known], reverse[lost, known]
            tied[lost] = tied[lost] + 1 if best[lost, last, 0] == floor[lost] else 0
            floor[lost] = best[lost, last, 0]


@kernel
def count_at_least(values: Array, thresholds: Array, counts: Array) -> None:
    """Add to `counts` [lost, k] the cells of `values` [lost, known] that reach `thresholds` [lost, k]."""
    for lost in range(values.shape[0]):
        row = values[lost]
        for place in range(thresholds.shape[1]):
            threshold, count = thresholds[lost, place], np.int32(0)
            for column in range(len(row)):
                count = np.int32(count + np.int32(row[column] >= threshold))
            counts[lost, place] += count


@kernel
def fill_ratios(lost: Array, known: Array, found: Array) -> None:
    """Fill `found` [lost, known] with the smaller amount over the larger, in one pass."""
    for row in range(len(lost)):
        ours, floor, ratios = lost[row], max(lost[row], np.float32(1e-30)), found[row]
        for column in range(len(known)):
            ratios[column] = min(ours, known[column]) / max(floor, known[column])


@kernel
def sparse_product(left: Rows, right: Rows, product: Array) -> None:
    """Add the product of two sparse matrices to a dense one. scipy would build a sparse one first."""
    (starts, middles, values), (right_starts, columns, right_values) = left, right
    for row in range(len(product)):
        total = product[row]
        for at in range(starts[row], starts[row + 1]):
            first, end, value = right_starts[middles[at]], right_starts[middles[at] + 1], values[at]
            for place in range(np.uint32(first), np.uint32(end)):
                total[np.uint32(columns[place])] += value * right_values[place]
