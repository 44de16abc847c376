"""Rearranging the proposed grid, and turning it into hunches. A row that the person changes is theirs."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.runs.grids import Grid, Square, laid_out
from decipher_tui.workbench.script.study import Study
from decipher_tui.workbench.words.lookup import normal
from decipher_tui.workbench.words.sign_names import SignNames
from solver import DecipherError, Decision, Kind
from solver.lexicon import SILENT, SILENT_WORD
from solver.script.grid import UNPLACED, SignGrid
from store.decision_log import Change

_NOTHING = ("-", "–", SILENT, SILENT_WORD)  # The name of the row of bare vowels.


def unplaced(study: Study, grid: SignGrid) -> list[str]:
    """The signs that are too rare for either a row or a column."""
    placed = {sign for side in grid for signs in side.values() for sign in signs}
    return [sign for sign, _ in study.sample.signs.most_common() if sign not in placed]


def layout(study: Study, grid: SignGrid, *, leaving: Container[str] = ()) -> Grid:
    """The signs with no row come last, and those with no column at the right."""
    row_of, column_of = ({s: name for name, signs in side.items() for s in signs} for side in grid)
    placed: dict[str, dict[str, list[Square]]] = {name: defaultdict(list) for name in (*grid.rows, UNPLACED)}
    for sign, _ in study.sample.signs.most_common():
        if sign not in leaving:
            placed[row_of.get(sign, UNPLACED)][column_of.get(sign, UNPLACED)].append(Square(sign, "", []))
    used = {column for row in placed.values() for column in row}
    return laid_out([name for name in (*grid.columns, UNPLACED) if name in used], placed)


class Move(NamedTuple):
    """Signs, and the row or column that they go to. It may be new, or `UNPLACED`."""

    kind: Kind
    name: str
    signs: Sequence[str]


def place(bench: Workbench, grid: SignGrid, *moves: Move) -> Change:
    """One step, with at most one move of each kind."""
    with bench.file.writing():
        decided = bench.decisions()
        names, made, replaced = SignNames(bench.signs("lost"), decided), list[Decision](), set[Decision]()
        for kind, typed, signs in moves:
            name, moved = normal(typed), [decided.head(names.sign(sign)) for sign in signs]
            theirs = {each.subject: each.target.split() for each in decided.of_kind(kind)}
            before = theirs.get(name) or (grid.rows if kind is Kind.ROW else grid.columns).get(name, [])
            after = {other: [sign for sign in each if sign not in moved] for other, each in theirs.items()}
            after[name] = list(dict.fromkeys([*before, *moved]))
            made += [Decision(kind, other, " ".join(each)) for other, each in after.items() if each]
            replaced.update(decided.of_kind(kind))
        return deciding.decide(bench, *made, clearing=replaced.difference(made))


def members(grid: SignGrid, kind: Kind, name: str) -> list[str]:
    """Placing them all under another name renames their row or column."""
    if signs := (grid.rows if kind is Kind.ROW else grid.columns).get(normal(name)):
        return signs
    raise DecipherError(f"The grid has no {kind} “{name}”.")


def as_hunches(grid: SignGrid) -> list[Decision]:
    """Each sign whose row and column have both been named, with the two names as its value."""
    consonants, vowels = (
        {
            sign: "" if name in _NOTHING else name
            for name, signs in side.items()
            if not re.fullmatch(r"[CV]\d+", name)
            for sign in signs
        }
        for side in grid
    )
    hunches = [
        Decision(Kind.HUNCH, sign, consonant + vowels[sign] or SILENT)
        for sign, consonant in consonants.items()
        if sign in vowels
    ]
    if not hunches:
        raise DecipherError("First name some rows by their consonants, and some columns by their vowels.")
    return hunches
