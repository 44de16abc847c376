"""Which letters behave as vowels, judged only by how they alternate with the others."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

Letter = TypeVar("Letter", bound=Hashable)


def find_vowels(words: Iterable[Sequence[Letter]]) -> set[Letter]:
    """Split the letters into the two classes that alternate most. Vowels are the fewer, busier class."""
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
    vowels = side if uses[side].mean() > uses[~side].mean() else ~side
    return {letter for letter, vowel in zip(letters, vowels, strict=True) if vowel}
