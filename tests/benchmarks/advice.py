"""A simulated user, who answers from gold: how many decisions halve the error, advised or in random order?"""

import random
import sys
from dataclasses import replace
from functools import partial
from statistics import mean

from solver import Decision, Kind, Lexicon, Problem, Settings, solve
from solver.advice import advise
from solver.measures import Gold
from tests.benchmarks import datasets

HARD_BELOW = 0.8
RERUNS = 25  # The user solves again this often while going through the whole gold.

LISTS = {
    "Luvian": partial(datasets.cog, "ancient/luvian", by_row=True),
    "Linear B names, 120 rows": partial(datasets.cog, "ancient/linear-b-names", by_row=True, rows=120),
    "Gothic–Old English": partial(datasets.cog, "scripts/gothic_old-english"),
    "Two Tungusic languages": partial(datasets.languages, "tungusic"),
    "Two Polynesian languages": partial(datasets.languages, "polynesian"),
    "Two Tupian languages": partial(datasets.languages, "tupian"),
}


class User:
    """Knows every word's cognate, and each sign's commonest value in the gold pairs."""

    def __init__(self, task, settings):
        self.task, self.settings = task, settings
        self.cognates = {lost: min(answers) for lost, answers in Gold(task.gold).answers.items()}
        confirms = [Decision(Kind.CONFIRM, *pair) for pair in self.cognates.items()]
        taught = solve(task.deciding(confirms), settings).alphabet
        self.values = {each.sign: each.value for each in sorted(taught, key=lambda each: each.support)}

    def answer(self, kind, subject):
        if kind is Kind.PIN:
            value = self.values.get(subject)
            return Decision(Kind.PIN, subject, value) if value else Decision(Kind.IGNORE, subject, "sign")
        cognate = self.cognates.get(subject)
        return Decision(Kind.CONFIRM, subject, cognate) if cognate else Decision(Kind.IGNORE, subject, "lost")

    def decisions_needed(self, solution, target, questions):
        """`questions(problem, solution)` gives (kind, subject) in the order of asking."""
        made = {}
        while self.task.measure(solution).accuracy < target:
            unasked = [
                each for each in questions(self.task.deciding(made.values()), solution) if each not in made
            ]
            for question in unasked[: max(1, len(self.cognates) // RERUNS)]:
                made[question] = self.answer(*question)
            solution = solve(self.task.deciding(made.values()), self.settings, resume=solution.memory)
        return len(made)


def compare(task, seed):
    settings = Settings(seed=seed, threads=1)
    first = solve(task.problem, settings)
    alone = task.measure(first).accuracy
    if alone >= HARD_BELOW:
        return None
    user, lost = User(task, settings), task.problem.lost
    shuffled = [(Kind.PIN, sign) for sign in sorted(lost.signs)] + [
        (Kind.CONFIRM, text) for text in lost.by_text
    ]
    random.Random(seed).shuffle(shuffled)

    def advised(problem, solution):
        # Where the advice runs out, the user is left with chance.
        return [(each.kind, each.subject) for each in advise(problem, solution, 20)] or shuffled

    orders = advised, lambda *_: shuffled
    return alone, *(user.decisions_needed(first, (1 + alone) / 2, order) for order in orders)


def cognates_only(task):
    sides = zip((task.problem.lost, task.problem.known), map(set, zip(*task.gold, strict=True)), strict=True)
    lexicons = (Lexicon([entry for entry in side.entries if entry.text in kept]) for side, kept in sides)
    return replace(task, problem=Problem(*lexicons))


def row(name, results):
    alone, advised, at_random = map(mean, zip(*results, strict=True))
    figures = f"{alone:.0%} | {advised:.1f} | {at_random:.1f} | {advised / at_random:.2f}"
    return f"| {name} | {len(results)} | {figures} |"


if __name__ == "__main__":
    seeds = [int(seed) for seed in sys.argv[1:]] or [0, 1]
    for title, prepare in ("Cognates only", cognates_only), ("Whole lists", lambda task: task):
        print(f"\n| {title} | Cases | Alone | Advised | Random | Ratio |\n|---|---|---|---|---|---|")
        pooled = []
        for name, make in LISTS.items():
            if results := [result for seed in seeds if (result := compare(prepare(make(seed=seed)), seed))]:
                pooled += results
                print(row(name, results), flush=True)
        print(row("All", pooled), flush=True)
