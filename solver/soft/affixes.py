"""Where a word's stem begins and ends: the lost word's prefix and ending, and the known word's ending."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from solver.coding import Array, Words
from solver.soft import constants as const
from solver.soft.kernels import Tables


@dataclass(frozen=True)
class Affixes:
    """Of one kind. Number 0 is a cut that is not allowed, and the rare strings of a length share a number."""

    numbers: Array  # int16 [row, position]: of the string that a cut there takes off.
    lengths: Array  # [number]
    expected: Array  # [number]: its weight before any word is matched, for a string of its length.
    rates: Array  # [length]
    factors: Array  # [number]

    @cached_property
    def cuts(self) -> Array:
        """[row, position]: the probability of each cut of a word."""
        weights = (self.rates[self.lengths] * self.factors).astype(np.float32)[self.numbers]
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def learn(self, counts: Array, rows: Array, weights: Array) -> "Affixes":
        """From the `counts` of each number in pairs with those rows and weights."""
        offers = self.cuts[rows] * weights[:, None]
        offered = np.bincount(self.numbers[rows].ravel(), offers.ravel(), len(self.factors))
        counts = np.pad(counts, (0, len(offered) - len(counts)))
        seen, due = (
            np.bincount(self.lengths, each, len(self.rates)) + const.LENGTH_COUNT
            for each in (counts, offered)
        )
        rates = self.rates * seen / due
        # A string counts only for what other words give it.
        counts = np.maximum(counts - const.AFFIX_DISCOUNT, 0)
        occasions = offered * (seen / due)[self.lengths] / np.maximum(self.factors, 1e-30)
        factors = (counts + const.AFFIX_COUNT * self.expected) / (occasions + const.AFFIX_COUNT)
        return replace(self, rates=rates / rates[0], factors=factors)


def find_affixes(words: Words, longest: int, *, prefixes: bool = False) -> Affixes:
    """The strings that many words share, the shorter the likelier."""
    rows, numbers = np.arange(len(words.codes)), np.zeros(np.add(words.codes.shape, (0, 1)), np.int16)
    numbers[rows, 0 if prefixes else words.lengths] = 1
    strings, found = np.zeros(len(rows), np.int64), []
    for length in range(1, longest + 1):
        keep = words.lengths[rows] >= length + const.LEAST_STEM
        rows = rows[keep]
        place = np.full(len(rows), length) if prefixes else words.lengths[rows] - length
        strings = strings[keep] * (len(words.signs) + 1) + words.codes[rows, place - prefixes]
        _, strings, counts = np.unique(strings, return_inverse=True, return_counts=True)
        found.append((rows, place, strings, counts))
    ranked = np.sort(np.concatenate([[0], *(counts for *_, counts in found)]))[::-1]
    least = max(const.LEAST_AFFIX_WORDS, ranked[min(const.MOST_AFFIXES, len(ranked) - 1)] + 1)
    lengths, expected = [0, 0], [0.0, 1.0]
    for length, (rows, place, strings, counts) in enumerate(found, 1):
        common = counts >= least
        numbers[rows, place] = len(lengths) + (np.cumsum(common) * common)[strings]
        lengths += [length] * (1 + common.sum())
        expected += [const.RARE_AFFIX] + [1.0] * common.sum()
    rates = np.append(
        1, (const.PREFIX_RATE if prefixes else const.ENDING_RATE) * const.AFFIX_DECAY ** np.arange(longest)
    )
    return Affixes(numbers, np.array(lengths), np.array(expected), rates, np.array(expected))


@dataclass(frozen=True)
class Morphology:
    prefixes: Affixes
    endings: Affixes
    dropped: Affixes
    pairing: Array  # [ending, dropped ending]: how much likelier the two are together than apart.

    @classmethod
    def of(cls, prefixes: Affixes, endings: Affixes, dropped: Affixes) -> "Morphology":
        return cls(
            prefixes, endings, dropped, np.ones((len(endings.lengths), len(dropped.lengths)), np.float32)
        )

    def scaled(self, share: float) -> "Morphology":
        """With every affix so much rarer."""
        kinds = self.prefixes, self.endings, self.dropped
        return Morphology.of(*(replace(each, rates=np.append(1, share * each.rates[1:])) for each in kinds))

    def learn(self, counts: Tables, rows: Array, columns: Array, weights: Array) -> "Morphology":
        joint = counts.endings
        endings, dropped = joint.sum(axis=1), joint.sum(axis=0)
        apart = np.outer(endings, dropped) / max(joint.sum(), 1e-9)
        seen = np.maximum(joint - const.AFFIX_DISCOUNT, np.minimum(joint, apart))
        return Morphology(
            self.prefixes.learn(counts.prefixes, rows, weights),
            self.endings.learn(endings, rows, weights),
            self.dropped.learn(dropped, columns, weights),
            ((seen + const.PAIRING_COUNT) / (apart + const.PAIRING_COUNT)).astype(np.float32),
        )
