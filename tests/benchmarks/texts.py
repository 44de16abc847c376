"""Real texts against whole dictionaries: accuracy, and the verdict on strangers.

python -m tests.benchmarks.texts [relatives] [strangers]
"""

import sys

from solver import Settings, solve
from solver.chance.checking import Trial
from solver.chance.workers import Workers
from solver.jit import cores, threads
from solver.measures import Gold
from solver.progress import Monitor
from solver.verdict import Hindsight
from tests.benchmarks import datasets

RELATIVES = {
    "linear-b": ["greek", "homer"],
    "ugaritic": ["hebrew"],
    "gothic": ["proto-germanic", "old-english", "old-norse"],
}
_ISOLATED = ["finnish", "hungarian", "indonesian", "turkish"]
_SEMITIC = ["akkadian", "hebrew"]
STRANGERS = {
    "linear-b": _ISOLATED + _SEMITIC,
    "ugaritic": [*_ISOLATED, *RELATIVES["linear-b"], *RELATIVES["gothic"]],
    "gothic": _ISOLATED + _SEMITIC,
}


def related_texts():
    tasks = [datasets.text(name, each) for name, dictionaries in RELATIVES.items() for each in dictionaries]
    return [
        *tasks,
        datasets.invented("abjad", "old-english"),
        datasets.invented("syllabary", "proto-germanic"),
    ]


def relatives():
    print("| Text | Words | Signs | First | Top ten | Pairs | Margin |\n|---|---|---|---|---|---|---|")
    for task in related_texts():
        solution, gold = solve(task.problem), Gold(task.gold)
        listed = len({each.lost for each in solution.candidates if gold.right(each.lost, each.known)})
        shares = task.signs(solution), task.measure(solution).accuracy, listed / len(gold.answers)
        sizes = f"{len(task.problem.lost.entries):,} × {len(task.problem.known.entries):,}"
        cells = task.name, sizes, *(f"{100 * each:.1f}" for each in shares), f"{len(solution.pairs):,}"
        print(f"| {' | '.join(cells)} | {solution.check.margin:.1f} |", flush=True)


def strangers():
    with threads(None) as spread:
        for name, dictionaries in STRANGERS.items():
            for dictionary in dictionaries:
                trial = Trial(datasets.text(name, dictionary).problem, Settings(), Hindsight())
                found = trial.quick_check(Workers(Monitor(), spread=spread, threads=cores()))
                print(f"{name} against {dictionary}: margin {found.margin:.1f}, {found.related=}", flush=True)


if __name__ == "__main__":
    for part in relatives, strangers:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
