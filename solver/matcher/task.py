"""What stays fixed while the matcher searches: the words in play, and what the decisions ask of them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver.coding import Array, Coded, CodedMapping
from solver.errors import DecipherError
from solver.lexicon import spell

Alphabet = frozenset[CodedMapping]

# Costs are compared as whole numbers of these parts of 1, which most sums of two lengths divide.
COST_UNITS = 55_440


class Pairs(NamedTuple):
    """Lost entries and known entries, side by side."""

    lost: Array
    known: Array

    @classmethod
    def distinct(cls, *parts: "Pairs") -> "Pairs":
        """Each pair of the parts once, in order."""
        keys = np.sort(np.concatenate([part.keys for part in parts]))
        keys = keys[np.diff(keys, prepend=-1) != 0]
        return cls(keys >> 32, keys & 0xFFFFFFFF)

    @property
    def keys(self) -> Array:
        keys: Array = self.lost << 32 | self.known
        return keys

    def only(self, which: Array) -> "Pairs":
        return Pairs(self.lost[which], self.known[which])


@dataclass(frozen=True)
class Task:
    """Find `wanted` pairs, besides the confirmed ones, for the lost entries in `entries`."""

    coded: Coded
    entries: Array
    wanted: int
    scale: float = 1  # How many times larger the task is of which this one is a batch.

    @classmethod
    def of(cls, coded: Coded, tau: float) -> "Task":
        _check_expressible(coded)
        confirmed = [lost for lost, _ in coded.constraints.confirms]
        pairs = max(1, round(tau * min(len(coded.lost.entries), len(coded.known.entries))))
        entries = np.setdiff1d(np.arange(len(coded.lost.entries)), confirmed)
        return cls(coded, entries, max(0, pairs - len(confirmed)))

    def batch(self, size: int, random: np.random.Generator) -> "Task":
        """The same task on at most `size` of the lost entries."""
        if size >= len(self.entries):
            return self
        entries = np.sort(random.choice(self.entries, size, replace=False))
        scale = len(self.entries) / size
        return Task(self.coded, entries, math.ceil(self.wanted / scale), scale)

    @property
    def cells(self) -> int:
        return len(self.rows) * len(self.coded.known.entry)

    @cached_property
    def rows(self) -> Array:
        return np.flatnonzero(np.isin(self.coded.lost.entry, self.entries))

    @cached_property
    def confirmed(self) -> Pairs:
        return Pairs(*np.array(sorted(self.coded.constraints.confirms), np.int64).reshape(-1, 2).T.copy())

    @cached_property
    def rejected(self) -> Array:
        """[n, 2]: a lost row and a known row, for all the variants of the rejected pairs."""
        cells = [
            (row, column)
            for lost, known in self.coded.constraints.rejects
            for row in self.coded.lost.by_entry.rows_of(lost)
            for column in self.coded.known.by_entry.rows_of(known)
        ]
        return np.array(cells, np.int64).reshape(-1, 2)

    @cached_property
    def epsilon(self) -> Array:
        """uint16 [lost length, known row]: the cost of one edit, 1 / (l_u + l_v), in `COST_UNITS`."""
        lost_lengths = np.arange(self.coded.lost.lengths.max() + 1)
        return np.rint(COST_UNITS / np.add.outer(lost_lengths, self.coded.known.lengths)).astype(np.uint16)

    def relation(self, alphabet: Alphabet) -> Array:
        """bool [sign, letter]: the paper's x. The last row and column are illegible, and match anything."""
        related = np.ones((len(self.coded.lost.signs) + 1, len(self.coded.known.signs) + 1), np.bool_)
        related[:-1, :-1] = False
        for sign, (letter,) in alphabet:
            related[sign, letter] = True
        return related


def _check_expressible(coded: Coded) -> None:
    lost, known = coded.lost, coded.known
    for sign, value in sorted(coded.constraints.pins):
        if len(value) != 1:
            written = spell(tuple(known.signs[letter] for letter in value), known.numbers)
            raise DecipherError(
                f"The matcher method gives a sign one letter, so it cannot obey “pin {lost.signs[sign]} "
                f"{written}”. Clear the pin, or use the soft method."
            )
    claims: dict[int, str] = {}
    for entry, cognate in sorted(coded.constraints.confirms):
        confirm = f"“confirm {lost.entries[entry].text} {known.entries[cognate].text}”"
        if cognate in claims:
            raise DecipherError(
                f"The matcher method uses a known entry once, so it cannot obey both {claims[cognate]} "
                f"and {confirm}. Clear one, or use the soft method."
            )
        claims[cognate] = confirm
