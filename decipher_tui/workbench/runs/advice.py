"""Check this next."""

from decipher_tui.workbench.bench import Workbench
from solver.advice import RANKS, Advice, advise
from solver.progress import stoppable


def check_next(bench: Workbench, count: int = 10) -> list[Advice]:
    """The best questions about the current run, best first. None if there is no run, or no doubt."""
    with bench.file.reading():
        if bench.current_run() is None:
            return []
        problem, solution = bench.problem(), bench.solution(ranks=RANKS)
    return stoppable("weighing the doubts", lambda: advise(problem, solution, count))
