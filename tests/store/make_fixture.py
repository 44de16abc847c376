"""Writes the present schema's fixture: `python -m tests.store.make_fixture`. Released ones never change."""

from dataclasses import replace
from pathlib import Path

from decipher_tui.workbench import Workbench
from decipher_tui.workbench.decisions import deciding
from solver import Candidate, Decision, Entry, Kind, Lexicon, Mapping, Settings, Solution
from store import runs, texts, words
from store.gold import add_gold
from store.projects import files
from store.schema import SCHEMA_VERSION
from tests.projects import save_run

FOLDER = Path(__file__).with_name("fixtures")

LOST = Lexicon(
    [
        Entry("pa-i-to", (("pa", "i", "to"),), ("a town",), 2, ("1",)),
        Entry("ko-no-so|ko-no-?", (("ko", "no", "so"), ("ko", "no", "?")), frequency=1),
        Entry("]to-so", (("to", "so"),), fragment=True),
    ],
    "Linear B",
    frozenset("?"),
)
KNOWN = replace(Lexicon.of(["φαιστος", "κνωσος"]), name="Greek")
LINES = [("1", "pa-i-to ]to-so"), ("2", "pa-i-to")]
GOLD_PAIRS, GOLD_MAPPINGS = [("pa-i-to", "φαιστος")], [("to", "το")]
PIN, NAME = Decision(Kind.PIN, "to", "το", "in every name"), Decision(Kind.NAME, "to", "cross")
UNDONE = Decision(Kind.REJECT, "pa-i-to", "κνωσος")
SETTINGS = Settings(seed=7, hunches=(("i", "ι"),))
TRACE = [(0.5, 1.0), (1.0, 12.5)]
SOLUTION = Solution(
    12.5,
    [Mapping("to", "το", 1.0, 1.0, True), Mapping("i", "ι", 0.5, 0.25, False)],
    [
        Candidate("pa-i-to", "φαιστος", 1, 9.5, 0.75, True, "21-2-"),
        Candidate("pa-i-to", "κνωσος", 2, -3.0, 0.0, False, "222"),
    ],
    "syllabary",
)


def write(path):
    with files.creating(path) as file:
        bench = Workbench(file)
        words.save_lexicon(file, "lost", LOST)
        words.save_lexicon(file, "known", KNOWN)
        texts.save_lines(file, [texts.Line(*line) for line in LINES])
        add_gold(file, GOLD_PAIRS, GOLD_MAPPINGS)
        deciding.decide(bench, PIN)
        runs.advance(file, save_run(bench, SOLUTION, SETTINGS), 1.0, TRACE)
        deciding.decide(bench, NAME)
        deciding.decide(bench, UNDONE)
        deciding.undo(bench)


if __name__ == "__main__":
    fixture = FOLDER / f"schema-{SCHEMA_VERSION}.decipher"
    FOLDER.mkdir(exist_ok=True)
    fixture.unlink(missing_ok=True)
    write(fixture)
