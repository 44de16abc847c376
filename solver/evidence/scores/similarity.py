"""The shapes that a score takes. Each is from 0 to 1, and is worked out only for the cells asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from solver.coding import Array
from solver.evidence.kernels import Rows, add_clipped, add_product, add_ratios, fill_dots

# Given some known entries, it adds their weighted scores to a block of float32 [known, lost].
Adder = Callable[[Array, Array], None]


class Score(Protocol):
    def adder(self, lost: Array, weight: np.float32) -> Adder:
        """For blocks that have these lost entries."""

    def cells(self, lost: Array, known: Array) -> Array:
        """The score of each `lost[i]` with `known[i]`."""


def at(score: Score, known: Array, lost: Array | None = None) -> Array:
    """The scores of the cells `known` [row, k], with 0 for padding. The rows are `lost`, or all."""
    rows, present = np.arange(len(known)) if lost is None else lost, known >= 0
    found = np.zeros(known.shape, np.float32)
    found[present] = score.cells(np.repeat(rows, present.sum(axis=1)), known[present])
    return found


@dataclass(frozen=True)
class Ratio:
    """The smaller of two amounts over the larger. An entry without an amount has 0."""

    lost: Array
    known: Array

    def adder(self, lost: Array, weight: np.float32) -> Adder:
        ours = self.lost[lost]
        return lambda known, total: add_ratios(self.known[known], ours, weight, total)

    def cells(self, lost: Array, known: Array) -> Array:
        ours, theirs = self.lost[lost], self.known[known]
        return np.asarray(np.minimum(ours, theirs) / np.maximum(np.maximum(ours, 1e-30), theirs))


@dataclass(frozen=True)
class Correlation:
    """Of centred unit vectors, float32 [entry, dimension]. A negative one counts as 0."""

    lost: Array
    known: Array

    def adder(self, lost: Array, weight: np.float32) -> Adder:
        ours = np.ascontiguousarray(self.lost[lost].T)
        return lambda known, total: add_clipped(self.known[known] @ ours, weight, total)

    def cells(self, lost: Array, known: Array) -> Array:
        found = np.empty(len(lost), np.float32)
        fill_dots(self.lost, self.known, np.array(lost, np.int64), np.array(known, np.int64), found)
        return found.clip(0, 1)


class Cosine:
    """Of sparse vectors [entry, dimension] with no negative values."""

    def __init__(self, lost: csr_array, known: csr_array) -> None:
        self.lost, self.known = unit_rows(lost), unit_rows(known)

    def adder(self, lost: Array, weight: np.float32) -> Adder:
        ours = _rows(self.lost[lost].T.tocsr())
        return lambda known, total: add_product(_rows(self.known[known]), ours, weight, total)

    def cells(self, lost: Array, known: Array) -> Array:
        return np.asarray((self.lost[lost] * self.known[known]).sum(axis=1))


def unit(vectors: Array) -> Array:
    """Each row at length 1. One of next to no length stays so, or rounding would give it a direction."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[:, None]
    return np.ascontiguousarray(vectors / np.maximum(lengths, 1e-3), np.float32)


def unit_rows(vectors: csr_array) -> csr_array:
    found = vectors.astype(np.float32)
    found.data /= np.repeat(np.sqrt(found.power(2).sum(axis=1)), np.diff(found.indptr))
    return found


def _rows(matrix: csr_array) -> Rows:
    """With one type of index, so that the kernel is compiled once."""
    return matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data
