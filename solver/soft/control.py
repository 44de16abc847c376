"""Control lexicons: the known language's shape without its words."""

from dataclasses import replace

import numpy as np

from solver.coding import Array, Constraints
from solver.lexicon import MAX_WORD_LENGTH
from solver.settings import Script
from solver.soft.race import Race
from solver.soft.shortlist import Effort
from solver.soft.task import Task

# More words shrink the noise, but not what a real language has over its control.
_MOST_WORDS = 600

# Where words are cut, as shares of their length. One cut would leave too much of a true cognate.
# These are at vowels, to keep syllables and vowel harmony, which unrelated languages may have in common.
_CUTS = 0.25, 0.6


def control(task: Task, random: np.random.Generator) -> Task:
    """The task with the known words' parts, and their meanings, dealt out anew. Confirmed words stay whole.

    Words drawn from an n-gram model would be too easy to beat: any real language fits better.
    """
    known = task.coded.known
    confirmed = [partner for _, partner in task.coded.constraints.confirms]
    loose = np.setdiff1d(np.arange(task.known_count), confirmed)
    rows, codes = np.isin(known.entry, loose), known.codes.copy()
    for cut in _CUTS:
        codes[rows] = _swap_ends(codes[rows], known.lengths[rows], cut, task.known_vowels, random)
    places = np.arange(task.known_count)
    places[loose] = random.permutation(loose)
    known = replace(known, entries=[known.entries[place] for place in places.tolist()], codes=codes)
    return Task(replace(task.coded, known=known), task.settings, task.background)


def control_fit(
    task: Task, script: Script, starts: int, iterations: int, number: int, effort: Effort
) -> float:
    """The held-out fit that the same search reaches on a control. Only unfitted decisions on signs apply."""
    seed, unfitted = (task.settings.seed, 1 + number), task.coded.unfitted
    coded = replace(task.coded, constraints=Constraints(unfitted.pins, unfitted.bans, unfitted.locks))
    plain = Task(coded, replace(task.settings, script=script), task.background)
    race = Race(control(plain, np.random.default_rng(seed)), seed, effort, iterations=iterations)
    race.run(script, starts)
    return race.learner(script).fit


def margin(task: Task, fit: float, chance: float) -> float:
    """How far a fit is above that of controls, in units that unrelated lists of any size seldom pass 2 of."""
    # A fit is a mean over lost words, most of which can gain nothing from a far shorter known list.
    able = min(task.lost_count, 2 * task.known_count)
    return float((fit - chance) * task.lost_count / able * min(able, _MOST_WORDS) ** 0.5)


def _swap_ends(codes: Array, lengths: Array, cut: float, vowels: Array, random: np.random.Generator) -> Array:
    """Pass equally long ends round among words that have the same vowel nearest the cut."""
    rows, positions = np.arange(len(codes)), np.arange(codes.shape[1])
    last = lengths[:, None] - 1
    unfit = ~vowels[codes] + 2 * (positions >= last)
    joints = np.argmin(np.abs(positions - cut * last) + MAX_WORD_LENGTH * unfit, axis=1)
    keys = codes[rows, joints].astype(np.int64) * (MAX_WORD_LENGTH + 1) + lengths - joints
    order = np.lexsort((random.random(len(rows)), keys))
    keys, donors = keys[order], np.empty_like(rows)
    # Each takes from the next in its group, so that none keeps its own end unless it is alone.
    donors[order] = order[np.where(np.diff(keys, append=-1) == 0, rows + 1, np.searchsorted(keys, keys))]
    source = np.maximum(positions + (joints[donors] - joints)[:, None], 0)
    ends = np.pad(codes, ((0, 0), (0, codes.shape[1])), constant_values=-1)[donors[:, None], source]
    return np.asarray(np.where(positions <= joints[:, None], codes, ends))
