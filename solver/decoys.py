"""False dictionaries with the real one's shape."""

from dataclasses import replace

import numpy as np

from solver.coding import Array, Coded, Words
from solver.lexicon import MAX_WORD_LENGTH

# Where words are cut, as shares of their length. One cut would leave too much of a true cognate.
_CUTS = 0.25, 0.6
_LONGEST_PIECE = 4  # On average. Longer words are cut more often, or a piece alone would match.
_REDRAWS = 3  # Of repeated words. Each leaves about half of them.
_DONORS = 3000  # Other words that lend them pieces. More would only take longer.


def splice(coded: Coded, vowels: Array, random: np.random.Generator) -> Array:
    """A decoy, as the place that each of its letters has in the known words: flat, in [row, position].

    Each row has one position more, for the word's end. The words are dealt out anew among the entries, cut
    at two vowels, and pass their ends round. That keeps their lengths, pairs of letters, endings and vowel
    harmony, which unrelated languages may have in common. Confirmed words stay whole.
    """
    rows, source = _open_rows(coded), _places(coded.known)
    source[rows] = _spliced(coded.known, rows, vowels, random)
    return source


def splice_distinct(coded: Coded, vowels: Array, random: np.random.Generator) -> Array:
    """With few words twice. Where short words abound, a plain decoy has fewer to match than the real list."""
    source, rows = splice(coded, vowels, random), _open_rows(coded)
    for _ in range(_REDRAWS):
        words = decoy_words(coded.known, source).codes[rows]
        repeated = np.ones(len(rows), bool)
        repeated[np.unique(words.view(f"V{words.strides[0]}").ravel(), return_index=True)[1]] = False
        drawn = repeated | (random.random(len(rows)) * len(rows) < _DONORS)
        source[rows[repeated]] = _spliced(coded.known, rows[drawn], vowels, random)[repeated[drawn]]
    return source


def _open_rows(coded: Coded) -> Array:
    return np.flatnonzero(~np.isin(coded.known.entry, [partner for _, partner in coded.constraints.confirms]))


def _places(known: Words) -> Array:
    rows, width = known.codes.shape
    return np.arange(rows * (width + 1), dtype=np.int32).reshape(rows, -1)


def _spliced(known: Words, rows: Array, vowels: Array, random: np.random.Generator) -> Array:
    letters = np.pad(known.codes, ((0, 0), (0, 1)), constant_values=-1)
    lengths, positions = known.lengths[rows], np.arange(letters.shape[1])
    loose, last = _places(known)[rows[_donors(lengths, random)]], lengths[:, None] - 1
    pieces = int(known.lengths.mean()) // _LONGEST_PIECE + 1
    for cut in _CUTS if pieces <= len(_CUTS) + 1 else np.arange(1, pieces) / pieces:
        codes = letters.ravel()[loose]
        unfit = ~np.append(vowels, False)[codes] + 2 * (positions >= last)
        joints = np.argmin(np.abs(positions - cut * last) + MAX_WORD_LENGTH * unfit, axis=1)
        shared = codes[np.arange(len(rows)), joints].astype(np.int64)
        donors = _donors(shared * (MAX_WORD_LENGTH + 1) + lengths - joints, random)
        places = np.minimum(positions + (joints[donors] - joints)[:, None], lengths[donors, None])
        loose = np.where(positions < joints[:, None], loose, loose[donors[:, None], np.maximum(places, 0)])
    return loose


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
