"""Likely values, kept with the project. They need no known list: they read the text, and guide later runs."""

from collections.abc import Iterable
from pathlib import Path

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.words.lookup import normal
from decipher_tui.workbench.words.sign_names import SignNames
from solver import DecipherError, Decision, Kind
from store.decision_log import Change
from store.formats.mappings import read_mappings

SAME = "same"  # In place of a file: the edition's name for each sign is its value.


def from_table(bench: Workbench, table: str) -> tuple[list[Decision], list[str]]:
    """The hunches in a file of signs and values, and the signs of it that this script lacks."""
    signs = bench.signs("lost")
    if table == SAME:
        values = [(sign, sign.lower()) for sign in signs if sign[0].isalpha()]
        return on_signs(bench, [(sign, value) for sign, value in values if not value[-3:].isdecimal()])
    return on_signs(bench, read_mappings(Path(table)))


def on_signs(bench: Workbench, values: Iterable[tuple[str, str]]) -> tuple[list[Decision], list[str]]:
    signs = bench.signs("lost")
    names = SignNames(signs, bench.decisions())
    named = [Decision(Kind.HUNCH, names.sign(sign), normal(value)) for sign, value in values]
    if not (fitting := [hunch for hunch in named if hunch.subject in signs]):
        raise DecipherError("No hunch names a sign of the lost list.")
    return fitting, list(dict.fromkeys(hunch.subject for hunch in named if hunch.subject not in signs))


def keep(bench: Workbench, hunches: list[Decision]) -> Change:
    """In one step, and in place of the earlier hunches on their signs. An empty value only clears those."""
    with bench.file.writing():
        decided = bench.decisions()
        earlier = {old for new in hunches for old in decided.targets(Kind.HUNCH, new.subject).values()}
        made = [hunch for hunch in hunches if hunch.target]
        return deciding.decide(bench, *made, clearing=earlier.difference(made))
