"""A run's evidence: the scores that its data allows, and their weights."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from solver.coding import Array
from solver.evidence.names import ScoreName
from solver.evidence.rescoring import Matrix
from solver.evidence.scores.features import Features
from solver.evidence.scores.phonetic import Phonetic
from solver.evidence.scores.similarity import Score, at
from solver.evidence.weights import logistic, shares
from solver.solution import CANDIDATES, Solution

CONFIDENT = 0.7
LEAST_SHARING = 0.05
RANDOM_PAIRS = 5  # For each seed.
MAX_EXAMPLES = 4000
# The scores of a rejected pair, and of a confirmed one, which outweighs any two pairs that it displaces.
BARRED, CERTAIN = -1.0, 3.0


class Evidence:
    """The run's candidates are cells [lost, k], under the decisions made since the run too."""

    def __init__(self, features: Features, solution: Solution) -> None:
        self.features, self.alphabet = features, solution.alphabet
        found, (lost_numbers, known_numbers) = solution.candidates, features.numbers
        lost = np.array([lost_numbers.get(one.lost, -1) for one in found], np.int64)
        known = np.array([known_numbers.get(one.known, -1) for one in found], np.int64)
        ranks, taking_part = np.array([one.rank for one in found], np.int64), (lost >= 0) & (known >= 0)
        # The last cell of a row is for a confirmed pair that the run did not have.
        self.places = np.full((len(features.lost), CANDIDATES + 1), -1)
        self.places[lost[taking_part], ranks[taking_part] - 1] = np.flatnonzero(taking_part)
        self.candidates: Array = np.append(known, -1)[self.places]
        self.candidates[features.among(features.rejected, self.candidates)] = -1
        rows, columns = features.confirmed
        missing = (self.candidates[rows] != columns[:, None]).all(axis=1)
        self.candidates[rows[missing], -1] = columns[missing]
        self.fit = np.append([one.score for one in found], np.nan)[self.places]
        self.confidence = np.append([one.confidence for one in found], 0.0)[self.places]
        self.confidence[self.candidates < 0] = 0
        self.confidence[rows] = self.candidates[rows] == columns[:, None]

    @cached_property
    def seeds(self) -> Array:
        """The confirmed pairs and the run's confident ones."""
        return confident(self.candidates, self.confidence)

    @cached_property
    def sharing(self) -> float:
        """How readily a known entry takes another lost entry: in a text, many forms share a lemma."""
        partners = self.seeds[1]
        return max(LEAST_SHARING, (len(partners) - len(np.unique(partners))) / (len(partners) or 1))

    @cached_property
    def _available(self) -> dict[ScoreName, Score | str]:
        """Each score, or the reason why there is none."""
        found = dict(self.features.available)
        found["phonetic"] = Phonetic(self.features.coded, self.alphabet)
        found["context"] = self.features.context(self.seeds) or found["context"]
        return found

    @property
    def scores(self) -> dict[ScoreName, Score]:
        return {name: score for name, score in self._available.items() if not isinstance(score, str)}

    @property
    def left_out(self) -> dict[ScoreName, str]:
        return {name: reason for name, reason in self._available.items() if isinstance(reason, str)}

    @cached_property
    def _examples(self) -> dict[ScoreName, Array]:
        """The scores [seed, k] of each seed, and then of its lost entry with random known entries."""
        lost, known = self.seeds[:, :: self.seeds.shape[1] // MAX_EXAMPLES + 1]
        strangers = np.random.default_rng(0).integers(0, len(self.features.known), (len(lost), RANDOM_PAIRS))
        return {
            name: at(score, np.column_stack([known, strangers]), lost) for name, score in self.scores.items()
        }

    def log_odds(self, names: Collection[ScoreName]) -> dict[ScoreName, float]:
        """What each of these scores, in full, adds to the log-odds of being a seed and not a random pair."""
        if not self.seeds.size or not names:
            return dict.fromkeys(names, 0.0)
        features = np.column_stack([self._examples[name].ravel() for name in names])
        weights = logistic(features, np.arange(len(features)) % (RANDOM_PAIRS + 1) == 0)
        return dict(zip(names, weights.tolist(), strict=True))

    @cached_property
    def learned(self) -> dict[ScoreName, float]:
        return shares(self.log_odds(self.scores), {})

    @property
    def weights(self) -> dict[ScoreName, float]:
        return shares(self.learned, self.features.chosen_weights)

    def matrix(self, lost: Array | None = None, known: Array | None = None) -> Matrix:
        """Equation 8, for all entries or for some, given in order."""
        features, weights = self.features, self.weights
        ours = np.arange(len(features.lost)) if lost is None else lost
        theirs = np.arange(len(features.known)) if known is None else known
        adders = [
            self.scores[name].adder(ours, np.float32(weights[name])) for name in weights if weights[name]
        ]
        decided = [
            (pairs[:, np.isin(pairs[0], ours)], value)
            for pairs, value in ((features.rejected, BARRED), (features.confirmed, CERTAIN))
        ]

        def block(places: slice) -> Array:
            entries = theirs[places]
            total = np.zeros((len(entries), len(ours)), np.float32)
            for add in adders:
                add(entries, total)
            for pairs, value in decided:
                here = pairs[:, np.isin(pairs[1], entries)]
                total[np.searchsorted(entries, here[1]), np.searchsorted(ours, here[0])] = value
            return total

        return Matrix(len(ours), len(theirs), block)


def confident(known: Array, confidence: Array) -> Array:
    """The pairs [2, pair] among the cells [lost, k] that are sure enough to learn from."""
    lost = np.flatnonzero(confidence.max(axis=1) > CONFIDENT)
    return np.array([lost, known[lost, confidence[lost].argmax(axis=1)]])
