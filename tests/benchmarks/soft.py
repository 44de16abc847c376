"""The tables on `soft` in docs/results.md: calibration, hunches, unrelated lists and threads."""

import random
import time
from statistics import mean

import numpy as np

from solver import Problem, Settings, solve
from solver.measures import Gold
from tests.benchmarks import datasets
from tests.solver.planted import plant

EDGES = [0.1, 0.3, 0.5, 0.7, 0.9, 1.01]
SCRIPTS = ["gothic_old-english", "hindi_urdu", "old-church-slavonic_slovene", "russian_polish"]


def small_scripts():
    return [datasets.cog(f"scripts/{name}") for name in SCRIPTS]


def calibration():
    print("| List | 0.1–0.3 | 0.3–0.5 | 0.5–0.7 | 0.7–0.9 | Above 0.9 |\n|---|---|---|---|---|---|")
    for name, tasks in {
        "Ugaritic": [datasets.cog("ancient/ugaritic")],
        "Ugaritic, noisy": [datasets.cog("ancient/ugaritic-noisy", by_row=True)],
        "Ugaritic, full": [datasets.cog("ancient/ugaritic-full")],
        "Linear B": [datasets.cog("ancient/linear-b")],
        "Linear B names": [datasets.cog("ancient/linear-b-names")],
        "Luvian": [datasets.cog("ancient/luvian", by_row=True)],
        "Romance": datasets.romance(),
        "Partial Romance": datasets.romance("partial-romance"),
        "Small scripts": small_scripts(),
    }.items():
        bins = [[] for _ in range(len(EDGES) + 1)]
        for task in tasks:
            gold = Gold(task.gold)
            for each in solve(task.problem).candidates:
                if each.rank == 1:
                    bins[np.searchsorted(EDGES, each.confidence)].append(gold.right(each.lost, each.known))
        cells = (f"{mean(rights):.0%} of {len(rights):,}" if rights else "none" for rights in bins[1:-1])
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def accuracy(task, hunches):
    runs = (solve(task.problem, Settings(seed=seed, hunches=tuple(hunches))) for seed in range(3))
    return f"{100 * mean(task.measure(run).accuracy for run in runs):.1f}"


def hunches():
    print("\n| List | Hunches | Without | With |\n|---|---|---|---|")
    for task in datasets.cog("ancient/luvian", by_row=True), datasets.languages("tungusic", seed=0):
        same = [(hidden, sign) for sign, hidden in task.disguise.items()]
        print(f"| {task.name} | the same transcription | {accuracy(task, ())} | {accuracy(task, same)} |")
    task = datasets.cog("ancient/ugaritic")
    signs, values = zip(*datasets.ugaritic_alphabet(task), strict=True)
    wrong = zip(signs, random.Random(0).sample(values, len(values)), strict=True)
    print(f"| {task.name} | shuffled | {accuracy(task, ())} | {accuracy(task, list(wrong))} |", flush=True)


def unrelated():
    spanish = datasets.frequent("europarl").problem.known
    for name in "linear-b", "ugaritic":
        lost = datasets.cog(f"ancient/{name}").problem.lost
        counts = [len(solve(Problem(lost, spanish), Settings(seed=seed)).pairs) for seed in range(3)]
        print(f"{name} against Spanish: {counts} pairs for {len(lost.entries)} words", flush=True)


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
        unrelated()
    threads()
