"""How likely a lost word is if it has no cognate."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.coding import Array, Words

_SMOOTHINGS = 2.0 ** np.arange(0, 12)


@dataclass(frozen=True)
class Background:
    """Probabilities are over the signs' frequencies, as the kernels' odds are."""

    frequencies: Array  # [sign], ending with a 1 for the illegible sign, which may be any sign.
    plain: Array  # [row], from its length and last sign.
    full: Array  # [row], also from the two signs before each sign.
    fluency: Array  # [row, position]: each sign's share of `full`.

    @cached_property
    def lenient(self) -> Array:
        """For learning. The full model explains common endings so well that their pairs would be lost."""
        return np.asarray(np.sqrt(self.plain * self.full))


def fit_background(words: Words) -> Background:
    """Each sign is predicted from the other words, so that a short list cannot learn itself by heart."""
    row, position = np.nonzero(words.codes >= 0)
    signs = words.codes[row, position].astype(np.int64)
    legible = signs < len(words.signs)
    counts = np.bincount(signs[legible], minlength=len(words.signs)) + 0.5
    frequencies = np.append(counts / counts.sum(), 1.0)

    def before(distance: int) -> Array:
        return np.where(position >= distance, np.roll(signs, distance) + 1, 0)

    chances, history, gains = frequencies[signs], np.zeros_like(signs), []
    for feature in (position == words.lengths[row] - 1, before(1), before(2)):
        history = np.unique(history * (len(frequencies) + 1) + feature, return_inverse=True)[1]
        event = np.unique(history * len(frequencies) + signs, return_inverse=True)[1]
        seen, occasions = (np.bincount(key, legible)[key] - legible for key in (event, history))
        options = (np.where(legible, (seen + a * chances) / (occasions + a), 1) for a in _SMOOTHINGS)
        chances = max(options, key=lambda option: float(np.log(option).sum()))
        gains.append(chances / frequencies[signs])
    of_length = np.bincount(words.lengths)[words.lengths] / len(words.lengths)
    plain, full = (np.exp(np.bincount(row, np.log(gain))) * of_length for gain in (gains[0], gains[-1]))
    # A list holds a word only once, however likely it is. That matters for the short words of a long list.
    draws = np.exp(np.bincount(row, np.log(frequencies[signs]))) * len(words.lengths)
    plain, full = (-np.expm1(-chance * draws) / draws for chance in (plain, full))
    fluency = np.ones(words.codes.shape, np.float32)
    fluency[row, position] = gains[-1]
    return Background(frequencies, plain, full, fluency)
