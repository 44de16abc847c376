"""Choosing a value, a known word, a sign or a line by typing a little of it."""

from collections.abc import Mapping, Sequence

from textual.widgets import Input

from decipher_tui.app import cells, labels
from decipher_tui.app.cells import Cell
from decipher_tui.app.dialogs.questions import Choose
from decipher_tui.app.labels import Labels
from decipher_tui.app.widgets.table import Column, Row, Table
from decipher_tui.workbench.wording import counted
from decipher_tui.workbench.words.lookup import normal
from solver.lexicon import MAX_VALUE_LENGTH, letters_of, spell
from store.texts import Line


class _Values(Table[str]):
    """Completes what is typed: as it stands, and with each letter that could follow."""

    letters: dict[str, int]

    def _matching(self, rows: Sequence[str]) -> Sequence[str]:
        typed = letters_of(normal(self.sought), self.letters)
        longer = (
            [(*typed, letter) for letter in self.letters] if typed and len(typed) < MAX_VALUE_LENGTH else []
        )
        exact = [] if typed is None else [spell(typed, self.letters)]
        found = [*exact, *super()._matching(rows), *(spell(value, self.letters) for value in longer)]
        return list(dict.fromkeys(found))


class _ChooseValue(Choose[str]):
    """A keyboard may lack the letters, so Tab takes them from the list."""

    KEYS = "`↑↓` move  `tab` complete  `enter` pin  `esc` cancel"
    NOT_FOUND = (
        "A value is one to three letters of the known list, in its own script, or “silent”. "
        "Delete the text, and take each letter from the list with `↓` and `tab`."
    )

    def key_tab(self) -> None:
        field = self.query_one(Input)
        field.value = self.table.current or field.value
        field.action_end()


def value(names: Labels, sign: str) -> Choose[str]:
    review = names.review
    uses = review.result.uses
    table = _Values(
        [
            Column("value", lambda value: cells.plain(value, cells.VALUE), 8),
            Column("pairs", lambda value: f"{len(uses.get((sign, value), ())) or ''}", 6, right=True),
            Column("", lambda value: labels.state(review.decisions.mapping_state(sign, value)), 10),
        ]
    )
    table.letters = review.letters
    values = dict.fromkeys(
        [
            *(mapping.value for mapping in review.values(sign)),
            *sorted(review.letters),
            spell((), review.letters),
        ]
    )
    return _ChooseValue(
        "Pin a value for " + names.sign(sign), table, list(values), "Type up to three letters, or “silent”"
    )


class _Words(Table[str]):
    def _matching(self, rows: Sequence[str]) -> Sequence[str]:
        """The very word comes first, then those that start so."""
        sought = normal(self.sought)
        found = super()._matching(rows)
        return (
            sorted(found, key=lambda word: (word != sought, not word.startswith(sought))) if sought else found
        )


def known_word(names: Labels, lost: str) -> Choose[str]:
    entries = names.review.known.by_text
    table = _Words(
        [
            Column("known", lambda known: cells.plain(known, cells.VALUE), share=1),
            Column("gloss", lambda known: cells.plain(names.review.gloss(known=known), cells.MUTED), share=1),
        ],
        text=lambda known: "\t".join((known, *entries[known].glosses)),
    )
    return Choose(
        "Confirm a known word for " + names.word(lost), table, list(entries), "Type a word or a gloss"
    )


def variant(names: Labels, sign: str) -> Choose[str]:
    review = names.review
    table = Table[str](
        [
            Column("sign", names.sign, 8),
            Column("words", lambda other: f"{review.signs[other]:,}", 7, right=True),
            Column("value", names.values, 10),
            Column("name", review.decisions.name, share=1),
        ],
        text=names.sign_text,
    )
    others = [other for other in review.signs if other != sign]
    return Choose("Merge " + names.sign(sign) + " with its variant", table, others)


def attestation(
    names: Labels, lost: str, lines: Sequence[Line], places: Sequence[tuple[int, int]]
) -> Choose[tuple[int, int]]:
    """A place is the number of a line, and of a word in it."""

    def context(at: tuple[int, int]) -> Cell:
        number, place = at
        start = max(0, place - 3)
        tokens = enumerate(lines[number].tokens[start : place + 12], start)
        return cells.joined(names.token(t, cells.KEY * (n == place)) for n, t in tokens)

    table = Table[tuple[int, int]](
        [Column("line", lambda at: lines[at[0]].reference, 8, 1), Column("", context, share=6)],
        text=lambda at: " ".join([lines[at[0]].reference, *(token.text for token in lines[at[0]].tokens)]),
    )
    return Choose(f"{counted(len(places), 'attestation')} of " + names.word(lost), table, places)


def among(heading: str, options: Mapping[Row, Cell]) -> Choose[Row]:
    height = max(str(label).count("\n") for label in options.values()) + 1
    columns = [Column("", options.__getitem__, share=1)]
    table = Table[Row](columns, text=lambda row: str(options[row]), row_height=height)
    return Choose(heading, table, list(options), prompt="")
