"""A run of `soft`: its progress and snapshots while it searches, and its result once there is a verdict."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import Any, NamedTuple

import numpy as np

from solver.calibration import Calibration
from solver.progress import Monitor
from solver.soft import constants as const
from solver.soft import report
from solver.soft.channel import Tally
from solver.soft.confidence import Fit
from solver.soft.em import Start
from solver.soft.fragments import fragment_candidates
from solver.soft.matching import Matching
from solver.soft.memory import remember
from solver.soft.model import Model
from solver.soft.refinement import Refinement
from solver.soft.search import Reading, Recipe, best_first, follow
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.solution import CANDIDATES, Mapping, Solution
from solver.verdict import Check, belief

# The shares of the bar: for the search, the decoys, and refinement.
_SEARCHED, _CHECKED, _REFINED, _MATCHED = 0.55, 0.7, 0.8, 0.92
_USUAL_STEPS = 40


class Refined(NamedTuple):
    fit: Fit
    objective: float
    memory: dict[str, Any]


class Run:
    def __init__(self, task: Task, effort: Effort) -> None:
        self.task, self.effort, self.monitor = task, effort, effort.monitor
        self._offered, self._steps = -inf, 0

    def on_step(self, start: Start) -> None:
        """The number of steps is not known, so the bar slows down as they go by."""
        self._steps += 1
        better = start.objective > self._offered
        fraction = _SEARCHED * self._steps / (self._steps + _USUAL_STEPS)
        self.monitor.report("searching", fraction, start.objective if better else None)
        if better and start.matching:
            self._offered = start.objective
            self.monitor.offer(partial(self._snapshot, start.model, start.matching, start.objective))

    def _snapshot(self, model: Model, matching: Matching, objective: float) -> Solution:
        """Unrated, since it has met no decoy."""
        task, none, aside = self.task, np.zeros(matching.odds.shape), Effort(Monitor())  # It outlives a stop.
        mappings, script = report.mappings(task, model, matching, none, 0)
        candidates = report.candidates(task, model, matching, none, none > 0, 1, aside)
        tally = model.channel.as_tally(model.counts(*matching.teaching()).emissions)
        return Solution(
            objective,
            mappings,
            candidates,
            script,
            False,
            remember(task.coded, Recipe(model.channel.script), [tally]),
        )

    def refine(self, readings: Sequence[Reading], check: Check, *, fresh: bool) -> Refined:
        """`fresh` readings come from the search. The others have been refined by an earlier run."""
        self.monitor.report("refining", _CHECKED)
        task, readings = self.task, best_first(readings)
        if best := readings[0].refinement:
            best.effort, (recipe, tally, *_) = self.effort, readings[0]
            if fresh:
                best = self._anew(best, recipe, tally) if best.faint else self._go_on(best)
            # Reruns all go on from the same counts, or their steps would add up, and drift.
            memory = remember(task.coded, recipe, [best.tally() if fresh or recipe.hunched else tally])
            return Refined(self._fit([best]), best.objective, memory)
        recipe, seed, alone = readings[0].recipe, task.settings.seed, Effort(self.monitor)
        readings = [each for each in readings if each.recipe.script == recipe.script]
        members = const.PLAIN_COMMITTEE if check.margin > const.PLAIN_MARGIN else const.COMMITTEE
        turns = range(len(readings), members if fresh and not task.settings.restarts else 0)
        more = self.effort.spread(
            lambda turn: follow(task, recipe, (seed, turn), alone, self.on_step, turn), turns
        )
        readings = best_first([*readings, *more])[:members]

        def refined(number: int) -> Refinement:
            member = Refinement(task, recipe.script, readings[number].tally, alone, (seed, number))
            for done in range(const.ROUNDS):
                member.round(discover=done == 1)
            return member

        committee = self.effort.spread(refined, range(len(readings)))
        memory = remember(task.coded, recipe, [each.tally for each in readings])
        return Refined(self._fit(committee), readings[0].objective, memory)

    def _go_on(self, best: Refinement) -> Refinement:
        for done in range(1, const.ROUNDS):
            best.round(discover=done == 1)
            self._refining(done / const.ROUNDS, best)
        return best

    def _anew(self, judged: Refinement, recipe: Recipe, tally: Tally) -> Refinement:
        """Where most matches are chance, EM learns their errors. So it starts again, against decoys."""
        best = Refinement(self.task, recipe.script, tally, self.effort, (0,), whole=recipe.whole)
        steps = const.MENDING_STEPS if recipe.whole else [const.STEPS_A_ROUND] * 2
        best.round(steps[0], against_decoy=True, found=judged.matching.found)
        self._refining(0.5, best)
        if recipe.whole:
            best.mend()
        best.round(steps[1], against_decoy=True, discover=not recipe.whole)
        return best

    def _refining(self, share: float, best: Refinement) -> None:
        self.monitor.report("refining", _CHECKED + (_REFINED - _CHECKED) * share, best.objective)

    def _fit(self, committee: Sequence[Refinement]) -> Fit:
        def advance(share: float) -> None:
            self.monitor.report("matching words", _REFINED + (_MATCHED - _REFINED) * share)

        return Fit(self.task, committee, advance)

    def solution(self, refined: Refined, calibration: Calibration, check: Check) -> Solution:
        task, fit, effort = self.task, refined.fit, self.effort
        self.monitor.report("aligning", _MATCHED, refined.objective)
        given = task, fit.committee[0].model(), fit.matching
        confidence, likely = fit.confidences(calibration, belief(check))
        # The surest pair is accepted in any case, so that there are pairs exactly where lists are related.
        likely[np.argmax((confidence + (fit.matching.odds > 0)).max(axis=1))] |= check.related
        mappings, script = report.mappings(*given, confidence, belief(check))
        candidates = report.candidates(*given, confidence, likely, CANDIDATES, effort)
        candidates += fragment_candidates(task, given[1], effort)
        contexts = report.contexts(*given, confidence)
        return Solution(
            refined.objective, mappings, candidates, script, True, refined.memory, contexts, check
        )

    def alphabet(self, refined: Refined) -> list[Mapping]:
        """The values that the run would claim."""
        fit = refined.fit
        found, _ = report.mappings(
            self.task, fit.committee[0].model(), fit.matching, fit.matching.posterior, 1
        )
        return [each for each in found if each.chosen]
