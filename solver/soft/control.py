"""Control lexicons: the known language's shape without its words."""

from dataclasses import replace

import numpy as np

from solver.coding import Words
from solver.lexicon import MAX_WORD_LENGTH
from solver.settings import Script
from solver.soft.race import Race
from solver.soft.shortlist import Effort
from solver.soft.task import Task

# More words shrink the noise, but not what a real language has over its control.
_MOST_WORDS = 600


def control_fit(task: Task, script: Script, starts: int, number: int, effort: Effort) -> float:
    """The held-out fit that the same search reaches on a control. Only unfitted decisions on signs apply."""
    seed = task.settings.seed, 1 + number
    constraints = replace(task.coded.unfitted, confirms=frozenset(), rejects=frozenset())
    known = _scrambled(task.coded.known, np.random.default_rng(seed))
    coded = replace(task.coded, known=known, constraints=constraints)
    race = Race(Task(coded, replace(task.settings, script=script), task.background), seed, effort)
    race.run(script, starts)
    return race.learner(script).fit


def margin(task: Task, fit: float, chance: float) -> float:
    """How far a fit is above that of controls, in units that unrelated lists of any size seldom pass 2 of."""
    return float((fit - chance) * min(task.lost_count, _MOST_WORDS) ** 0.5)


def _scrambled(known: Words, random: np.random.Generator) -> Words:
    """Swap equally long second halves of words that share their middle letter, and shuffle the meanings.

    Words drawn from an n-gram model would be too easy to beat: any real language fits better.
    """
    codes, lengths = known.codes, known.lengths
    rows, positions = np.arange(len(codes)), np.arange(codes.shape[1])
    middles = (lengths - 1) // 2
    keys = codes[rows, middles].astype(np.int64) * (MAX_WORD_LENGTH + 1) + lengths - middles
    donors = np.empty_like(rows)
    donors[np.lexsort((random.random(len(rows)), keys))] = np.lexsort((random.random(len(rows)), keys))
    source = np.maximum(positions + (middles[donors] - middles)[:, None], 0)
    tails = np.pad(codes, ((0, 0), (0, codes.shape[1])), constant_values=-1)[donors[:, None], source]
    codes = np.where(positions <= middles[:, None], codes, tails)
    entries = [known.entries[place] for place in random.permutation(len(known.entries)).tolist()]
    return replace(known, entries=entries, codes=codes)
