"""Known words as rows of contexts: each letter with as much of its neighbourhood as the channel heeds."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from solver.coding import Array, Words
from solver.soft.kernels import LANES

# Past this many (context, outcome) cells, the rarest contexts lose their neighbours.
_MOST_CELLS = 2_000_000


class Reach(IntEnum):
    LETTER = 0
    NEXT = 1
    BOTH = 2


@dataclass(frozen=True)
class Blocks:
    """Known rows of like length side by side, as `forward_all` takes them. Spare lanes have column -1."""

    contexts: Array
    starts: Array
    columns: Array
    entries: Array


@dataclass(frozen=True)
class Contexts:
    """With J letters, a neighbour or letter J is the word's edge, and a neighbour J + 1 is any letter."""

    reach: Reach
    edge: int
    previous: Array  # [context]
    letter: Array
    following: Array
    uses: Array
    of_words: Array  # int32 [row, position]
    blocks: Blocks
    _of_values: dict[tuple[int, ...], tuple[Array, Array]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.letter)

    def of_value(self, value: tuple[int, ...]) -> tuple[Array, Array]:
        """The contexts in which a value begins, and each one's share of their uses."""
        if value not in self._of_values:
            where = np.flatnonzero(
                (self.letter == value[0]) & ((self.following == value[-1]) | (len(value) == 1))
            )
            self._of_values[value] = where, self.uses[where] / max(self.uses[where].sum(), 1)
        return self._of_values[value]


def find_contexts(known: Words, reach: Reach, outcomes: int) -> Contexts:
    edge = max(len(known.signs), int(known.codes.max()) + 1)  # In reverse, the illegible sign is a letter.
    base, anything = edge + 2, edge + 1
    framed = np.pad(np.where(known.codes < 0, edge, known.codes), ((0, 0), (1, 2)), constant_values=edge)
    row, position = np.nonzero(np.arange(known.codes.shape[1] + 1) <= known.lengths[:, None])
    previous, letter, following = (framed[row, position + shift].astype(np.int64) for shift in range(3))
    if edge * outcomes > _MOST_CELLS / 2:  # Scripts so large have too few examples of any context.
        reach = Reach.LETTER
    keys = (anything * base + letter) * base + anything
    for before in (anything, previous)[:reach]:
        finer = (before * base + letter) * base + following
        _, which, uses = np.unique(finer, return_inverse=True, return_counts=True)
        room = _MOST_CELLS // outcomes
        keys = np.where(uses[which] > (np.sort(uses)[-room] if len(uses) > room else 0), finer, keys)
    keys, which, uses = np.unique(keys, return_inverse=True, return_counts=True)
    # After its end a word only passes on what it has: context len(keys). Context len(keys) + 1 does nothing.
    of_words = np.full((len(known.codes), known.codes.shape[1] + 1), len(keys), np.int32)
    of_words[row, position] = which
    blocks = _blocks(of_words, known, len(keys) + 1)
    return Contexts(reach, edge, keys // base**2, keys // base % base, keys % base, uses, of_words, blocks)


def _blocks(of_words: Array, known: Words, idle: int) -> Blocks:
    order = np.argsort(known.lengths, kind="stable")  # Stable, so that a block's words begin alike.
    columns = np.pad(order, (-len(order) % LANES, 0), constant_values=-1).reshape(-1, LANES)
    widths = known.lengths[columns[:, -1]] + 3
    laid_out = np.pad(of_words, ((0, 1), (2, 0)), constant_values=idle)[columns].transpose(0, 2, 1)
    contexts = laid_out[np.arange(laid_out.shape[1]) < widths[:, None]].ravel()
    lanes = columns.ravel().astype(np.int32)
    return Blocks(contexts, np.append(0, np.cumsum(widths) * LANES), lanes, known.entry[lanes])
