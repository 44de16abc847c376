"""The tables of Berg-Kirkpatrick and Klein 2011 on our data, as docs/matcher.md shows them."""

import sys
from statistics import mean

from solver import Settings, solve
from solver.measures import alphabet_accuracy
from tests.benchmarks import datasets


def run(task, seed, tau=1.0, **settings):
    return solve(task.problem, Settings("matcher", seed, tau, **settings))


def header(title, *columns):
    print(f"\n| {' | '.join((title, *columns))} |\n|{'---|' * (len(columns) + 1)}")


def row(name, *columns):
    """Each column holds a share for each seed, and shows their mean and the worst."""
    cells = (f"{100 * mean(shares):.1f} ({100 * min(shares):.1f})" for shares in columns)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def romance(seeds):
    header("Romance", "Accuracy")
    by_pair = {}
    for seed in seeds:
        for task in datasets.romance(seed=seed):
            by_pair.setdefault(task.name, []).append(task.measure(run(task, seed)).recall)
    for name, shares in by_pair.items():
        row(name, shares)
    row("mean", list(map(mean, zip(*by_pair.values(), strict=True))))


def sweep(title, tasks, taus, seeds):
    header(f"{title}, τ", "Precision", "Recall", "F1")
    for tau in taus:
        runs = [[task.measure(run(task, seed, tau)) for task in tasks(seed)] for seed in seeds]
        fields = "precision", "recall", "f1"
        row(tau, *([mean(getattr(each, field) for each in of_seed) for of_seed in runs] for field in fields))


def ugaritic(seeds):
    header("Ugaritic", "Words", "Alphabet")
    for name, settings in [
        ("default", {}),
        ("greedy matching", {"matching": "greedy"}),
        ("uniform starts", {"start": "uniform"}),
    ]:
        words, signs = [], []
        for seed in seeds:
            task = datasets.cog("ancient/ugaritic", by_row=True, seed=seed)
            solution = run(task, seed, **settings)
            words.append(task.measure(solution).recall)
            signs.append(alphabet_accuracy(solution, datasets.ugaritic_alphabet(task)))
        row(name, words, signs)


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 3)
    romance(seeds)
    sweep("Partial Romance", lambda seed: datasets.romance("partial-romance", seed), (0.25, 0.5, 0.75), seeds)
    sweep("Europarl", lambda seed: [datasets.frequent("europarl", seed=seed)], (0.1, 0.25, 0.5), seeds)
    ugaritic(seeds)
