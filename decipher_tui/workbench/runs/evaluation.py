"""A run against the project's gold."""

from dataclasses import dataclass

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.words.lookup import Lookup
from solver import DecipherError
from solver.measures import Measures, alphabet_accuracy, measure
from store.gold import gold_mappings, gold_pairs
from store.runs import Run


@dataclass(frozen=True)
class Evaluation:
    """A measure is None where the project has no gold for it."""

    run: Run
    words: Measures | None
    alphabet: float | None


def evaluate(bench: Workbench, run: int | None = None) -> Evaluation:
    with bench.file.reading():
        lookup, pairs = Lookup(bench), gold_pairs(bench.file)
        mappings = [(sign, lookup.value(value)) for sign, value in gold_mappings(bench.file)]
        if not pairs and not mappings:
            raise DecipherError(
                "The project has no gold to measure against. Add gold pairs or a gold alphabet."
            )
        found, solution = bench.solved_run(run), bench.solution(run, ranks=1)
    return Evaluation(
        found,
        measure(solution, pairs) if pairs else None,
        alphabet_accuracy(solution, mappings) if mappings else None,
    )
