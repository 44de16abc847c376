"""Restarts (§3.3): descend from many alphabets, and finish the best."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from solver.coding import Coded
from solver.jit import Spread, threads
from solver.matcher import starts
from solver.matcher.costs import STRIP_CELLS, Costs
from solver.matcher.descent import State, descend
from solver.matcher.exact import DENSE_CELLS
from solver.matcher.result import solution
from solver.matcher.task import Alphabet, Task
from solver.progress import Monitor
from solver.settings import Settings
from solver.solution import Solution

Start = Callable[[np.random.Generator], Alphabet]

ROUND = 4  # Restarts. It is fixed, so that a seed gives one result at any thread count.
FRESH_ROUNDS = 4
PATIENCE = 8  # Rounds without a real gain, after which the search ends.
REAL_GAIN = 1e-3
MOST_RESTARTS = 160
SMALL_CELLS = 2**14  # Up to here, the exact matching costs no more than the LP.
SMALLEST_BATCH = 1_000


def search(coded: Coded, settings: Settings, resume: dict[str, Any] | None, monitor: Monitor) -> Solution:
    whole = Task.of(coded, settings.tau or 1)
    batch_size = max(SMALLEST_BATCH, DENSE_CELLS * len(whole.entries) // max(1, whole.cells))
    batch = whole.batch(batch_size, np.random.default_rng(settings.seed))
    with threads(settings.threads) as spread:
        restarts = _Restarts(batch, settings, monitor, spread)
        settled = restarts.run(resume)
        monitor.report("finishing", 0.9)
        exact = settings.matching != "greedy"
        steps = descend(
            whole, restarts.best.alphabet, monitor, exact=exact, uses=restarts.best.uses, spread=spread
        )
        best = _lowest(islice(steps, 1) if whole.cells > STRIP_CELLS else steps)
        monitor.offer(partial(solution, whole, best, best.pairs, settled=settled))
        monitor.report("ranking candidates", 0.95, best.objective)
        nearest = Costs(whole, best.alphabet, monitor, spread).nearest(np.arange(len(coded.lost.entry)))
    return solution(whole, best, nearest, settled=settled)


def _lowest(steps: Iterable[State]) -> State:
    """Follow a descent for as long as it goes down."""
    remaining = iter(steps)
    best = next(remaining)
    for state in remaining:
        if state.objective >= best.objective:
            break
        best = state
    return best


class _Restarts:
    best: State

    def __init__(self, task: Task, settings: Settings, monitor: Monitor, spread: Spread) -> None:
        self.task, self.settings, self.monitor, self.spread = task, settings, monitor, spread
        self.exact = settings.matching == "exact" if settings.matching else task.cells <= SMALL_CELLS
        self.most = settings.restarts or MOST_RESTARTS
        self.done = 0

    def run(self, resume: dict[str, Any] | None) -> bool:
        """Returns whether the search came to its own end."""
        informed = self.settings.start == "informed"
        fresh = partial(starts.by_frequency if informed else starts.uniform, self.task)
        if resume:
            resumed, *_ = self._round([partial(starts.remembered, self.task, resume), *[fresh] * (ROUND - 1)])
            if resume["settled"] and not self.settings.restarts and not self._gained_on(resumed.objective):
                return True
        else:
            self._round([fresh] * ROUND)
        idle = 0
        while self.done < self.most and (self.settings.restarts or idle < PATIENCE):
            if self.settings.seconds and self.monitor.seconds >= self.settings.seconds:
                return False
            before = self.best.objective
            exploring = not informed or self.done < FRESH_ROUNDS * ROUND
            self._round([fresh if exploring else partial(starts.near, self.task, self.best)] * ROUND)
            idle = 0 if exploring or self._gained_on(before) else idle + 1
        return not self.settings.restarts or self.done >= (FRESH_ROUNDS + PATIENCE) * ROUND

    def _gained_on(self, objective: float) -> bool:
        return self.best.objective < objective * (1 - REAL_GAIN)

    def _round(self, beginnings: Sequence[Start]) -> list[State]:
        def restart(numbered: tuple[int, Start]) -> State:
            number, start = numbered
            alphabet = start(np.random.default_rng([self.settings.seed, number]))
            return _lowest(descend(self.task, alphabet, self.monitor, exact=self.exact))

        phase = f"restart {self.done + 1}"
        self.monitor.report(phase, 0.9 * self.done / self.most)
        states = self.spread(restart, list(enumerate(beginnings[: self.most - self.done], self.done)))
        self.best = min([self.best, *states] if self.done else states, key=lambda state: state.objective)
        self.done += len(states)
        self.monitor.offer(partial(solution, self.task, self.best, self.best.pairs, settled=False))
        self.monitor.report(phase, 0.9 * self.done / self.most, self.best.objective)
        return states
