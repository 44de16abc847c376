"""The test of a claim: a table of values, held fixed, against the best that a search finds for decoys."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from solver.chance.comparing import decoy_task, figure
from solver.chance.workers import Workers
from solver.coding import CodedMapping
from solver.progress import Monitor
from solver.settings import Script
from solver.soft.search import Recipe, judge, search
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.soft.values import main_values, script_of
from solver.verdict import LEAST_COVERAGE, Check

# A claimant may have searched long. Short lists gain most by that, and their searches are cheap.
_SHORT_DECOYS, _LONG_DECOYS = 12, 1


def judge_claim(
    task: Task, values: Collection[CodedMapping], blank: Check, workers: Workers, rivals: Sequence[float] = ()
) -> tuple[Check, Sequence[float]]:
    """The check, and the evidence of the searched decoys, which a later call may give back as `rivals`."""
    signs, codes = sorted({sign for sign, _ in values}), task.coded.lost.codes
    legible = codes[(codes >= 0) & (codes < len(task.coded.lost.signs))]
    blank = replace(blank, coverage=float(np.isin(legible, signs).mean()))
    if (blank.coverage or 0) < LEAST_COVERAGE:
        return blank, rivals
    workers.advance("holding the values fixed")
    script = script_of(task.tally_of(values, 1, task.lost_count))
    evidence = _held(task, values, script, workers.effort)
    # A search would do at least as well on a decoy as these very values do.
    reached = list(rivals) or [_held(decoy_task(task, 0), values, script, workers.effort)]
    if not rivals and figure(evidence, reached[0]) >= blank.bar:
        workers.advance("searching decoys")
        jobs = [partial(_best_on_decoy, task, signs, script, number) for number in range(_SHORT_DECOYS)]
        if task.short:
            rivals = workers.results([partial(_alone, job) for job in jobs], "searching decoys")
        else:
            rivals = [job(workers.effort) for job in jobs[:_LONG_DECOYS]]
        reached += rivals
    real, *decoys = (figure(each, max(reached)) for each in (evidence, *reached))
    return replace(blank, real=(real,), controls=tuple(decoys)), rivals


def _held(task: Task, values: Collection[CodedMapping], script: Script, effort: Effort) -> float:
    """The evidence under these values alone. Other signs match anything, as illegible ones do."""
    lost, signs = task.coded.lost, frozenset(sign for sign, _ in values)
    codes = np.where(np.isin(lost.codes, [-1, *signs]), lost.codes, len(lost.signs)).astype(np.int16)
    constraints = replace(task.coded.constraints, pins=frozenset(values), locks=signs, bans=frozenset())
    coded = replace(task.coded, lost=replace(lost, codes=codes), constraints=constraints)
    held = Task(coded, replace(task.settings, hunches=(), same_values=False))
    return judge(held, Recipe(script), held.even_tally(values, script), effort).evidence


def _best_on_decoy(task: Task, signs: Collection[int], script: Script, number: int, effort: Effort) -> float:
    decoy = decoy_task(task, number).in_script(script)
    best = search(decoy, (number,), effort)[0]
    found = main_values(best.refinement.tally() if best.refinement else best.tally)
    return _held(decoy, [mapping for mapping in found if mapping[0] in signs], script, effort)


def _alone(job: "partial[float]", monitor: Monitor) -> float:
    return job(Effort(monitor))
