"""The poster's equations 2 to 7, on a score matrix that is seen a few columns at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from solver.coding import Array
from solver.evidence.assignment import sparse_assignment
from solver.evidence.kernels import count_at_least, keep_best, ranks
from solver.evidence.names import Rescoring
from solver.jit import cores, threads
from solver.progress import Monitor

KEPT = 32  # For each lost entry: this many cells by score, and as many by score over reverse rank.
BLOCK_CELLS = 2_600_000
MAX_THREADS = 4  # Each holds a block.
DENSE_CELLS = 1 << 22  # Up to here, the assignment sees the whole matrix.

Block = TypeVar("Block")


@dataclass(frozen=True)
class Matrix:
    """`columns` gives float32 [lost, known] for some known entries. A negative score bars its cell."""

    lost: int
    known: int
    columns: Callable[[Array], Array]


@dataclass(frozen=True)
class Cells:
    """Some cells of each lost entry's row, as [lost, k], with their ranks in the whole matrix."""

    matrix: Matrix
    known: Array
    score: Array  # Negative for padding.
    reverse: Array  # Equation 2.
    second: Array  # The forward rank after equation 3. Zero if the cell is not among the best by that.
    assigned: Array  # Equation 7, if the matrix is small enough to solve whole.
    _forward: list[Array] = field(default_factory=list)

    def forward(self, monitor: Monitor) -> Array:
        """Equation 4. It takes a second pass through the matrix, and so is kept."""
        if not self._forward:
            counts = np.zeros_like(self.known)
            for _, scores in _blocks(self.matrix, np.ascontiguousarray, monitor, "forward ranks", share=0.9):
                count_at_least(scores, self.score, counts)
            self._forward.append(counts)
        return self._forward[0]


class _Best:
    def __init__(self, matrix: Matrix, count: int = KEPT) -> None:
        self.cells = np.full((matrix.lost, min(count, matrix.known), 4), (-np.inf, 0, -1, 1))
        self.floor, self.tied = np.full(matrix.lost, -np.inf), np.zeros(matrix.lost, np.int32)

    def merge(self, values: Array, first: int, scores: Array, reverse: Array) -> None:
        keep_best(values, first, scores, reverse, self.cells, self.floor, self.tied)

    def ranks(self) -> Array:
        values = self.cells[:, :, 0]
        counts = np.where(values == self.floor[:, None], self.tied[:, None], 0)
        for place in range(values.shape[1]):
            counts += values[:, place, None] >= values
        return counts


def ranked(matrix: Matrix, wanted: Array, monitor: Monitor) -> Cells:
    """The `wanted` cells [lost, k] (-1 for none), and then those that a rescoring may put first."""
    whole = matrix.lost * matrix.known <= DENSE_CELLS
    partner = _dense_assignment(matrix) if whole else np.full(matrix.lost, -1)
    wanted = np.column_stack([wanted, partner])
    asked = np.full((*wanted.shape, 4), (0.0, 0, -1, 1))
    by_score, by_reverse = _Best(matrix), _Best(matrix)

    def with_ranks(scores: Array) -> tuple[Array, Array]:
        return scores, np.ascontiguousarray(ranks(scores.T).T)

    for first, (scores, reverse) in _blocks(matrix, with_ranks, monitor, "reverse ranks", share=0.6):
        by_score.merge(scores.astype(np.float64), first, scores, reverse)
        by_reverse.merge(scores / reverse, first, scores, reverse)
        lost, place = np.nonzero((wanted >= first) & (wanted < first + scores.shape[1]))
        cell = lost, wanted[lost, place] - first
        asked[lost, place, 1:] = np.column_stack([wanted[lost, place], scores[cell], reverse[cell]])
    kept = [asked, by_reverse.cells, by_score.cells]
    known, score, reverse = (
        np.hstack([cells[:, :, part].astype(kind) for cells in kept])
        for part, kind in ((1, np.int32), (2, np.float32), (3, np.int32))
    )
    second = np.zeros_like(known)
    for entry, rank in zip(by_reverse.cells[:, :, 1].T, by_reverse.ranks().T, strict=True):
        second += (known == entry[:, None]) * rank[:, None]
    for later in range(1, known.shape[1]):
        repeated = (known[:, :later] == known[:, later, None]) & (score[:, :later] >= 0)
        score[repeated.any(axis=1), later] = -1
    return Cells(matrix, known, score, reverse, second, (known == partner[:, None]) & (score >= 0))


def best_by_score(matrix: Matrix, count: int, monitor: Monitor, share: float) -> Array:
    """Each lost entry's best known entries [lost, count], with -1 for a barred cell."""
    best = _Best(matrix, count)
    for first, scores in _blocks(matrix, np.ascontiguousarray, monitor, "weighing the evidence", share):
        best.merge(scores.astype(np.float64), first, scores, np.ones(scores.shape, np.int32))
    return np.where(best.cells[:, :, 2] < 0, -1, best.cells[:, :, 1].astype(np.int64))


def _blocks(
    matrix: Matrix, prepare: Callable[[Array], Block], monitor: Monitor, phase: str, share: float
) -> Iterator[tuple[int, Block]]:
    """Each block with its first known entry. They take that `share` of the progress that is left."""
    # An odd multiple of 16: at a power of two, the cells of a column evict each other from the cache.
    width = max(32, min(BLOCK_CELLS // matrix.lost, 512) // 32 * 32) - 16

    def block(first: int) -> tuple[int, Block]:
        return first, prepare(matrix.columns(np.arange(first, min(first + width, matrix.known))))

    start, firsts, at_once = monitor.fraction, range(0, matrix.known, width), min(cores(), MAX_THREADS)
    with threads(at_once) as spread:
        for done in range(0, len(firsts), at_once):
            monitor.report(phase, start + (1 - start) * share * done / len(firsts))
            yield from spread(block, firsts[done : done + at_once])


def rescored(cells: Cells, rescoring: Rescoring, monitor: Monitor) -> Array:
    """Each cell's new score. It is negative for padding, and for cells too low to have a second rank."""
    score = cells.score.astype(np.float64)
    match rescoring:
        case "rr":
            return np.asarray(score / cells.reverse)
        case "fr":
            return np.asarray(score / cells.forward(monitor))
        case "1step":
            return np.asarray(score / cells.reverse / cells.forward(monitor))
        case "2step":
            return np.where(cells.second > 0, score / cells.reverse / np.maximum(cells.second, 1), -1)
        case "assignment":
            assigned = cells.assigned if cells.assigned.any() else sparse_assignment(cells.known, score)
            return np.where(assigned, score, np.minimum(score, 0))
        case _:
            return score


def _dense_assignment(matrix: Matrix) -> Array:
    from scipy.optimize import linear_sum_assignment

    scores = matrix.columns(np.arange(matrix.known))
    lost, known = linear_sum_assignment(np.maximum(scores, 0), maximize=True)
    partner = np.full(matrix.lost, -1)
    partner[lost] = known
    return partner
