"""A run's pairs in order under any rescoring, with what put them there and how good the order is."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from solver.coding import Array
from solver.competition import compete
from solver.errors import DecipherError
from solver.evidence.combining import SHARING, SWEEPS
from solver.evidence.curves import Curve, curve
from solver.evidence.names import RESCORINGS, Condition, Rescoring, ScoreName
from solver.evidence.rescoring import Cells, ranked, rescored
from solver.evidence.scoring import Evidence
from solver.progress import Monitor
from solver.solution import CANDIDATES


class Ranked(NamedTuple):
    lost: str
    known: str
    score: float  # From 0 to 1. It compares across lost entries.
    rank: int  # Among the lost entry's ten.


class Reasons(NamedTuple):
    """The terms of equation 8, and the ranks of their sum in the whole matrix."""

    contributions: dict[ScoreName, float]
    reverse_rank: int
    forward_rank: int


class Listing(NamedTuple):
    """Ranked pairs as arrays, with entries by number."""

    lost: Array
    known: Array
    scores: Array
    ranks: Array


class Ranking:
    """The first call that needs the poster's ranks goes through all pairs. Later ones are quick."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._cells: Cells | None = None
        self._listings: dict[Rescoring, Listing] = {}

    def cells(self, monitor: Monitor) -> Cells:
        if self._cells is None:
            self._cells = ranked(self.evidence.matrix(), self.evidence.candidates, monitor)
        return self._cells

    def pairs(self, rescoring: Rescoring, monitor: Monitor | None = None) -> list[Ranked]:
        """Each lost entry's ten best, all in one order, best first."""
        lost, known, scores, ranks = self._listed(rescoring, monitor or Monitor())
        order = np.lexsort((ranks, -scores))
        texts = (
            [entries[number].text for number in numbers[order].tolist()]
            for entries, numbers in ((self.evidence.lost, lost), (self.evidence.known, known))
        )
        return list(map(Ranked, *texts, scores[order].tolist(), ranks[order].tolist()))

    def reasons(self, pairs: Iterable[Ranked], monitor: Monitor | None = None) -> list[Reasons]:
        """For pairs of any of this ranking's rescorings."""
        monitor, (lost_numbers, known_numbers) = monitor or Monitor(), self.evidence.numbers
        cells = self.cells(monitor)
        numbers = [(lost_numbers[pair.lost], known_numbers[pair.known]) for pair in pairs]
        lost, known = np.array(numbers, np.int64).reshape(-1, 2).T
        places = ((cells.known[lost] == known[:, None]) & (cells.score[lost] >= 0)).argmax(axis=1)
        weights = self.evidence.weights
        terms = np.column_stack(
            [weights[name] * self.evidence.scores[name].cells(lost, known) for name in weights]
        )
        fields = (
            terms.tolist(),
            cells.reverse[lost, places].tolist(),
            cells.forward(monitor)[lost, places].tolist(),
        )
        return [
            Reasons(dict(zip(weights, row, strict=True)), *ranks) for row, *ranks in zip(*fields, strict=True)
        ]

    def curves(
        self, gold: Iterable[tuple[str, str]], condition: Condition, monitor: Monitor | None = None
    ) -> dict[Rescoring, Curve]:
        """Against the gold pairs whose entries take part in the run."""
        monitor, (lost_numbers, known_numbers) = monitor or Monitor(), self.evidence.numbers
        numbers = {
            (lost_numbers[a], known_numbers[b]) for a, b in gold if a in lost_numbers and b in known_numbers
        }
        if not numbers:
            raise DecipherError("There are no gold pairs to measure against.")
        right = np.array(sorted(numbers)).T
        if condition == "small":
            listings = dict(self._small(np.unique(right[0]), np.unique(right[1]), monitor))
        else:
            listings = {rescoring: self._listed(rescoring, monitor) for rescoring in RESCORINGS}
        found = {}
        for rescoring, (lost, known, scores, _) in listings.items():
            judged = np.isin(lost, right[0]) | (condition == "large")
            hits = np.isin(lost * len(known_numbers) + known, right[0] * len(known_numbers) + right[1])
            found[rescoring] = curve(scores[judged], hits[judged], len(numbers))
        return found

    def _listed(self, rescoring: Rescoring, monitor: Monitor) -> Listing:
        if rescoring not in self._listings:
            known, scores = self.evidence.candidates, self.evidence.confidence
            if rescoring != "combined":
                cells = self.cells(monitor)
                known, scores = cells.known, rescored(cells, rescoring, monitor)
            self._listings[rescoring] = self._ten_best(np.arange(len(known)), known, scores)
        return self._listings[rescoring]

    def _small(self, lost: Array, known: Array, monitor: Monitor) -> Iterator[tuple[Rescoring, Listing]]:
        """With only these entries in the matrix and in the competition. Nothing is learned anew."""
        candidates, confidence = self.evidence.candidates[lost], self.evidence.confidence[lost]
        odds = (
            np.isin(candidates, known) * confidence / np.maximum(1 - confidence.sum(1, keepdims=True), 1e-12)
        )
        again = compete(odds, candidates.clip(0), len(self.evidence.known), SWEEPS, SHARING)
        yield "combined", self._ten_best(lost, np.where(odds > 0, candidates, -1), again)
        cells = ranked(self.evidence.matrix(lost, known), np.empty((len(lost), 0), np.int64), monitor)
        for rescoring in RESCORINGS[1:]:
            yield rescoring, self._ten_best(lost, known[cells.known], rescored(cells, rescoring, monitor))

    def _ten_best(self, lost: Array, known: Array, scores: Array) -> Listing:
        """A confirmed pair scores 1, above all others, and its lost entry's other pairs score 0."""
        partners = np.full(len(self.evidence.lost), -1)
        partners[self.evidence.confirmed[0]] = self.evidence.confirmed[1]
        partner, present = partners[lost, None], (known >= 0) & (scores >= 0)
        decided = np.where(partner >= 0, known == partner, np.minimum(scores, np.nextafter(1, 0)))
        scores = np.where(present, decided, -1)
        order = np.argsort(-scores, axis=1, kind="stable")[:, :CANDIDATES]
        rows, ranks = np.nonzero(np.take_along_axis(present, order, axis=1))
        cells = rows, order[rows, ranks]
        return Listing(lost[rows], known[cells], scores[cells], ranks + 1)
