"""Simulated annealing of a key, which gives each sign one unit of the known language.

With U units, unit U is a wildcard and unit U + 1 is a word's edge. With S signs, sign S is that edge.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64

from solver.coding import Array
from solver.jit import kernel
from solver.soft.lanes import LANES, load, repeat, store


class Trigrams(NamedTuple):
    """A text's distinct trigrams, none of which has a sign twice."""

    signs: Array  # [trigram, place]
    counts: Array
    holding: Array  # Those with signs s ≤ t are holding[starts[i] : starts[i + 1]], at i = sS + t.
    starts: Array
    uses: Array  # [sign]


@kernel
def _misfit(uses: float, expected: float) -> float:
    """Half the Poisson deviance of a unit's uses in the text."""
    return float(uses * np.log(max(uses, 1e-9) / expected) - uses + expected)


@kernel
def _assign(text: Trigrams, scores: Array, key: Array, gains: Array, sign: int, unit: int) -> None:
    """Give a sign a unit, and update what each unit would gain the signs that stand near it."""
    signs, width = gains.shape
    size, cell = scores.shape[1], sign * signs + sign
    flat_scores, flat_gains, minus = scores.ravel(), gains.ravel(), repeat(-1)
    for at in range(text.starts[cell], text.starts[cell + 1]):
        trigram = uint64(text.holding[at])
        count = repeat(text.counts[trigram])
        for place in range(3):
            other = text.signs[trigram, place]
            if other != sign and other < signs:
                x, y = text.signs[trigram, int(place == 0)], text.signs[trigram, 2 - int(place == 2)]
                first, second = key[uint64(x)], key[uint64(y)]
                old = ((place * size + first) * size + second) * width
                first, second = unit if x == sign else first, unit if y == sign else second
                new, row = ((place * size + first) * size + second) * width, other * width
                for lane in range(0, width, LANES):
                    change = load(flat_scores, new + lane) + minus * load(flat_scores, old + lane)
                    store(flat_gains, row + lane, load(flat_gains, row + lane) + count * change)
    key[sign] = unit


@kernel
def _score(text: Trigrams, scores: Array, key: Array, trigram: int) -> float:
    first, second, third = text.signs[trigram, 0], text.signs[trigram, 1], text.signs[trigram, 2]
    return float(text.counts[trigram] * scores[2, key[first], key[second], key[third]])


@kernel
def anneal(
    text: Trigrams,
    scores: Array,
    expected: Array,
    weight: float,
    bias: Array,
    temperatures: Array,
    draws: Array,
    key: Array,
) -> float:
    """Improve `key`, which begins with only wildcards, and return its score.

    That is the trigrams' scores, plus bias[sign, unit], less `weight` times the misfit of the units' uses to
    those `expected`. scores[place, a, b] is a row over the unit in that place, between or beside a and b.
    Each step takes a temperature and three uniform `draws`. It moves a sign to a unit, or swaps two signs.
    """
    signs, wild = len(text.uses), len(expected)
    gains = bias.copy()
    for trigram in range(len(text.counts)):
        for place in range(3):
            sign = text.signs[trigram, place]
            if sign < signs:
                x, y = text.signs[trigram, int(place == 0)], text.signs[trigram, 2 - int(place == 2)]
                for unit in range(wild + 1):
                    gains[sign, unit] += text.counts[trigram] * scores[place, key[x], key[y], unit]
    uses, misfits = np.zeros(wild + 1), np.append(weight * expected, 0.0)
    heat = np.sqrt(text.uses * text.uses.mean())  # Or the common signs would freeze long before the rare.
    for step, temperature in enumerate(temperatures):
        sign, swap = int(draws[step, 0] * signs), step % 2
        other = int(draws[step, 1] * signs) if swap else sign
        old, new = key[sign], key[other] if swap else int(draws[step, 1] * (wild + 1))
        if new == old:
            continue
        moved = text.uses[sign] - swap * text.uses[other]
        left = weight * _misfit(uses[old] - moved, expected[old]) if old < wild else 0.0
        joined = weight * _misfit(uses[new] + moved, expected[new]) if new < wild else 0.0
        change = gains[sign, new] - gains[sign, old] + misfits[old] + misfits[new] - left - joined
        if swap:
            change += gains[other, old] - gains[other, new]
            cell = min(sign, other) * signs + max(sign, other)
            # Each sign's gain took the other for fixed, which is wrong in the trigrams that hold both.
            for trigram in text.holding[text.starts[cell] : text.starts[cell + 1]]:
                for ours, theirs, side in ((new, new, -1), (new, old, 1), (old, old, -1), (old, new, 1)):
                    key[sign], key[other] = ours, theirs
                    change += side * _score(text, scores, key, trigram)
        if change > temperature * max(heat[sign], heat[other]) * np.log(draws[step, 2]):
            _assign(text, scores, key, gains, sign, new)
            if swap:
                _assign(text, scores, key, gains, other, old)
            uses[old], uses[new] = uses[old] - moved, uses[new] + moved
            misfits[old], misfits[new] = left, joined
    total = -misfits.sum()
    for trigram in range(len(text.counts)):
        total += _score(text, scores, key, trigram)
    for sign in range(signs):
        total += bias[sign, key[sign]]
    return float(total)
