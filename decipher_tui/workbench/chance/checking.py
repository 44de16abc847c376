"""A run's test against chance."""

from dataclasses import replace

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance.cluster import LOCAL, Machines
from solver import DecipherError, Problem
from solver.chance.verdict import Check
from solver.chance.workers import Workers
from solver.lexicon import SIDES
from store import chance, results, runs
from store.runs import Run


def check(bench: Workbench, run: int | None = None, machines: Machines = LOCAL) -> tuple[Run, Check]:
    """Test that run, or else the current one, and save the verdict with it."""
    bench.file.require_writable()
    with bench.file.reading():
        tested = bench.solved_run(run)
        if set(runs.changed_inputs(bench.file, tested)) & set(SIDES):
            raise DecipherError(
                f"The words have changed since run {tested.id}. Solve the project again first."
            )
        problem = Problem(
            bench.lexicon("lost"), bench.lexicon("known"), runs.decisions(bench.file, tested.id)
        ).impartial()
        settings = problem.with_hunches(replace(tested.settings, hunches=_unfitted_hunches(bench, tested)))
        tried = chance.origin(bench.file).tried

    def work(workers: Workers) -> Check:
        from solver.chance import checking

        return checking.check(problem, settings, workers, tried)

    found = machines.do(work)
    with bench.file.writing():
        chance.save_check(bench.file, bench.solved_run(tested.id).id, found)  # It may have been deleted.
    return tested, found


def _unfitted_hunches(bench: Workbench, tested: Run) -> tuple[tuple[str, str], ...]:
    """Those that no earlier run had found by itself. The others may be copied from its alphabet."""
    fitted = {
        (mapping.sign, mapping.value)
        for run in (runs.history(bench.file) if tested.settings.hunches else ())
        if run.id < tested.id and run.has_result
        for mapping in results.solution(bench.file, run.id, ranks=0).alphabet
        if (mapping.sign, mapping.value) not in run.settings.hunches
    }
    return tuple(hunch for hunch in tested.settings.hunches if hunch not in fitted)
