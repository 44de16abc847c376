"""The `soft` method from end to end: race starts, compare the best with chance, and refine it."""

from dataclasses import dataclass, replace
from functools import partial
from math import inf, sqrt, tanh
from statistics import mean
from typing import Any

import numpy as np

from solver.coding import Array, Coded
from solver.jit import cores, threads
from solver.progress import Monitor
from solver.settings import Script, Settings
from solver.soft import report
from solver.soft.climb import MOST_ITERATIONS, USUAL_ITERATIONS, Climb
from solver.soft.control import control_fit, margin
from solver.soft.learner import Learner
from solver.soft.matching import Matching
from solver.soft.memory import Memory, recall, remember
from solver.soft.race import LARGE, Race, iteration_pairs
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.solution import CANDIDATES, Solution

# Margins over chance: where trust is even, where no more search is needed, and where luck is ruled out.
_EVEN, _CRACKED, _UNMISTAKABLE = 3.2, 4.5, 8.0

_COARSE_VOTE = 1 / 3  # The starts' share in a weak fit's log-odds.
_GUESSES = 0.2  # The chance of a cognate that every word lends to an alphabet with no trust.


@dataclass(frozen=True)
class Plan:
    starts: int  # In a round, and for each control.
    least_rounds: int
    most_rounds: int
    controls: int
    committee: int  # How many of the best starts are refined, and have their odds averaged.
    refinements: int
    iterations: int = MOST_ITERATIONS


# Where most words have a synonym, there are few pairs to try, and one short start finds the way.
_MOST = 0.5
_BY_MEANING = Plan(
    starts=1, least_rounds=1, most_rounds=1, controls=1, committee=1, refinements=1, iterations=6
)


def plan_for(pairs: int) -> Plan:
    """Small lists have many near-equal optima and cheap starts. Large ones crack at once or not at all."""
    if pairs < 150_000:
        return Plan(starts=4, least_rounds=2, most_rounds=3, controls=3, committee=8, refinements=3)
    most_rounds = 6 if pairs < LARGE else 2
    return Plan(starts=2, least_rounds=1, most_rounds=most_rounds, controls=1, committee=1, refinements=2)


def search(coded: Coded, settings: Settings, resume: dict[str, Any] | None, monitor: Monitor) -> Solution:
    with threads(settings.threads) as spread:
        task = Task(coded, settings)
        effort = Effort(monitor, spread, settings.threads or cores())
        memory = recall(task, resume) if resume else None
        if task.links.synonym_share >= _MOST and not settings.restarts:
            run = _Run(task, effort, _BY_MEANING)
            script = run.find(memory)
            if run.margin(script) >= _CRACKED:
                return run.finish(script)
        run = _Run(task, effort, plan_for(iteration_pairs(task)))
        return run.finish(run.find(memory))


class _Run:
    def __init__(self, task: Task, effort: Effort, plan: Plan) -> None:
        self.task, self.effort, self.monitor, self.plan = task, effort, effort.monitor, plan
        self.race = Race(task, (task.settings.seed, 0), effort, plan.iterations)
        self.chance: dict[Script, float] = {}  # The fit that controls reach.
        self._trust: dict[Script, float] = {}  # Nothing is trusted before its control.
        self._offered = -inf  # The objective of the best solution on offer.
        self._steps = 0
        self._before_last_pass = 0.9 / (1 + task.lost_count * task.known_count / 8e9)

    def find(self, memory: Memory | None) -> Script:
        return memory.script if memory and self._resume(memory) else self._search()

    def _resume(self, memory: Memory) -> bool:
        """Go on from a saved solution. Returns whether that is enough."""
        if memory.chance is not None:
            self.chance[memory.script], self._trust[memory.script] = memory.chance, memory.trust
        # Nothing is offered, since the saved solution is better than a batch of its words.
        self.race.resume(memory.script, memory.tallies, self._count_step)
        return self.margin(memory.script) >= _CRACKED

    def _search(self) -> Script:
        race, tried = self.race, []
        for script in self.task.channels:
            self._first_round(script)
            tried.append(script)
            if self.margin(script) >= _UNMISTAKABLE:
                break
        script = max(tried, key=lambda script: race.learner(script).fit)
        first_fit = race.learner(script).fit
        for rounds in range(1, 1 if self.task.settings.restarts else self.plan.most_rounds):
            repeated = rounds >= self.plan.least_rounds and len(race.good(script)) > 1
            if self._late() or (repeated and self.margin(script) >= _CRACKED):
                break
            race.run(script, self.plan.starts, self._offer_step)
        if self.margin(script) < _UNMISTAKABLE:
            # The controls had one round, and might have gained as much from the others.
            self.chance[script] += max(race.learner(script).fit - first_fit, 0)
        return script

    def _first_round(self, script: Script) -> None:
        """All the starts that the user asked for, while there is time, or else the plan's."""
        wanted = self.task.settings.restarts or self.plan.starts
        for done in range(0, wanted, self.plan.starts):
            if not (done and self._late()):
                self.race.run(script, min(self.plan.starts, wanted - done), self._offer_step)

    def _late(self) -> bool:
        return self.monitor.seconds > (self.task.settings.seconds or inf)

    def _report(self, phase: str, fraction: float, objective: float | None = None) -> None:
        """`fraction` is of the work before the last pass, which alone grows with all the pairs."""
        self.monitor.report(phase, fraction * self._before_last_pass, objective)

    def margin(self, script: Script) -> float:
        fit = self.race.learner(script).fit
        if script not in self.chance:
            self._report("comparing with chance", 0)
            self.chance[script] = self._chance(script, fit)
            self._report("searching", 0.65)
        above = margin(self.task, fit, self.chance[script])
        self._trust[script] = _trust(above)
        return above

    def _chance(self, script: Script, fit: float) -> float:
        """The controls' fit at equal effort, unless one start on one control already falls far short."""
        task, effort = self.task, self.effort
        glance = control_fit(task, script, 1, self.plan.iterations, self.plan.controls, effort)
        if self.plan.starts == 1 or margin(task, fit, glance) >= 2 * _UNMISTAKABLE:
            return glance
        starts, fits = max(self.plan.starts, len(self.race.climbs[script])), []
        for number in range(self.plan.controls):
            fits.append(control_fit(task, script, starts, self.plan.iterations, number, effort))
            if margin(task, fit, mean(fits)) >= _UNMISTAKABLE:
                break
        return mean(fits)

    def _count_step(self, state: Climb) -> None:
        self._steps += 1
        # The number of rounds is not known, so the bar slows down as they go by.
        planned = USUAL_ITERATIONS * (
            self.task.settings.restarts or self.plan.starts * self.plan.least_rounds
        )
        fraction = 0.8 * self._steps / (self._steps + planned)
        self._report("searching", fraction, state.objective if state.objective > self._offered else None)

    def _offer_step(self, state: Climb) -> None:
        self._count_step(state)
        if state.objective > self._offered:
            self._offered = state.objective
            self.monitor.offer(partial(self._snapshot, state))

    def _snapshot(self, state: Climb) -> Solution:
        task, script = self.task, state.channel.script
        trust, aside = self._trust.get(script, 0.0), Effort(Monitor())  # This runs after a stop too.
        return Solution(
            state.objective,
            report.mappings(task.coded, state.tally, trust, {}),
            report.candidates(task, state.channel, state.emissions, state.matching, trust, 1, aside),
            report.script_of(state.tally),
            finished=False,
            memory=remember(task, Memory(script, [state.tally], trust, self.chance.get(script))),
        )

    def finish(self, script: Script) -> Solution:
        task, race, leader = self.task, self.race, self.race.learner(script)
        # Where the fit is plain, the starts differ little and a few speak for all.
        weak = self.margin(script) < _UNMISTAKABLE and self.plan.committee > 1
        members = self.plan.committee if weak else min(3, self.plan.committee)
        trust, starts = self._trust[script], race.ranked(script)
        others = [
            Learner(task, script, start.tally, self.effort, n) for n, start in enumerate(starts[1:members], 1)
        ]
        matching = self._refine([leader, *others], starts[:members] if weak else [])
        channel, emissions = leader.forward.channel, leader.forward.emissions
        # Where nothing beats chance there may be no likely pair, and a person still wants a guess to correct.
        teaching = matching.at_least(_GUESSES * (1 - trust)).teaching()
        tally = channel.as_tally(channel.counts(emissions, *teaching))
        self.monitor.report("aligning", 0.97, starts[0].objective)
        kept = starts[: max(members, min(2, len(race.good(script))))]
        return Solution(
            starts[0].objective,
            report.mappings(task.coded, tally, trust, race.agreement(script)),
            report.candidates(task, channel, emissions, matching, trust, CANDIDATES, self.effort),
            report.script_of(tally),
            memory=remember(
                task, Memory(script, [start.tally for start in kept], trust, self.chance[script])
            ),
        )

    def _refine(self, committee: list[Learner], starts: list[Climb]) -> Matching:
        """The committee's mean. `starts` vote too: on thin evidence the coarse model may err less."""
        fractions = iter(np.linspace(0.8, 1, len(committee) * self.plan.refinements + 1).tolist())
        for learner in committee:
            learner.refine(self.plan.refinements, lambda: self._report("refining", next(fractions)))

        def advance(share: float) -> None:
            self.monitor.report("matching words", self._before_last_pass * (1 - share) + 0.95 * share)

        # Two more than are shown, since rescoring changes the order.
        found = committee[0].shortlist(np.arange(self.task.lost_count), CANDIDATES + 2, advance)
        odds = _geometric_mean([learner.final_odds(found) for learner in committee])
        if starts:
            coarse = _geometric_mean([found.rescored(start.odds).odds for start in starts])
            odds = odds ** (1 - _COARSE_VOTE) * coarse**_COARSE_VOTE
        return committee[0].judge(replace(found, odds=odds))


def _trust(above: float) -> float:
    """A fit that is real but weak has some wrong values, and is as sure of those as of the rest."""
    real = (1 + tanh(1.5 * (above - _EVEN))) / 2
    return real * sqrt(min(1, max(0, above) / _UNMISTAKABLE))


def _geometric_mean(votes: list[Array]) -> Array:
    """A pair that one start likes by luck comes out far lower than in a plain mean."""
    return np.asarray(np.prod([vote ** (1 / len(votes)) for vote in votes], axis=0))
