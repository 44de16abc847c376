"""The search for a reading: keys under several views and flat starts, all judged by the word model."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from solver.settings import Script
from solver.soft import constants as const
from solver.soft.channel import Tally
from solver.soft.earlier import Earlier
from solver.soft.em import Start
from solver.soft.keys import VIEWS, Key, KeySearch
from solver.soft.refinement import Refinement
from solver.soft.shortlist import Effort
from solver.soft.starts import flat_start, key_start, mended, unheeded_hunches, with_hunches
from solver.soft.task import Task

Seed = tuple[int, ...]
OnStep = Callable[[Start], None]

_KEY_SHARE_OF_BAR = 0.02


class Recipe(NamedTuple):
    """How a reading is sought, so that a decoy can be searched in the same way."""

    script: Script
    keys: tuple[Key, ...] = ()  # About equally good, they outvote each other's errors.
    coarse: bool = True  # Whether a key goes through the coarse EM, which mends some keys and spoils others.
    resumed: bool = False
    beaten: "Recipe | None" = None  # Of a flat start: that of the keys which it did better than.
    whole: bool = False  # Whether it matches whole words, and so expects few affixes.
    hunched: bool = False  # Whether the hunches take the place of what it finds for their signs.


class Reading(NamedTuple):
    """Where a search has got to."""

    recipe: Recipe
    tally: Tally
    objective: float  # The log-likelihood of the lost words, each held out, over their background's.
    evidence: float  # What the test against decoys compares.
    refinement: Refinement | None = None  # Of long lists: the one that judged it, ready to go on.

    @property
    def merit(self) -> float:
        """Of a long list, chance matches lift either figure alone enough to hide the better reading."""
        return self.objective + self.evidence * bool(self.refinement)


def follow(
    task: Task, recipe: Recipe, seed: Seed, effort: Effort, on_step: OnStep | None = None, turn: int = 0
) -> Reading:
    """One search. A flat start makes the assumptions of its `turn`."""
    start = _start(task, recipe, seed, turn)
    while recipe.coarse and not start.settled:
        _step(start, effort, on_step)
    if task.short:
        return Reading(recipe, start.tally, start.objective, start.sure_pairs)
    tally = start.tally
    del start  # Its tables are large where the scripts are.
    if recipe.keys and recipe.coarse:
        tally = mended(task, tally, recipe.keys[0].view)
    return judge(task, recipe, tally, effort)


def judge(
    task: Task,
    recipe: Recipe,
    tally: Tally,
    effort: Effort,
    earlier: Earlier | None = None,
    *,
    cognates: float = const.JUDGING_COGNATES,
) -> Reading:
    """By one round of the full model, on the same words whatever the tally."""
    if recipe.hunched:
        tally = with_hunches(task, tally, recipe.script)
    refinement = Refinement(task, recipe.script, tally, effort, (0,), whole=recipe.whole, earlier=earlier)
    found = refinement.round(const.RESUMING_STEPS if recipe.resumed else const.STEPS_A_ROUND).found
    return Reading(recipe, tally, refinement.objective, refinement.evidence(found, cognates), refinement)


def _or_hunches(task: Task, best: Reading, effort: Effort) -> Reading:
    """The person's values stand unless the words speak clearly against them."""
    tally = best.tally
    if not unheeded_hunches(task, tally):
        return best
    theirs = judge(task, best.recipe._replace(hunched=True), tally, effort)
    return theirs if theirs.evidence >= const.HUNCH_FAVOUR * best.evidence else best


def resume(
    task: Task, recipe: Recipe, tallies: Sequence[Tally], effort: Effort, earlier: Earlier | None = None
) -> list[Reading]:
    """Go on from saved tallies, with the pins moved in."""
    script = recipe.script
    if not task.short:
        pins = task.tally_of(task.coded.constraints.pins, const.PIN_START, task.batch_size)
        tally = tallies[0] | {pin: max(count, tallies[0].get(pin, 0)) for pin, count in pins.items()}
        reading = judge(task, recipe, tally, effort, earlier)
        return [_or_hunches(task, reading._replace(tally=tallies[0]), effort)]

    def go_on(number: int) -> Reading:
        start = Start(task, script, task.coarse(script).channel.from_tally(tallies[number]), (number,))
        for _ in range(const.RESUMING_STEPS):
            start.step(Effort(effort.monitor))
        return Reading(recipe, start.tally, start.objective, start.sure_pairs)

    return effort.spread(go_on, range(len(tallies)))


def best_first(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda reading: -reading.merit)


def views_of(task: Task) -> list[KeySearch]:
    """Those that the lengths and the variety of the two lists leave open, the likeliest first."""
    script = task.settings.script
    every = [KeySearch(task.coded, task.letters, view) for view in VIEWS if script in (None, view.script)]
    return sorted((each for each in every if each.misfit < const.VIEW_RANGE), key=lambda each: each.misfit)


def _scripts(task: Task, views: Sequence[KeySearch]) -> list[Script]:
    if task.settings.script:
        return [task.settings.script]
    scripts = [each.view.script for each in views]
    if task.long_values:
        scripts.append("syllabary")
    if task.short or not scripts:
        scripts.append("alphabet")
    return list(dict.fromkeys(scripts))


def search(task: Task, seed: Seed, effort: Effort, on_step: OnStep | None = None) -> list[Reading]:
    """The best reading or, of short lists, all of them, best first. The kind of script is chosen here."""
    views, alone, wanted = views_of(task), Effort(effort.monitor), task.settings.restarts
    scripts = _scripts(task, views)

    def flat(script: Script, turn: int) -> Reading:
        return follow(task, Recipe(script), (*seed, turn), alone, on_step, turn)

    if task.short:
        found: list[Reading] = []
        for turns in _turns(task, wanted or const.FLAT_STARTS, effort):
            found += effort.spread(lambda each: flat(*each), product(scripts, turns))
        lead = const.SYLLABARY_LEAD * task.lost_count**0.5
        best = max(found, key=lambda each: each.objective - lead * (each.recipe.script == "syllabary"))
        return best_first(each for each in found if each.recipe == best.recipe)
    large = task.known_count >= const.LARGE_DICTIONARY
    flats = _flat_starts(
        task, scripts[0], wanted or (1 if large or task.vast else const.FLAT_STARTS), seed, effort, on_step
    )
    keys = () if flats[0].cracked else _best_keys(task, views, seed, effort, on_step)
    if not flats[0].cracked:
        # Where starts are cheap, keys have few trigrams to go by, and every kind of script gets its own.
        for script in {keys[0].view.script} - {scripts[0]} if large and keys else scripts[1:]:
            others = _flat_starts(task, script, len(flats), seed, effort, on_step)
            flats = max(flats, others, key=lambda starts: starts[0].objective)
    whole, tally = (
        Recipe(flats[0].script, whole=True),
        consensus([(each.objective, each.tally) for each in flats]),
    )
    overfitted = whole.script == "syllabary" and flats[0].objective < const.FOOTHOLD * task.lost.weights.sum()
    del flats
    if not keys:
        return [_or_hunches(task, judge(task, whole, tally, effort), effort)]
    # The coarse model mends an alphabet's key, and spoils a syllabary's, which has too many values for it.
    script = keys[0].view.script
    keyed = Recipe(script, keys, script == "alphabet")
    if overfitted:
        return [_or_hunches(task, follow(task, keyed, seed, effort, on_step), effort)]
    jobs = (
        partial(follow, task, keyed, seed, on_step=on_step),
        partial(judge, task, whole._replace(beaten=keyed), tally),
    )
    return [_or_hunches(task, best_first(effort.spread(lambda job: job(effort=alone), jobs))[0], effort)]


def _turns(task: Task, count: int, effort: Effort) -> Iterator[range]:
    """A few at a time, whatever the threads, while there is time."""
    for first in range(0, count, const.FLAT_STARTS):
        if not (first and _late(task, effort)):
            yield range(first, min(first + const.FLAT_STARTS, count))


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
    if recipe.keys:
        views = Counter(key.view for key in recipe.keys)
        counts = np.sum(
            [key_start(task, key) / (views[key.view] * len(views)) for key in recipe.keys], axis=0
        )
        return Start(task, recipe.script, counts, seed, keyed=True)
    counts = flat_start(task, recipe.script, turn, np.random.default_rng([*seed, turn]))
    return Start(task, recipe.script, counts, seed)


def _step(start: Start, effort: Effort, on_step: OnStep | None) -> None:
    start.step(effort)
    if on_step:
        on_step(start)


def _flat_starts(
    task: Task, script: Script, count: int, seed: Seed, effort: Effort, on_step: OnStep | None
) -> list[Start]:
    """Best first."""

    def run(turn: int, effort: Effort) -> Start:
        start = _start(task, Recipe(script), seed, turn)
        while not start.settled:
            _step(start, effort, on_step)
        return start

    task.coarse(script)  # Or each thread would build it.
    if count == 1:
        return [run(0, effort)]
    alone = partial(run, effort=Effort(effort.monitor))
    starts = [start for turns in _turns(task, count, effort) for start in effort.spread(alone, turns)]
    return sorted(starts, key=lambda start: -start.objective)


def _best_keys(
    task: Task, views: Sequence[KeySearch], seed: Seed, effort: Effort, on_step: OnStep | None
) -> tuple[Key, ...]:
    """The annealer's scores choose within a view, and a few steps of EM among the kinds of unit.

    Views of one kind that do about as well err differently, and are used together.
    """

    def try_out(view: KeySearch) -> tuple[float, KeySearch, list[Key]]:
        keys = _anneal(task, [view], range(const.KEYS_A_VIEW), seed, Effort(effort.monitor))
        start = _start(task, Recipe(view.view.script, _good(keys)), seed)
        for _ in range(const.JUDGING_STEPS):
            _step(start, Effort(effort.monitor), on_step)
        return start.objective, view, keys

    if not views or _late(task, effort):
        return ()
    kinds = defaultdict(list)
    for tried in sorted(effort.spread(try_out, views), key=lambda tried: -tried[0]):
        kinds[tried[1].view.units].append(tried)
    kind = max(kinds.values(), key=lambda kind: fmean(each[0] for each in kind))
    behind = const.VIEW_LAG * task.lost.weights.sum()
    _, chosen, keys = zip(*(each for each in kind if each[0] >= kind[0][0] - behind), strict=True)
    more = _anneal(
        task, chosen, range(const.KEYS_A_VIEW, const.KEYS_FOR_BEST), seed, effort, const.BEGINNINGS_KEYS
    )
    return _good([*chain(*keys), *more])


def with_own_keys(task: Task, recipe: Recipe, seed: Seed, effort: Effort) -> Recipe:
    """For a decoy, which keys that were fitted to the real list would handicap."""
    views = [KeySearch(task.coded, task.letters, view) for view in dict.fromkeys(k.view for k in recipe.keys)]
    return recipe._replace(keys=_good(_anneal(task, views, range(const.KEYS_A_VIEW), seed, effort)))


def _anneal(
    task: Task, views: Sequence[KeySearch], rounds: range, seed: Seed, effort: Effort, most: int = 1
) -> list[Key]:
    """A round has one key for each view, and `most` for one of beginnings, which is quick and noisy."""

    def find(job: tuple[KeySearch, Seed]) -> Key:
        effort.monitor.advance(effort.monitor.phase, _KEY_SHARE_OF_BAR)
        return job[0].find(task.hunches, np.random.default_rng([*seed, *job[1]]))

    jobs = (
        (each, (number, again))
        for number, each in product(rounds, views)
        for again in range(most if each.view.part == "beginnings" else 1)
    )
    return effort.spread(find, jobs)


def _good(keys: Sequence[Key]) -> tuple[Key, ...]:
    """Of each view, those that are as good as its best, best first."""
    best = {view: max(key.score for key in keys if key.view == view) for view, *_ in keys}
    good = (key for key in keys if key.score >= best[key.view] - const.NOISE * abs(best[key.view]))
    return tuple(sorted(good, key=lambda key: ([*best].index(key.view), -key.score)))
