"""Which words are forms of one stem, as far as their spelling shows. A family is one piece of evidence."""

import numpy as np

from solver.coding import Array, Words
from solver.soft import constants as const


def find_families(words: Words) -> Array:
    """[entry]: equal for words with a common beginning that would not occur twice by chance.

    Each ends where its surprise, by the signs' frequencies, reaches the log of the number of entries.
    """
    codes = words.codes[words.by_entry.first_rows]
    uses = np.bincount(codes[codes >= 0])
    surprise = np.where(codes >= 0, -np.log(uses / uses.sum() + 1e-12)[codes], 0)
    within = np.cumsum(surprise, axis=1) - surprise < const.FAMILY_DEPTH * np.log(len(codes))
    beginnings = np.ascontiguousarray(np.where(within, codes, -1), np.int16)
    return np.unique(beginnings.view(f"V{2 * codes.shape[1]}").ravel(), return_inverse=True)[1]
