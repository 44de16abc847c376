"""The tables on `soft` in docs/results.md: calibration, hunches and threads."""

import random
import time

import numpy as np

from solver import Settings, solve
from solver.measures import Gold
from tests.benchmarks import datasets
from tests.solver.planted import plant

EDGES = [0.2, 0.4, 0.6, 0.8]
SCRIPTS = ["gothic_old-english", "hindi_urdu", "old-church-slavonic_slovene", "russian_polish"]


def small_scripts():
    return [datasets.cog(f"scripts/{name}") for name in SCRIPTS]


def bands(name, runs, *, complete=True):
    """A row of the table of calibration. Where the gold is not `complete`, only words with gold count."""
    rated = [
        (each.confidence, gold.right(each.lost, each.known))
        for task, solution in runs
        for gold in [Gold(task.gold)]
        for each in solution.candidates
        if each.rank == 1 and (complete or each.lost in gold.answers)
    ]
    confidence, right = np.array(rated).T
    chosen = (np.searchsorted(EDGES, confidence) == band for band in range(len(EDGES) + 1))
    cells = (
        f"{confidence[c].mean():.0%}: {right[c].mean():.0%} of {c.sum():,}" if c.any() else "none"
        for c in chosen
    )
    return f"| {name} | {' | '.join(cells)} |"


def calibration():
    """Variants are one entry, since two right answers would split one confidence."""
    print("| List | 0–0.2 | 0.2–0.4 | 0.4–0.6 | 0.6–0.8 | 0.8–1 |\n|---|---|---|---|---|---|")
    for name, tasks in {
        "Ugaritic": [datasets.cog("ancient/ugaritic", by_row=True)],
        "Ugaritic, noisy": [datasets.cog("ancient/ugaritic-noisy", by_row=True)],
        "Ugaritic, full": [datasets.cog("ancient/ugaritic-full")],
        "Linear B": [datasets.cog("ancient/linear-b", by_row=True)],
        "Linear B names": [datasets.cog("ancient/linear-b-names", by_row=True)],
        "Luvian": [datasets.cog("ancient/luvian", by_row=True)],
        "Romance": datasets.romance(),
        "Partial Romance": datasets.romance("partial-romance"),
        "Small scripts": small_scripts(),
    }.items():
        print(bands(name, [(task, solve(task.problem)) for task in tasks]), flush=True)


def accuracy(task, hunches):
    return f"{100 * task.measure(solve(task.problem, Settings(hunches=tuple(hunches)))).accuracy:.1f}"


def hunches():
    print("\n| List | Hunches | Without | With |\n|---|---|---|---|")
    for task in datasets.cog("ancient/luvian", by_row=True), datasets.languages("tungusic", seed=0):
        same = [(hidden, sign) for sign, hidden in task.disguise.items()]
        print(f"| {task.name} | the same transcription | {accuracy(task, ())} | {accuracy(task, same)} |")
    task = datasets.cog("ancient/ugaritic")
    signs, values = zip(*datasets.ugaritic_alphabet(task), strict=True)
    wrong = zip(signs, random.Random(0).sample(values, len(values)), strict=True)
    print(f"| {task.name} | shuffled | {accuracy(task, ())} | {accuracy(task, list(wrong))} |", flush=True)


def threads():
    problem, seconds = plant(20_000, cognates=0.6).problem, []
    solve(plant(50).problem)  # Loads the kernels.
    for count in 1, 2:
        began = time.perf_counter()
        solve(problem, Settings(restarts=1, threads=count))
        seconds.append(time.perf_counter() - began)
    one, two = seconds
    print(f"20,000 × 20,000, one restart: {one:.1f} s on one thread, {two:.1f} s on two: {one / two:.2f}×")


if __name__ == "__main__":
    if datasets.DATA.is_dir():
        calibration()
        hunches()
    threads()
