"""Restarts (§3.3): descend from many alphabets, and keep the best."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from solver.jit import Spread
from solver.matcher import starts
from solver.matcher.descent import State, descend, lowest
from solver.matcher.result import solution
from solver.matcher.task import Alphabet, Task
from solver.progress import Monitor
from solver.settings import Settings

Start = Callable[[np.random.Generator], Alphabet]

ROUND = 4  # Restarts at a time. It is fixed, so that a seed gives one result at any thread count.
FRESH_RESTARTS = 12  # Later ones begin near the best so far.
PATIENCE = 32  # Restarts without a real gain, after which the search ends.
MOST_RESTARTS = 160
FRESH_STEPS, NEAR_STEPS = 8, 1
REAL_GAIN = 0.002
CRACKING_GAIN = 0.05  # A fresh start this much better shows that a resumed alphabet had not cracked.
SMALL_CELLS = 2**14  # Up to here, the exact matching takes no longer than the LP.
SHARE_OF_WORK = 0.9


class Restarts:
    best: State

    def __init__(self, task: Task, settings: Settings, monitor: Monitor, spread: Spread) -> None:
        self._task, self._settings, self._monitor, self._spread = task, settings, monitor, spread
        self._exact = settings.matching == "exact" if settings.matching else task.cells <= SMALL_CELLS
        self._informed = settings.start == "informed"
        self._stops_itself = self._informed and not settings.restarts
        self._most = settings.restarts or MOST_RESTARTS
        self._planned = FRESH_RESTARTS + PATIENCE if self._stops_itself else self._most
        self._done = 0

    def run(self, resume: dict[str, Any] | None) -> bool:
        """Search, and return whether that was thorough enough for a later run to build on."""
        if resume:
            remembered = partial(starts.remembered, self._task, resume)
            resumed, *_ = self._round([remembered, *[self._fresh] * (ROUND - 1)])
            if resume["settled"] and not self._settings.restarts and not self._gained(resumed, CRACKING_GAIN):
                return True
        else:
            self._round([self._fresh] * ROUND)
        while self._done < self._planned:
            if self._settings.seconds and self._monitor.seconds >= self._settings.seconds:
                return False
            before = self.best
            self._round(
                [self._near if self._informed and self._done >= FRESH_RESTARTS else self._fresh] * ROUND
            )
            if self._stops_itself and self._gained(before, REAL_GAIN):
                self._planned = min(max(self._planned, self._done + PATIENCE), self._most)
        return self._done >= FRESH_RESTARTS + PATIENCE

    def _fresh(self, random: np.random.Generator) -> Alphabet:
        if not self._informed:
            return starts.uniform(self._task, random)
        guess = starts.by_frequency(self._task, random)
        return starts.wander(self._task, guess, self._monitor, random, FRESH_STEPS)

    def _near(self, random: np.random.Generator) -> Alphabet:
        return starts.wander(self._task, self.best.alphabet, self._monitor, random, NEAR_STEPS)

    def _gained(self, before: State, share: float) -> bool:
        return self.best.objective < before.objective * (1 - share)

    def _round(self, beginnings: Sequence[Start]) -> list[State]:
        def restart(number: int) -> State:
            alphabet = beginnings[number % ROUND](np.random.default_rng([self._settings.seed, number]))
            return lowest(descend(self._task, alphabet, self._monitor, exact=self._exact))

        phase = f"restart {self._done + 1} of {self._planned}"
        self._monitor.report(phase, 0)
        states = self._spread(restart, range(self._done, min(self._done + ROUND, self._most)))
        self.best = min([self.best, *states] if self._done else states, key=lambda state: state.objective)
        self._done += len(states)
        self._monitor.offer(partial(solution, self._task, self.best, self.best.pairs, settled=False))
        self._monitor.report(
            phase, SHARE_OF_WORK * self._done / self._planned, self.best.objective * self._task.scale
        )
        return states
