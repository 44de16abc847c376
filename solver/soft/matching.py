"""From the odds of spellings to the posterior of pairs."""

from dataclasses import dataclass

import numpy as np

from solver.calibration import Scores
from solver.coding import Array
from solver.competition import availability
from solver.soft import constants as const
from solver.soft.shortlist import Shortlist
from solver.soft.task import Task

_CONFIRMED_ODDS = 1e12


@dataclass(frozen=True)
class Prior:
    cognates: float  # The share of lost entries that have a cognate.
    free: float  # How many known entries are there to be had.
    weights: Array  # [known entry], from its count and its length. About 1 on average.
    same_meaning: float  # The share of cognates that keep their gloss.
    sharing: float  # How readily a known word takes a further lost word, as another form of it.

    @classmethod
    def flat(cls, task: Task, cognates: float) -> "Prior":
        return cls(cognates, task.known_count, task.known_weights, const.SAME_MEANING, const.LEAST_SHARING)

    @property
    def pair(self) -> float:
        """The odds of any one pair, before a look at it."""
        return self.cognates / (1 - self.cognates) / self.free


@dataclass(frozen=True)
class Matching:
    """Arrays of [lost entry, candidate]."""

    task: Task
    found: Shortlist
    prior: Prior
    odds: Array  # With the prior.
    contested: Array  # The same, after the other words' claims.
    posterior: Array
    unclaimed: Array  # [known entry]
    by_meaning: Array  # The share of `odds` that is owed to a common gloss.

    @property
    def _lacking(self) -> Array:
        """[lost entry]: the share of the prior that is lost, since no known word has its meaning."""
        links, lost = self.task.links, self.found.lost
        return np.asarray(self.prior.same_meaning * (links.glossed[lost] & (links.synonym_counts[lost] == 0)))

    @property
    def scores(self) -> Array:
        """[lost entry]: the log-odds of its best pair."""
        return np.asarray(np.log(self.contested.max(axis=1) + 1e-30))

    @property
    def words(self) -> Scores:
        lost, entries = self.task.lost, self.found.lost
        return Scores(self.scores, lost.counts[entries], lost.lengths[entries])

    def log_likelihood(self) -> float:
        """Of all the lost words, against the background, under the likeliest share of cognates."""
        task, shares = self.task, np.array(const.SHARES_TRIED)
        ratios = self.contested.sum(axis=1, keepdims=True) * (1 / self.prior.cognates - 1)
        gains = np.log((1 - shares + shares * ratios) / (1 - shares * self._lacking[:, None]))
        weights = task.lost.weights[self.found.lost]
        return float(np.average(gains, axis=0, weights=weights).max() * task.lost.weights.sum())

    def by_family(self, figures: Array) -> float:
        """The sum of each family's highest figure, as a stem is one piece of evidence."""
        highest = np.zeros(self.task.lost_count)
        np.maximum.at(highest, self.task.lost.families[self.found.lost], figures.max(axis=1))
        return float(highest.sum())

    def teaching(self, sharpness: float = 1, shares: Array | float = 1) -> tuple[Array, Array, Array]:
        """The rows, columns and weights of the pairs that are worth learning from, each word by its share."""
        weights = self.posterior**sharpness * np.reshape(shares, (-1, 1))
        chosen = weights > const.LEAST_LESSON
        return self.found.rows[chosen], self.found.columns[chosen], weights[chosen]

    def learned(self) -> Prior:
        """The prior that this matching suggests."""
        task, known, posterior = self.task, self.found.known.ravel(), self.posterior
        paired = posterior.sum(axis=1)
        # Without a weight for each length, a known list of mostly long words teaches the channel to drop.
        lengths, smoothing = task.known.lengths, const.LENGTH_SMOOTHING
        expected = np.bincount(lengths, task.known_weights) * paired.sum() / task.known_count
        matched = np.bincount(lengths[known], posterior.ravel(), len(expected))
        weights = task.known_weights * ((matched + smoothing) / (expected + smoothing))[lengths]
        # The sharing is the rate of further pairs among the taken words, over that of first pairs.
        taken = -np.expm1(np.bincount(known, np.log1p(-posterior.clip(0, 0.999)).ravel(), task.known_count))
        first, occupied = taken.sum(), np.sum(weights * taken)  # Not `@`, which would wake the BLAS threads.
        sharing = (paired.sum() - first) / (occupied + 1) / (first + 1) * (weights.sum() - occupied / 2)
        synonyms = task.links.synonym_counts[self.found.lost] > 0
        return Prior(
            cognates=float((paired.sum() + 1) / (len(paired) - np.sum(self._lacking * (1 - paired)) + 2)),
            free=float(np.sum(weights * (self.unclaimed + (1 - self.unclaimed) * self.prior.sharing))) + 1,
            weights=weights,
            same_meaning=float((np.sum(posterior * self.by_meaning) + 1) / (paired[synonyms].sum() + 2)),
            sharing=float(
                min(max(const.SHARING_DISCOUNT * sharing, const.LEAST_SHARING), const.MOST_SHARING)
            ),
        )


def match(task: Task, found: Shortlist, prior: Prior, sweeps: int = const.SWEEPS) -> Matching:
    links = task.links
    glossed, synonyms = links.glossed[found.lost, None], links.synonym_counts[found.lost, None]
    by_meaning = prior.same_meaning * prior.free * links.synonymous(found) / np.maximum(synonyms, 1)
    meaning = 1 - glossed * prior.same_meaning + by_meaning
    odds = np.minimum(found.odds * found.multiples * meaning * prior.weights[found.known] * prior.pair, 1e300)
    confirms = links.confirms(found)
    settled = confirms.any(axis=1, keepdims=True)
    claims = np.where(settled, confirms * _CONFIRMED_ODDS, odds)
    free, unclaimed = availability(claims, found.known, task.known_count, sweeps, prior.sharing)
    contested = odds * free
    posterior = np.where(settled, confirms, contested / (1 + contested.sum(axis=1, keepdims=True)))
    return Matching(task, found, prior, odds, contested, posterior, unclaimed, by_meaning / meaning)
