"""Known words as rows of contexts: each letter with as much of its neighbourhood as the channel heeds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from solver.coding import Array, Words
from solver.soft import constants as const

Value = tuple[int, ...]


class Reach(IntEnum):
    LETTER = 0
    NEXT = 1
    BOTH = 2


@dataclass(frozen=True)
class Contexts:
    """With J letters, a neighbour or letter J is the word's edge, and a neighbour J + 1 is any letter."""

    reach: Reach
    edge: int
    previous: Array  # [context]
    letter: Array
    following: Array
    third: Array  # Heeded only where a value of three letters begins.
    uses: Array
    of_words: Array  # int32 [row, position]
    _of_values: dict[Value, tuple[Array, Array]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.letter)

    @property
    def ahead(self) -> tuple[Array, Array, Array]:
        return self.letter, self.following, self.third

    def of_value(self, value: Value) -> tuple[Array, Array]:
        """The contexts in which a value begins, and each one's share of their uses."""
        if value not in self._of_values:
            begins = np.ones(len(self), bool)
            for letters, letter in zip(self.ahead, value, strict=False):
                begins &= letters == letter
            where = np.flatnonzero(begins)
            self._of_values[value] = where, self.uses[where] / max(self.uses[where].sum(), 1)
        return self._of_values[value]


def find_contexts(known: Words, reach: Reach, outcomes: int, values: Iterable[Value]) -> Contexts:
    """Whatever the reach, a context in which one of the `values` begins holds all its letters."""
    edge = max(len(known.signs), int(known.codes.max()) + 1)  # In reverse, the illegible sign is a letter.
    base, anything = edge + 2, edge + 1
    framed = np.pad(np.where(known.codes < 0, edge, known.codes), ((0, 0), (1, 3)), constant_values=edge)
    row, position = np.nonzero(np.arange(known.codes.shape[1] + 1) <= known.lengths[:, None])
    around = np.array([framed[row, position + shift] for shift in range(4)], np.int64)
    heeded = np.zeros(around.shape, bool)
    heeded[1] = True

    def keys(mask: Array) -> Array:
        return np.asarray(np.ravel_multi_index(tuple(np.where(mask, around, anything)), (base,) * 4))

    if edge * outcomes > const.MOST_CELLS / 2:  # Scripts so large have too few examples of any context.
        reach = Reach.LETTER
    room = const.MOST_CELLS // outcomes
    for wider in ([0, 1, 1, 0], [1, 1, 1, 0])[:reach]:
        mask = np.array(wider, bool)[:, None]
        _, which, uses = np.unique(keys(mask), return_inverse=True, return_counts=True)
        heeded |= mask & (uses[which] > (np.sort(uses)[-room] if len(uses) > room else 0))
    for value in values:
        heeded[1 : len(value) + 1] |= np.equal(around[1 : len(value) + 1].T, value).all(axis=1)
    distinct, which, uses = np.unique(keys(heeded), return_inverse=True, return_counts=True)
    of_words = np.zeros((len(known.codes), known.codes.shape[1] + 1), np.int32)
    of_words[row, position] = which
    previous, letter, following, third = np.unravel_index(distinct, (base,) * 4)
    return Contexts(reach, edge, previous, letter, following, third, uses, of_words)
