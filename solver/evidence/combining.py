"""Our own combination: the evidence re-weighs a run's candidates, which then compete again."""

from typing import NamedTuple

import numpy as np

from solver.coding import Array
from solver.competition import compete
from solver.evidence.assignment import sparse_assignment
from solver.evidence.names import ScoreName
from solver.evidence.rescoring import best_by_score
from solver.evidence.scores.features import Features
from solver.evidence.scores.phonetic import Phonetic
from solver.evidence.scores.similarity import at
from solver.evidence.uncombined import replacing
from solver.evidence.weighted_sum import Evidence, confident
from solver.evidence.weights import among_rivals
from solver.progress import current_monitor
from solver.settings import Method
from solver.solution import CANDIDATES, Candidate, Solution
from solver.verdict import Check, belief

EVEN = 0.5  # With corpus evidence, a pair is accepted where it is more likely right than wrong.
MIN_SEEDS = 10
WIDER = 10  # Candidates that the weighted sum proposes, most of them the run's own.
SETTLED = 0.9  # A word whose pair has this confidence needs none, and is proposed to no other.
MAX_WIDENED = 10_000  # Of each side's other words: the commonest, of which the corpora tell most.
LEAST_TO_JOIN = 0.1  # The confidence at which one of those joins the result.
STEM = 4
ROUNDS, STEPS = 2, 3
MAX_ROWS = 5000
SWEEPS = 6
MAX_SHIFTS = 4
POOR_FIT = -12.0


class Term(NamedTuple):
    """A part of a pair's log-odds. The user's weight for `score` scales it."""

    score: ScoreName
    values: Array  # [lost, k]


def combine(features: Features, solution: Solution, method: Method) -> Solution:
    """The solution with new candidates, confidences and pairs. Its alphabet and objective stay."""
    evidence = Evidence(features, solution)
    if evidence.seeds.shape[1] < MIN_SEEDS or len(evidence.scores) == 1:
        return solution
    rivals = _Competition(evidence, _widened(evidence), belief(solution.check) or 1)
    terms, start = _first_terms(evidence, rivals.known, method)
    confidence = rivals.confidence(terms, start)
    for done in range(ROUNDS):
        seeds = confident(rivals.known, confidence)
        for name, score in (("context", features.context(seeds)), ("grammar", features.grammar(seeds))):
            if score:
                terms[name] = Term("context", at(score, rivals.known))
        for step in range(STEPS):
            current_monitor().report("weighing the evidence", 0.5 + (done + step / STEPS) / ROUNDS / 2)
            weights = rivals.relearn(terms, confidence, start)
            confidence = rivals.confidence(terms, weights)
    if features.chosen_weights:
        chosen, learned = evidence.weights, evidence.learned
        factors = {name: chosen[term.score] / max(learned[term.score], 0.01) for name, term in terms.items()}
        confidence = rivals.confidence(terms, {name: weights[name] * factors[name] for name in terms})
    return _revised(solution, evidence, rivals, confidence, method)


def _widened(evidence: Evidence) -> Array:
    """The run's candidates [lost, k], and then those that spelling alone had missed."""
    candidates, settled = evidence.candidates, evidence.confidence >= SETTLED
    lost, known = (
        _commonest(uses, taken)
        for uses, taken in zip(
            evidence.features.uses, (settled.any(axis=1), candidates[settled]), strict=True
        )
    )
    if not (len(lost) and len(known)):
        return evidence.candidates
    best = best_by_score(evidence.matrix(lost, known), WIDER, share=0.4)
    others = np.full((len(candidates), best.shape[1]), -1)
    others[lost] = np.append(known, -1)[best]
    others[(others[:, :, None] == candidates[:, None, :]).any(axis=2)] = -1
    return np.hstack([candidates, others])


def _commonest(uses: Array, taken: Array) -> Array:
    free = np.delete(np.arange(len(uses)), taken)
    commonest: Array = free[np.argsort(-uses[free], kind="stable")[:MAX_WIDENED]]
    return np.sort(commonest)


def _first_terms(
    evidence: Evidence, known: Array, method: Method
) -> tuple[dict[str, Term], dict[str, float]]:
    """The terms, and the weights that add the other scores' log-odds to the run's own."""
    terms: dict[str, Term] = {name: Term(name, at(score, known)) for name, score in evidence.scores.items()}
    stems = Phonetic(evidence.features.coded, evidence.alphabet, STEM)
    terms["stem"] = Term("phonetic", at(stems, known))
    # The seeds were chosen for their spelling, which would leave the other scores nothing to explain.
    others = evidence.log_odds([name for name in evidence.scores if name != "phonetic"])
    weights = {str(name): weight for name, weight in others.items()}
    if method == "matcher":
        return terms, weights | {"phonetic": evidence.log_odds(["phonetic"])["phonetic"]}
    fit = np.full(known.shape, np.nan)
    fit[:, : evidence.fit.shape[1]] = evidence.fit
    fit = np.where(np.isnan(fit), _worst_fit(evidence).clip(max=0)[:, None], fit).clip(POOR_FIT)
    if "meaning" in terms:  # The run has counted it already.
        fit -= weights["meaning"] * terms["meaning"].values
    return terms | {"fit": Term("phonetic", fit)}, weights | {"fit": 1.0}


def _worst_fit(evidence: Evidence) -> Array:
    """A pair that the run passed over fits no better than its lost entry's last candidate."""
    return np.asarray(np.nan_to_num(np.fmin.reduce(evidence.fit, axis=1), nan=POOR_FIT))


class _Competition:
    """The cells [lost, k] that compete. The evidence says which are pairs, and the run says how many."""

    def __init__(self, evidence: Evidence, known: Array, belief: float) -> None:
        self.known, self._known_count = known, len(evidence.features.known)
        self.confirmed = evidence.features.among(evidence.features.confirmed, known)
        settled: Array = np.asarray(self.confirmed.any(axis=1))
        self._present = np.where(settled[:, None], self.confirmed, known >= 0)
        self._sharing = evidence.sharing
        self.belief = belief
        expected = evidence.confidence[~settled].sum(axis=1) / self.belief
        self._pairs = expected.clip(max=1).sum() + settled.sum()
        self._correction = 0.0  # Of the first guess at the shift. The last one is a good start.

    def confidence(self, terms: dict[str, Term], weights: dict[str, float]) -> Array:
        """With the log-odds shifted, by Newton's method, until the pairs are as many as the run's."""
        log_odds = sum(weight * terms[name].values for name, weight in weights.items())
        log_odds = np.where(self._present, log_odds, -np.inf).astype(np.float64)
        best = np.sort(log_odds.max(axis=1))[::-1]
        offset = best[np.isfinite(best)][: int(self._pairs) + 1][-1] + self._correction
        for _ in range(MAX_SHIFTS):
            odds = np.exp(np.where(self.confirmed, 200, np.minimum(log_odds - offset, 100)))
            found = compete(odds, self.known.clip(0), self._known_count, SWEEPS, self._sharing)
            paired = found.sum(axis=1)
            shift = np.clip((paired.sum() - self._pairs) / (paired @ (1 - paired) + 0.1), -3, 3)
            if abs(shift) < 0.25:
                break
            offset, self._correction = offset + shift, self._correction + shift
        return found

    def relearn(self, terms: dict[str, Term], confidence: Array, start: dict[str, float]) -> dict[str, float]:
        """Weights that tell each likely pair from its own rivals, which are harder than random words."""
        rows = np.flatnonzero(confidence.sum(axis=1) > 0.5)
        if not len(rows := rows[:: len(rows) // MAX_ROWS + 1]):
            return dict.fromkeys(terms, 0.0) | start
        features = np.stack([term.values[rows] for term in terms.values()], axis=2, dtype=np.float64)
        first = np.array([start.get(name, 0.0) for name in terms])
        weights = among_rivals(features, self.known[rows] >= 0, confidence[rows], first)
        return dict(zip(terms, weights.tolist(), strict=True))


def _accepted(confidence: Array, listed: Array, confirmed: Array, check: Check | None) -> Array:
    """As in the run itself: of related lists at least one pair, and of others only the confirmed."""
    if check and not check.related:
        return confirmed
    accepted = confidence > EVEN
    if check:
        accepted.flat[np.where(listed, confidence, -1).argmax()] = True
    return accepted


def _revised(
    solution: Solution, evidence: Evidence, rivals: _Competition, confidence: Array, method: Method
) -> Solution:
    known, found = rivals.known, solution.candidates
    places = np.full(known.shape, -1)
    places[:, : evidence.places.shape[1]] = evidence.places
    confidence = np.where(rivals.confirmed, 1, confidence * rivals.belief)
    listed = (known >= 0) & ((places >= 0) | (confidence >= LEAST_TO_JOIN))
    if method == "soft":
        accepted = _accepted(confidence, listed, rivals.confirmed, solution.check)
    else:  # As many pairs as τ asked for, and still one to one.
        matched = sparse_assignment(known, np.where(listed, confidence, -1))
        sureness = np.where(matched, confidence, -1).max(axis=1)
        matched[np.argsort(-sureness, kind="stable")[len(solution.pairs) :]] = False
        accepted = np.where(rivals.confirmed.any(axis=1, keepdims=True), rivals.confirmed, matched)
    order = np.lexsort((-confidence, ~accepted, ~listed), axis=1)[:, :CANDIDATES]
    rows, ranks = np.nonzero(np.take_along_axis(listed, order, axis=1))
    cells = rows, order[rows, ranks]
    new = places[cells] < 0
    aligner = Phonetic(evidence.features.coded, evidence.alphabet)
    added = iter(aligner.candidates(rows[new], known[cells][new], _worst_fit(evidence)[rows[new]]))
    fields, candidates = (places[cells], ranks + 1, confidence[cells], accepted[cells]), []
    for place, rank, sureness, taken in zip(*(each.tolist() for each in fields), strict=True):
        one = found[place] if place >= 0 else next(added)
        candidates.append(Candidate(one.lost, one.known, rank, one.score, sureness, taken, *one[6:]))
    return replacing(solution, candidates, places[cells].tolist())
