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
from solver.soft.control import control
from solver.soft.learner import Learner
from solver.soft.race import LARGE, Race, iteration_pairs
from solver.soft.shortlist import Effort
from solver.soft.task import Task, mirror

_STARTS, _QUICK_STARTS = 8, 2
_MOST_ROUNDS, _PLANTED_ROUNDS = 10, 3

# Each search rates this many lost words, and counts its sure pairs among no more than the second number.
# A likeness of type adds a few in proportion to the length of the lists.
_RATED_WORDS, _COUNTED_WORDS = 2000, 400

# How far from the bar a margin must be to stay on its side: after any one round, and after two.
_OVERWHELMING, _WELL_ABOVE, _WELL_BELOW = 15.0, 5.0, -2.5

# A list much longer than the other has too few cognates to be explained by it.
_MOST_LOPSIDED = 3

# The planted relative's share of cognates. Among few words one may be found by luck, so more distant ones
# must be found too.
_CLOSE, _DISTANT, _FEW_WORDS = (0.7,), (0.55, 0.4), 80


class _Reached(NamedTuple):
    sure_pairs: float
    script: Script


class _Round(NamedTuple):
    real: list[_Reached]
    controls: list[_Reached]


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
    starts, ways = max(task.settings.restarts or 0, _starts_for(iteration_pairs(task))), [task]
    rounds: list[_Round] = []
    while len(rounds) < _MOST_ROUNDS:
        phase = f"round {len(rounds) + 1} against controls"
        rounds.append(_round(ways[len(rounds) % len(ways)], starts, len(rounds), workers, phase, searches=2))
        script = max(rounds[0].real).script
        found = _tallied(blank, [rounds[way :: len(ways)] for way in range(len(ways))])
        if _settled(found, len(rounds)):
            break
        if len(rounds) == 1 and script == "alphabet" and _evenly_matched(task):
            ways.append(_swapped(task))
    if found.complete:
        return found
    few = min(task.lost_count, task.known_count) < _FEW_WORDS
    relatives = (
        with_relative(task, script, cognates, np.random.default_rng(number))
        for number, cognates in enumerate(_CLOSE + _DISTANT if few else _CLOSE)
    )
    return replace(found, planted=min(_sought(each, starts, found.bar, workers) for each in relatives))


def _sought(relative: Task, starts: int, bar: float, workers: Workers) -> float:
    """A planted relative's margin. The real lists had several searches, so it has a few if it needs them."""
    rounds: list[_Round] = []
    while len(rounds) < _PLANTED_ROUNDS:
        rounds.append(_round(relative, starts, len(rounds), workers, "seeking a planted relative"))
        if (margin := _tallied(Check((), ()), [rounds]).margin) >= 2 * bar:
            break
    return margin


def quick_check(problem: Problem, settings: Settings, workers: Workers, tried: int = 1) -> Check:
    """A small part of the work: enough to rank candidates, and to know a close relative."""
    task, blank = _prepare(problem, settings, tried)
    look = _round(task, _QUICK_STARTS, 0, workers, "a quick look")
    return _tallied(replace(blank, quick=True), [[look]])


def _prepare(problem: Problem, settings: Settings, tried: int) -> tuple[Task, Check]:
    """The search is always `soft`'s, which holds words out. Its seed is fixed, or each would be a new try."""
    own = replace(settings, seed=0, seconds=None) if settings.method == "soft" else Settings()
    decisions = unfitted(problem.decisions)
    task = Task(encode(replace(problem, decisions=decisions)), own)
    left_out = len(problem.decisions) - len(decisions)
    return task, Check((), (), meanings=task.links.synonym_share, tried=tried, left_out=left_out)


def _starts_for(pairs: int) -> int:
    """Long lists crack at once or not at all."""
    return _STARTS if pairs < 300_000 else _STARTS // 2 if pairs < LARGE else _QUICK_STARTS


def _tallied(blank: Check, ways: Sequence[Sequence[_Round]]) -> Check:
    """The figures of each direction's rounds, from the mean of its own controls."""
    real, controls, levels = [], [], []
    for rounds in ways:
        chances = [each.sure_pairs for one in rounds for each in one.controls]
        levels.append(level := fmean(chances))
        real += [each.sure_pairs - level for one in rounds for each in one.real]
        controls += [chance - level for chance in chances]
    return replace(
        blank, real=tuple(real), controls=tuple(controls), level=fmean(levels), both_ways=len(ways) > 1
    )


def _settled(found: Check, rounds: int) -> bool:
    lead, pairs_of_rounds = found.margin - found.bar, rounds / 2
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


def _round(task: Task, starts: int, number: int, workers: Workers, phase: str, searches: int = 1) -> _Round:
    """So many searches of the real lists, and as many of controls."""
    monitor, places, reached = workers.monitor, range(2 * searches), {}
    # The number of rounds is not known, so the bar slows down as they go by.
    first, share = monitor.fraction, 0.3 * (1 - monitor.fraction) / len(places)
    monitor.report(phase, first)
    jobs = ((at, partial(_search, task, starts, (number, at), at >= searches)) for at in places)
    for place, result in workers.finish(jobs):
        reached[place] = result
        monitor.report(phase, first + share * len(reached))
    in_order = [reached[place] for place in places]
    return _Round(in_order[:searches], in_order[searches:])


def _search(task: Task, starts: int, seed: tuple[int, int], of_control: bool, monitor: Monitor) -> _Reached:
    """A control, like the real lists, gets the better of the kinds of script.

    Sure pairs are the sum of the squared confidences. The fit itself would be a poorer witness: most of
    it is the likeness of the two languages' sounds, which varies more by chance than a few cognates add.
    """
    if of_control:
        task = control(task, np.random.default_rng(seed), fine=True)
    effort = Effort(monitor)
    race = Race(task, seed, effort)

    def learned(script: Script) -> Learner:
        race.run(script, starts)
        return Learner(task, script, race.consensus(script, _STARTS), effort, seed[0], _RATED_WORDS)

    best = max(map(learned, task.channels), key=lambda learner: learner.fit)
    confidence = best.first_confidences()
    able = min(len(confidence), 2 * task.known_count)
    return _Reached(float(np.sum(confidence**2)) * min(1, _COUNTED_WORDS / able), best.forward.channel.script)
