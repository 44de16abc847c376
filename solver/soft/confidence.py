"""From the best readings to every word's candidates, and their confidences against decoys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from solver.calibration import Calibration, Scores, calibrate, sample_for
from solver.coding import Array
from solver.decoys import splice_distinct
from solver.soft import constants as const
from solver.soft.matching import Matching, match
from solver.soft.refinement import Refinement
from solver.soft.shortlist import Shortlist
from solver.soft.task import Task


@dataclass(frozen=True)
class Fit:
    """Refinements whose log-odds are averaged, so that a pair which one of them likes by luck falls back."""

    task: Task
    committee: Sequence[Refinement]
    on_progress: Callable[[float], None] | None = None

    def _shortlist(self, entries: Array, decoy: Array | None = None) -> Shortlist:
        found = self.committee[0].shortlist(entries, decoy, self.on_progress if decoy is None else None)
        votes = [member.final_odds(found, decoy) ** (1 / len(self.committee)) for member in self.committee]
        return replace(found, odds=np.prod(votes, axis=0))

    @cached_property
    def matching(self) -> Matching:
        found = self._shortlist(np.arange(self.task.lost_count))
        return match(self.task, found, self.committee[0].final_prior(found))

    def calibration(self, cut_by: Callable[[Array], "Fit"] | None = None) -> Calibration:
        """The same words are scored against decoys, whose words are as much taken as the real.

        Where the known list has chosen the words, `cut_by` gives the fit to those that a decoy chooses.
        """
        task, real = self.task, self.matching
        free, false = real.unclaimed + (1 - real.unclaimed) * real.prior.sharing, []
        for number in range(sample_for(task.lost_count)[1]):
            source = splice_distinct(task.coded, task.letters.vowel, np.random.default_rng(number))
            fit = cut_by(source) if cut_by else self
            found = fit._taught(source, fit.committee[number % len(fit.committee)])
            odds = match(fit.task, found, real.prior, sweeps=0)
            open_words = fit.task.links.confirmed[found.lost] < 0
            false.append(replace(odds, contested=odds.odds * free[found.known]).words.only(open_words))
        own = None if cut_by else np.tile(real.scores[found.lost[open_words]], len(false))
        return calibrate(real.words.only(task.links.confirmed < 0), Scores.joined(false), own)

    def _taught(self, decoy: Array, member: Refinement) -> Shortlist:
        """A decoy's shortlist, with what it gains when one member has learned from it."""
        found = self._shortlist(member.entries, decoy)
        before = member.final_odds(found, decoy) if len(self.committee) > 1 else found.odds
        after = member.taught_by(decoy, found).final_odds(found, decoy)
        return replace(found, odds=found.odds / np.maximum(before, 1e-300) * after)

    def confidences(self, calibration: Calibration, belief: float) -> tuple[Array, Array]:
        """[lost entry, candidate]: that its word's match is not chance, times its share among the rivals.

        Also whether each is likely enough to accept.
        """
        task, matching, first = self.task, self.matching, self.committee[0]
        pressed = match(task, matching.found, replace(matching.prior, cognates=const.PRESSING)).posterior
        # Rivals that match as whole words differ in few signs, so their ratio needs no tempering.
        power = 1 / const.TEMPER if first.whole else 1
        shares = _shares(pressed, power)
        if first.faint:
            weight = const.VOTE * matching.prior.sharing**0.5
            shares = _shares(pressed * np.exp(weight * _votes(matching, shares)), power)
        real = np.where(task.links.confirmed >= 0, 1, belief * calibration.real(matching.words))[:, None]
        caution = np.interp(real.mean(), *const.CAUTION) if first.faint else 1
        return shares * real, shares * real > caution * (1 - real)


def _shares(posterior: Array, power: float) -> Array:
    shares = (posterior / np.maximum(posterior.max(axis=1, keepdims=True), 1e-300)) ** power
    return np.asarray(shares / np.maximum(shares.sum(axis=1, keepdims=True), 1))


def _votes(matching: Matching, shares: Array) -> Array:
    """[lost entry, candidate]: how much of the word's family takes the candidate, the word itself aside."""
    task = matching.task
    keys = task.lost.families[:, None] * task.known_count + matching.found.known
    pairs = np.unique(keys.ravel(), return_inverse=True)[1]
    others = np.bincount(pairs, shares.ravel())[pairs].reshape(shares.shape) - shares
    return np.asarray(others * task.lost.weights[:, None])
