"""The search for a reading: keys under several views and flat starts, all judged by the word model."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from solver.settings import Script
from solver.soft import constants as const
from solver.soft.channel import Tally
from solver.soft.em import Start
from solver.soft.keys import VIEWS, Key, KeySearch
from solver.soft.refinement import Refinement
from solver.soft.shortlist import Effort
from solver.soft.starts import flat_start, key_start
from solver.soft.task import Task

Seed = tuple[int, ...]
OnStep = Callable[[Start], None]


class Recipe(NamedTuple):
    """How a reading is sought, so that a decoy can be searched in the same way."""

    script: Script
    key: Key | None = None
    coarse: bool = True  # Whether a key goes through the coarse EM, which mends some keys and spoils others.
    resumed: bool = False


class Reading(NamedTuple):
    """Where a search has got to."""

    recipe: Recipe
    tally: Tally
    objective: float  # The log-likelihood of the lost words, each held out, over their background's.
    evidence: float  # What the test against decoys compares.
    refinement: Refinement | None = None  # Of long lists: the one that judged it, ready to go on.


def follow(
    task: Task, recipe: Recipe, seed: Seed, effort: Effort, on_step: OnStep | None = None, turn: int = 0
) -> Reading:
    """One search. A flat start makes the assumptions of its `turn`."""
    start = _start(task, recipe, seed, turn)
    while recipe.coarse and not start.settled:
        _step(start, effort, on_step)
    if task.short:
        return Reading(recipe, start.tally, start.objective, start.sure_pairs)
    return judge(task, recipe, start.tally, effort)


def judge(task: Task, recipe: Recipe, tally: Tally, effort: Effort) -> Reading:
    """By one round of the full model, on the same words whatever the tally."""
    refinement = Refinement(task, recipe.script, tally, effort, (0,))
    found = refinement.round().found
    return Reading(recipe, tally, refinement.objective, refinement.evidence(found), refinement)


def resume(task: Task, script: Script, tallies: Sequence[Tally], effort: Effort) -> list[Reading]:
    """Go on from saved tallies, with the pins moved in."""
    recipe = Recipe(script, resumed=True)
    pins = task.tally_of(task.coded.constraints.pins, const.PIN_START, task.batch_size)
    if not task.short:
        return [
            judge(
                task,
                recipe,
                tallies[0] | {pin: max(n, tallies[0].get(pin, 0)) for pin, n in pins.items()},
                effort,
            )
        ]

    def go_on(number: int) -> Reading:
        start = Start(task, script, task.coarse(script).channel.from_tally(tallies[number]), (number,))
        for _ in range(const.RESUMING_STEPS):
            start.step(Effort(effort.monitor))
        return Reading(recipe, start.tally, start.objective, start.sure_pairs)

    return effort.spread(go_on, range(len(tallies)))


def best_first(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(
        readings, key=lambda reading: -(reading.evidence if reading.refinement else reading.objective)
    )


def views_of(task: Task) -> list[KeySearch]:
    """Those that the lengths and the variety of the two lists leave open, or that the person has named."""
    script = task.settings.script
    every = [KeySearch(task.coded, task.letters, view) for view in VIEWS if script in (None, view.script)]
    return [each for each in every if each.plausible]


def scripts_of(task: Task, views: Sequence[KeySearch]) -> list[Script]:
    if task.settings.script:
        return [task.settings.script]
    scripts = {each.view.script for each in views}
    scripts |= {"syllabary"} if task.long_values else set()
    scripts |= {"alphabet"} if task.short or not scripts else set()
    return sorted(scripts)


def search(task: Task, seed: Seed, effort: Effort, on_step: OnStep | None = None) -> list[Reading]:
    """The best reading of each recipe, best first. This is where the kind of script is chosen."""
    views, alone = views_of(task), Effort(effort.monitor)
    scripts = scripts_of(task, views)
    if task.short:
        tries = [(Recipe(script), turn) for script in scripts for turn in range(task.settings.restarts or 2)]
        found = effort.spread(
            lambda each: follow(task, each[0], (*seed, each[1]), alone, on_step, each[1]), tries
        )
        return best_first(found)
    best = max(
        (_flat_starts(task, script, seed, effort, on_step) for script in scripts),
        key=lambda s: s[0].objective,
    )
    flat = partial(judge, task, Recipe(best[0].script), consensus([(s.objective, s.tally) for s in best]))
    if _cracked(best[0]) or not (key := _best_key(task, views, seed, effort, on_step)):
        return [flat(effort)]
    recipes = (Recipe(key.view.script, key, coarse) for coarse in (True, False))
    jobs = [*(partial(follow, task, recipe, seed, on_step=on_step) for recipe in recipes), flat]
    found = best_first(effort.spread(lambda job: job(effort=alone), jobs))
    return found


def _cracked(start: Start) -> bool:
    """Whether whole words match so well that keys could add nothing."""
    return bool(start.objective > const.CRACKED * start.task.lost.weights.sum())


def _late(task: Task, effort: Effort) -> bool:
    return effort.monitor.seconds > (task.settings.seconds or np.inf)


def consensus(found: Sequence[tuple[float, Tally]]) -> Tally:
    """The mean of the tallies whose objectives are as good as the best. They outvote each other's errors."""
    best = max(objective for objective, _ in found)
    good = [tally for objective, tally in found if objective >= best - const.NOISE * abs(best)]
    mean: Tally = defaultdict(float)
    for tally in good:
        for mapping, count in tally.items():
            mean[mapping] += count / len(good)
    return {mapping: round(count, 2) for mapping, count in mean.items() if count > const.LEAST_COUNT}


def _start(task: Task, recipe: Recipe, seed: Seed, turn: int = 0) -> Start:
    if recipe.key:
        return Start(task, recipe.script, key_start(task, recipe.key), seed, keyed=True)
    counts = flat_start(task, recipe.script, turn, np.random.default_rng([*seed, turn]))
    return Start(task, recipe.script, counts, seed)


def _step(start: Start, effort: Effort, on_step: OnStep | None) -> None:
    start.step(effort)
    if on_step:
        on_step(start)


def _flat_starts(
    task: Task, script: Script, seed: Seed, effort: Effort, on_step: OnStep | None
) -> list[Start]:
    """Best first. They come two at a time, whatever the threads, until the best has been reached twice."""

    def run(turn: int) -> Start:
        start = _start(task, Recipe(script), seed, turn)
        while not start.settled:
            _step(start, Effort(effort.monitor), on_step)
        return start

    task.coarse(script)
    starts: list[Start] = []
    wanted = task.settings.restarts
    while len(starts) < (wanted or const.MOST_FLAT_STARTS) and not (starts and _late(task, effort)):
        starts += effort.spread(
            run, range(len(starts), min(len(starts) + 2, wanted or const.MOST_FLAT_STARTS))
        )
        starts.sort(key=lambda start: -start.objective)
        noise = const.AGREEMENT * task.lost.weights.sum() / task.batch_size**0.5
        if not wanted and (_cracked(starts[0]) or starts[0].objective - starts[1].objective < noise):
            break
    return starts


def _best_key(
    task: Task, views: Sequence[KeySearch], seed: Seed, effort: Effort, on_step: OnStep | None
) -> Key | None:
    """The annealer's scores choose within a view, and a few steps of EM among the views."""

    def anneal(view: KeySearch, number: int) -> Key:
        effort.monitor.check()
        return view.find(task.hunches, np.random.default_rng([*seed, number]))

    def try_out(view: KeySearch) -> tuple[float, Key, KeySearch]:
        key = max((anneal(view, number) for number in range(const.KEYS_A_VIEW)), key=lambda key: key.score)
        start = _start(task, Recipe(view.view.script, key), seed)
        for _ in range(const.JUDGING_STEPS):
            _step(start, Effort(effort.monitor), on_step)
        return start.objective, key, view

    if not views or _late(task, effort):
        return None
    _, key, view = max(effort.spread(try_out, views), key=lambda tried: tried[0])
    more = range(const.KEYS_A_VIEW, const.KEYS_A_VIEW + const.KEYS_FOR_BEST)
    return max([key, *effort.spread(partial(anneal, view), more)], key=lambda key: key.score)
