"""How much of Ventris's grid the Linear B text gives by itself, and how soon the concordance answers.

python -m tests.benchmarks.desk
"""

import random
import tempfile
import time
import unicodedata
from itertools import combinations
from pathlib import Path

from decipher_tui.workbench import projects
from decipher_tui.workbench.texts import reading
from decipher_tui.workbench.texts.concordance import Concordance, Patterns
from decipher_tui.workbench.words import importing
from solver import Lexicon, script
from store.formats.source import Source
from tests.benchmarks.datasets import lines

TOKENS = 100_000
PARTS = {"consonant": slice(None, -1), "vowel": slice(-1, None)}


def syllable(sign):
    name = unicodedata.name(sign)
    return name.split()[-1].lower().rstrip("23") if "SYLLABLE" in name else None


def agreement(pairs, part):
    """Among the signs whose value is known."""
    named = [values for pair in pairs if all(values := [*map(syllable, pair)])]
    return f"{sum(a[PARTS[part]] == b[PARTS[part]] for a, b in named)} of {len(named)} share a {part}"


def grid(words):
    sample = script.Sample.of(Lexicon.of(set(words)))
    rows, columns = script.propose_grid(sample, script.affixes(sample))
    print("any two signs:", *(agreement(combinations(sample.signs, 2), part) for part in PARTS), sep="\n  ")
    print(
        "leading alternations:", agreement([one[:2] for one in script.alternations(sample)[:20]], "consonant")
    )
    for name, groups, part in (("row", rows, "consonant"), ("column", columns, "vowel")):
        print(f"in one {name}:", agreement([p for g in groups.values() for p in combinations(g, 2)], part))


def concordance(words, folder):
    draw, text = random.Random(0), folder / "text.txt"
    text.write_text("\n".join(" ".join(draw.choices(words, k=10)) for _ in range(TOKENS // 10)), "utf-8")
    importing.create(folder / "text.decipher", importing.Import(Source(text), None))
    with projects.open_project(folder / "text.decipher") as bench:
        began = time.process_time()
        index = Concordance(dict(enumerate(reading.lines(bench))))
        patterns = Patterns(index.signs, bench.lexicon("lost"), bench.decisions(), reading.Reader.of(bench))
        print(f"loading and indexing {TOKENS:,} tokens: {time.process_time() - began:.2f} s")
    for pattern in ("*", "*-jo", "ko-?-so", "*-a-*-e-*"):
        began = time.process_time()
        hits = index.search(patterns, pattern)
        print(f"{pattern}: {len(hits):,} tokens in {1000 * (time.process_time() - began):.0f} ms")


if __name__ == "__main__":
    tokens = [word for line in lines("texts/linear-b.tsv")[1:] for word in line.split("\t")[1].split()]
    grid(tokens)
    with tempfile.TemporaryDirectory() as scratch:
        concordance(tokens, Path(scratch))
