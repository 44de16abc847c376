"""EM on the full channel, in both directions, with held-out scoring."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from solver.coding import Array
from solver.settings import Script
from solver.soft.channel import UNWRITTEN, Channel, Tally
from solver.soft.matching import Matching, Prior, match
from solver.soft.shortlist import Effort, Shortlist, shortlist
from solver.soft.task import Task

_STEPS_A_ROUND = 3
_FOLDS = 5
_LEARNING_CANDIDATES = 8

# A pair teaches with a power of its confidence, so that many doubtful pairs do not drown the sure ones.
_SHARPNESS = 1.75

# The model takes a word's signs for independent witnesses, which overstates the odds. They are
# tempered as if among this many known words, so that a longer list is not punished for its length.
_TEMPER, _TEMPERED_AMONG = 0.85, 300

# Where most cognates keep their gloss, a pair across glosses is one of thousands, and the few that look
# alike by chance teach the prior too high a share of them. That share is raised to this power.
_STRAY_POWER = 4

# Which candidate is a word's cognate, if it has one, shows best under so high a share of cognates.
_PRESSING = 0.95

# The channel learns from the surest pairs, so it underrates irregular ones. Only a shared gloss shows those.
_BENEFIT_OF_DOUBT = 2

# The weight of the reverse channel, which sees the lost word's context and two signs for one letter.
_REVERSE = 0.3

# A long list learns from a sample of about this many pairs, and gives up on hopeless prefixes.
_LEARNING_PAIRS = 150_000_000
_UNPRUNED_PAIRS = 100_000_000
_BEAM = 1e-2


class _Direction:
    """A channel fitted once to all words, and once without each fold of them.

    A pair is scored by the fit that left it out. Otherwise it would vouch for itself, and rare signs
    and contexts would make any two words look alike.
    """

    def __init__(self, channel: Channel, tally: Tally, beliefs: Tally) -> None:
        self.channel, self._beliefs = channel, channel.as_counts(beliefs)
        factors, self._counts = channel.blank(), channel.from_tally(tally) + self._beliefs
        self._emissions: Array | None = channel.fit(self._counts, channel.prior_for(self._counts), factors, 2)
        self._factors = [factors.copy() for _ in range(_FOLDS)]
        self._held_out = [self._emissions] * _FOLDS

    @property
    def emissions(self) -> Array:
        """Of the fit to all words, which few steps need."""
        if self._emissions is None:
            prior, factors = self.channel.prior_for(self._counts), self._factors[0].copy()
            self._emissions = self.channel.fit(self._counts, prior, factors, 2)
        return self._emissions

    def odds(self, rows: Array, columns: Array, folds: Array, effort: Effort) -> Array:
        odds = np.zeros(len(rows))

        def score(fold: int) -> None:
            chosen = folds == fold
            odds[chosen] = self.channel.odds(self._held_out[fold], rows[chosen], columns[chosen])

        effort.spread(score, range(_FOLDS))
        return odds

    def learn(self, rows: Array, columns: Array, folds: Array, weights: Array, effort: Effort) -> None:
        """Pairs of the fold past the last are never left out."""
        channel = self.channel

        def count(fold: int) -> Array:
            chosen = folds == fold
            return channel.counts(
                self._held_out[fold % _FOLDS], rows[chosen], columns[chosen], weights[chosen]
            )

        counts = effort.spread(count, range(max(_FOLDS, folds.max(initial=0) + 1)))
        self._counts, self._emissions = sum(counts, self._beliefs), None
        prior = channel.prior_for(self._counts)

        def fit(fold: int) -> Array:
            kept = np.subtract(self._counts, counts[fold], out=counts[fold])
            return channel.fit(kept, prior, self._factors[fold])

        self._held_out = effort.spread(fit, range(_FOLDS))


class Learner:
    """The full model, begun from a tally of the search."""

    def __init__(self, task: Task, script: Script, tally: Tally, effort: Effort, number: int = 0) -> None:
        """Learners of different `number` hold out different words together, so that their errors differ."""
        self._task, self._effort = task, effort
        random = np.random.default_rng(number)
        self._folds = random.permutation(task.lost_count) % _FOLDS
        size = max(2000, min(8000, _LEARNING_PAIRS // task.known_count))
        self._entries = task.batch(size, random)
        beliefs = task.beliefs(pin_share=0.05, words=len(self._entries))
        self.forward = _Direction(task.full_channel(script), tally, beliefs)
        self._reverse = _Direction(
            task.reverse_channel, _reversed(tally, drops=0.1), _reversed(beliefs, drops=0)
        )
        self._prior = Prior.flat(task, task.fixed_cognates or 0.6)
        self._steps = 0
        self._pending = self._round()
        self.fit = self._pending.fit  # The figure by which scripts and controls are compared.

    def refine(self, rounds: int, on_round: Callable[[], None]) -> None:
        """Finish the first round, which is needless for `fit` alone, and do so many more. Call it once."""
        self._teach(self._pending)
        for _ in range(rounds):
            on_round()
            self._teach(self._round())

    def _round(self) -> Matching:
        """Steps on a fresh shortlist, of which the last is yet to be learned from."""
        found = self.shortlist(self._entries, _LEARNING_CANDIDATES)
        for _ in range(_STEPS_A_ROUND - 1):
            self._teach(self._held_out_matching(found))
        return self._held_out_matching(found)

    def _held_out_matching(self, found: Shortlist) -> Matching:
        # The reverse channel starts from a poor guess, so it first only listens.
        odds_of = partial(self._odds, reverse_weight=_REVERSE if self._steps > 1 else 0, final=False)
        return self._match(found.rescored(odds_of))

    def _teach(self, matching: Matching) -> None:
        self._effort.monitor.check()
        rows, columns, weights = matching.teaching(_SHARPNESS)
        owners = self._task.coded.lost.entry[rows]
        folds = np.where(self._task.links.confirmed[owners] >= 0, _FOLDS, self._folds[owners])
        self.forward.learn(rows, columns, folds, weights, self._effort)
        self._reverse.learn(columns, rows, folds, weights, self._effort)
        self._steps += 1

    def shortlist(
        self, entries: Array, size: int, on_progress: Callable[[float], None] | None = None
    ) -> Shortlist:
        task, channel, emissions = self._task, self.forward.channel, self.forward.emissions
        size += task.links.most_rejects
        beam = _BEAM if task.lost_count * task.known_count > _UNPRUNED_PAIRS else 0.0
        found = shortlist(channel, emissions, entries, size, self._effort, beam=beam, on_progress=on_progress)
        return task.links.amend(found, lambda rows, columns: channel.odds(emissions, rows, columns))

    def final_odds(self, found: Shortlist) -> Array:
        """Against the full background."""
        odds = found.rescored(partial(self._odds, reverse_weight=_REVERSE, final=True)).odds
        rivals = max(1, self._task.known_count / _TEMPERED_AMONG)
        doubt = np.where(self._task.links.synonymous(found), _BENEFIT_OF_DOUBT, 1)
        return np.asarray(doubt * rivals * (odds / rivals) ** _TEMPER)

    def judge(self, found: Shortlist) -> Matching:
        """The last word on a shortlist that has its final odds."""
        same_meaning = 1 - (1 - self._prior.same_meaning) ** _STRAY_POWER
        for _ in range(4):  # For the share of cognates to settle.
            prior = self._prior = replace(self._prior, same_meaning=same_meaning)
            matching = self._match(found)
        shares = match(self._task, found, replace(prior, cognates=_PRESSING), sweeps=10).shares
        return replace(matching, confidence=shares * matching.confidence.sum(axis=1, keepdims=True))

    def _odds(self, rows: Array, columns: Array, *, reverse_weight: float, final: bool) -> Array:
        folds, odds = self._folds[self._task.coded.lost.entry[rows]], np.ones(len(rows))
        for direction, weight, words in (
            (self.forward, 1 - reverse_weight, (rows, columns)),
            (self._reverse, reverse_weight, (columns, rows)),
        ):
            if weight:
                background = direction.channel.background
                chance = (background.full if final else background.lenient)[words[0]]
                odds *= np.maximum(direction.odds(*words, folds, self._effort) / chance, 1e-300) ** weight
        return odds

    def _match(self, found: Shortlist) -> Matching:
        matching = match(self._task, found, self._prior, sweeps=10)
        cognates = self._task.fixed_cognates or matching.learned.cognates
        self._prior = replace(matching.learned, cognates=cognates)
        return matching


def _reversed(tally: Tally, drops: float) -> Tally:
    """Each sign with its value's first letter. The reverse channel will learn to insert the second."""
    mirrored: Tally = defaultdict(float)
    for (sign, value), count in tally.items():
        if sign != UNWRITTEN:
            mirrored[value[0], (sign,)] += count
            mirrored[UNWRITTEN, (sign,)] += drops * count
    return mirrored
