"""Runs side by side: what is stale, what changed, and the way back."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Generic, NamedTuple, TypeVar

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.texts import cutting
from decipher_tui.workbench.wording import counted
from solver import DecipherError, Solution
from solver.lexicon import SIDES
from store import results, runs
from store.decision_log import Change
from store.runs import Run, State

Value = TypeVar("Value")


class Shift(NamedTuple, Generic[Value]):
    before: Value
    after: Value


@dataclass(frozen=True)
class Comparison:
    """Only what differs between two runs."""

    settings: dict[str, Shift[object]]
    decisions: Change
    signs: dict[str, Shift[tuple[str, ...]]]  # Each sign's values in the alphabet.
    pairs: dict[str, Shift[str]]  # Each lost entry's known entry, or "" for none.


def staleness(bench: Workbench, run: Run | None = None) -> str | None:
    """Why a run, by default the current one, is stale: "2 decisions since run 4". None if it is not."""
    with bench.file.reading():
        if not (run := run or bench.current_run()):
            return None
        parts = dict.fromkeys(
            "words" if part in SIDES else part for part in runs.changed_inputs(bench.file, run)
        )
        differing = set(bench.decisions().binding).symmetric_difference(runs.decisions(bench.file, run.id))
    reasons = [f"changed {part}" for part in parts] + (
        [counted(len(differing), "decision")] if differing else []
    )
    return f"{' and '.join(reasons)} since run {run.id}" if reasons else None


def predecessor(bench: Workbench, run: Run) -> Run | None:
    """The result that a run replaced: the one that it resumed, or else the last before it."""
    earlier = {
        other.id: other for other in runs.history(bench.file) if other.id < run.id and other.has_result
    }
    return earlier.get(run.resumed_from or 0) or earlier.get(max(earlier, default=0))


def compare(bench: Workbench, before: int, after: int) -> Comparison:
    with bench.file.reading():
        old_settings, new_settings = (asdict(bench.solved_run(run).settings) for run in (before, after))
        old, new = (bench.solution(run, ranks=0) for run in (before, after))
        old_pairs, new_pairs = (results.partners(bench.file, run) for run in (before, after))
        old_decisions, new_decisions = (
            dict.fromkeys(runs.decisions(bench.file, run)) for run in (before, after)
        )
    return Comparison(
        _shifts(old_settings, new_settings, None),
        Change(
            added=tuple(decision for decision in new_decisions if decision not in old_decisions),
            removed=tuple(decision for decision in old_decisions if decision not in new_decisions),
        ),
        _shifts(_values(old), _values(new), ()),
        _shifts(old_pairs, new_pairs, ""),
    )


def go_back(bench: Workbench, run: int, *, with_decisions: bool = False) -> Change:
    """Make a run current. Later runs stay, and a return to its decisions is one step that can be undone."""
    with bench.file.writing():
        results.make_current(bench.file, bench.solved_run(run).id)
        results.pack(bench.file)
        cutting.follow(bench)
        return deciding.restore(bench, runs.decisions(bench.file, run)) if with_decisions else Change()


def pack(bench: Workbench) -> None:
    """Shrink the results of earlier runs. What a stop or a kill leaves undone, the next call does."""
    results.pack(bench.file)


def delete_run(bench: Workbench, run: int) -> None:
    with bench.file.writing():
        found = runs.get(bench.file, run)
        if found.state is State.RUNNING:
            raise DecipherError(f"Run {run} is still running. Stop it first.")
        if runs.in_view(bench.file, run):
            raise DecipherError(f"Run {run} is the current run. Go back to another one first.")
        runs.delete(bench.file, run)


def _values(solution: Solution) -> dict[str, tuple[str, ...]]:
    by_sign = sorted(solution.values().items())
    return {sign: tuple(sorted(mapping.value for mapping in values)) for sign, values in by_sign}


def _shifts(old: Mapping[str, Value], new: Mapping[str, Value], absent: Value) -> dict[str, Shift[Value]]:
    return {
        key: Shift(before, after)
        for key in {**old, **new}
        if (before := old.get(key, absent)) != (after := new.get(key, absent))
    }
