"""Whether two words are of one grammatical kind, learned from the seeds with no tagger.

Spelling and topic cannot choose among *organiser*, *organisé* and *organisation*. A word's ending and
the common words right beside it can, once the seeds have lined up the two languages.
"""

import numpy as np
from scipy.sparse import csr_array, hstack

from solver.coding import Array, Words
from solver.evidence.scores.corpus import Profile
from solver.lexicon import MAX_SIGNS

NEIGHBOURS = 150
ENDINGS = 60  # Of each length.
ENDING_LENGTHS = (1, 2, 3)
MIN_SEEDS = 200


def traits(profile: Profile, words: Words) -> csr_array:
    """[entry, trait], with neighbours and endings counting alike."""
    rows = words.by_entry.first_rows
    codes, lengths = words.codes[rows], words.lengths[rows]
    ends = [
        np.take_along_axis(codes, np.maximum(lengths[:, None] - 1 - np.arange(n), 0), 1)
        for n in ENDING_LENGTHS
    ]
    tables = profile.neighbours(NEIGHBOURS), hstack([*map(_common, ends)], "csr")
    return hstack([*map(_scaled, tables)], "csr")


def _common(endings: Array) -> csr_array:
    numbers = endings @ (MAX_SIGNS + 1) ** np.arange(endings.shape[1])
    _, kinds, counts = np.unique(numbers, return_inverse=True, return_counts=True)
    marks = csr_array((np.ones(len(kinds), np.float32), (np.arange(len(kinds)), kinds)))
    return marks[:, np.argsort(-counts, kind="stable")[:ENDINGS]]


def _scaled(table: csr_array) -> csr_array:
    variance = (table * table).sum() / table.shape[0] - (table.mean(axis=0) ** 2).sum()
    return table / np.float32(np.sqrt(max(variance, 1e-6)))
