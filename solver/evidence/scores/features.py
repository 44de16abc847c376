"""What a project knows of its entries before any run: the decisions, and the scores that need no alphabet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from solver.coding import Array, encode
from solver.evidence.names import SCORES, ScoreName
from solver.evidence.scores import grammar
from solver.evidence.scores.corpus import Profile, temporal
from solver.evidence.scores.meaning import meanings
from solver.evidence.scores.projection import projected, whitened
from solver.evidence.scores.similarity import Correlation, Cosine, Ratio, Score
from solver.evidence.usage import Usage
from solver.problem import Problem


@dataclass(frozen=True)
class Sources:
    """What a project knows beyond its word lists. Gold is not among it."""

    lost: Usage | None = None
    known: Usage | None = None
    dictionary: Sequence[tuple[str, str]] = ()
    weights: Mapping[ScoreName, float] = field(default_factory=dict)  # Those that the user has set.


class Features:
    """Entries go by their numbers in `coded`, and pairs are arrays [2, pair].

    The corpora's tables are large, so it keeps only the vectors that it draws from them.
    """

    def __init__(self, problem: Problem, sources: Sources) -> None:
        self.decisions, self.chosen_weights, self.coded = problem.decisions, sources.weights, encode(problem)
        entries, rules = (self.coded.lost.entries, self.coded.known.entries), self.coded.constraints
        self.lost, self.known = ([entry.text for entry in side] for side in entries)
        self.numbers = [{text: n for n, text in enumerate(side)} for side in (self.lost, self.known)]
        self.confirmed, self.rejected = (
            np.array(sorted(pairs), np.int64).reshape(-1, 2).T for pairs in (rules.confirms, rules.rejects)
        )
        # Each score, or the reason why there is none. A run adds context and phonetic.
        self.available: dict[ScoreName, Score | str] = dict.fromkeys(
            SCORES, "it needs a corpus for each side"
        )
        glossed = Cosine(*meanings(*entries))
        shared = len(np.intersect1d(glossed.lost.indices, glossed.known.indices))
        self.available["meaning"] = glossed if shared else "it needs glosses in one language on both lists"
        # For each side: how common its entries are, their contexts, and their grammatical traits.
        self.uses: list[Array] = [np.array([entry.frequency for entry in side], float) for side in entries]
        self._contexts: list[Array] = []
        self._traits: list[Array] = []
        if sources.lost and sources.known:
            profiles = Profile(sources.lost, entries[0]), Profile(sources.known, entries[1])
            self._draw_on(*profiles, _translations(sources.lost, sources.known, sources.dictionary))

    def _draw_on(self, lost: Profile, known: Profile, translations: Sequence[tuple[str, str]]) -> None:
        found = self.available
        found["context"] = "it needs confident or confirmed pairs, or a dictionary"
        found["frequency"] = Ratio(lost.frequencies(), known.frequencies())
        found["temporal"] = found["burstiness"] = "it needs several dates in each corpus"
        if len(lost.usage.days) > 1 and len(known.usage.days) > 1:
            found["burstiness"] = Ratio(lost.burstiness(), known.burstiness())
            found["temporal"] = temporal(lost, known) or "the corpora share too few dates"
        self.uses = [lost.counts, known.counts]
        for side, (profile, words) in enumerate(((lost, self.coded.lost), (known, self.coded.known))):
            self._contexts.append(whitened(profile.contexts([pair[side] for pair in translations])))
            self._traits.append(whitened(grammar.traits(profile, words)))

    def among(self, pairs: Array, known: Array) -> Array:
        """Which of the cells `known` [lost, k] are in `pairs`."""
        marks, (lost, theirs) = np.zeros(known.shape, bool), pairs
        np.logical_or.at(marks, lost, known[lost] == theirs[:, None])
        return marks

    def context(self, seeds: Array) -> Correlation | None:
        """The context score, if there are corpora, and seeds or a dictionary to line them up by."""
        if not self._contexts:
            return None
        (lost, known), sizes = self._contexts, (len(self.lost), len(self.known))
        # The dictionary's words come after the entries.
        seeds = np.hstack([seeds, np.add.outer(sizes, np.arange(len(lost) - sizes[0]))])
        if not seeds.size:
            return None
        found = projected(lost, known, seeds)
        return Correlation(found.lost[: sizes[0]], found.known[: sizes[1]])

    def grammar(self, seeds: Array) -> Correlation | None:
        enough = self._traits and seeds.shape[1] >= grammar.MIN_SEEDS
        return projected(self._traits[0], self._traits[1], seeds) if enough else None


def _translations(lost: Usage, known: Usage, dictionary: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """One pair of the dictionary for each word that the corpora hold: a common one of like frequency."""
    ours, theirs = (
        dict(zip(one.words, (one.counts / one.counts.sum()).tolist(), strict=True)) for one in (lost, known)
    )
    found = [(ours[a], theirs[b], a, b) for a, b in dictionary if a in ours and b in theirs]
    chosen = []
    for *_, word, translation in sorted(found, key=lambda pair: -(min(pair[:2]) ** 2) / max(pair[:2])):
        if word in ours and translation in theirs:
            chosen.append((word, translation))
            del ours[word], theirs[translation]
    return chosen
