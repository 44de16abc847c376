"""A whole run: restarts on a batch of the words, then a finish on all of them. Its confidences suppose
that the lists are related."""

from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from solver.calibration import Scores, calibrate, sample_for
from solver.coding import Array, Coded
from solver.decoys import decoy_words, splice_distinct
from solver.jit import Spread, threads
from solver.matcher.costs import STRIP_CELLS, Costs
from solver.matcher.descent import State, descend, lowest
from solver.matcher.restarts import SHARE_OF_WORK, Restarts
from solver.matcher.result import best_scores, solution
from solver.matcher.task import Task
from solver.progress import Monitor
from solver.settings import Settings
from solver.solution import Solution
from solver.vowels import vowel_codes

BATCH_CELLS = 2**23
SMALLEST_BATCH = 1_000


def search(coded: Coded, settings: Settings, resume: dict[str, Any] | None, monitor: Monitor) -> Solution:
    whole = Task.of(coded, settings.tau or 1)
    batch_size = max(SMALLEST_BATCH, BATCH_CELLS * len(whole.entries) // max(1, whole.cells))
    batch = whole.batch(batch_size, np.random.default_rng(settings.seed))
    with threads(settings.threads) as spread:
        restarts = Restarts(batch, settings, monitor, spread)
        settled, best = restarts.run(resume), restarts.best
        monitor.report("matching all words", SHARE_OF_WORK)
        exact = settings.matching != "greedy"
        steps = descend(whole, best.alphabet, monitor, exact=exact, uses=best.uses, spread=spread)
        # On long lists a second step would cost as much as the whole search, and change little.
        best = lowest(islice(steps, 1) if whole.cells > STRIP_CELLS else steps)
        monitor.offer(partial(solution, whole, best, best.pairs, settled=settled))
        monitor.report("ranking candidates", (1 + SHARE_OF_WORK) / 2, best.objective)
        nearest = Costs(whole, best.alphabet, monitor, spread).nearest(np.arange(len(coded.lost.entry)))
        calibration = calibrate(
            Scores.plain(best_scores(whole, best, nearest)),
            Scores.plain(_decoy_scores(whole, best, monitor, spread)),
        )
    return solution(whole, best, nearest, calibration, settled=settled)


def _decoy_scores(task: Task, best: State, monitor: Monitor, spread: Spread) -> Array:
    coded, scores = task.coded, []
    entries, decoys = sample_for(len(coded.lost.entries))
    rows, vowels = np.flatnonzero(np.isin(coded.lost.entry, entries)), vowel_codes(coded.known)
    for number in range(decoys):
        words = decoy_words(coded.known, splice_distinct(coded, vowels, np.random.default_rng(number)))
        false = Task(replace(coded, known=words), entries, 0)
        scores.append(best_scores(false, best, Costs(false, best.alphabet, monitor, spread).nearest(rows)))
    return np.concatenate(scores)
