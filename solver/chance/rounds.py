"""One search on the real lists and on controls, in rounds until the margin is clear."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from solver.chance.verdict import Check
from solver.chance.workers import Workers
from solver.progress import Monitor
from solver.soft.control import control, margin
from solver.soft.race import LARGE, Race, iteration_pairs
from solver.soft.shortlist import Effort
from solver.soft.task import Task, mirror

# Searches of the real lists in a round, and of controls, which differ more. Many single starts are
# steadier than a few races.
_REAL, _CONTROLS, _MOST_ROUNDS = 2, 4, 12

# Sureness has a narrow range. This brings it to the units of a solve's margins.
_STRETCH = 12.5

# Glosses bring out a few loans or look-alikes between any two languages, so they shrink the figures.
_SHRINK_WITH_GLOSSES = 6

# Where controls scatter more than this, as in lopsided lists, luck reaches further, and figures shrink too.
_USUAL_SCATTER = 2.0

# How far from the bar a margin must be to stay on its side: after any one round, or in standard errors.
_OVERWHELMING, _ERRORS_ABOVE, _ERRORS_BELOW = 6.0, 3.5, 2.0

# A list much longer than the other has too few cognates to be explained by it.
_MOST_LOPSIDED = 3


class _Round(NamedTuple):
    real: list[float]
    controls: list[float]


def compare(task: Task, blank: Check, workers: Workers, phase: str) -> Check:
    """`blank` with the figures of a task that has one kind of script.

    Where it can, every other round swaps the two lists. A likeness of type flatters one direction as a
    rule, and cognates show in both.
    """
    ways = [task, _swapped(task)] if task.settings.script == "alphabet" and _evenly_matched(task) else [task]
    # Long lists crack at once or never, but on others one start in several may.
    patience = 4 if iteration_pairs(task) < LARGE else 2
    rounds: list[_Round] = []
    for number in range(_MOST_ROUNDS):
        rounds.append(_round(ways[number % len(ways)], number, workers, f"round {number + 1} {phase}"))
        found = _tallied(blank, [rounds[way :: len(ways)] for way in range(min(len(ways), len(rounds)))])
        lead = found.margin - found.bar
        error = stdev(found.controls) * (1 / len(found.real) + 1 / len(found.controls)) ** 0.5
        clear = lead > _ERRORS_ABOVE * error or (len(rounds) >= patience and lead < -_ERRORS_BELOW * error)
        if lead >= _OVERWHELMING or (clear and len(rounds) % 2 == 0):
            break
    return found


def glance(task: Task, blank: Check, workers: Workers) -> Check:
    """As `compare`, from part of one round."""
    return _tallied(replace(blank, quick=True), [[_round(task, 0, workers, "a quick look", controls=_REAL)]])


def _tallied(blank: Check, ways: Sequence[Sequence[_Round]]) -> Check:
    """The figures of each direction's rounds, from the mean of its own controls."""
    real, controls = [], []
    for rounds in ways:
        chance = fmean(figure for each in rounds for figure in each.controls)
        real += [figure - chance for each in rounds for figure in each.real]
        controls += [figure - chance for each in rounds for figure in each.controls]
    unit = max(1, stdev(controls) / _USUAL_SCATTER)
    real, controls = ([figure / unit for figure in figures] for figures in (real, controls))
    return replace(blank, real=tuple(real), controls=tuple(controls), both_ways=len(ways) > 1)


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
    return Task(replace(coded, constraints=constraints), replace(task.settings, hunches=hunches))


def _round(task: Task, number: int, workers: Workers, phase: str, controls: int = _CONTROLS) -> _Round:
    monitor, places, reached = workers.monitor, range(_REAL + controls), {}
    # The number of rounds is not known, so the bar slows down as they go by.
    first, share = monitor.fraction, 0.3 * (1 - monitor.fraction) / len(places)
    monitor.report(phase, first)
    for place, result in workers.finish((at, partial(_search, task, number, at)) for at in places):
        reached[place] = result
        monitor.report(phase, first + share * len(reached))
    figures = [reached[place] for place in places]
    return _Round(figures[:_REAL], figures[_REAL:])


def _search(task: Task, number: int, place: int, monitor: Monitor) -> float:
    """The first places of a round are the real lists. Their starts take the same turns as the controls'."""
    if place >= _REAL:
        task = control(task, np.random.default_rng([number, place]))
    race, (script,) = Race(task, (number, place), Effort(monitor), turn=place % _REAL), task.channels
    race.run(script, ceil((task.settings.restarts or 1) / _REAL))
    shrinkage = 1 + _SHRINK_WITH_GLOSSES * task.links.synonym_share
    return _STRETCH * margin(task, race.sureness(script), 0) / shrinkage
