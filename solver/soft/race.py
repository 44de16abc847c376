"""The search among starts, in rounds of a fixed size so that a seed gives one result on any machine."""

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean

import numpy as np

from solver.settings import Script
from solver.soft.channel import Tally
from solver.soft.climb import MOST_ITERATIONS, Climb, OnStep, batch_size, climb
from solver.soft.learner import Learner
from solver.soft.shortlist import Effort
from solver.soft.starts import fresh_start
from solver.soft.task import Task

# From this many pairs an iteration, the threads share each start instead of taking one each.
LARGE = 8_000_000
_RESUMED_ITERATIONS = 4


def iteration_pairs(task: Task) -> int:
    return batch_size(task) * len(task.coded.known.entry)


class Race:
    def __init__(
        self,
        task: Task,
        seed: tuple[int, ...],
        effort: Effort,
        iterations: int = MOST_ITERATIONS,
        turn: int = 0,
    ) -> None:
        """The starts take turns at each assumption, and the first has this `turn`."""
        self.task, self._seed, self._effort = task, seed, effort
        self.climbs: dict[Script, list[Climb]] = {script: [] for script in task.channels}
        self._iterations, self._turn = iterations, turn
        self._learners: dict[Script, tuple[Tally, Learner]] = {}

    def best(self, script: Script) -> Climb:
        return self.ranked(script)[0]

    def learner(self, script: Script) -> Learner:
        """The full model, begun from the good starts. Its held-out `fit` compares scripts and controls."""
        tally = self._consensus(script)
        if script not in self._learners or self._learners[script][0] != tally:
            self._learners[script] = tally, Learner(self.task, script, tally, self._effort)
        return self._learners[script][1]

    def run(self, script: Script, starts: int, on_step: OnStep | None = None) -> None:
        """Add a round of starts."""
        done, channel = len(self.climbs[script]), self.task.channels[script]

        def start(number: int, effort: Effort) -> Climb:
            random = np.random.default_rng([*self._seed, number])
            counts = fresh_start(self.task, channel, self._turn + number, batch_size(self.task), random)
            return climb(self.task, channel, counts, random, effort, self._iterations, on_step)

        self.climbs[script] += self._each(start, range(done, done + starts))

    def resume(self, script: Script, tallies: list[Tally], on_step: OnStep) -> None:
        """Add a short start from each of an earlier race's tallies."""
        channel = self.task.channels[script]

        def start(number: int, effort: Effort) -> Climb:
            counts, random = channel.from_tally(tallies[number]), np.random.default_rng([*self._seed, number])
            return climb(self.task, channel, counts, random, effort, _RESUMED_ITERATIONS, on_step)

        self.climbs[script] += self._each(start, range(len(tallies)))

    def _each(self, start: Callable[[int, Effort], Climb], numbers: range) -> list[Climb]:
        if len(numbers) == 1 or iteration_pairs(self.task) >= LARGE:
            return [start(number, self._effort) for number in numbers]
        return self._effort.spread(lambda number: start(number, Effort(self._effort.monitor)), numbers)

    def ranked(self, script: Script) -> list[Climb]:
        return sorted(self.climbs[script], key=lambda state: -state.objective)

    def good(self, script: Script) -> list[Climb]:
        """The starts that are as good as the best, but for the noise of sampling."""
        best = self.best(script).objective
        noise = 2 * self.task.lost_count / batch_size(self.task) ** 0.5
        return [state for state in self.climbs[script] if state.objective >= best - max(noise, 0.03 * best)]

    def sureness(self, script: Script) -> float:
        return fmean(state.sureness for state in self.good(script))

    def _consensus(self, script: Script) -> Tally:
        """The good starts' mean. Each has a few wrong values of its own, and the others outvote those."""
        good = self.good(script)
        tally: Tally = defaultdict(float)
        for state in good:
            for mapping, count in state.tally.items():
                tally[mapping] += count / len(good)
        return tally

    def agreement(self, script: Script) -> dict[int, float]:
        """For each sign, how far the good starts give it the values that the best does."""
        best, good = self.best(script), self.good(script)
        overlap: dict[int, float] = {}
        for mapping, share in best.shares.items():
            common = sum(min(share, state.shares.get(mapping, 0)) for state in good) / len(good)
            overlap[mapping[0]] = overlap.get(mapping[0], 0) + common
        return overlap
