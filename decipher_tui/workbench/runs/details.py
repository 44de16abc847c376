"""All that there is to tell of one run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance import shares, verdicts
from decipher_tui.workbench.runs import history
from decipher_tui.workbench.runs.evaluation import evaluate
from decipher_tui.workbench.runs.history import Comparison
from decipher_tui.workbench.wording import counted, describe
from store import chance, runs
from store.gold import gold_size
from store.runs import Run


class RunDetails(NamedTuple):
    run: Run
    facts: list[str]
    trace: Sequence[tuple[float, float]]
    base: int | None
    changes: Comparison | None  # From the run `base`.


def details(bench: Workbench, run: Run, base: int | None = None) -> RunDetails:
    """`base` is the run to compare it with, by default the one before it."""
    with bench.file.reading():
        obeyed = counted(len(runs.decisions(bench.file, run.id)), "decision")
        origin = f"from run {run.resumed_from}" if run.resumed_from else "afresh"
        facts = [describe(run.settings), f"{origin}, with {obeyed}", run.error, *_measures(bench, run)]
        if check := chance.check_of(bench.file, run.id):
            facts.append(f"{verdicts.label(check)}, margin {check.margin:z.1f}")
        facts.append(shares.by_chance(run))
        if base in (None, run.id):
            before = history.predecessor(bench, run)
            base = before.id if before else None
        changes = history.compare(bench, base, run.id) if base and run.has_result else None
        return RunDetails(run, list(filter(None, facts)), runs.trace(bench.file, run.id), base, changes)


def _measures(bench: Workbench, run: Run) -> Iterator[str]:
    if run.has_result and any(gold_size(bench.file)):
        evaluation = evaluate(bench, run.id)
        if pairs := evaluation.words:
            yield f"accuracy {pairs.accuracy:.1%}, F1 {pairs.f1:.1%}"
            yield f"precision {pairs.precision:.1%}, recall {pairs.recall:.1%}"
        if evaluation.alphabet is not None:
            yield f"alphabet {evaluation.alphabet:.1%}"
