"""The channel of one direction, fitted so that no pair vouches for itself and chance teaches nothing."""

from copy import copy
from typing import NamedTuple

import numpy as np

from solver.coding import Array
from solver.jit import Spread, in_turn
from solver.soft import constants as const
from solver.soft.channel import UNWRITTEN, Channel, Tally, vast
from solver.soft.kernels import Tables
from solver.soft.model import Lists, Model
from solver.soft.shortlist import Effort


class Lessons(NamedTuple):
    """Weighted pairs to learn from. Those of the fold past the last are never left out."""

    lists: Lists
    rows: Array
    columns: Array
    folds: Array
    weights: Array

    def reversed(self, lists: Lists) -> "Lessons":
        return Lessons(lists, self.columns, self.rows, self.folds, self.weights)


class Direction:
    """A channel fitted once to all words, and once without each fold of them.

    A pair is scored by the fit that left it out. Otherwise it would vouch for itself, and rare signs
    and contexts would make any two words look alike.
    """

    def __init__(self, channel: Channel, tally: Tally, beliefs: Tally, folds: int) -> None:
        self.channel, self._beliefs, self._folds = channel, channel.as_counts(beliefs), folds
        self._real: Tally = {}
        self._false: Tally = {}
        self._kept: list[tuple[Array, Array]] = []
        self._scale: Array = np.ones(1, np.float32)
        factors, self._counts = channel.blank(), channel.from_tally(tally) + self._beliefs
        self._emissions: Array | None = channel.fit(self._counts, channel.prior_for(self._counts), factors, 2)
        self._factors = [factors.copy() for _ in range(self._folds)]
        self._held_out = [self._emissions] * self._folds

    @property
    def emissions(self) -> Array:
        """Of the fit to all words, which few steps need."""
        if self._emissions is None:
            prior, factors = self.channel.prior_for(self._counts), self._factors[0].copy()
            self._emissions = self.channel.fit(self._counts, prior, factors, 2)
        return self._emissions

    def tally(self) -> Tally:
        return self.channel.as_tally(self._counts - self._beliefs)

    def odds(
        self, lists: Lists, rows: Array, columns: Array, folds: Array, effort: Effort, drops: float = 1
    ) -> Array:
        odds = np.zeros(len(rows))

        def score(fold: int) -> None:
            chosen, emissions = folds == fold, self._held_out[fold]
            if drops != 1:
                emissions = emissions.copy()
                emissions[self.channel.inner, -1] *= drops
            odds[chosen] = Model(lists, emissions).odds(rows[chosen], columns[chosen])

        self._spread(effort)(score, range(self._folds))
        return odds

    def _spread(self, effort: Effort) -> Spread:
        """Of vast scripts, each thread would hold several tables."""
        return in_turn if vast(self.channel.coded) else effort.spread

    def _count(self, lessons: Lessons, effort: Effort) -> list[Tables]:
        """Of each fold."""
        lists, rows, columns, folds, weights = lessons

        def count(fold: int) -> Tables:
            chosen, model = folds == fold, Model(lists, self._held_out[fold % self._folds])
            return model.counts(rows[chosen], columns[chosen], weights[chosen])

        return self._spread(effort)(count, range(max(self._folds, folds.max(initial=0) + 1)))

    def learn(self, lessons: Lessons, chance: Lessons | None, effort: Effort, *, balanced: bool) -> Tables:
        """`chance` has a decoy's pairs. Returns all counts, for the affixes."""
        channel = self.channel
        false = chance and channel.as_tally(
            np.sum([each.emissions for each in self._count(chance, effort)], 0)
        )
        counts = self._count(lessons, effort)
        self._held_out, self._emissions = [], None  # To make room.
        total = Tables._make(map(sum, zip(*counts, strict=True)))
        self._counts, scale = total.emissions, np.ones(1, np.float32)
        if false is not None:
            self._real = _blended(self._real, channel.as_tally(self._counts))
            self._false = _blended(self._false, false)
            scale = channel.as_factors(excess(self._real, self._false))
        if balanced:
            scale = scale * channel.balance(self._counts * scale)
        self._scale, owns = scale, dict(enumerate(each.emissions for each in counts))
        del counts
        self._fit(owns, effort)
        return total

    def keeping(self, lessons: Lessons, effort: Effort) -> "Direction":
        """A copy that is to `relearn`, and always keeps these lessons.

        It moves this one's factors, which only start a fit, since a vast script has no room for more.
        """
        other = copy(self)
        other._kept = [_sparse(each.emissions) for each in self._count(lessons, effort)]
        return other

    def relearn(self, lessons: Lessons, effort: Effort) -> None:
        """The counts are scaled as they last were."""
        owns = dict(enumerate(each.emissions for each in self._count(lessons, effort)))
        self._held_out = []  # To make room.
        for fold, (cells, counts) in enumerate(self._kept):
            owns.setdefault(fold, np.zeros_like(self._counts)).ravel()[cells] += counts
        self._counts = np.asarray(sum(owns.values()))
        self._fit(owns, effort)

    def _fit(self, owns: dict[int, Array], effort: Effort) -> None:
        """To the unscaled counts, less each fold's own, which are used up."""
        self._counts *= self._scale
        self._counts += self._beliefs
        prior = self.channel.prior_for(self._counts)

        def fit(fold: int) -> Array:
            rest = owns.pop(fold)
            rest *= -self._scale
            rest += self._counts
            return self.channel.fit(rest, prior, self._factors[fold])

        self._held_out, self._emissions = self._spread(effort)(fit, range(self._folds)), None


def _sparse(table: Array) -> tuple[Array, Array]:
    """A vast script's tables are nearly empty, and would fill the memory."""
    cells = np.flatnonzero(table)
    return cells, table.ravel()[cells]


def _blended(old: Tally, new: Tally) -> Tally:
    """One decoy's counts are noisy, so those of the steps before are kept in part."""
    kept = const.CHANCE_MEMORY if old else 0
    return {each: kept * old.get(each, 0) + (1 - kept) * new.get(each, 0) for each in old | new}


def excess(real: Tally, false: Tally) -> Tally:
    """The share of each mapping's count that a decoy does not give, over that share of all counts.

    Chance matches teach whatever makes the two lists look alike, such as a common ending for another.
    """
    written = [sum(n for (sign, _), n in each.items() if sign != UNWRITTEN) for each in (real, false)]
    usual = min(written[1] / max(written[0], 1), const.MOST_CHANCE)
    prior = const.CHANCE_COUNT
    shares = ((each, (false.get(each, 0) + prior * usual) / (n + prior)) for each, n in real.items())
    return {each: max((1 - share) / (1 - usual), const.LEAST_EXCESS) for each, share in shares}
