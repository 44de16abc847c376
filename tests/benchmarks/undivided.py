"""Real texts with their dividers taken out, from the import to the exported tokens.

python -m tests.benchmarks.undivided [relatives|strangers|alone|large]
"""

import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path
from statistics import fmean

import numpy as np

from decipher_tui.workbench import projects
from decipher_tui.workbench.runs import solving
from decipher_tui.workbench.words import importing
from solver import Settings
from solver.text import BEGINS
from store import texts
from store.formats.source import Source
from store.words.splitting import Splitting
from tests.benchmarks.datasets import DATA, PRIVATE_USE, answers, lines
from tests.undivided import boundaries, f1, write

RELATIVES = [
    ("gothic", 0, "proto-germanic"),
    ("gothic", 3000, "proto-germanic"),
    ("gothic", 0, "old-english"),
    ("ugaritic", 0, "hebrew"),
]
STRANGERS = ["finnish", "hungarian", "indonesian", "turkish"]


def text(name, tokens=0):
    rows = [line.split("\t")[1].split() for line in lines(f"texts/{name}.tsv")[1:]]
    random.Random(0).shuffle(rows)
    return [row for row, end in zip(rows, accumulate(map(len, rows)), strict=True) if end <= (tokens or end)]


def enlarged(rows, times):
    """Each word follows one that it follows somewhere in the text, so that few lines repeat."""
    draw, followers = random.Random(0), defaultdict(list)
    for row in rows:
        for word, following in zip(["", *row], [*row, ""], strict=True):
            followers[word].append(following)

    def line():
        word = ""
        while word := draw.choice(followers[word]):
            yield word

    return [list(line()) for _ in range(times * len(rows))]


def starts(bench):
    return {
        (at, one.start): one.entry for at, line in enumerate(texts.lines(bench.file)) for one in line.tokens
    }


def edges(bench, rows):
    """F1, and how many of the proposed boundaries in each band of confidence are right."""
    true, found = boundaries(rows), [place for place in starts(bench) if place[1]]
    whole = bench.text()
    confidence = [whole.cut[whole.offsets[line] + start] - BEGINS for line, start in found]
    bands, right = np.searchsorted([80, 95], confidence, "right"), [place in true for place in found]
    shares = np.bincount(bands, right) / np.bincount(bands)
    return f"edges {100 * f1(set(found), true):.1f} (right under 80%, under 95%, above: {shares.round(2)})"


def reading(bench, rows, name, dictionary, disguise):
    solution, gold, right = bench.solution(), answers(f"{name}.{dictionary}"), answers(f"{name}.signs")
    found, candidates = starts(bench), defaultdict(set)
    for each in solution.candidates:
        candidates[each.lost].add(each.known)
    verdict = f"{solution.check.verdict} by {solution.check.margin:.1f}, {len(solution.pairs)} pairs"
    if not gold:
        return verdict
    top = fmean(
        bool(gold[word] & candidates[found.get((at, start))])
        for at, row in enumerate(rows)
        for word, start in zip(row, accumulate(map(len, row), initial=0), strict=False)
        if word in gold and len(word) >= 4
    )
    written = sorted((each for each in solution.alphabet if each.value != "∅"), key=lambda each: each.support)
    main = {each.sign: each.value for each in written}
    uses = Counter(sign for word in {word for row in rows for word in row} for sign in word if sign in right)
    signs = (
        sum(n for sign, n in uses.items() if main.get(sign.translate(disguise)) in right[sign]) / uses.total()
    )
    return f"signs {100 * signs:.1f}, top ten {100 * top:.1f}, {verdict}"


def measure(name, rows, dictionary=None):
    signs = sorted({sign for row in rows for word in row for sign in word})
    disguise = dict(zip(map(ord, signs), random.Random(0).sample(PRIVATE_USE, len(signs)), strict=True))
    print(
        f"{name}, {sum(len(word) for row in rows for word in row):,} signs, against {dictionary}", flush=True
    )
    with tempfile.TemporaryDirectory() as folder:
        lost = write(Path(folder, "text.tsv"), [[word.translate(disguise) for word in row] for row in rows])
        known, path = (
            dictionary and Source(DATA / f"dictionaries/{dictionary}.tsv"),
            Path(folder, "p.decipher"),
        )
        began = time.process_time()
        importing.create(path, importing.Import(Source(lost), known, Splitting(undivided=True)))
        imported = time.process_time()
        with projects.open_project(path) as bench:
            print(f"  import: {imported - began:.1f} s of CPU,", edges(bench, rows), flush=True)
            if dictionary:
                began = time.process_time()
                solving.solve(bench, Settings())
                print(f"  solve: {time.process_time() - began:.1f} s of CPU,", edges(bench, rows))
                print("  " + reading(bench, rows, name, dictionary, disguise), flush=True)


def main(suite="relatives"):
    if suite == "relatives":
        for name, tokens, dictionary in RELATIVES:
            measure(name, text(name, tokens), dictionary)
    elif suite == "strangers":
        for name in ("gothic", "ugaritic"):
            for dictionary in STRANGERS:
                measure(name, text(name), dictionary)
    elif suite == "alone":
        for name, tokens in (("gothic", 1000), ("linear-b", 0)):
            measure(name, text(name, tokens))
    else:
        measure("gothic", enlarged(text("gothic"), 10), "proto-germanic")


if __name__ == "__main__":
    main(*sys.argv[1:])
