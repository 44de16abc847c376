"""How often the chance test calls two languages related, within a family and across families.

    python -m tests.benchmarks.chance [--pairs 200] [--seed 9] [--meanings]

The bars in `solver.verdict` were set on seeds 1 to 8, so measure on another.
"""

import argparse
import csv
import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from solver import Entry, Lexicon, Problem, Settings
from solver.chance.checking import Trial
from solver.chance.comparing import compare
from solver.chance.workers import Workers
from solver.progress import Monitor
from solver.verdict import Hindsight, Verdict
from tests.benchmarks.datasets import lines

FAMILIES = ("turkic", "tungusic", "polynesian", "tupian")


@cache
def languages(family):
    """Each language's words, with their concepts."""
    found = {}
    for row in csv.DictReader(lines(f"wordlists/{family}.tsv"), delimiter="\t", quoting=csv.QUOTE_NONE):
        if row["TOKENS"]:
            found.setdefault(row["DOCULECT"], {}).setdefault(row["TOKENS"], []).append(row["CONCEPT"])
    return found


def lexicon(family, language, meanings):
    words = languages(family)[language].items()
    return Lexicon([Entry(word, (tuple(word.split()),), tuple(senses) * meanings) for word, senses in words])


def draw_pairs(same_family, count, seed):
    """Distinct pairs of (family, language), with every family as likely as another."""
    draw, pairs = random.Random(f"{same_family} {seed}"), {}
    while len(pairs) < count:
        families = [draw.choice(FAMILIES)] * 2 if same_family else draw.sample(FAMILIES, 2)
        pair = tuple((family, draw.choice(sorted(languages(family)))) for family in families)
        if pair[0] != pair[1]:
            pairs.setdefault(frozenset(pair), pair)
    return list(pairs.values())


def check_pair(pair, meanings):
    problem = Problem(*(lexicon(*side, meanings) for side in pair))
    trial, workers = Trial(problem, Settings(), Hindsight()), Workers(Monitor())
    # A planted relative would only tell `chance` from `undecided`.
    return compare(trial.stems, trial.search(workers)[0], trial.blank, workers, "")


def report(title, pairs, checks):
    groups = {}
    print(f"{title}: {sum(each.related for each in checks)} of {len(pairs)} related", flush=True)
    for pair, each in zip(pairs, checks, strict=True):
        groups.setdefault("–".join(sorted({family for family, _ in pair})), []).append(each.verdict)
    for name, group in sorted(groups.items()):
        print(f"  {name:22} {group.count(Verdict.RELATED):3} of {len(group):3} related")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=9)
    parser.add_argument("--meanings", action="store_true", help="give each word its concept as a gloss")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for title, same_family in (("Different families", False), ("One family", True)):
            pairs = draw_pairs(same_family, options.pairs, options.seed)
            report(title, pairs, list(pool.map(partial(check_pair, meanings=options.meanings), pairs)))


if __name__ == "__main__":
    main()
