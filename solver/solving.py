"""The one way into both methods."""

import threading
from dataclasses import replace
from typing import Any

from solver.errors import Stopped
from solver.problem import Problem
from solver.progress import Listener, Monitor, watch
from solver.settings import Settings
from solver.solution import Solution
from solver.verdict import Hindsight


def solve(
    problem: Problem,
    settings: Settings | None = None,
    *,
    resume: dict[str, Any] | None = None,
    hindsight: Hindsight | None = None,
    listener: Listener | None = None,
    stop: threading.Event | None = None,
) -> Solution:
    """Find the alphabet and the pairs, and test them against decoys.

    `resume` is the `memory` of an earlier solution by the same method. `listener` is called on this
    thread. Setting `stop` returns the best solution so far, or raises `Stopped` if there is none.
    """
    chosen, problem = settings or Settings(), problem.opening()
    opening = problem.text.cut if problem.text else None

    def work(monitor: Monitor) -> Solution:
        # Imported here so that the vocabulary loads no numpy or numba, and a stop need not wait for them.
        from solver.methods import run

        return run(problem, chosen, hindsight or Hindsight(), resume or {}, monitor)

    monitor = Monitor(stop)
    try:
        solution = watch(work, monitor, listener)
    except Stopped:
        if monitor.best is None:
            raise Stopped("Stopped before there was a result.") from None
        solution = replace(monitor.best(), finished=False)
    return replace(solution, cut=solution.cut or opening)
