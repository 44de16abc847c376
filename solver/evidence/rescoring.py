"""The poster's equations 2 to 7, on a score matrix that is seen a few known entries at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.optimize import linear_sum_assignment

from solver.coding import Array
from solver.evidence.assignment import sparse_assignment
from solver.evidence.kernels import count_at_least, keep_best, ranks
from solver.evidence.names import Rescoring
from solver.jit import cores, threads
from solver.progress import current_monitor

KEPT = 32  # For each lost entry: this many cells by score, and as many by score over reverse rank.
BLOCK_CELLS = 2_000_000
MIN_BLOCK, MAX_BLOCK = 64, 256  # Known entries. With fewer, a product of matrices waits for memory.
MAX_THREADS = 4  # Each holds a block.
DENSE_CELLS = 1 << 22  # Up to here, the assignment sees the whole matrix.

Result = TypeVar("Result")


@dataclass(frozen=True)
class Matrix:
    """`block` gives float32 [known, lost] for a range of known entries. A negative score bars its cell."""

    lost: int
    known: int
    block: Callable[[slice], Array]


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

    def forward(self) -> Array:
        """Equation 4. It takes a second pass through the matrix, and so is kept."""
        if not self._forward:
            lowest = np.where(self.score < 0, np.inf, self.score).min(axis=1)
            counts = np.zeros_like(self.known)
            for scores in _blocks(self.matrix, lambda _, scores: scores, "forward ranks", share=0.9):
                count_at_least(scores, self.score, lowest, counts)
            self._forward.append(counts.clip(1))
        return self._forward[0]


class _Found(NamedTuple):
    """The few cells of a block that may be worth keeping."""

    lost: Array
    known: Array
    score: Array
    reverse: Array


class _Kept:
    """Cells [lost, place]. An empty place has a negative score."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.known, self.reverse = np.zeros(shape, np.int32), np.ones(shape, np.int32)
        self.score = np.full(shape, -1, np.float32)

    def put(self, found: _Found, cells: Array, places: Array) -> None:
        """Of two cells for one place, the later stays."""
        at = found.lost[cells], places
        self.known[at], self.score[at], self.reverse[at] = (field[cells] for field in found[1:])


class _Best(_Kept):
    """Each lost entry's best cells so far by some value, in no order."""

    def __init__(self, matrix: Matrix, count: int = KEPT) -> None:
        super().__init__((matrix.lost, min(count, matrix.known)))
        self._values, self.floor = np.full(self.known.shape, -np.inf), np.full(matrix.lost, -np.inf)
        self._tied = np.zeros(matrix.lost, np.int32)

    def beaten(self, scores: Array) -> Array:
        """For the best by score: marks on a block's cells that would enter."""
        return np.asarray(scores > self.floor.astype(np.float32))

    def merge(self, found: _Found, values: Array) -> None:
        places = np.empty(len(values), np.int32)
        keep_best(found.lost, values.astype(np.float64), self._values, self.floor, self._tied, places)
        cells = np.flatnonzero(places >= 0)
        self.put(found, cells, places[cells])

    def ranks(self) -> Array:
        counts = np.where(self._values == self.floor[:, None], self._tied[:, None], 0)
        for values in self._values.T:
            counts += values[:, None] >= self._values
        return counts


def ranked(matrix: Matrix, wanted: Array) -> Cells:
    """The `wanted` cells [lost, k] (-1 for none), and then those that a rescoring may put first."""
    whole = matrix.lost * matrix.known <= DENSE_CELLS
    partner = _dense_assignment(matrix) if whole else np.full(matrix.lost, -1)
    wanted = np.column_stack([wanted, partner])
    by_known = np.argsort(wanted, axis=None)
    starts = np.searchsorted(wanted.ravel()[by_known], np.arange(matrix.known + 1))
    asked, by_reverse, by_score = _Kept(wanted.shape), _Best(matrix), _Best(matrix)

    def with_ranks(first: int, scores: Array) -> _Found:
        lost, places = np.divmod(by_known[starts[first] : starts[first + len(scores)]], wanted.shape[1])
        marks, cells = by_score.beaten(scores), (wanted[lost, places] - first, lost)
        marks[cells] = True
        reverse = ranks(scores, marks, by_reverse.floor)
        # No other block has these places, so its thread need not wait for its turn.
        found = _Found(lost, wanted[lost, places], scores[cells], reverse[cells])
        asked.put(found, np.arange(len(lost)), places)
        cells = _marked(reverse > 0)
        return _Found(cells[1], cells[0] + first, scores[cells], reverse[cells])

    for found in _blocks(matrix, with_ranks, "reverse ranks", share=0.6):
        by_score.merge(found, found.score)
        by_reverse.merge(found, found.score / found.reverse)
    known, score, reverse = (
        np.hstack([getattr(kept, name) for kept in (asked, by_reverse, by_score)])
        for name in ("known", "score", "reverse")
    )
    second = np.zeros_like(known)
    for entry, rank in zip(by_reverse.known.T, by_reverse.ranks().T, strict=True):
        np.copyto(second, rank[:, None], where=known == entry[:, None])
    for later in range(1, known.shape[1]):
        repeated = (known[:, :later] == known[:, later, None]) & (score[:, :later] >= 0)
        score[repeated.any(axis=1), later] = -1
    return Cells(matrix, known, score, reverse, second, (known == partner[:, None]) & (score >= 0))


def best_by_score(matrix: Matrix, count: int, share: float) -> Array:
    """Each lost entry's best known entries [lost, count], with -1 for a barred cell."""
    best = _Best(matrix, count)

    def entering(first: int, scores: Array) -> _Found:
        known, lost = _marked(best.beaten(scores))
        return _Found(lost, known + first, scores[known, lost], np.ones_like(lost))

    for found in _blocks(matrix, entering, "widening the candidates", share):
        best.merge(found, found.score)
    return np.where(best.score < 0, -1, best.known)


def _marked(marks: Array) -> tuple[Array, Array]:
    """As `np.nonzero`, which is several times slower on two dimensions."""
    return np.divmod(np.flatnonzero(marks), marks.shape[1])


def _blocks(
    matrix: Matrix, work: Callable[[int, Array], Result], phase: str, share: float
) -> Iterator[Result]:
    """The `work` on each block and its first known entry. They take that `share` of the progress left."""
    width, edges = min(max(MIN_BLOCK, BLOCK_CELLS // matrix.lost), MAX_BLOCK), [0]
    while edges[-1] < matrix.known:
        # Narrow at first, while most cells are among the best so far, and each of those takes much memory.
        edges.append(edges[-1] + min(width, edges[-1] // 8 + 8))
    start, spans, at_once = (
        current_monitor().fraction,
        list(map(slice, edges, edges[1:])),
        min(cores(), MAX_THREADS),
    )
    with threads(at_once) as spread:
        for done in range(0, len(spans), at_once):
            current_monitor().report(phase, start + (1 - start) * share * edges[done] / matrix.known)
            yield from spread(lambda span: work(span.start, matrix.block(span)), spans[done : done + at_once])


def rescored(cells: Cells, rescoring: Rescoring) -> Array:
    """Each cell's new score. It is negative for padding, and for cells too low to have a second rank."""
    score = cells.score.astype(np.float64)
    match rescoring:
        case "rr":
            return np.asarray(score / cells.reverse)
        case "fr":
            return np.asarray(score / cells.forward())
        case "1step":
            return np.asarray(score / cells.reverse / cells.forward())
        case "2step":
            return np.where(cells.second > 0, score / cells.reverse / np.maximum(cells.second, 1), -1)
        case "assignment":
            assigned = cells.assigned if cells.assigned.any() else sparse_assignment(cells.known, score)
            return np.where(assigned, score, np.minimum(score, 0))
        case _:
            return score


def _dense_assignment(matrix: Matrix) -> Array:
    scores = matrix.block(slice(matrix.known)).T
    lost, known = linear_sum_assignment(np.maximum(scores, 0), maximize=True)
    partner = np.full(matrix.lost, -1)
    partner[lost] = known
    return partner
