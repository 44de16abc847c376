"""From the odds of spellings to the confidence of pairs."""

from dataclasses import dataclass, replace

import numpy as np

from solver.coding import Array
from solver.competition import availability
from solver.soft.shortlist import Shortlist
from solver.soft.task import Task

# How readily a known word takes a second lost word, as an inflected form or another spelling would.
_SHARING = 0.015
_CONFIRMED_ODDS = 1e12

# In pairs. Only long lists can show that known words of some lengths are likelier to be cognates.
_LENGTH_SMOOTHING = 100


@dataclass(frozen=True)
class Prior:
    cognates: float  # The share of lost entries that have a cognate.
    free: float  # How many known entries are there to be had.
    appeal: Array  # [known entry], from its length. About 1 on average.
    same_meaning: float = 0.7  # The share of cognates that keep their gloss.

    @classmethod
    def flat(cls, task: Task, cognates: float) -> "Prior":
        return cls(cognates, task.known_count, np.ones(task.known_count))

    @property
    def pair(self) -> float:
        """The odds of any one pair, before a look at it."""
        return self.cognates / (1 - self.cognates) / self.free


@dataclass(frozen=True)
class Matching:
    found: Shortlist
    odds: Array  # With the prior.
    confidence: Array
    fit: float  # How much likelier the lost words are than under the background: a mean of logarithms.
    learned: Prior  # The prior that this matching suggests.

    @property
    def shares(self) -> Array:
        """Each candidate's confidence if its lost word has a cognate."""
        return np.asarray(self.confidence / np.maximum(self.confidence.sum(axis=1, keepdims=True), 1e-300))

    @property
    def sureness(self) -> float:
        """The mean square of the first candidates' confidences, in which doubtful pairs count for little."""
        return float(np.mean(np.max(self.confidence / np.maximum(self.found.multiples, 1), axis=1) ** 2))

    def at_least(self, chance: float) -> "Matching":
        """As if every lost word had at least this chance of a cognate."""
        return replace(self, confidence=np.maximum(self.confidence, chance * self.shares))

    def teaching(self, sharpness: float = 1) -> tuple[Array, Array, Array]:
        """The rows, columns and weights of the pairs that are worth learning from."""
        weights = self.confidence**sharpness
        chosen = weights > 0.01
        return self.found.rows[chosen], self.found.columns[chosen], weights[chosen]


def match(task: Task, found: Shortlist, prior: Prior, sweeps: int) -> Matching:
    links = task.links
    glossed, synonyms = links.glossed[found.lost, None], links.synonym_counts[found.lost, None]
    by_meaning = prior.same_meaning * prior.free * links.synonymous(found) / np.maximum(synonyms, 1)
    meaning = 1 - glossed * prior.same_meaning + by_meaning
    odds = np.minimum(found.odds * found.multiples * meaning * prior.appeal[found.known] * prior.pair, 1e300)
    confirms = links.confirms(found)
    settled = confirms.any(axis=1, keepdims=True)
    claims = np.where(settled, confirms * _CONFIRMED_ODDS, odds)
    free, unclaimed = availability(claims, found.known, task.known_count, sweeps, _SHARING)
    weights = odds * free
    totals = 1 + weights.sum(axis=1, keepdims=True)
    confidence = np.where(settled, confirms, weights / totals)
    # A word whose meaning the known list lacks has only the rest of the prior's share.
    lacking = prior.same_meaning * (glossed & (synonyms == 0))
    share = prior.cognates * (1 - lacking)
    occasions = len(confidence) - np.sum(lacking * (1 - confidence.sum(axis=1, keepdims=True)))
    fit = float(np.mean(np.log(totals) - np.log1p(share / (1 - prior.cognates))))
    appeal = _appeal(task, found, confidence)
    kept_meaning = np.sum(confidence * by_meaning / meaning) + 1
    # A sum and not `@`, which would wake the BLAS threads to spin beside ours.
    learned = Prior(
        cognates=float(confidence.sum() + 1) / (float(occasions) + 2),
        free=float(np.sum(appeal * (unclaimed + (1 - unclaimed) * _SHARING))) + 1,
        appeal=appeal,
        same_meaning=float(kept_meaning / (np.sum(confidence * (synonyms > 0)) + 2)),
    )
    return Matching(found, odds, confidence, fit, learned)


def _appeal(task: Task, found: Shortlist, confidence: Array) -> Array:
    """Without it, a known list of mostly long words teaches the channel to drop letters."""
    lengths = task.known_lengths
    expected = np.bincount(lengths) * confidence.sum() / task.known_count
    matched = np.bincount(lengths[found.known].ravel(), confidence.ravel(), len(expected))
    return np.asarray(((matched + _LENGTH_SMOOTHING) / (expected + _LENGTH_SMOOTHING))[lengths])
