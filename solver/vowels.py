"""Which letters behave as vowels, judged only by how they alternate with the others."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from solver.coding import Array, Words

Letter = TypeVar("Letter", bound=Hashable)

_SAMPLE = 3000  # More words change nothing.


def find_vowels(words: Sequence[Sequence[Letter]]) -> set[Letter]:
    """Split the letters into the two classes that alternate most.

    Vowels are the class with less variety, and the one that begins fewer words. Either sign alone can
    mislead: a language may have more vowels than consonants, or begin most words with one.
    """
    neighbours = Counter(pair for word in words for pair in pairwise(word) if pair[0] != pair[1])
    letters = list(dict.fromkeys(letter for pair in neighbours for letter in pair))
    if not letters:
        return set()
    places = {letter: place for place, letter in enumerate(letters)}
    touching = np.zeros((len(letters), len(letters)))
    for (first, second), count in neighbours.items():
        touching[places[first], places[second]] = count
    touching += touching.T
    uses = touching.sum(axis=1)
    # The lowest eigenvector of the normalised graph gives neighbours opposite signs.
    side = np.linalg.eigh(touching / np.sqrt(np.outer(uses, uses)))[1][:, 0] > 0
    openers = np.mean([side[places[word[0]]] for word in words if word and word[0] in places])
    vowels = side if entropy(uses[side]) + openers < entropy(uses[~side]) + 1 - openers else ~side
    return {letter for letter, vowel in zip(letters, vowels, strict=True) if vowel}


def vowel_codes(words: Words) -> Array:
    """Whether each code behaves as one, with room for the illegible sign."""
    sample = words.codes[:: 1 + len(words.codes) // _SAMPLE].tolist()
    vowels = np.zeros(len(words.signs) + 1, bool)
    vowels[list(find_vowels([[code for code in word if code >= 0] for word in sample]))] = True
    return vowels


def entropy(counts: Array) -> float:
    shares = counts / counts.sum()
    return float(-shares @ np.log(shares))
