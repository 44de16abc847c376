"""A run's test against chance."""

from math import inf

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance.cluster import LOCAL, Machines
from solver import DecipherError, Settings
from solver.chance.workers import Workers
from solver.lexicon import SIDES
from solver.verdict import Check, Hindsight
from store import chance, results, runs
from store.runs import Run


def check(bench: Workbench, run: int | None = None, machines: Machines = LOCAL) -> tuple[Run, Check]:
    """The verdict of that run, or else of the current one. If it has none, it is tested, and that is saved.

    A cluster makes the test anew, unless the run was judged as a claim, which only its solve can do.
    """
    with bench.file.reading():
        tested = bench.solved_run(run)
        if set(runs.changed_inputs(bench.file, tested)) & set(SIDES):
            raise DecipherError(
                f"The words have changed since run {tested.id}. Solve the project again first."
            )
        saved = chance.check_of(bench.file, tested.id)
        if saved and saved.complete and (saved.claim or not machines.scheduler):
            return tested, saved
        bench.file.require_writable()
        problem = bench.problem_with(runs.decisions(bench.file, tested.id))
        seen = hindsight(bench, tested.settings, tested.id)

    def work(workers: Workers) -> Check:
        from solver.chance.checking import Trial

        return Trial(problem, tested.settings, seen).check(workers)

    found = machines.do(work)
    with bench.file.writing():
        chance.save_check(bench.file, bench.solved_run(tested.id).id, found)  # It may have been deleted.
    return tested, found


def hindsight(bench: Workbench, settings: Settings, before: float = inf) -> Hindsight:
    """Hunches that a run `before` this one had found by itself may be copied from its alphabet."""
    fitted = {
        (mapping.sign, mapping.value)
        for run in (runs.history(bench.file) if settings.hunches else ())
        if run.id < before and run.has_result
        for mapping in results.solution(bench.file, run.id, ranks=0).alphabet
        if (mapping.sign, mapping.value) not in run.settings.hunches
    }
    return Hindsight(chance.origin(bench.file).tried, frozenset(fitted).intersection(settings.hunches))
