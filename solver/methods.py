"""Each method from end to end, with its test against decoys."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any, TypeVar

from solver.calibration import Calibration
from solver.chance.checking import Trial
from solver.chance.workers import Workers
from solver.coding import encode
from solver.jit import cores, threads
from solver.problem import Problem
from solver.progress import Monitor
from solver.settings import Settings
from solver.soft import search
from solver.soft.earlier import Earlier
from solver.soft.memory import recall
from solver.soft.recutting import read_anew
from solver.soft.run import Run
from solver.soft.task import Task
from solver.solution import SHORTLISTS, Candidate, Mapping, Solution
from solver.verdict import Check, Hindsight, belief

Memory = dict[str, Any]
Rated = TypeVar("Rated", Mapping, Candidate)


def run(
    problem: Problem, settings: Settings, hindsight: Hindsight, resume: Memory, monitor: Monitor
) -> Solution:
    trial = Trial(problem, settings, hindsight)
    saved = resume.get("decoys", {})
    decoys = dict(saved) if saved.get("of") == trial.fingerprint else {"of": trial.fingerprint}
    with threads(settings.threads) as spread:
        workers = Workers(monitor, spread=spread, threads=settings.threads or cores())
        method = _soft if settings.method == "soft" else _matcher
        solution = method(problem, settings, trial, resume, decoys, workers)
    return replace(solution, memory=solution.memory | {"decoys": decoys})


def _earlier_check(trial: Trial, decoys: Memory) -> Check | None:
    """The parent's, if it was of the same trial and more candidates have not overtaken it."""
    if "check" not in decoys:
        return None
    check = replace(Check.of(decoys["check"]), tried=trial.tried, left_out=trial.left_out)
    return check if check.complete else None


def _soft(
    problem: Problem, settings: Settings, trial: Trial, resume: Memory, decoys: Memory, workers: Workers
) -> Solution:
    """It leaves in `decoys` what a rerun can use again."""
    task = Task(encode(problem.reliable()), problem.with_hunches(settings))
    run, effort, found = Run(task, workers.effort), workers.effort, []
    if not trial.left_out:
        trial.task = task
    if not (check := _earlier_check(trial, decoys)):
        searched = trial.search(workers, None if trial.left_out else run.on_step)
        found = [] if trial.left_out else searched
        check = trial.check(workers, searched[0])
        decoys["check"] = check.fields
    saved = recall(task, resume)
    # Where the trial's search failed, the person's decisions or seed may lead elsewhere.
    cracked = check.related or (saved and decoys.get("claimed"))
    if not (found or saved) or (not cracked and (trial.left_out or settings.seed)):
        found += search.search(task, (0 if check.related else settings.seed,), effort, run.on_step)
    if saved and not (found and task.short):
        workers.monitor.advance("going on from the last run")
        found += search.resume(task, *saved, effort, Earlier.recall(task, resume.get(SHORTLISTS)))
    fresh = not search.best_first(found)[0].recipe.resumed
    refined = run.refine(found, check, fresh=fresh)
    check = _or_as_claim(trial, check, lambda: run.alphabet(refined), decoys, workers)
    if problem.text:
        return read_anew(problem, problem.text, task.settings, refined, check, effort)
    if fresh or not check.related or check.claim or "chances" not in decoys:
        decoys["chances"] = refined.fit.calibration()
    solution = run.solution(refined, Calibration(*decoys["chances"]), check)
    if kept := refined.fit.committee[0].kept:
        solution.memory[SHORTLISTS] = asdict(kept)
    return solution


def _matcher(
    problem: Problem, settings: Settings, trial: Trial, resume: Memory, decoys: Memory, workers: Workers
) -> Solution:
    from solver.matcher.search import search as match

    found = match(encode(problem), settings, resume if "alphabet" in resume else None, workers.monitor)
    check = _earlier_check(trial, decoys) or trial.check(workers)
    decoys["check"] = check.fields
    check = _or_as_claim(trial, check, lambda: found.alphabet, decoys, workers)

    def believed(each: Rated) -> Rated:
        """Only a confirmed pair has confidence 1."""
        return each if each.confidence == 1 else each._replace(confidence=each.confidence * belief(check))

    if not check.related:
        found = replace(
            found, mappings=[*map(believed, found.mappings)], candidates=[*map(believed, found.candidates)]
        )
    return replace(found, check=check)


def _or_as_claim(
    trial: Trial, check: Check, alphabet: Callable[[], Sequence[Mapping]], decoys: Memory, workers: Workers
) -> Check:
    """Decisions that the trial left out may have cracked the text, which the run's alphabet then shows."""
    if check.related or not trial.left_out:
        return check
    values = [(each.sign, each.value) for each in alphabet()]
    claim, decoys["rivals"] = trial.claim(values, workers, decoys.get("rivals", ()))
    decoys["claimed"] = claim.related
    return claim if claim.related else check
