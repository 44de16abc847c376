"""How likely a word is if it has no cognate."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from solver.coding import Array, Words
from solver.soft import constants as const


@dataclass(frozen=True)
class Background:
    """Probabilities are over the signs' frequencies, as the kernels' odds are."""

    frequencies: Array  # [sign], ending with a 1 for the illegible sign, which may be any sign.
    signs: Array  # float32 [row, position]: of each sign, after those before it.
    lengths: Array  # [row]: of its length, and all else that is not in `signs`.

    @cached_property
    def words(self) -> Array:
        return np.asarray(self.lengths * self.signs.prod(axis=1, dtype=float))

    @cached_property
    def without_lengths(self) -> "Background":
        return replace(self, lengths=np.ones(len(self.lengths)))

    @cached_property
    def before(self) -> Array:
        """[row, position]: of the signs before it."""
        return _products(np.pad(self.signs, ((0, 0), (1, 0)), constant_values=1))

    @cached_property
    def after(self) -> Array:
        """[row, position]: of the signs from it on."""
        return _products(np.pad(self.signs, ((0, 0), (0, 1)), constant_values=1)[:, ::-1])[:, ::-1]


def _products(factors: Array) -> Array:
    """Only short runs are used, so the long ones may be cut down to float32's range."""
    return np.asarray(np.cumprod(factors, axis=1, dtype=float).clip(1e-9, 1e6), np.float32)


def fit_backgrounds(words: Words, families: Array) -> tuple[Background, Background]:
    """A trigram model, and a lenient one for learning.

    Each sign is predicted from the other families, each of which counts once. Otherwise the model would
    learn by heart the stems that have many forms, which are the likeliest to have cognates.
    """
    row, position = np.nonzero(words.codes >= 0)
    signs, family = words.codes[row, position].astype(np.int64), families[words.entry]
    legible = signs < len(words.signs)
    counts = np.bincount(signs, legible / words.variants[words.entry[row]], len(words.signs) + 1)[:-1] + 0.5
    frequencies = np.append(counts / counts.sum(), 1.0)
    weights = legible / np.bincount(family)[family[row]]

    def before(distance: int) -> Array:
        return np.where(position >= distance, np.roll(signs, distance) + 1, 0)

    def in_other_families(key: Array) -> Array:
        own = np.unique(key * len(families) + family[row], return_inverse=True)[1]
        return np.asarray(np.maximum(np.bincount(key, weights)[key] - np.bincount(own, weights)[own], 0))

    chances, history, gains = frequencies[signs], np.zeros_like(signs), []
    for feature in (position == words.lengths[row] - 1, before(1), before(2)):
        history = np.unique(history * (len(frequencies) + 1) + feature, return_inverse=True)[1]
        event = np.unique(history * len(frequencies) + signs, return_inverse=True)[1]
        seen, occasions = in_other_families(event), in_other_families(history)
        options = (np.where(legible, (seen + a * chances) / (occasions + a), 1) for a in const.SMOOTHINGS)
        chances = max(options, key=lambda option: float(np.log(option).sum()))
        gains.append(chances / frequencies[signs])
    of_length = np.bincount(words.lengths, 1 / words.variants[words.entry])[words.lengths] / len(families)
    tries = np.maximum(words.variants / const.FREE_VARIANTS, 1)[words.entry]

    def background(gain: Array) -> Background:
        by_sign = np.ones(words.codes.shape, np.float32)
        by_sign[row, position] = gain
        # A list holds a word only once, however likely it is. That matters for a long list's short words.
        draws = np.exp(np.bincount(row, np.log(gain * frequencies[signs]))) * of_length * len(families)
        return Background(frequencies, by_sign, tries * of_length * -np.expm1(-draws) / draws)

    return background(gains[-1]), background(gains[-1] ** const.LENIENCY * gains[0] ** (1 - const.LENIENCY))
