"""What a project knows of its entries before any run: the decisions, and the scores that need no alphabet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from solver.coding import Array, encode
from solver.evidence.bridge import bridged, whitened
from solver.evidence.corpus import Profile, shared_periods
from solver.evidence.meaning import meanings
from solver.evidence.names import SCORES, ScoreName
from solver.evidence.scores import Correlation, Cosine, Ratio, Score
from solver.evidence.usage import Usage
from solver.problem import Problem


@dataclass(frozen=True)
class Sources:
    """What a project knows beyond its word lists. Gold is not among it."""

    lost: Usage | None = None
    known: Usage | None = None
    dictionary: Sequence[tuple[str, str]] = ()
    weights: Mapping[ScoreName, float] = field(default_factory=dict)  # Those that the user has set.


class Grounds:
    """Entries go by their numbers in `coded`, and pairs are arrays [2, pair]."""

    def __init__(self, problem: Problem, sources: Sources) -> None:
        self.decisions, self.sources, self.coded = problem.decisions, sources, encode(problem)
        entries, rules = (self.coded.lost.entries, self.coded.known.entries), self.coded.constraints
        self.lost, self.known = ([entry.text for entry in side] for side in entries)
        self.numbers = [{text: n for n, text in enumerate(side)} for side in (self.lost, self.known)]
        self.confirmed, self.rejected = (
            np.array(sorted(pairs), np.int64).reshape(-1, 2).T for pairs in (rules.confirms, rules.rejects)
        )
        self.profiles = (
            (Profile(sources.lost, entries[0]), Profile(sources.known, entries[1]))
            if sources.lost and sources.known
            else None
        )

    def among(self, pairs: Array, known: Array) -> Array:
        """Which of the cells `known` [lost, k] are in `pairs`."""
        marks, (lost, theirs) = np.zeros(known.shape, bool), pairs
        np.logical_or.at(marks, lost, known[lost] == theirs[:, None])
        return marks

    @cached_property
    def uses(self) -> list[Array]:
        """How common each side's entries are, by its corpus or else by its list."""
        if self.profiles:
            return [profile.counts for profile in self.profiles]
        sides = self.coded.lost, self.coded.known
        return [np.array([entry.frequency for entry in side.entries], float) for side in sides]

    @cached_property
    def available(self) -> dict[ScoreName, Score | str]:
        """Each score, or the reason why there is none. A run adds context and phonetic."""
        found: dict[ScoreName, Score | str] = dict.fromkeys(SCORES, "it needs a corpus for each side")
        glossed = Cosine(*meanings(self.coded.lost.entries, self.coded.known.entries))
        shared = np.intersect1d(glossed.lost.indices, glossed.known.indices)
        found["meaning"] = glossed if len(shared) else "it needs glosses in one language on both lists"
        if not self.profiles:
            return found
        lost, known = self.profiles
        found["context"] = "it needs confident or confirmed pairs, or a dictionary"
        found["frequency"] = Ratio(lost.frequencies(), known.frequencies())
        found["temporal"] = found["burstiness"] = "it needs several dates in each corpus"
        if len(lost.usage.days) > 1 and len(known.usage.days) > 1:
            found["burstiness"] = Ratio(lost.burstiness(), known.burstiness())
            found["temporal"] = "the corpora share too few dates"
        if periods := shared_periods(lost.usage, known.usage):
            found["temporal"] = Correlation(lost.series(*periods), known.series(*periods))
        return found

    def context(self, seeds: Array) -> Correlation | None:
        """The context score, if there are corpora, and seeds or a dictionary to line them up by."""
        if not self.profiles or not (seeds.size or self._translations):
            return None
        sizes = len(self.lost), len(self.known)
        translations = np.add.outer(sizes, np.arange(len(self._translations)))
        lost, known = self._contexts
        found = bridged(lost, known, np.hstack([seeds, translations]))
        return Correlation(found.lost[: sizes[0]], found.known[: sizes[1]])

    @cached_property
    def _contexts(self) -> list[Array]:
        """Each side's entries, and after them its words of the dictionary."""
        return [
            whitened(profile.contexts([pair[side] for pair in self._translations]))
            for side, profile in enumerate(self.profiles or ())
        ]

    @cached_property
    def _translations(self) -> list[tuple[str, str]]:
        """One pair of the dictionary for each word that the corpora hold: a common one of like frequency."""
        if not (self.profiles and self.sources.dictionary):
            return []
        lost, known = (
            dict(zip(one.usage.words, (one.usage.counts / one.usage.counts.sum()).tolist(), strict=True))
            for one in self.profiles
        )
        found = [(lost[a], known[b], a, b) for a, b in self.sources.dictionary if a in lost and b in known]
        chosen = []
        for *_, word, translation in sorted(found, key=lambda pair: -(min(pair[:2]) ** 2) / max(pair[:2])):
            if word in lost and translation in known:
                chosen.append((word, translation))
                del lost[word], known[translation]
        return chosen
