"""The test of a claim: a table of values, held fixed, against the best that a search finds for decoys."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, pstdev

import numpy as np

from solver.chance.comparing import decoy_task, figure
from solver.chance.workers import Workers
from solver.coding import CodedMapping
from solver.progress import Monitor
from solver.settings import Script
from solver.soft.run import Run
from solver.soft.search import Recipe, judge, search
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.soft.values import script_of
from solver.verdict import LEAST_COVERAGE, Check

# A claimant may have searched long. Short lists gain most by that, and their searches are cheap.
_SHORT_DECOYS, _LONG_DECOYS = 7, 1
_SHORT_BASELINES = 3  # One decoy of a short list is too noisy a baseline.
_LEAST_HELD_LEAD = 2.0  # A table that leads by less as it stands gets no help.
_FEW_COGNATES = 0.03  # Under so low a prior only strong matches count, and a fitted table has few.

_Fit = Callable[[Task, Collection[CodedMapping], Script, Effort], float]


def judge_claim(
    task: Task, values: Collection[CodedMapping], blank: Check, workers: Workers, rivals: Sequence[float] = ()
) -> tuple[Check, Sequence[float]]:
    """The check, and the leads of the searched decoys, which a later call may give back as `rivals`."""
    signs, codes = sorted({sign for sign, _ in values}), task.coded.lost.codes
    legible = codes[(codes >= 0) & (codes < len(task.coded.lost.signs))]
    blank = replace(blank, coverage=float(np.isin(legible, signs).mean()))
    if (blank.coverage or 0) < LEAST_COVERAGE:
        return blank, rivals
    workers.monitor.advance("holding the values fixed")
    script = script_of(task.tally_of(values, 1, task.lost_count))
    lead = _lead(task, task, values, script, workers.effort, _held)
    if not task.short and lead >= _LEAST_HELD_LEAD:
        lead = _lead(task, task, values, script, workers.effort, _relearned)
    if not rivals and lead >= blank.bar:
        workers.monitor.advance("searching decoys")
        # A run whose decisions only repeat what the search found by itself must gain nothing by them.
        numbers = [*range(_SHORT_DECOYS if task.short else _LONG_DECOYS), *[None] * bool(blank.left_out)]
        jobs = [partial(_searched_lead, task, signs, script, number) for number in numbers]
        rivals = workers.results([partial(_alone, job) for job in jobs], "searching decoys")
    leads = 0, *rivals
    real, *decoys = ((each - max(leads)) / max(1, pstdev(rivals or [0])) for each in (lead, *leads))
    return replace(blank, real=(real,), controls=tuple(decoys)), rivals


def _lead(
    task: Task, meant: Task, values: Collection[CodedMapping], script: Script, effort: Effort, fit: _Fit
) -> float:
    """How much better the values fit the list that they are `meant` for than they fit fresh decoys.

    Tables differ in how many values they allow, and so in what they match anywhere. That cancels here.
    """
    others = (decoy_task(task, _SHORT_DECOYS, n) for n in range(_SHORT_BASELINES if task.short else 1))
    return figure(
        fit(meant, values, script, effort), fmean(fit(each, values, script, effort) for each in others)
    )


def _held(task: Task, values: Collection[CodedMapping], script: Script, effort: Effort) -> float:
    """The evidence under these values alone. Other signs match anything, as illegible ones do."""
    lost, signs = task.coded.lost, frozenset(sign for sign, _ in values)
    codes = np.where(np.isin(lost.codes, [-1, *signs]), lost.codes, len(lost.signs)).astype(np.int16)
    constraints = replace(task.coded.constraints, pins=frozenset(values), locks=signs, bans=frozenset())
    coded = replace(task.coded, lost=replace(lost, codes=codes), constraints=constraints)
    held = Task(coded, replace(task.settings, hunches=(), same_values=False))
    return judge(held, Recipe(script), held.even_tally(values, script), effort).evidence


def _relearned(task: Task, values: Collection[CodedMapping], script: Script, effort: Effort) -> float:
    """The evidence after one held-out round from these values, which keeps what is true of them.

    While it is held, a table fitted to a long text's chance matches leads by as much as a true one.
    """
    free = Task(task.coded, replace(task.settings, hunches=(), same_values=False))
    return judge(
        free, Recipe(script), free.even_tally(values, script), effort, cognates=_FEW_COGNATES
    ).evidence


def _searched_lead(
    task: Task, signs: Collection[int], script: Script, number: int | None, effort: Effort
) -> float:
    """Of the alphabet that a whole run finds for that decoy, or with no `number` for the real list."""

    def alphabet(given: Task) -> frozenset[CodedMapping]:
        run = Run(given, effort)
        found = run.alphabet(run.refine(search(given, (number or 0,), effort), Check(), fresh=True))
        values = (given.coded.mapping(each.sign, each.value) for each in found)
        return frozenset(each for each in values if each and each[0] in signs)

    meant = (task if number is None else decoy_task(task, number)).in_script(script)
    values = alphabet(meant)
    if task.short:  # A claimant may pin what a run found and run again, which fits a few words far better.
        pinned = replace(meant.coded, constraints=replace(meant.coded.constraints, pins=values))
        values = alphabet(Task(pinned, meant.settings))
    return _lead(task, meant, values, script, effort, _held if task.short else _relearned)


def _alone(job: "partial[float]", monitor: Monitor) -> float:
    return job(Effort(Monitor(monitor.stop)))  # Its steps are not the progress of the whole.
