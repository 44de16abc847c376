"""Choosing a value, a known word, a sign or a line by typing a little of it."""

from collections.abc import Mapping, Sequence

from textual.widgets import Input

from decipher_tui.app import cells, labels
from decipher_tui.app.cells import Cell
from decipher_tui.app.dialogs.questions import Choose
from decipher_tui.app.labels import Labels
from decipher_tui.app.widgets.table import Column, Row, Table
from decipher_tui.workbench.decisions import own
from decipher_tui.workbench.words.lookup import normal
from solver.letters import Sounds
from solver.lexicon import MAX_VALUE_LENGTH, letters_of, spell
from solver.spelling import by_sound, split_letters


class _Values(Table[str]):
    """Completes what is typed: as it stands, and with each letter that could follow."""

    letters: dict[str, int]
    sounds: dict[str, str]

    def _matching(self, rows: Sequence[str]) -> Sequence[str]:
        typed = letters_of(normal(self.sought), self.letters)
        longer = (
            [(*typed, letter) for letter in self.letters] if typed and len(typed) < MAX_VALUE_LENGTH else []
        )
        exact = [] if typed is None else [spell(typed, self.letters)]
        found = [*exact, *super()._matching(rows), *(spell(value, self.letters) for value in longer)]
        if not found and 0 < len(split_letters(self.sought, self.letters)) <= MAX_VALUE_LENGTH:
            # Latin letters more likely stand for the list's own, on a keyboard that lacks them.
            heard = by_sound(self.sought.strip(), self.sounds) if self.sought.isascii() else None
            return [*([spell(heard, self.letters)] if heard else []), normal(self.sought)]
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

    def remark(value: str) -> Cell:
        if new := own.new_letters(value, review.letters):
            return cells.plain(f"adds {' and '.join(new)}, which the known list lacks", cells.DOUBT)
        return labels.state(review.decisions.mapping_state(sign, value))

    table = _Values(
        [
            Column("value", lambda value: cells.plain(value, cells.VALUE), 8),
            Column("pairs", lambda value: f"{len(uses.get((sign, value), ())) or ''}", 6, right=True),
            Column("", remark, 10, 1),
        ]
    )
    sounds = Sounds(review.known, review.decisions.active)
    table.letters, table.sounds = review.letters, {letter: sounds[letter] for letter in review.letters}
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
        """The very word comes first, then those that start so. If the list lacks it, it comes last."""
        sought = normal(self.sought)
        found = super()._matching(rows)
        if not sought:
            return found
        found = sorted(found, key=lambda word: (word != sought, not word.startswith(sought)))
        return found if found[:1] == [sought] else [*found, sought]


def known_word(names: Labels, lost: str) -> Choose[str]:
    entries = names.review.known.by_text

    def gloss(known: str) -> Cell:
        if known not in entries:
            return cells.plain("add it as a word of your own", cells.DOUBT)
        return cells.plain(names.review.gloss(known=known), cells.MUTED)

    table = _Words(
        [
            Column("known", lambda known: cells.plain(known, cells.VALUE), share=1),
            Column("gloss", gloss, share=1),
        ],
        text=lambda known: "\t".join((known, names.review.gloss(known=known))),
    )
    return Choose(
        "Confirm a known word for " + names.word(lost), table, list(entries), "Type a word or a gloss"
    )


def sign(names: Labels, heading: Cell, but: str = "") -> Choose[str]:
    review = names.review
    table = Table[str](
        [
            Column("", lambda other: cells.plain(f"#{names.numbers[other]}", cells.MUTED), 5),
            Column("sign", names.sign, 8),
            Column("words", lambda other: f"{review.signs[other]:,}", 7, right=True),
            Column("value", names.values, 10),
            Column("name", review.decisions.name, share=1),
        ],
        text=names.sign_text,
    )
    others = [other for other in review.signs if other != but]
    return Choose(heading, table, others)


def among(heading: str, options: Mapping[Row, Cell]) -> Choose[Row]:
    height = max(str(label).count("\n") for label in options.values()) + 1
    columns = [Column("", options.__getitem__, share=1)]
    table = Table[Row](columns, text=lambda row: str(options[row]), row_height=height)
    return Choose(heading, table, list(options), prompt="")
