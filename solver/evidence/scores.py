"""The shapes that a score takes. Each is from 0 to 1, and is worked out only for the cells asked for."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from solver.coding import Array
from solver.evidence.kernels import Rows, fill_ratios, sparse_product

CHUNK = 20_000  # Cells whose vectors are gathered at a time.


class Score(Protocol):
    def columns(self, known: Array) -> Array:
        """float32 [lost, known]: every lost entry against these known entries."""

    def cells(self, lost: Array, known: Array) -> Array:
        """The score of each `lost[i]` with `known[i]`."""


def at(score: Score, known: Array, lost: Array | None = None) -> Array:
    """The scores of the cells `known` [row, k], with 0 for padding. The rows are `lost`, or all."""
    rows, places = np.nonzero(known >= 0)
    found = np.zeros(known.shape, np.float32)
    found[rows, places] = score.cells(rows if lost is None else lost[rows], known[rows, places])
    return found


@dataclass(frozen=True)
class Ratio:
    """The smaller of two amounts over the larger. An entry without an amount has 0."""

    lost: Array
    known: Array

    def columns(self, known: Array) -> Array:
        found = np.empty((len(self.lost), len(known)), np.float32)
        fill_ratios(self.lost, self.known[known], found)
        return found

    def cells(self, lost: Array, known: Array) -> Array:
        ours, theirs = self.lost[lost], self.known[known]
        return np.asarray(np.minimum(ours, theirs) / np.maximum(np.maximum(ours, 1e-30), theirs))


@dataclass(frozen=True)
class Correlation:
    """Of centred unit vectors [entry, period]. A negative one counts as 0."""

    lost: Array
    known: Array

    def columns(self, known: Array) -> Array:
        product = self.lost @ self.known[known].T
        return np.asarray(product.clip(0, 1, out=product))

    def cells(self, lost: Array, known: Array) -> Array:
        sums = [np.vecdot(self.lost[lost[part]], self.known[known[part]]) for part in _chunks(lost)]
        return np.concatenate(sums).clip(0, 1)


class Cosine:
    """Of sparse vectors [entry, dimension] with no negative values. Its `root` spreads out small ones."""

    def __init__(self, lost: csr_array, known: csr_array, *, root: bool = False) -> None:
        self.lost, self.known, self._finish = _unit(lost), _unit(known), np.sqrt if root else np.asarray

    @cached_property
    def _lost_by_dimension(self) -> Rows:
        return _rows(self.lost.T.tocsr())

    def columns(self, known: Array) -> Array:
        product = np.zeros((len(known), self.lost.shape[0]), np.float32)
        sparse_product(_rows(self.known[known]), self._lost_by_dimension, product)
        return np.asarray(self._finish(product).T)

    def cells(self, lost: Array, known: Array) -> Array:
        sums = [(self.lost[lost[part]] * self.known[known[part]]).sum(axis=1) for part in _chunks(lost)]
        return np.asarray(self._finish(np.concatenate(sums)))


def _unit(vectors: csr_array) -> csr_array:
    unit = vectors.astype(np.float32).sorted_indices()
    unit.data /= np.repeat(np.sqrt((unit * unit).sum(axis=1)), np.diff(unit.indptr))
    return unit


def _rows(matrix: csr_array) -> Rows:
    """With one type of index, so that the kernel is compiled once."""
    return matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data


def _chunks(cells: Array) -> list[slice]:
    return [slice(start, start + CHUNK) for start in range(0, len(cells) or 1, CHUNK)]
