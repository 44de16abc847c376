"""The probability that a word's match is not chance, from how the same words match decoys."""

from typing import NamedTuple

import numpy as np

from solver.coding import Array

_WORDS, _MOST_DECOYS = 2000, 8  # Short lists get several decoys, for about so many scores.
_MOST_STEPS, _SETTLED = 60, 0.003  # Of the fit, which ends when no coefficient moves by more.
_LEAST_WEIGHT = 0.02  # Or a list of nothing but cognates would have no word to learn from.
_SUREST = 0.999  # So few decoys show no more, and only a confirmed pair is certain.
_STRAIGHT = 1.7  # In the decoys' spreads. Further out a score says less, as a long word can be half right.
# The coefficients' prior. It decides the slope only where the decoys' scores and the real ones do not meet.
_GUESS, _FIRMNESS = np.array([0, 1.5, 0, 0]), np.array([0.01, 0.3, 1, 1])


class Scores(NamedTuple):
    """Arrays of [lost word]."""

    best: Array  # The score of its best candidate.
    counts: Array  # In the text. A common word is likelier to have a cognate.
    lengths: Array

    @classmethod
    def plain(cls, best: Array) -> "Scores":
        """Of words that differ in nothing else."""
        return cls(best, *np.ones((2, len(best))))

    @classmethod
    def joined(cls, parts: list["Scores"]) -> "Scores":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def only(self, chosen: Array) -> "Scores":
        return Scores(*(each[chosen] for each in self))


class Calibration(NamedTuple):
    """The log-odds that a match is not chance are linear in its bent score, and the logs of the others."""

    middle: float  # The decoys' median score,
    spread: float  # and the distance between their quartiles.
    coefficients: list[float]

    def real(self, words: Scores) -> Array:
        return _SUREST * _logistic(_odds(self.terms(words), np.array(self.coefficients)))

    def terms(self, words: Scores) -> Array:
        bent = _STRAIGHT * np.arcsinh((words.best - self.middle) / (_STRAIGHT * self.spread))
        return np.column_stack([np.ones(len(bent)), bent, np.log(words.counts), np.log(words.lengths)])


NO_EVIDENCE = Calibration(0, 1, [-30, 0, 0, 0])


def calibrate(real: Scores, false: Scores, own_scores: Array | None = None) -> Calibration:
    """A score is taken to be π₀ (1 + odds) times as common on the real list as among the `false` ones.

    A decoy holds pieces of a word's cognate, so chance is best learned from words that have none. With
    `own_scores`, those of the false ones' words on the real list, each weighs its chance of that.
    """
    if not (len(real.best) and len(false.best)):
        return NO_EVIDENCE
    low, middle, high = np.quantile(false.best, [0.25, 0.5, 0.75]).tolist()
    scale = Calibration(middle, high - low or float(np.std(np.append(real.best, false.best))) or 1, [])
    terms, size = scale.terms(Scores.joined([real, false])), len(real.best)
    own = None if own_scores is None else scale.terms(false._replace(best=own_scores))
    found, weights = _GUESS, np.ones(len(false.best))
    for _ in range(_MOST_STEPS):
        signed = np.append(np.ones(size), -weights * size / weights.sum())
        step = _step(terms, signed, share_without(real.best, false.best, weights), found)
        found = found + step / max(1, np.abs(step).max())
        if np.abs(step).max() < _SETTLED:
            break
        if own is not None:
            weights = _logistic(-_odds(own, found)) + _LEAST_WEIGHT
    return scale._replace(coefficients=found.tolist())


def _step(terms: Array, weights: Array, none: float, found: Array) -> Array:
    """Of Fisher scoring, as `scipy.optimize` takes 0.3 s to load. A decoy's `weights` are negative."""
    odds, sizes = _odds(terms, found), np.abs(weights)
    expected, slopes = _logistic(np.log(none) + np.logaddexp(0, odds)), terms * _logistic(odds)[:, None]
    gradient = np.einsum("w,wt->t", sizes * ((weights > 0) - expected), slopes)
    information = np.einsum("wt,wu->tu", slopes * (sizes * expected * (1 - expected))[:, None], slopes)
    return np.linalg.solve(information + np.diag(_FIRMNESS), gradient - _FIRMNESS * (found - _GUESS))


def _odds(terms: Array, coefficients: Array) -> Array:
    return np.asarray(np.einsum("wt,t->w", terms, coefficients))  # `@` would wake the BLAS threads.


def _logistic(odds: Array) -> Array:
    return np.asarray(np.exp(-np.logaddexp(0, -odds)))


def share_without(scores: Array, decoy_scores: Array, weights: Array | None = None) -> float:
    """π₀, the share of words with no cognate: their share under the decoys' median, over the decoys' own
    (Storey 2002)."""
    weights = np.ones(len(decoy_scores)) if weights is None else weights
    median = np.quantile(decoy_scores, 0.5, weights=weights, method="inverted_cdf")
    expected = len(scores) * np.average(decoy_scores <= median, weights=weights)
    return float(min(1, (np.sum(scores <= median) + 1) / (expected + 1)))


def sample_for(entries: int) -> tuple[Array, int]:
    """The lost entries to score against decoys, and the number of decoys. Entries are in a random order."""
    return np.arange(min(entries, _WORDS)), int(np.clip(_WORDS // entries, 1, _MOST_DECOYS))
