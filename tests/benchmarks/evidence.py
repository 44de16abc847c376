"""The tables of docs/evidence.md: English and French from their corpora, and word lists with concepts.

The second needs LingPy, as `tests.benchmarks.cognates` explains, and is left out without it.
"""

import json
import os
import runpy
import tempfile
from importlib.util import find_spec
from pathlib import Path

from tests.benchmarks.datasets import DATA, lines
from tests.projects import output

CORPUS = DATA / "corpus"
ROWS = {
    "none": "Baseline",
    "rr": "RR",
    "1step": "One step",
    "2step": "Two steps",
    "assignment": "Assignment",
    "combined": "Combined",
}


def figures(curve):
    return f"{100 * curve['max_f1']:.1f} | {100 * curve['average_precision']:.1f}"


def table(curves, *conditions):
    print("\n| Rescoring |", " | ".join(f"Max F1, {name} | IAP, {name}" for name in conditions), "|")
    print("|---" * (1 + 2 * len(conditions)) + "|")
    for rescoring, title in ROWS.items():
        print(f"| {title} |", " | ".join(figures(curves[name][rescoring]) for name in conditions), "|")


def english_and_french(folder):
    project, gold = folder / "p.decipher", [line.split("\t") for line in lines("corpus/gold.en-fr.tsv")[1:]]
    lists = "--lost", CORPUS / "en.txt", "--known", CORPUS / "fr.txt"
    output("new", project, *lists, "--gold", CORPUS / "gold.en-fr.tsv")
    lost = "--lost", CORPUS / "en.jsonl.gz", "--lost-language", "en"
    print(output("corpus", project, *lost, "--known", CORPUS / "fr.jsonl.gz", "--known-language", "fr"))
    output("solve", project)
    curves = json.loads(output("curves", project, "--json"))
    table(curves, "small")
    table(curves, "large", "covered")
    words = len({word for word, _ in gold})
    print(f"\n{len(gold):,} gold pairs for {words:,} English words")
    print(f"One right pair for each word would give Max F1 {200 * words / (words + len(gold)):.1f}")
    output("corpus", project, "--dictionary", CORPUS / "dictionary.en-fr.tsv")
    for change, more in ("With the dictionary", ()), ("With no corpora", ("--remove",)):
        output("corpus", project, *more)
        covered = json.loads(output("curves", project, "--json"))["covered"]
        print(f"{change}, combined and covered: Max F1 {100 * covered['combined']['max_f1']:.1f}")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DECIPHER_HOME"] = scratch
        english_and_french(Path(scratch))
    if find_spec("lingpy"):
        print()
        runpy.run_module("tests.benchmarks.cognates", run_name="__main__")
    else:
        print("\nThe word lists with concepts are left out: LingPy is not installed.")


if __name__ == "__main__":
    main()
