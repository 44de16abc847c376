"""Pair F1 and CPU time on pairs of languages with their concepts, against LingPy's LexStat and SCA.

LingPy is a peer and no dependency: install it in a scratch environment to run this.
"""

import csv
import logging
import random
import time
from collections import defaultdict
from contextlib import redirect_stderr
from io import StringIO
from itertools import product
from statistics import mean

from lingpy import LexStat

from solver import Entry, Lexicon, Problem, Settings, solve
from tests.benchmarks import datasets

FAMILIES = "turkic", "tungusic", "polynesian", "tupian"
PAIRS_A_FAMILY = 15
THRESHOLDS = {"lexstat": 0.6, "sca": 0.45}


def language_pairs(family):
    languages = defaultdict(list)
    table = csv.DictReader(datasets.lines(f"wordlists/{family}.tsv"), delimiter="\t", quoting=csv.QUOTE_NONE)
    for row in table:
        if row["TOKENS"]:
            languages[row["DOCULECT"]].append(row)
    draw = random.Random(20)
    return [[languages[name] for name in draw.sample(sorted(languages), 2)] for _ in range(PAIRS_A_FAMILY)]


def in_one_set(lost, known, cognate_set):
    return {
        (a["TOKENS"], b["TOKENS"])
        for a, b in product(lost, known)
        if a["CONCEPT"] == b["CONCEPT"] and cognate_set(a) == cognate_set(b)
    }


def ours(lost, known):
    def lexicon(rows):
        concepts = defaultdict(list)
        for row in rows:
            concepts[row["TOKENS"]].append(row["CONCEPT"])
        return Lexicon(
            [Entry(word, (tuple(word.split()),), tuple(found)) for word, found in concepts.items()]
        )

    solution = solve(Problem(lexicon(lost), lexicon(known)), Settings(threads=1))
    return {(pair.lost, pair.known) for pair in solution.pairs}


def peer(lost, known, method):
    table = {0: ["doculect", "concept", "ipa", "tokens"]}
    for row in lost + known:
        table[int(row["ID"])] = [row["DOCULECT"], row["CONCEPT"], row["FORM"], row["TOKENS"].split()]
    with redirect_stderr(StringIO()):
        words = LexStat(table)
        if method == "lexstat":
            words.get_scorer(runs=1000)
        words.cluster(method=method, threshold=THRESHOLDS[method], ref="found")
    return in_one_set(lost, known, lambda row: words[int(row["ID"]), "found"])


SYSTEMS = {
    "soft": ours,
    # The peers never pair words of two concepts, and the gold never does.
    "soft, one concept": lambda *sides: ours(*sides) & in_one_set(*sides, lambda _: None),
    "LexStat": lambda *sides: peer(*sides, "lexstat"),
    "SCA": lambda *sides: peer(*sides, "sca"),
}


def measured(system, lost, known):
    gold, began = in_one_set(lost, known, lambda row: row["COGID"]), time.process_time()
    found = system(lost, known)
    return 200 * len(found & gold) / (len(found) + len(gold)), time.process_time() - began


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    random.seed(0)
    tasks = {family: language_pairs(family) for family in FAMILIES}
    ours(*tasks[FAMILIES[0]][0])  # Loads the kernels.
    print(f"{'':18}{''.join(f'{name:>12}' for name in (*FAMILIES, 'mean F1', 'seconds'))}")
    seconds = {}
    for name, system in SYSTEMS.items():
        results = [[measured(system, *sides) for sides in pairs] for pairs in tasks.values()]
        scores = [mean(f1 for f1, _ in family) for family in results]
        seconds[name] = mean(taken for family in results for _, taken in family)
        print(
            f"{name:18}{''.join(f'{f1:12.1f}' for f1 in (*scores, mean(scores)))}{seconds[name]:12.2f}",
            flush=True,
        )
    print(f"soft takes {seconds['soft'] / seconds['LexStat']:.2f} of LexStat's time.")
