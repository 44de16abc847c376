"""The chance test: one search on the real lists and on controls, in rounds until the margin is clear."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np

from solver.chance.planting import with_relative
from solver.chance.verdict import Check
from solver.chance.workers import Workers
from solver.coding import encode
from solver.decisions import Decision, contradictions
from solver.problem import Problem
from solver.progress import Monitor
from solver.settings import Script, Settings
from solver.soft.control import control, margin
from solver.soft.race import LARGE, Race, iteration_pairs
from solver.soft.shortlist import Effort
from solver.soft.task import Task, mirror

_STARTS, _QUICK_STARTS = 4, 2
_CONTROLS_A_ROUND, _MOST_ROUNDS = 3, 6

# How far from the bar a margin must be to stay on its side: after any one round, and after two.
_OVERWHELMING, _WELL_ABOVE, _WELL_BELOW = 5.0, 2.0, -1.1

# A list much longer than the other has too few cognates to be explained by it.
_MOST_LOPSIDED = 3

# The planted relative's share of cognates. Among few words one may be found by luck, so more distant ones
# must be found too.
_CLOSE, _DISTANT, _FEW_WORDS = (0.7,), (0.55, 0.4), 80


class _Reached(NamedTuple):
    objective: float
    script: Script


# What the search reached on the real lists, and then on each control.
_Round = list[_Reached]


def unfitted(decisions: Iterable[Decision]) -> list[Decision]:
    """Those that no fit can have suggested. A lock goes too, if it has lost its pins."""
    early = [decision for decision in decisions if not decision.after_run]
    broken = {contradiction.decisions[-1] for contradiction in contradictions(early)}
    return [decision for decision in early if decision not in broken]


def check(problem: Problem, settings: Settings, workers: Workers, tried: int = 1) -> Check:
    """`tried` is the number of candidates from which the known list was chosen.

    Where it can, every other round swaps the two lists. A likeness of type flatters one direction as a
    rule, and cognates show in both.
    """
    task, blank = _prepare(problem, settings, tried)
    usual = _STARTS if iteration_pairs(task) < LARGE else _QUICK_STARTS  # Long lists crack at once or never.
    starts, ways = max(task.settings.restarts or 0, usual), [task]
    rounds: list[_Round] = []
    while len(rounds) < _MOST_ROUNDS:
        phase = f"round {len(rounds) + 1} against controls"
        rounds.append(_round(ways[len(rounds) % len(ways)], starts, len(rounds), workers, phase))
        script = rounds[0][0].script
        found = _tallied(blank, [rounds[way :: len(ways)] for way in range(len(ways))])
        if _settled(found):
            break
        if len(rounds) == 1 and script == "alphabet" and _evenly_matched(task):
            ways.append(_swapped(task))
    if found.complete:
        return found
    margins, few = [], min(task.lost_count, task.known_count) < _FEW_WORDS
    for number, cognates in enumerate(_CLOSE + _DISTANT if few else _CLOSE):
        planted = with_relative(task, script, cognates, np.random.default_rng(number))
        real, chance = _round(planted, starts, number, workers, "seeking a planted relative", controls=1)
        margins.append(real.objective - chance.objective)
    return replace(found, planted=min(margins))


def quick_check(problem: Problem, settings: Settings, workers: Workers, tried: int = 1) -> Check:
    """A small part of the work: enough to rank candidates, and to know a close relative."""
    task, blank = _prepare(problem, settings, tried)
    look = _round(task, _QUICK_STARTS, 0, workers, "a quick look", controls=1)
    return _tallied(replace(blank, quick=True), [[look]])


def _prepare(problem: Problem, settings: Settings, tried: int) -> tuple[Task, Check]:
    """The search is always `soft`'s, which holds words out. Its seed is fixed, or each would be a new try."""
    own = replace(settings, seed=0, seconds=None) if settings.method == "soft" else Settings()
    decisions = unfitted(problem.decisions)
    task = Task(encode(replace(problem, decisions=decisions)), own)
    meanings, left_out = bool(task.links.synonym_counts.any()), len(problem.decisions) - len(decisions)
    return task, Check((), (), meanings=meanings, tried=tried, left_out=left_out)


def _tallied(blank: Check, ways: Sequence[Sequence[_Round]]) -> Check:
    """The figures of each direction's rounds, from the mean of its own controls."""
    real, controls = [], []
    for rounds in ways:
        chances = [each.objective for _, *others in rounds for each in others]
        real += [first.objective - fmean(chances) for first, *_ in rounds]
        controls += [objective - fmean(chances) for objective in chances]
    return replace(blank, real=tuple(real), controls=tuple(controls), both_ways=len(ways) > 1)


def _settled(found: Check) -> bool:
    lead, pairs_of_rounds = found.margin - found.bar, len(found.real) / 2
    clear = not _WELL_BELOW < lead * pairs_of_rounds**0.5 < _WELL_ABOVE
    return lead >= _OVERWHELMING or (clear and pairs_of_rounds.is_integer())


def _evenly_matched(task: Task) -> bool:
    return 1 / _MOST_LOPSIDED <= task.lost_count / task.known_count <= _MOST_LOPSIDED


def _swapped(task: Task) -> Task:
    coded, ours = mirror(task.coded), task.coded.constraints
    constraints = replace(
        coded.constraints,
        pins=frozenset((value[0], (sign,)) for sign, value in ours.pins if len(value) == 1),
        confirms=frozenset((known, lost) for lost, known in ours.confirms),
        rejects=frozenset((known, lost) for lost, known in ours.rejects),
    )
    hunches = tuple((value, sign) for sign, value in task.settings.hunches)
    return Task(
        replace(coded, constraints=constraints), replace(task.settings, script="alphabet", hunches=hunches)
    )


def _round(
    task: Task, starts: int, number: int, workers: Workers, phase: str, controls: int = _CONTROLS_A_ROUND
) -> _Round:
    monitor, places, reached = workers.monitor, range(1 + controls), {}
    # The number of rounds is not known, so the bar slows down as they go by.
    first, share = monitor.fraction, 0.4 * (1 - monitor.fraction) / len(places)
    monitor.report(phase, first)
    for place, result in workers.finish((at, partial(_search, task, starts, number, at)) for at in places):
        reached[place] = result
        monitor.report(phase, first + share * len(reached))
    return [reached[place] for place in places]


def _search(task: Task, starts: int, number: int, place: int, monitor: Monitor) -> _Reached:
    """Place 0 of a round is the real lists. A control, like them, gets the better of the kinds of script."""
    if place:
        task = control(task, np.random.default_rng([number, place]))
    race = Race(task, (number, place), Effort(monitor))
    for script in task.channels:
        race.run(script, starts)
    return max(_Reached(margin(task, race.learner(script).fit, 0), script) for script in task.channels)
