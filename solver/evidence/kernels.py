"""The inner loops of scoring and ranking, on blocks [known, lost] of a matrix that is never whole."""

import numpy as np

from solver.coding import Array
from solver.jit import kernel

# A CSR matrix: where its rows start, their columns and their values.
Rows = tuple[Array, Array, Array]

CELLS_A_BIN = 4
DIGITS, DIGIT_BITS = 3, 11
DIGIT = (1 << DIGIT_BITS) - 1
COLUMN = (1 << 31) - 1  # The low bits of a sort key. Its score is above them.


def ranks(scores: Array, asked: Array, floors: Array) -> Array:
    """For cells of float32 [known, lost], how many cells of their row score at least as high.

    A cell is left at 0 if it is not `asked` and its score over its rank is below `floors` [lost].
    """
    counts, width = np.zeros(scores.shape, np.int32), scores.shape[1]
    # A little lower, so that rounding loses no cell. The bound on the rank fails for negative scores.
    floors = np.where(floors > 0, floors * (1 - 1e-6), -np.inf).astype(np.float32)
    scratch = (
        np.empty(width, np.uint32),
        np.empty(width // CELLS_A_BIN + 2, np.int32),
        np.empty(width // CELLS_A_BIN + 2, np.uint8),
        np.empty((2, width + 1), np.int64),
        np.empty((DIGITS, DIGIT + 1), np.int32),
    )
    _rank(scores, scores.view(np.int32), asked, floors, scratch, counts)
    return counts


@kernel
def _rank(
    scores: Array, bits: Array, asked: Array, floors: Array, scratch: tuple[Array, ...], counts: Array
) -> None:
    """A histogram bounds every rank. Only the bins that then hold a cell that matters are sorted."""
    (bins, below, marked, keys, starts), width = scratch, scores.shape[1]
    for row in range(len(scores)):
        ours, wanted, size = scores[row], asked[row], np.int64(0)
        _histogram(ours, bins, below)
        marked[:] = 0
        for column in range(width):
            best_rank = width - below[np.uint32(bins[column] + 1)] + 1
            if wanted[column] | (ours[column] >= floors[column] * np.float32(best_rank)):
                marked[bins[column]] = 1
        for column in range(width):
            keys[0, np.uint32(size)] = column
            size += marked[bins[column]]
        ordered = _sorted(bits[row], keys, size, starts)
        first_of_bin = first_of_tie = 0
        for place in range(size):
            key, before = ordered[place], ordered[max(place - 1, 0)]
            at = np.uint32(key & COLUMN)
            first_of_bin = place if bins[at] != bins[np.uint32(before & COLUMN)] else first_of_bin
            first_of_tie = place if key >> 31 != before >> 31 else first_of_tie
            rank = width - below[bins[at]] - (first_of_tie - first_of_bin)
            counts[row, at] = rank * (wanted[at] | (ours[at] >= floors[at] * rank))


@kernel
def _histogram(scores: Array, bins: Array, below: Array) -> None:
    """Fill in each score's bin, and for each bin the number of scores in lower ones. They span 0 to 1."""
    last = np.float32(len(below) - 2)
    for column in range(len(scores)):
        bins[column] = np.int32(min(max(scores[column] * last, np.float32(0)), last))
    below[:] = 0
    for column in range(len(scores)):
        below[np.uint32(bins[column] + 1)] += 1
    total = 0
    for place in range(len(below)):
        total += below[place]
        below[place] = total


@kernel
def _sorted(bits: Array, keys: Array, size: np.int64, starts: Array) -> Array:
    """The sort keys of the first `size` columns in `keys[0]`, by a radix sort on their scores' bits."""
    starts[:] = 0
    for place in range(size):
        column = np.uint32(keys[0, place])
        magnitude = np.int64(bits[column] & 0x7FFFFFFF)
        ordinal = (-magnitude if bits[column] < 0 else magnitude) + (1 << 31)
        keys[0, place] |= ordinal << 31
        for digit in range(DIGITS):
            starts[digit, ordinal >> digit * DIGIT_BITS & DIGIT] += 1
    for digit in range(DIGITS):
        source, target, places, below = keys[digit & 1, :size], keys[~digit & 1], starts[digit], 0
        for value in range(DIGIT + 1):
            places[value], below = below, below + places[value]
        for key in source:
            value = key >> 31 + digit * DIGIT_BITS & DIGIT
            target[np.uint32(places[value])] = key
            places[value] += 1
    ordered: Array = keys[DIGITS & 1]
    return ordered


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


@kernel
def fill_distances(
    lost: tuple[Array, Array, Array], known: tuple[Array, Array, Array], relation: Array, found: Array
) -> None:
    """The edit distances of single pairs. Each side is its words' codes and lengths, and the pairs' rows."""
    (signs, lost_lengths, lost_rows), (letters, known_lengths, known_rows) = lost, known
    edits = np.empty(letters.shape[1] + 1, np.int64)
    for cell in range(len(found)):
        ours, theirs = lost_rows[cell], known_rows[cell]
        word, length = letters[theirs], known_lengths[theirs]
        for end in range(length + 1):
            edits[end] = end
        for done in range(lost_lengths[ours]):
            free, diagonal, left = relation[signs[ours, done]], done, done + 1
            for end in range(length):
                above = edits[end + 1]
                left = min(min(above, left) + 1, diagonal + 1 - free[np.uint16(word[end])])
                edits[end + 1], diagonal = left, above
        found[cell] = edits[length]
