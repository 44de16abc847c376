"""From the best readings to every word's candidates, and their confidences against decoys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from solver.coding import Array
from solver.decoys import Calibration, calibrate, sample_for, splice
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
        """The same model scores the same words against decoys, whose words are as much taken as the real.

        Where the known list has chosen the words, `cut_by` gives the fit to those that a decoy chooses.
        """
        task, real = self.task, self.matching
        free, scores = real.unclaimed + (1 - real.unclaimed) * real.prior.sharing, []
        for number in range(sample_for(task.lost_count)[1]):
            source = splice(task.coded, task.letters.vowel, np.random.default_rng(number))
            fit = cut_by(source) if cut_by else self
            entries = sample_for(fit.task.lost_count)[0]
            false = match(fit.task, fit._shortlist(entries, source), real.prior, sweeps=0)
            open_words = entries[fit.task.links.confirmed[entries] < 0]
            scores.append(replace(false, contested=false.odds * free[false.found.known]).scores[open_words])
        own = real.scores
        paired = None if cut_by else np.tile(own[open_words], len(scores))
        return calibrate(own[task.links.confirmed < 0], np.concatenate(scores), paired).extended(
            const.TAIL_SLOPE
        )

    def confidences(self, calibration: Calibration, belief: float) -> tuple[Array, Array]:
        """[lost entry, candidate]: that its word's match is not chance, times its share among the rivals.

        Also whether each is likely enough to accept.
        """
        task, matching = self.task, self.matching
        pressed = match(task, matching.found, replace(matching.prior, cognates=const.PRESSING)).posterior
        shares = _shares(pressed)
        if self.committee[0].faint:
            weight = const.VOTE * matching.prior.sharing**0.5
            shares = _shares(pressed * np.exp(weight * _votes(matching, shares)))
        real = belief * calibration.real(matching.scores)
        real = np.where(task.links.confirmed >= 0, 1, real)[:, None]
        return shares * real, shares * real > self._caution(float(real.mean())) * (1 - real)

    def _caution(self, cognates: float) -> float:
        """How many times likelier than chance a pair must be."""
        if not self.committee[0].faint:
            return 1
        return float(np.clip(const.LEAST_RATIO * cognates / (1.001 - cognates), 1, const.MOST_CAUTION))


def _shares(posterior: Array) -> Array:
    shares = (posterior / np.maximum(posterior.max(axis=1, keepdims=True), 1e-300)) ** (1 / const.TEMPER)
    return np.asarray(shares / np.maximum(shares.sum(axis=1, keepdims=True), 1))


def _votes(matching: Matching, shares: Array) -> Array:
    """[lost entry, candidate]: how much of the word's family takes the candidate, the word itself aside."""
    task = matching.task
    keys = task.lost.families[:, None] * task.known_count + matching.found.known
    pairs = np.unique(keys.ravel(), return_inverse=True)[1]
    others = np.bincount(pairs, shares.ravel())[pairs].reshape(shares.shape) - shares
    return np.asarray(others * task.lost.weights[:, None])
