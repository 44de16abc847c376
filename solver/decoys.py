"""False dictionaries with the real one's shape, and what their matches say of the real matches."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.coding import Array, Coded, Words
from solver.lexicon import MAX_WORD_LENGTH

# Where words are cut, as shares of their length. One cut would leave too much of a true cognate.
_CUTS = 0.25, 0.6
_LONGEST_PIECE = 4  # On average. Longer words are cut more often, or a piece alone would match.

# Short lists get several decoys, and long ones a sample, for about so many scores.
_CALIBRATION_WORDS, _MOST_DECOYS = 2000, 8
_LEAST_WEIGHT = 0.3  # Or a list of nothing but cognates would have no word to learn from.
_FURTHER = 2.5  # In nats. Scores beyond what any decoy reaches can be wrong in other ways.
_TAIL = 2.2  # Makes the bins of high scores finer, since the accepted pairs are there.


def splice(coded: Coded, vowels: Array, random: np.random.Generator) -> Array:
    """A decoy, as the place that each of its letters has in the known words: flat, in [row, position].

    Each row has one position more, for the word's end. The words are dealt out anew among the entries, cut
    at two vowels, and pass their ends round. That keeps their lengths, pairs of letters, endings and vowel
    harmony, which unrelated languages may have in common. Confirmed words stay whole.
    """
    known = coded.known
    letters = np.pad(known.codes, ((0, 0), (0, 1)), constant_values=-1)
    source = np.arange(letters.size, dtype=np.int32).reshape(letters.shape)
    rows = np.flatnonzero(~np.isin(known.entry, [partner for _, partner in coded.constraints.confirms]))
    lengths, positions = known.lengths[rows], np.arange(letters.shape[1])
    loose, last = source[rows[_donors(lengths, random)]], lengths[:, None] - 1
    pieces = int(known.lengths.mean()) // _LONGEST_PIECE + 1
    for cut in _CUTS if pieces <= len(_CUTS) + 1 else np.arange(1, pieces) / pieces:
        codes = letters.ravel()[loose]
        unfit = ~np.append(vowels, False)[codes] + 2 * (positions >= last)
        joints = np.argmin(np.abs(positions - cut * last) + MAX_WORD_LENGTH * unfit, axis=1)
        shared = codes[np.arange(len(rows)), joints].astype(np.int64)
        donors = _donors(shared * (MAX_WORD_LENGTH + 1) + lengths - joints, random)
        places = np.minimum(positions + (joints[donors] - joints)[:, None], lengths[donors, None])
        loose = np.where(positions < joints[:, None], loose, loose[donors[:, None], np.maximum(places, 0)])
    source[rows] = loose
    return source


def _donors(keys: Array, random: np.random.Generator) -> Array:
    """Each takes from the next with its key, so that none keeps its own unless it is alone."""
    order = np.lexsort((random.random(len(keys)), keys))
    keys, donors = keys[order], np.empty_like(order)
    more = np.diff(keys, append=-1) == 0
    donors[order] = order[np.where(more, np.arange(1, len(keys) + 1), np.searchsorted(keys, keys))]
    return donors


def decoy_words(known: Words, source: Array) -> Words:
    letters = np.pad(known.codes, ((0, 0), (0, 1)), constant_values=-1)
    return replace(known, codes=np.ascontiguousarray(letters.ravel()[source][:, :-1]))


class Calibration(NamedTuple):
    """The probability that chance gave a word its score, at some scores: the local false discovery rate."""

    scores: list[float]
    chances: list[float]

    def real(self, scores: Array) -> Array:
        """The probability that it did not."""
        return np.asarray(1 - np.exp(np.interp(scores, self.scores, np.log(self.chances))))

    def extended(self, slope: float) -> "Calibration":
        """Above the highest score, the log-odds of chance go on falling at this rate."""
        chance = self.chances[-1] / (self.chances[-1] + (1 - self.chances[-1]) * np.exp(_FURTHER))
        return Calibration([*self.scores, self.scores[-1] + _FURTHER / slope], [*self.chances, float(chance)])


def calibrate(scores: Array, decoy_scores: Array, own_scores: Array | None = None) -> Calibration:
    """The rate is π₀ f₀ / f, for the density f of the words' scores, and f₀ of theirs against decoys.

    A decoy holds pieces of a word's cognate, so f₀ is best learned from words that have none. With each
    decoy score's word's `own_scores`, a second pass weighs it by the first pass's rate.
    """
    if not (len(scores) and len(decoy_scores)):
        return Calibration([0], [1])
    first = _rates(scores, decoy_scores, np.ones(len(decoy_scores)))
    return (
        first
        if own_scores is None
        else _rates(scores, decoy_scores, 1 - first.real(own_scores) + _LEAST_WEIGHT)
    )


def share_without(scores: Array, decoy_scores: Array, weights: Array | None = None) -> float:
    """π₀, the share of words with no cognate: their share under the decoys' median, over the decoys' own
    (Storey 2002)."""
    weights = np.ones(len(decoy_scores)) if weights is None else weights
    median = np.quantile(decoy_scores, 0.5, weights=weights, method="inverted_cdf")
    expected = len(scores) * np.average(decoy_scores <= median, weights=weights)
    return float(min(1, (np.sum(scores <= median) + 1) / (expected + 1)))


def _rates(scores: Array, decoy_scores: Array, weights: Array) -> Calibration:
    shares = np.linspace(0, 1, max(2, int(2 * len(scores) ** (1 / 3))) + 1)[1:-1]
    edges = np.unique(np.quantile(scores, 1 - shares**_TAIL))
    bins, weights = np.searchsorted(edges, scores), weights * len(scores) / weights.sum()
    real = np.bincount(bins, minlength=len(edges) + 1)
    false = np.bincount(np.searchsorted(edges, decoy_scores), weights, len(real)) + weights.mean() / 2
    none = share_without(scores, decoy_scores, weights)
    ratios = _falling(false[real > 0], real[real > 0])
    centres = np.bincount(bins, scores, len(real))[real > 0] / real[real > 0]
    return Calibration(centres.tolist(), np.minimum(none * ratios, 1).tolist())


def _falling(above: Array, below: Array) -> Array:
    """The falling ratios nearest to these. `scipy.optimize` has this, but takes 0.3 s to load."""
    tops, bottoms = (np.append(0, np.cumsum(each)) for each in (above, below))
    runs = (tops[1:] - tops[:-1, None]) / np.maximum(bottoms[1:] - bottoms[:-1, None], 1)
    return np.array([runs[: at + 1, at:].max(axis=1).min() for at in range(len(above))])


def sample_for(entries: int) -> tuple[Array, int]:
    """The lost entries to score against decoys, and the number of decoys. Entries are in a random order."""
    return np.arange(min(entries, _CALIBRATION_WORDS)), int(
        np.clip(_CALIBRATION_WORDS // entries, 1, _MOST_DECOYS)
    )
