"""Which words are forms of one stem, as far as their spelling shows. A family is one piece of evidence."""

from collections import Counter, defaultdict
from itertools import combinations

import numpy as np

from solver.coding import Array, Words
from solver.soft import constants as const


def find_families(words: Words, depth: float) -> Array:
    """[entry]: equal for words with a common beginning that would not occur twice by chance.

    Each ends where its surprise, by the signs' frequencies, reaches `depth` times the log of their number.
    """
    codes = words.codes[words.by_entry.first_rows]
    uses = np.bincount(codes[codes >= 0])
    surprise = np.where(codes >= 0, -np.log(uses / uses.sum() + 1e-12)[codes], 0)
    within = np.cumsum(surprise, axis=1) - surprise < depth * np.log(len(codes))
    beginnings = np.ascontiguousarray(np.where(within, codes, -1), np.int16)
    return np.unique(beginnings.view(f"V{2 * codes.shape[1]}").ravel(), return_inverse=True)[1]


def inflected_forms(words: Words) -> set[int]:
    """The entries that are a shorter one with another ending, where many stems take both endings."""
    endings = defaultdict(list)
    for entry, row in enumerate(words.by_entry.first_rows.tolist()):
        word = tuple(words.codes[row, : words.lengths[row]].tolist())
        for cut in range(max(1, len(word) - const.LONGEST_ENDING), len(word) + 1):
            endings[word[:cut]].append((len(word), word[cut:], entry))
    alternations = [
        ((one, other), entry)
        for forms in endings.values()
        for (_, one, _), (_, other, entry) in combinations(sorted(forms), 2)
        if one[:1] != other[:1]
    ]
    stems = Counter(pair for pair, _ in alternations)
    least = max(const.LEAST_PARADIGM, const.PARADIGM_SHARE * len(words.entries))
    return {entry for pair, entry in alternations if stems[pair] >= least}
