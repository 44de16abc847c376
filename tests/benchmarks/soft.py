"""The tables on `soft` in docs/results.md: hunches and threads."""

import random
import time

from solver import Settings, solve
from tests.benchmarks import datasets
from tests.solver.planted import plant

SCRIPTS = ["gothic_old-english", "hindi_urdu", "old-church-slavonic_slovene", "russian_polish"]


def small_scripts():
    return [datasets.cog(f"scripts/{name}") for name in SCRIPTS]


def accuracy(task, hunches):
    return f"{100 * task.measure(solve(task.problem, Settings(hunches=tuple(hunches)))).accuracy:.1f}"


def hunches():
    print("| List | Hunches | Without | With |\n|---|---|---|---|")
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
        hunches()
    threads()
