"""A state as a solution, with candidates and confidences, which the paper's method itself lacks."""

from collections.abc import Iterator

import numpy as np

from solver import decoding
from solver.calibration import Calibration, Scores
from solver.coding import Array, CodedMapping
from solver.matcher.alignments import align, step_prices
from solver.matcher.descent import State
from solver.matcher.starts import remember
from solver.matcher.task import Pairs, Task
from solver.solution import CANDIDATES, Candidate, Solution

RUNNERS_UP = 5


def solution(
    task: Task, state: State, nearest: Pairs, calibration: Calibration | None = None, *, settled: bool
) -> Solution:
    """Unrated, without a `calibration`. `settled` tells a later run that the search was not cut short."""
    return Solution(
        state.objective,
        decoding.mappings(task.coded, _mappings(task, state, rated=bool(calibration))),
        _candidates(task, state, nearest, calibration),
        memory={"alphabet": remember(task.coded, state.alphabet), "settled": settled},
    )


def best_scores(task: Task, state: State, nearest: Pairs) -> Array:
    """Of each lost entry that has a candidate, and is not confirmed."""
    nearest = nearest.only(~np.isin(nearest.lost, task.confirmed.lost))
    best = np.full(len(task.coded.lost.entries), -np.inf)
    np.maximum.at(
        best, nearest.lost, 1 - align(task, nearest, step_prices(task, state.alphabet, None)).cost.round(9)
    )
    return np.asarray(best[np.isfinite(best)])


def _mappings(task: Task, state: State, *, rated: bool) -> Iterator[tuple[CodedMapping, float, float, bool]]:
    """A mapping's confidence is its share of the sign's uses in the pairs, with one more use held back."""
    uses, constraints = state.uses[:-2, :-2], task.coded.constraints
    common = np.argsort(-uses, axis=1, kind="stable")[:, :RUNNERS_UP].tolist()
    runners_up = {
        (sign, (letter,))
        for sign, letters in enumerate(common)
        for letter in letters
        if uses[sign, letter] and sign not in constraints.locks
    }
    totals = uses.sum(axis=1) + state.uses[:-2, -1] + 1
    for mapping in state.alphabet | (runners_up - constraints.bans):
        sign, (letter,) = mapping
        support = float(uses[sign, letter])
        yield mapping, support, rated * support / float(totals[sign]), mapping in state.alphabet


def _candidates(task: Task, state: State, nearest: Pairs, calibration: Calibration | None) -> list[Candidate]:
    pairs = Pairs.distinct(state.pairs, nearest)
    aligned = align(task, pairs, step_prices(task, state.alphabet, state.uses))
    accepted, cost = np.isin(pairs.keys, state.pairs.keys), aligned.cost.round(9)
    confirmed = np.isin(pairs.keys, task.confirmed.keys)
    real = calibration.real(Scores.plain(1 - cost)) if calibration else 0
    held_at = np.full(len(task.coded.known.entries), np.inf)
    held_at[pairs.known[accepted]] = np.where(confirmed, -1, cost)[accepted]
    open_to_it = (cost <= held_at[pairs.known]) & ~np.isin(pairs.lost, task.confirmed.lost)
    confidence = np.where(confirmed, 1, real * open_to_it / _rivals(pairs.lost, cost, open_to_it))
    order = np.lexsort((aligned.unusual, cost, ~accepted, pairs.lost))
    order = order[np.arange(len(order)) - np.searchsorted(pairs.lost, pairs.lost) < CANDIDATES]
    fields = aligned.rows, aligned.columns, 1 - cost, confidence, accepted, aligned.steps
    return decoding.candidates(task.coded, *(field[order] for field in fields))


def _rivals(entries: Array, cost: Array, counted: Array) -> Array:
    """For each candidate, how many of its entry's `counted` ones cost no more. At least 1."""
    keys = entries + cost  # A cost is below 1.
    ordered = np.sort(keys[counted])
    rivals: Array = np.searchsorted(ordered, keys, side="right") - np.searchsorted(ordered, entries)
    return rivals.clip(1)
