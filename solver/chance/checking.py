"""The chance test: what it takes from the user, which kind of script it tries, and what it plants."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from solver.chance.planting import with_relative
from solver.chance.rounds import compare, glance
from solver.chance.verdict import Check, Verdict
from solver.chance.workers import Workers
from solver.coding import encode
from solver.decisions import Decision, DecisionIndex
from solver.problem import Problem
from solver.progress import Monitor
from solver.settings import Script, Settings
from solver.soft.control import margin
from solver.soft.race import Race
from solver.soft.shortlist import Effort
from solver.soft.task import Task

# With its many values a syllabary fits any lists a little better, so it must lead by this margin.
_SYLLABARY_LEAD = 2.0
_STARTS_A_SCRIPT = 2

# The planted relative's share of cognates. Among few words one may be found by luck, so more distant ones
# must be found too.
_CLOSE, _DISTANT, _FEW_WORDS = (0.7,), (0.55, 0.4), 80


def unfitted(decisions: Iterable[Decision]) -> list[Decision]:
    """Those that no fit can have suggested. A lock goes too, if it has lost its pins."""
    early = [decision for decision in decisions if not decision.after_run]
    broken = {contradiction.decisions[-1] for contradiction in DecisionIndex(early).contradictions()}
    return [decision for decision in early if decision not in broken]


def check(problem: Problem, settings: Settings, workers: Workers, tried: int = 1) -> Check:
    """`tried` is the number of candidates from which the known list was chosen."""
    given, blank = _prepare(problem, settings, tried)
    found = compare(_in_likeliest_script(given, workers), blank, workers, "against controls")
    # A relative in either kind of script would have made that kind the likeliest.
    for script in given.channels:
        if found.verdict is Verdict.UNDECIDED:
            found = replace(found, planted=_planted_margin(_in(script, given), blank, workers))
    return found


def quick_check(problem: Problem, settings: Settings, workers: Workers, tried: int = 1) -> Check:
    """A small part of the work: enough to rank candidates, and to know a close relative."""
    given, blank = _prepare(problem, settings, tried)
    return glance(_in_likeliest_script(given, workers), blank, workers)


def _prepare(problem: Problem, settings: Settings, tried: int) -> tuple[Task, Check]:
    """The search is always `soft`'s, which holds words out. Its seed is fixed, or each would be a new try."""
    own = replace(settings, seed=0, seconds=None) if settings.method == "soft" else Settings()
    decisions = unfitted(problem.decisions)
    task = Task(encode(replace(problem, decisions=decisions)), own)
    meanings, left_out = bool(task.links.synonym_counts.any()), len(problem.decisions) - len(decisions)
    return task, Check((), (), meanings=meanings, tried=tried, left_out=left_out)


def _in(script: Script, task: Task) -> Task:
    return Task(task.coded, replace(task.settings, script=script), task.background)


def _in_likeliest_script(task: Task, workers: Workers) -> Task:
    if len(task.channels) == 1:
        return _in(next(iter(task.channels)), task)
    workers.monitor.report("choosing the kind of script", 0)
    fits = dict(workers.finish((script, partial(_fit, task, script)) for script in task.channels))
    lead = margin(task, fits["syllabary"], fits["alphabet"])
    return _in("syllabary" if lead > _SYLLABARY_LEAD else "alphabet", task)


def _fit(task: Task, script: Script, monitor: Monitor) -> float:
    race = Race(task, (0,), Effort(monitor))
    race.run(script, max(task.settings.restarts or 0, _STARTS_A_SCRIPT))
    return race.learner(script).fit


def _planted_margin(task: Task, blank: Check, workers: Workers) -> float:
    few = min(task.lost_count, task.known_count) < _FEW_WORDS
    relatives = (
        with_relative(task, cognates, np.random.default_rng(number))
        for number, cognates in enumerate(_CLOSE + _DISTANT if few else _CLOSE)
    )
    return min(compare(each, blank, workers, "on a planted relative").margin for each in relatives)
