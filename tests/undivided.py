"""Invented running texts with no dividers, whose words and whose reading are known."""

import random
from itertools import accumulate

from tests.projects import CIPHER, output, random_words

KNOWN = random_words(300)


def sentences(count=500, seed=0):
    """Of lost words, as frequent as by Zipf's law."""
    draw, words = random.Random(seed), [word.translate(CIPHER) for word in KNOWN]
    weights = [1 / (rank + 3) for rank in range(len(words))]
    return [draw.choices(words, weights, k=draw.randint(2, 8)) for _ in range(count)]


def boundaries(lines):
    """(line, signs before it), for those inside the lines."""
    return {(at, end) for at, line in enumerate(lines) for end in accumulate(map(len, line[:-1]))}


def f1(found, true):
    return 2 * len(found & true) / (len(found) + len(true))


def write(path, lines, first=1):
    rows = (f"L{number}\t{''.join(line)}\n" for number, line in enumerate(lines, first))
    path.write_text("reference\ttext\n" + "".join(rows), "utf-8")
    return path


def make_undivided(folder, known=KNOWN):
    (folder / "known.txt").write_text("\n".join(known), "utf-8")
    text, path = write(folder / "text.tsv", sentences()), folder / "undivided.decipher"
    output("new", path, "--lost", text, "--undivided", *(("--known", folder / "known.txt") if known else ()))
    return path
