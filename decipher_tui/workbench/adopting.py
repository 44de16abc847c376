"""Taking over a colleague's decisions."""

from pathlib import Path

from decipher_tui.workbench import deciding
from decipher_tui.workbench.bench import Workbench
from solver import DecipherError, Decision, Kind
from solver.decisions import of_kind
from store.log import Change
from store.reading.decisions import read_decisions


def adopt(bench: Workbench, path: Path, *, replace: bool = False) -> tuple[Change, dict[Decision, str]]:
    """Make a colleague's decisions, as one step. Those that do not fit these lists come back with reasons."""
    theirs = read_decisions(path)
    with bench.file.writing():
        inventory = bench.inventory()
        unfit = {decision: reason for decision in theirs if (reason := inventory.objection(decision))}
        # Without all of its pins, a lock would say something else than its maker meant.
        unpinned = {decision.subject for decision in unfit if decision.kind is Kind.PIN}
        for lock in of_kind(theirs, Kind.LOCK):
            if lock.subject in unpinned:
                unfit.setdefault(lock, "One of the sign's pins does not fit.")
        fitting = [decision for decision in theirs if decision not in unfit]
        if not fitting:
            raise DecipherError(f"No decision in {path} fits this project. {unfit[theirs[0]]}")
        return deciding.decide(bench, *fitting, replace=replace), unfit
