"""False dictionaries with the real one's shape, and what their matches say of the real matches."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.coding import Array, Coded, Words
from solver.lexicon import MAX_WORD_LENGTH

# Where words are cut, as shares of their length. One cut would leave too much of a true cognate.
_CUTS = 0.25, 0.6

# Short lists get several decoys, and long ones a sample, for about so many scores.
_CALIBRATION_WORDS, _MOST_DECOYS = 2000, 8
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
    for cut in _CUTS:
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


def calibrate(scores: Array, decoy_scores: Array) -> Calibration:
    """The rate is π₀ f₀ / f, for the density f of the words' scores, and f₀ of theirs against decoys.

    π₀, the share of words with no cognate, is the real words' share under the decoys' median, over the
    decoys' own (Storey 2002).
    """
    if not (len(scores) and len(decoy_scores)):
        return Calibration([0], [1])
    shares = np.linspace(0, 1, max(2, int(2 * len(scores) ** (1 / 3))) + 1)[1:-1]
    edges = np.unique(np.quantile(scores, 1 - shares**_TAIL))
    bins, false_bins = np.searchsorted(edges, scores), np.searchsorted(edges, decoy_scores)
    real, false = (np.bincount(each, minlength=len(edges) + 1) for each in (bins, false_bins))
    median = np.median(decoy_scores)
    none = min(1, (np.sum(scores <= median) + 1) / (len(scores) * np.mean(decoy_scores <= median) + 1))
    expected, used = (false + 0.5) * len(scores) / len(decoy_scores), real > 0
    ratios = _falling(expected[used], real[used])
    centres = np.bincount(bins, scores, len(real))[used] / real[used]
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
