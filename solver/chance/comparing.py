"""One search on the real lists and on decoys, in rounds until the margin is clear."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, pstdev, stdev
from typing import NamedTuple

import numpy as np

from solver.chance.workers import Workers
from solver.decoys import decoy_words, splice
from solver.progress import Monitor
from solver.soft import constants as const
from solver.soft.search import Reading, Recipe, Seed, follow, search, with_own_keys
from solver.soft.shortlist import Effort
from solver.soft.task import Task, mirror
from solver.verdict import Check

# How far from the bar a margin must be to stay on its side: after any one round, or in standard errors.
_OVERWHELMING, _ERRORS_ABOVE, _ERRORS_BELOW = 6.0, 3.5, 2.0

# Long lists. Each pair of further decoys is searched while the margin's lead over the bar is in its range.
# Against a small dictionary a search overfits more, and costs less. A large text's margin varies least.
_DOUBTFUL_OF_SMALL = (-1.0, 5.0), (-0.5, 1.0)
_DOUBTFUL = (-1.0, 1.5), (-0.5, 0.5)
_DOUBTFUL_OF_LARGE, _LARGE_PAIRS = ((-1.0, 0.5), (-0.5, 0.5)), 50_000_000
_PLAIN = 10  # Over the bar, none is needed if the other measure leads by so much. Strangers reach 6.
_OBJECTIVE_NOISE = 10  # Its variance among decoys that predict nothing.
_LIKENESS = 0.075  # Unrelated dictionaries lead their decoys by up to about twice this share.

# Short lists. Searches of the real lists in a round, and of decoys, which differ more.
_REAL, _DECOYS = 2, 4
_LEAST_ROUNDS, _MOST_ROUNDS = 4, 12  # One start in several may find a faint relation.
_STRETCH = 12.5  # Brings the number of sure pairs, over the root of the number of stems, to the bar's units.
_SHRINK_WITH_GLOSSES = 6  # Glosses bring out a few loans or look-alikes between any two languages.
_USUAL_SCATTER = 2.0  # Where decoys scatter more, as in lopsided lists, luck reaches further.
_MOST_LOPSIDED = 3  # A list much longer than the other has too few cognates to be explained by it.


class _Round(NamedTuple):
    real: list[float]
    decoys: list[float]


class _Reached(NamedTuple):
    evidence: float
    objective: float

    @classmethod
    def best(cls, readings: Sequence[Reading]) -> "_Reached":
        return cls(max(each.evidence for each in readings), max(each.objective for each in readings))


def decoy_task(task: Task, *seed: int) -> Task:
    source = splice(task.coded, task.letters.vowel, np.random.default_rng(seed))
    return task.against(decoy_words(task.coded.known, source))


def figure(reached: float, chance: float, noise: float = 1) -> float:
    """Evidence is a sum of many small parts, so luck moves it by about its root. And any real language fits
    a text a little better than its decoy does, by a share that more words do not shrink."""
    size = max(chance, 0)
    return float((reached - chance) / (size + noise + (_LIKENESS * size) ** 2) ** 0.5)


def compare(task: Task, reading: Reading, blank: Check, workers: Workers, phase: str) -> Check:
    """`blank` with the figures.

    The first decoy is searched by the recipe that found the `reading`. The choice of a recipe can be lucky
    too, so where the margin is near the bar, further decoys get the whole search.
    """
    if task.short:
        return _compare_short(task, reading.recipe, blank, workers, phase)
    if reading.refinement:
        reading.refinement.set_aside()
    workers.monitor.advance(phase)
    reached = [_Reached.best(_on_decoy(task, reading.recipe, (0,), 0, workers.effort))]
    for low, high in _doubtful(task):
        weaker, stronger = _of_long(blank, reading, reached)
        if low < weaker.margin - blank.bar < high and not (weaker.related and stronger.margin >= _PLAIN):
            numbers = len(reached), len(reached) + 1
            reached += workers.results([partial(_whole_search, task, number) for number in numbers], phase)
    return _of_long(blank, reading, reached)[0]


def _doubtful(task: Task) -> Sequence[tuple[float, float]]:
    if task.known_count < const.LARGE_DICTIONARY:
        return _DOUBTFUL_OF_SMALL
    return _DOUBTFUL if task.lost_count * task.known_count < _LARGE_PAIRS else _DOUBTFUL_OF_LARGE


def _of_long(blank: Check, reading: Reading, reached: Sequence[_Reached]) -> list[Check]:
    """By each measure, the weaker first. A stranger of like type can lead by either, but seldom by both."""

    def by(own: float, decoys: Sequence[float], noise: float) -> Check:
        real, *controls = (figure(each, fmean(decoys), noise) for each in (own, *decoys))
        unit = max(1, pstdev(controls))
        return replace(blank, real=(real / unit,), controls=tuple(each / unit for each in controls))

    evidence, objective = zip(*reached, strict=True)
    both = by(reading.evidence, evidence, 1), by(reading.objective, objective, _OBJECTIVE_NOISE)
    return sorted(both, key=lambda each: each.margin)


def _whole_search(task: Task, number: int, monitor: Monitor) -> _Reached:
    return _Reached.best(search(decoy_task(task, number), (number,), Effort(Monitor(monitor.stop))))


def glance(task: Task, recipe: Recipe, blank: Check, workers: Workers) -> Check:
    """Of short lists: part of one round."""
    return _tallied(replace(blank, quick=True), [[_round(task, recipe, 0, workers, "a quick look", _REAL)]])


def _compare_short(task: Task, recipe: Recipe, blank: Check, workers: Workers, phase: str) -> Check:
    """Many single starts, since short lists have many near-equal readings.

    Where it can, every other round swaps the two lists. A likeness of type flatters one direction as a
    rule, and cognates show in both.
    """
    even = 1 / _MOST_LOPSIDED <= task.lost_count / task.known_count <= _MOST_LOPSIDED
    ways = [task, _swapped(task)] if recipe.script == "alphabet" and even else [task]
    rounds: list[_Round] = []
    for number in range(_MOST_ROUNDS):
        rounds.append(_round(ways[number % len(ways)], recipe, number, workers, phase, _DECOYS))
        found = _tallied(blank, [rounds[way :: len(ways)] for way in range(min(len(ways), len(rounds)))])
        lead = found.margin - found.bar
        error = stdev(found.controls) * (1 / len(found.real) + 1 / len(found.controls)) ** 0.5
        clear = lead > _ERRORS_ABOVE * error or (
            len(rounds) >= _LEAST_ROUNDS and lead < -_ERRORS_BELOW * error
        )
        if lead >= _OVERWHELMING or (clear and len(rounds) % 2 == 0):
            break
    return found


def _tallied(blank: Check, ways: Sequence[Sequence[_Round]]) -> Check:
    """The figures of each direction's rounds, from the mean of its own decoys."""
    real, decoys = [], []
    for rounds in ways:
        chance = fmean(reached for each in rounds for reached in each.decoys)
        real += [reached - chance for each in rounds for reached in each.real]
        decoys += [reached - chance for each in rounds for reached in each.decoys]
    unit = max(1, stdev(decoys) / _USUAL_SCATTER)
    real, decoys = ([each / unit for each in figures] for figures in (real, decoys))
    return replace(blank, real=tuple(real), controls=tuple(decoys), both_ways=len(ways) > 1)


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


def _round(task: Task, recipe: Recipe, number: int, workers: Workers, phase: str, decoys: int) -> _Round:
    """The real lists' starts take the same turns as the decoys'."""
    jobs = [
        partial(_search, task, recipe, (number, at), at % _REAL, at >= _REAL) for at in range(_REAL + decoys)
    ]
    # Most stems can gain nothing from a far shorter known list.
    able = min(float(task.lost.weights.sum()), 2 * task.known_count)
    scale = _STRETCH / able**0.5 / (1 + _SHRINK_WITH_GLOSSES * task.links.synonym_share)
    reached = [scale * each for each in workers.results(jobs, phase)]
    return _Round(reached[:_REAL], reached[_REAL:])


def _search(task: Task, recipe: Recipe, seed: Seed, turn: int, false: bool, monitor: Monitor) -> float:
    effort = Effort(monitor)
    if false:
        return max(each.evidence for each in _on_decoy(task, recipe, seed, turn, effort))
    return follow(task, recipe, seed, effort, turn=turn).evidence


def _on_decoy(task: Task, recipe: Recipe, seed: Seed, turn: int, effort: Effort) -> list[Reading]:
    """Either kind of start may find the more chance matches, so a flat start's decoy gets both."""
    decoy = decoy_task(task, *seed)

    def reached(each: Recipe, effort: Effort) -> Reading:
        found = follow(decoy, with_own_keys(decoy, each, seed, effort), seed, effort, turn=turn)
        return found._replace(refinement=None)

    if not recipe.beaten:
        return [reached(recipe, effort)]
    both = recipe, recipe.beaten._replace(hunched=recipe.hunched)
    return effort.spread(partial(reached, effort=Effort(effort.monitor)), both)
