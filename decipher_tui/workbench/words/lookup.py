"""From what a person typed to the signs, values and entries that it means."""

import unicodedata
from collections.abc import Container
from functools import cached_property

from decipher_tui.workbench.bench import Workbench
from solver import DecipherError, Decision, Kind
from solver.decisions import DecisionIndex
from solver.lexicon import SIDES, Side, letters_of, spell
from solver.text import position_in
from store import decision_log, words
from store.options import option
from store.words.folding import bare


def normal(text: str) -> str:
    # Bytes that were not text on the command line arrive as surrogates, which SQLite refuses.
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()


def as_value(text: str, letters: Container[str]) -> str:
    """It may be typed as the dictionary shows it, with marks that are no letters: `σός` for `σοσ`."""
    for spelling in (text, bare(text)):
        if (found := letters_of(spelling, letters)) is not None:
            return spell(found, letters)
    return text


class Lookup:
    """Text that means nothing comes back as it is, for the inventory to object to."""

    def __init__(self, bench: Workbench) -> None:
        self.file, self._text = bench.file, bench.text
        self.inventory = bench.inventory()

    @cached_property
    def _names(self) -> list[Decision]:
        return DecisionIndex(decision_log.decisions(self.file)).of_kind(Kind.NAME)

    def gap(self, line: str, text: str) -> str:
        """The number of signs before it is enough."""
        undivided = self._text() if text.isdecimal() else None
        return (undivided and undivided.gap(line, position_in(text))) or text

    def sign(self, text: str) -> str:
        """A sign, or the person's name for one."""
        if (text := normal(text)) in self.inventory.signs:
            return text
        return _only(text, [name.subject for name in self._names if name.target == text])

    def value(self, text: str) -> str:
        return as_value(normal(text), self.inventory.letters)

    def entry(self, side: Side, text: str) -> str:
        """An entry, one of its variants, or a word that has no homophone."""
        if (text := normal(text)) in words.EntryTexts(self.file, side):
            return text
        return _only(text, words.entries_named(self.file, side, text))

    def subject(self, place: str, text: str) -> str:
        side = next((side for side in SIDES if side == place), None)
        return self.entry(side, text) if side else self.sign(text)

    def place(self, text: str) -> str:
        """Whether the text is a "sign", a "lost" entry or a "known" entry."""
        members = {"sign": self.inventory.signs, "lost": self.inventory.lost, "known": self.inventory.known}
        places = [place for place in members if normal(text) in members[place]] or [
            place for place in members if self.subject(place, text) in members[place]
        ]
        if not places:
            raise DecipherError(f"“{text}” is neither a sign nor an entry of this project.")
        if len(places) > 1:
            raise DecipherError(
                f"“{text}” is ambiguous. "
                f"Say which you mean: {' or '.join(option('as', one) for one in places)}."
            )
        return places[0]


def _only(text: str, meanings: list[str]) -> str:
    if len(meanings) > 1:
        raise DecipherError(
            f"“{text}” could mean {' or '.join(f'“{one}”' for one in meanings)}. Give it in full."
        )
    return meanings[0] if meanings else text
