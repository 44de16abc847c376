"""A run's pairs in order under any rescoring, with what put them there and how good the order is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solver.coding import Array
from solver.competition import compete
from solver.errors import DecipherError
from solver.evidence.combining import SWEEPS
from solver.evidence.curves import Curve, curve
from solver.evidence.names import RESCORINGS, Condition, Rescoring, ScoreName
from solver.evidence.rescoring import Cells, ranked, rescored
from solver.evidence.scores.similarity import at
from solver.evidence.weighted_sum import Evidence
from solver.measures import Gold
from solver.solution import CANDIDATES

# Confidences above this differ mostly by the length of the words and the rarity of their signs. So they
# tie, and the commonest words come first, not the oddest names.
SUREST = 0.999


class Ranked(NamedTuple):
    lost: str
    known: str
    score: float  # From 0 to 1. It compares across lost entries.
    rank: int  # Among the lost entry's ten.


class Reasons(NamedTuple):
    """The terms of equation 8, and the ranks of their sum in the whole matrix, or 0 if not asked for."""

    contributions: dict[ScoreName, float]
    reverse_rank: int
    forward_rank: int


@dataclass(frozen=True)
class Explanation:
    """The reasons for a rescoring's pairs. They stay in arrays [lost, rank], since there may be millions."""

    numbers: Sequence[dict[str, int]]
    names: Sequence[ScoreName]
    known: Array
    figures: Array  # [lost, rank, term or rank]

    def __getitem__(self, pair: tuple[str, str]) -> Reasons:
        row = self.numbers[0][pair[0]]
        place = self.known[row].tolist().index(self.numbers[1][pair[1]])
        *terms, reverse, forward = self.figures[row, place].tolist()
        return Reasons(dict(zip(self.names, terms, strict=True)), int(reverse), int(forward))

    def get(self, pair: tuple[str, str]) -> Reasons | None:
        try:
            return self[pair]
        except (KeyError, ValueError):
            return None


class Listing(NamedTuple):
    """Ranked pairs as arrays, with entries by number."""

    lost: Array
    known: Array
    scores: Array
    ranks: Array


class Ranking:
    """The first call that needs the poster's ranks goes through all pairs. Later ones are quick."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.features = evidence, evidence.features
        self._cells: Cells | None = None
        self._listings: dict[Rescoring, Listing] = {}

    def cells(self) -> Cells:
        if self._cells is None:
            self._cells = ranked(self.evidence.matrix(), self.evidence.candidates)
        return self._cells

    def pairs(self, rescoring: Rescoring) -> list[Ranked]:
        """Each lost entry's ten best, all in one order: best first, and among equals the commonest."""
        lost, known, scores, ranks = self._listed(rescoring)
        uses = self.features.uses
        order = np.lexsort((-np.minimum(uses[0][lost], uses[1][known]), ranks, -scores))
        texts = (
            np.array(side, object)[numbers[order]]
            for side, numbers in ((self.features.lost, lost), (self.features.known, known))
        )
        return list(map(Ranked, *texts, scores[order].tolist(), ranks[order].tolist()))

    def explanation(self, rescoring: Rescoring, *, with_ranks: bool = True) -> Explanation:
        """The terms are quick, and the ranks take two passes through all pairs."""
        weights = self.evidence.weights
        lost, known, _, ranks = self._listed(rescoring)
        listed = np.full((len(self.features.lost), CANDIDATES), -1, np.int32)
        listed[lost, ranks - 1] = known
        figures = np.zeros((*listed.shape, len(weights) + 2), np.float32)
        for place, (name, weight) in enumerate(weights.items()):
            figures[:, :, place] = weight * at(self.evidence.scores[name], listed)
        if with_ranks:
            cells = self.cells()
            present = np.where(cells.score >= 0, cells.known, -1)
            places = np.column_stack([(present == column[:, None]).argmax(axis=1) for column in listed.T])
            for place, counts in ((-2, cells.reverse), (-1, cells.forward())):
                figures[:, :, place] = np.take_along_axis(counts, places, axis=1)
        return Explanation(self.features.numbers, list(weights), listed, figures)

    def curves(self, gold: Iterable[tuple[str, str]], condition: Condition) -> dict[Rescoring, Curve]:
        """Against the gold pairs whose entries take part in the run."""
        lost_numbers, known_numbers = self.features.numbers
        pairs = Gold(gold).pairs(known_numbers)
        numbers = {(lost_numbers[a], known_numbers[b]) for a, b in pairs if a in lost_numbers}
        if not numbers:
            raise DecipherError("There are no gold pairs to measure against.")
        right = np.array(sorted(numbers)).T
        if condition == "small":
            listings = dict(self._small(np.unique(right[0]), np.unique(right[1])))
        else:
            listings = {rescoring: self._listed(rescoring) for rescoring in RESCORINGS}
        found = {}
        for rescoring, (lost, known, scores, _) in listings.items():
            judged = np.isin(lost, right[0]) | (condition == "large")
            hits = np.isin(lost * len(known_numbers) + known, right[0] * len(known_numbers) + right[1])
            found[rescoring] = curve(scores[judged], hits[judged], len(numbers))
        return found

    def _listed(self, rescoring: Rescoring) -> Listing:
        if rescoring not in self._listings:
            known, scores = self.evidence.candidates, self.evidence.confidence.clip(max=SUREST)
            if rescoring != "combined":
                cells = self.cells()
                known, scores = cells.known, rescored(cells, rescoring)
            self._listings[rescoring] = self._ten_best(np.arange(len(known)), known, scores)
        return self._listings[rescoring]

    def _small(self, lost: Array, known: Array) -> Iterator[tuple[Rescoring, Listing]]:
        """With only these entries in the matrix and in the competition. Nothing is learned anew."""
        candidates, confidence = self.evidence.candidates[lost], self.evidence.confidence[lost]
        odds = (
            np.isin(candidates, known) * confidence / np.maximum(1 - confidence.sum(1, keepdims=True), 1e-12)
        )
        again = compete(odds, candidates.clip(0), len(self.features.known), SWEEPS, self.evidence.sharing)
        yield "combined", self._ten_best(lost, np.where(odds > 0, candidates, -1), again.clip(max=SUREST))
        cells = ranked(self.evidence.matrix(lost, known), np.empty((len(lost), 0), np.int64))
        for rescoring in RESCORINGS[1:]:
            yield rescoring, self._ten_best(lost, known[cells.known], rescored(cells, rescoring))

    def _ten_best(self, lost: Array, known: Array, scores: Array) -> Listing:
        """A confirmed pair scores 1, above all others, and its lost entry's other pairs score 0."""
        partners = np.full(len(self.features.lost), -1)
        partners[self.features.confirmed[0]] = self.features.confirmed[1]
        partner, scores = partners[lost], np.minimum(scores, np.nextafter(1, 0))
        absent, settled = (known < 0) | (scores < 0), partner >= 0
        scores[settled] = known[settled] == partner[settled, None]
        scores[absent] = -1
        order = np.argsort(-scores, axis=1, kind="stable")[:, :CANDIDATES]
        rows, ranks = np.nonzero(~np.take_along_axis(absent, order, axis=1))
        cells = rows, order[rows, ranks]
        return Listing(lost[rows], known[cells], scores[cells], ranks + 1)
