"""The sound laws and spelling rules of the current result."""

from collections.abc import Iterable
from dataclasses import replace

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.runs.result import current_result
from solver import Candidate
from solver.laws import Law, find_laws
from solver.lexicon import SILENT
from store import results
from store.formats.tables import Cell, Sheet

LEGEND = (
    "Known letters > the lost script / where. _ is the place, # the word's edge, V a vowel, C a consonant."
)


def laws(bench: Workbench) -> list[Law]:
    """From the pairs as the decisions amend them."""
    with bench.file.reading():
        solution = replace(
            current_result(bench), contexts=results.contexts(bench.file, bench.solved_run().id)
        )
        lost, known, decisions = bench.lexicon("lost"), bench.known(), bench.decisions().active
    return find_laws(solution, lost, known, decisions)


def shown(pairs: Iterable[Candidate]) -> list[str]:
    """Of a word with variants, only the one that is aligned."""

    def variant(text: str, place: int) -> str:
        return text.split("|")[: place + 1][-1].strip()

    return [f"{variant(p.known, p.known_variant)} > {variant(p.lost, p.lost_variant)}" for p in pairs]


def sheet(bench: Workbench) -> Sheet:
    rows: list[list[Cell]] = [
        [
            str(law),
            *("".join(side) or SILENT for side in (law.source, law.result)),
            law.environment,
            len(law.pairs),
            len(law.exceptions),
            round(law.expected, 1),
            *("|".join(shown(pairs)) for pairs in (law.pairs, law.exceptions)),
        ]
        for law in laws(bench)
    ]
    header = ["law", "known", "lost", "environment", "support", "against", "expected", "words", "exceptions"]
    return Sheet("Laws", header, rows)
