"""The values that pairs use, with their neighbours, as the likeliest alignments have them."""

from typing import NamedTuple

import numpy as np

from solver.coding import Array
from solver.decoding import DROP, INSERT, PREFIX
from solver.lexicon import MAX_VALUE_LENGTH
from solver.soft import constants as const
from solver.soft.channel import THREE, TWO, UNWRITTEN, Tally
from solver.soft.model import Model


class Uses(NamedTuple):
    """Arrays of [step of a stem]."""

    signs: Array  # UNWRITTEN for a dropped letter.
    widths: Array  # The number of its letters.
    letters: Array  # [step, 5]: the letter before the value, and those from it on. The word's edge is -1.
    weights: Array
    pairs: Array


def find_uses(model: Model, rows: Array, columns: Array, weights: Array) -> Uses:
    coded, steps = model.channel.coded, model.alignments(rows, columns).astype(np.int32)
    written = (steps >= INSERT) & (steps <= INSERT + MAX_VALUE_LENGTH)
    widths = np.where(written, steps - INSERT, steps == DROP)
    pairs, places = np.nonzero(written | (steps == DROP))
    at_sign = np.cumsum(written | (steps == PREFIX), axis=1)[pairs, places] - 1
    at_letter = (np.cumsum(widths, axis=1) - widths)[pairs, places]
    framed = np.pad(coded.known.codes[columns], ((0, 0), (1, MAX_VALUE_LENGTH + 1)), constant_values=-1)
    letters = framed[pairs[:, None], at_letter[:, None] + np.arange(MAX_VALUE_LENGTH + 2)]
    signs = np.where(written[pairs, places], model.lists.lost.codes[rows[pairs], at_sign], UNWRITTEN)
    return Uses(signs, widths[pairs, places], letters, weights[pairs], pairs)


def summed(keys: Array, weights: Array, least: float) -> list[tuple[list[int], float]]:
    """Each distinct row of `keys`, with the sum of its weights, where that is at `least` so much."""
    order = np.lexsort(keys.astype(np.int16).T[::-1])
    first = np.diff(keys[order], axis=0, prepend=UNWRITTEN - 1).any(axis=1)
    sums = np.bincount(np.cumsum(first) - 1, weights[order])
    return list(zip(keys[order[first]][sums >= least].tolist(), sums[sums >= least].tolist(), strict=True))


def triples(uses: Uses, signs: int) -> Tally:
    """Values of three letters, where a sign usually stands for two of them and the third is dropped."""
    together = uses.pairs[1:] == uses.pairs[:-1]
    sign, other = np.maximum(uses.signs[1:], uses.signs[:-1]), np.minimum(uses.signs[1:], uses.signs[:-1])
    chosen = np.flatnonzero(together & (other == UNWRITTEN) & (uses.widths[1:] + uses.widths[:-1] == TWO + 1))
    keys = np.column_stack([sign[chosen], uses.letters[chosen, 1 : THREE + 1]])
    totals = np.bincount(uses.signs + 1, uses.weights, signs + 2)[1:]
    return {
        (sign, tuple(value)): count
        for (sign, *value), count in summed(keys, uses.weights[chosen], const.TRIPLE_COUNT)
        if sign < signs and count >= const.TRIPLE_SHARE * totals[sign]
    }
