"""Edit distances: between all pairs of words, and for chosen pairs with their alignments.

All pairs go by bit vectors (Myers 1999, Hyyrö 2001). A known word is one integer with a bit for each letter,
and the innermost loops run over known words, so that the compiler puts one word in each SIMD lane.
"""

from typing import Any

import numpy as np
from numba.extending import intrinsic

from solver.coding import Array, Words
from solver.decoding import DROP, INSERT, ONE
from solver.jit import kernel

Lane = type[np.unsignedinteger[Any]]

LANES: dict[int, Lane] = {16: np.uint16, 32: np.uint32, 64: np.uint64}
OVERFLOW_SHARE = 0.1
# The size of one row of a tile of known words. A tile's masks and states stay in the cache.
TILE_BYTES = 2048
VECTOR_LANES = 64


def edit_distances(lost: Words, rows: Array, known: Words, relation: Array) -> Array:
    """uint8 [row, known row]. A sign stands for a letter at no cost where `relation[sign, letter]` holds."""
    letters, signs = np.divmod(np.flatnonzero(relation.T), len(relation))
    starts = np.searchsorted(letters, np.arange(relation.shape[1] + 1))

    def in_lanes(lane: Lane, codes: Array, lengths: Array) -> Array:
        # Every lane of a tile is worked through, so a few words get a short one.
        tile = min(TILE_BYTES // lane().nbytes, (len(codes) // VECTOR_LANES + 1) * VECTOR_LANES)
        masks = np.empty((len(relation), tile), lane)
        states = np.empty((2, lost.codes.shape[1] + 1, masks.shape[1]), lane)
        found = np.empty((len(rows), len(codes)), np.uint8)
        _distances(lost.codes, lost.lengths, rows, codes, lengths, signs, starts, masks, states, found)
        return found

    # Narrow lanes are faster, so the few words that overflow them are done again on their own.
    bits = next(bits for bits in LANES if np.mean(known.lengths > bits) <= OVERFLOW_SHARE)
    distances = in_lanes(LANES[bits], known.codes, np.minimum(known.lengths, bits))
    if len(long := np.flatnonzero(known.lengths > bits)):
        distances[:, long] = in_lanes(np.uint64, known.codes[long], known.lengths[long])
    return distances


@intrinsic  # type: ignore[untyped-decorator]
def _bits_set(_: Any, number: Any) -> Any:
    return number(number), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@kernel
def _distances(
    lost: Array,
    lost_lengths: Array,
    rows: Array,
    known: Array,
    known_lengths: Array,
    signs: Array,
    starts: Array,
    masks: Array,
    states: Array,
    found: Array,
) -> None:
    """Fill `found` [row, known word]. Letter j matches `signs[starts[j] : starts[j + 1]]`.

    `masks` [sign, lane] and `states` [2, depth, lane] are scratch. A state marks the letters at which the
    dynamic program's column rises, and those at which it falls. Every result is cast back to the lane's
    type, or numba would widen it to 64 bits.
    """
    lane, tile = masks.dtype.type, masks.shape[1]
    within = np.empty(tile, masks.dtype)
    for first in range(0, len(known), tile):
        width = min(tile, len(known) - first)
        masks[:] = 0
        for k in range(width):
            within[k] = 0
            for position in range(known_lengths[first + k]):
                letter, bit = known[first + k, position], lane(lane(1) << lane(position))
                within[k] |= bit
                for at in range(starts[letter], starts[letter + 1]):
                    masks[signs[at], k] |= bit
            states[0, 0, k], states[1, 0, k] = within[k], 0
        for place in range(len(rows)):
            row, length, shared = rows[place], lost_lengths[rows[place]], 0
            while place and shared < length and lost[row, shared] == lost[rows[place - 1], shared]:
                shared += 1
            for depth in range(shared, length):
                matches, rises, falls = masks[lost[row, depth]], states[0, depth], states[1, depth]
                next_rises, next_falls = states[0, depth + 1], states[1, depth + 1]
                for k in range(tile):
                    match, rise, fall = matches[k], rises[k], falls[k]
                    level = lane(lane(lane(lane(match & rise) + rise) ^ rise) | match | fall)
                    gain = lane(lane(lane(fall | lane(~lane(level | rise))) << lane(1)) | lane(1))
                    loss = lane(lane(rise & level) << lane(1))
                    next_rises[k] = lane(loss | lane(~lane(level | gain)))
                    next_falls[k] = lane(gain & level)
            rises, falls, distances = states[0, length], states[1, length], found[place, first:]
            for k in range(width):
                risen, fallen = _bits_set(lane(rises[k] & within[k])), _bits_set(lane(falls[k] & within[k]))
                distances[k] = np.uint8(lane(length) + risen - fallen)


def align_entries(
    lost: Words, known: Words, lost_entries: Array, known_entries: Array, prices: Array
) -> tuple[Array, Array, Array, Array]:
    """For each pair of entries: the rows of its closest variants, their distance, and uint8 [pair, step].

    `prices` [sign, letter] has a last row and a last column for gaps.
    """
    count = len(lost_entries)
    chosen, totals = np.empty((2, count), np.int64), np.empty(count)
    steps = np.zeros((count, lost.codes.shape[1] + known.codes.shape[1]), np.uint8)
    table = np.empty((lost.codes.shape[1] + 1, known.codes.shape[1] + 1))
    lost_side = (lost_entries, lost.codes, lost.lengths, *lost.by_entry)
    known_side = (known_entries, known.codes, known.lengths, *known.by_entry)
    _align(lost_side, known_side, prices, table, np.empty(table.shape, np.uint8), chosen, totals, steps)
    return chosen[0], chosen[1], totals, steps


def unit_prices(relation: Array) -> Array:
    return np.pad(1.0 - relation, (0, 1), constant_values=1)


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
