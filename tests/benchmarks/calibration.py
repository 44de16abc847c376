"""The tables of calibration in docs/results.md.

python -m tests.benchmarks.calibration [SEED]
"""

import sys
from collections import Counter

import numpy as np

from solver import Settings, solve
from solver.measures import Gold
from tests.benchmarks import datasets
from tests.benchmarks.soft import small_scripts
from tests.benchmarks.texts import related_texts
from tests.solver.planted import inflected_text

EDGES = [0.2, 0.4, 0.6, 0.8]
FAMILIES = ["polynesian", "tungusic", "tupian", "turkic"]
LEAST = 30  # A smaller band's share is uncertain by ten points or more.


def row(name, rated):
    """`rated` has a confidence, and whether it is right, for each case."""
    confidence, right = np.array(rated).T
    chosen = (np.searchsorted(EDGES, confidence) == band for band in range(len(EDGES) + 1))
    cells = (
        f"{confidence[c].mean():.0%}: {right[c].mean():.0%} of {c.sum():,}" if c.sum() >= LEAST else ""
        for c in chosen
    )
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def firsts(task, solution, *, complete=True):
    """Two right candidates would split one confidence, so such words are left out of `complete` gold."""
    gold = Gold(task.gold)
    right = Counter(each.lost for each in solution.candidates if gold.right(each.lost, each.known))
    return [
        (each, gold.right(each.lost, each.known))
        for each in solution.candidates
        if each.rank == 1 and (right[each.lost] < 2 if complete else each.lost in gold.answers)
    ]


def confidences(pairs):
    return [(each.confidence, right) for each, right in pairs]


def main_values(task, solution):
    right = {task.disguise[sign]: values for sign, values in task.values.items() if sign in task.disguise}
    main = task.main_values(solution)
    return [(each.confidence, each.value in right[sign]) for sign, each in main.items() if sign in right]


def complete(seed):
    def by_row(*names):
        return [datasets.cog(f"ancient/{name}", by_row=True, seed=seed) for name in names]

    seeds, everything = range(10 * seed, 10 * seed + 10), []
    for name, tasks in {
        "Ugaritic, plain and noisy": by_row("ugaritic", "ugaritic-noisy"),
        "Linear B: plain, names and large": by_row("linear-b", "linear-b-names", "linear-b-large"),
        "Romance, whole and partial": datasets.romance(seed=seed) + datasets.romance("partial-romance", seed),
        "Small scripts and Luvian": small_scripts() + by_row("luvian"),
        "Word lists of four families": [datasets.languages(family, n) for family in FAMILIES for n in seeds],
        "Made-up inflected texts": [inflected_text(cognates=0.2 + n % 3 / 10, seed=n)[0] for n in seeds],
    }.items():
        runs = [(task, solve(task.problem, Settings(seed=seed))) for task in tasks]
        rated = [
            each for task, found in runs if found.check.related for each in confidences(firsts(task, found))
        ]
        row(name, rated)
        everything += rated
    row("All", everything)


def incomplete():
    values, sure = [], []
    for task in related_texts():
        solution = solve(task.problem)
        pairs = firsts(task, solution, complete=False)
        row(task.name, confidences(pairs))
        values += main_values(task, solution)
        forms = [(each.known, right) for each, right in pairs if each.confidence >= 0.9]
        counts = (f"{sum(right for _, right in each)} of {len(each)}" for each in (forms, set(forms)))
        sure.append("{}, at 0.9 or more: {} words are right, and {} lemmas".format(task.name, *counts))
    row("The signs' main values", values)
    print("", *sure, sep="\n")


if __name__ == "__main__":
    print("| | 0–0.2 | 0.2–0.4 | 0.4–0.6 | 0.6–0.8 | 0.8–1 |\n|---|---|---|---|---|---|")
    complete(int(sys.argv[1]) if sys.argv[1:] else 1)
    incomplete()
