"""A whole run: restarts on a batch of the words, then a finish on all of them."""

from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from solver.coding import Coded
from solver.jit import threads
from solver.matcher.costs import STRIP_CELLS, Costs
from solver.matcher.descent import descend, lowest
from solver.matcher.restarts import SHARE_OF_WORK, Restarts
from solver.matcher.result import solution
from solver.matcher.task import Task
from solver.progress import Monitor
from solver.settings import Settings
from solver.solution import Solution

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
    return solution(whole, best, nearest, settled=settled)
