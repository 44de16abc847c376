"""A run's evidence: the scores that its data allows, and their weights."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from solver.coding import Array, encode
from solver.evidence.corpus import Profile, shared_periods
from solver.evidence.meaning import meanings
from solver.evidence.names import SCORES, ScoreName
from solver.evidence.phonetic import Phonetic
from solver.evidence.rescoring import Matrix
from solver.evidence.scores import Correlation, Cosine, Ratio, Score, at
from solver.evidence.usage import Usage, spellings
from solver.evidence.weights import logistic, shares
from solver.problem import Problem
from solver.solution import CANDIDATES, Solution

CONFIDENT = 0.7
RANDOM_PAIRS = 5  # For each seed.
MAX_EXAMPLES = 4000
# The scores of a rejected pair, and of a confirmed one, which outweighs any two pairs that it displaces.
BARRED, CERTAIN = -1.0, 3.0


@dataclass(frozen=True)
class Sources:
    """What a project knows beyond its word lists. Gold is not among it."""

    lost: Usage | None = None
    known: Usage | None = None
    dictionary: Sequence[tuple[str, str]] = ()
    weights: Mapping[ScoreName, float] = field(default_factory=dict)  # Those that the user has set.


class Evidence:
    """Entries go by their numbers in `coded`, and decisions made since the run hold."""

    def __init__(self, problem: Problem, solution: Solution, sources: Sources) -> None:
        self.solution, self.sources, self.coded = solution, sources, encode(problem)
        self.lost, self.known = self.coded.lost.entries, self.coded.known.entries
        self.numbers = [{entry.text: n for n, entry in enumerate(side)} for side in (self.lost, self.known)]
        rules = self.coded.constraints
        self.confirmed, self.rejected = (
            np.array(sorted(pairs), np.int64).reshape(-1, 2).T for pairs in (rules.confirms, rules.rejects)
        )
        self._read_candidates()
        self.profiles = (
            (Profile(sources.lost, self.lost), Profile(sources.known, self.known))
            if sources.lost and sources.known
            else None
        )

    def _read_candidates(self) -> None:
        """As [lost, k]. The last place is for a confirmed pair that the run did not have."""
        shape = len(self.lost), CANDIDATES + 1
        self.candidates, self.places = np.full(shape, -1), np.full(shape, -1)
        (lost, known), found = self.numbers, self.solution.candidates
        cells = [
            (lost[one.lost], one.rank - 1, known[one.known], place)
            for place, one in enumerate(found)
            if one.lost in lost and one.known in known
        ]
        rows, ranks, columns, places = np.array(cells, np.int64).reshape(-1, 4).T
        self.candidates[rows, ranks], self.places[rows, ranks] = columns, places
        self.candidates[self.among(self.rejected, self.candidates)] = -1
        rows, columns = self.confirmed
        missing = (self.candidates[rows] != columns[:, None]).all(axis=1)
        self.candidates[rows[missing], -1] = columns[missing]
        self.fit = np.array([*(one.score for one in found), np.nan])[self.places]
        self.confidence = np.array([*(one.confidence for one in found), 0])[self.places] * (
            self.candidates >= 0
        )
        self.confidence[rows] = self.among(self.confirmed, self.candidates)[rows]

    def among(self, pairs: Array, known: Array) -> Array:
        """Which of the cells `known` [lost, k] are in `pairs` [2, pair]."""
        size = len(self.known) + 1  # So that padding is no other row's cell.
        return np.isin(np.arange(len(known))[:, None] * size + known, pairs[0] * size + pairs[1])

    @cached_property
    def seeds(self) -> Array:
        """The confirmed pairs and the run's confident ones."""
        return confident(self.candidates, self.confidence)

    @cached_property
    def _available(self) -> dict[ScoreName, Score | str]:
        """Each score, or the reason why there is none."""
        found: dict[ScoreName, Score | str] = dict.fromkeys(SCORES, "it needs a corpus for each side")
        found["phonetic"] = Phonetic(self.coded, self.solution.alphabet)
        glossed = Cosine(*meanings(self.lost, self.known))
        shared = np.intersect1d(glossed.lost.indices, glossed.known.indices)
        found["meaning"] = glossed if len(shared) else "it needs glosses in one language on both lists"
        if not self.profiles:
            return found
        lost, known = self.profiles
        found["context"] = "it needs confident or confirmed pairs, or a dictionary"
        if self.seeds.size or self._translations:
            found["context"] = self.context(self.seeds)
        found["frequency"] = Ratio(lost.frequencies(), known.frequencies())
        found["temporal"] = found["burstiness"] = "it needs several dates in each corpus"
        if len(lost.usage.days) > 1 and len(known.usage.days) > 1:
            found["burstiness"] = Ratio(lost.burstiness(), known.burstiness())
            found["temporal"] = "the corpora share too few dates"
        if periods := shared_periods(lost.usage, known.usage):
            found["temporal"] = Correlation(lost.series(*periods), known.series(*periods))
        return found

    @property
    def scores(self) -> dict[ScoreName, Score]:
        return {name: score for name, score in self._available.items() if not isinstance(score, str)}

    @property
    def left_out(self) -> dict[ScoreName, str]:
        return {name: reason for name, reason in self._available.items() if isinstance(reason, str)}

    def context(self, seeds: Array) -> Cosine:
        """The dictionary adds to the seeds one translation of each word that they lack."""
        assert self.profiles
        pairs = [
            (spellings(self.lost[lost]), spellings(self.known[known])) for lost, known in seeds.T.tolist()
        ]
        ours, theirs = ({word for pair in pairs for word in pair[side]} for side in (0, 1))
        for word, translation in self._translations:
            if word not in ours and translation not in theirs:
                pairs.append(([word], [translation]))
                ours.add(word)
                theirs.add(translation)
        lost, known = (
            profile.contexts([pair[side] for pair in pairs]) for side, profile in enumerate(self.profiles)
        )
        return Cosine(lost, known, root=True)

    @cached_property
    def _translations(self) -> list[tuple[str, str]]:
        """The dictionary's pairs that the corpora hold. Common words of like frequency come first."""
        assert self.profiles
        lost, known = (
            dict(zip(one.usage.words, (one.usage.counts / one.usage.counts.sum()).tolist(), strict=True))
            for one in self.profiles
        )
        found = [(lost[a], known[b], a, b) for a, b in self.sources.dictionary if a in lost and b in known]
        found.sort(key=lambda pair: -(min(pair[:2]) ** 2) / max(pair[:2]))
        return [pair[2:] for pair in found]

    @cached_property
    def _examples(self) -> dict[ScoreName, Array]:
        """The scores [seed, k] of each seed, and then of its lost entry with random known entries."""
        lost, known = self.seeds[:, :: self.seeds.shape[1] // MAX_EXAMPLES + 1]
        strangers = np.random.default_rng(0).integers(len(self.known), size=(len(lost), RANDOM_PAIRS))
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
        return shares(self.learned, self.sources.weights)

    def matrix(self, lost: Array | None = None, known: Array | None = None) -> Matrix:
        """Equation 8, for all entries or for some, given in order."""
        terms = [(weight, self.scores[name]) for name, weight in self.weights.items() if weight]
        chosen = np.arange(len(self.known)) if known is None else known

        def columns(places: Array) -> Array:
            entries, total = chosen[places], np.zeros((len(self.lost), len(places)), np.float32)
            for weight, score in terms:
                term = score.columns(entries)
                term *= weight
                total += term
            for (rows, theirs), value in ((self.rejected, BARRED), (self.confirmed, CERTAIN)):
                here = np.isin(theirs, entries)
                total[rows[here], np.searchsorted(entries, theirs[here])] = value
            return total if lost is None else total[lost]

        return Matrix(len(self.lost if lost is None else lost), len(chosen), columns)


def confident(known: Array, confidence: Array) -> Array:
    """The pairs [2, pair] among the cells [lost, k] that are sure enough to learn from."""
    lost = np.flatnonzero(confidence.max(axis=1) > CONFIDENT)
    return np.array([lost, known[lost, confidence[lost].argmax(axis=1)]])
