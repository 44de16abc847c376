"""A running text, wrapped to the width, with a cursor on one word."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from textual.content import Content

from decipher_tui.app import cells
from decipher_tui.app.widgets.table import Column, Table
from solver.progress import tracked
from store.texts import Line, Token

GAP = 2


class Stretch(NamedTuple):
    """As many of a line's words as fit, from the one at `start`."""

    line: int
    start: int
    reference: str
    tokens: Sequence[Token]


def wrap(lines: Sequence[Line], width_of: Callable[[Token], int], room: int) -> Iterator[Stretch]:
    for number, (reference, _, _, tokens) in enumerate(tracked(lines, "wrapping the lines")):
        start = used = 0
        for place, token in enumerate(tokens):
            width = width_of(token) + GAP
            if place > start and used + width > room:
                yield Stretch(number, start, reference, tokens[start:place])
                start, used = place, 0
            used += width
        if tokens:
            yield Stretch(number, start, reference, tokens[start:])


class Lines(Table[Stretch]):
    """`block` gives a word's four lines."""

    def __init__(self, block: Callable[[Token], list[Content]], text: Callable[[Stretch], str]) -> None:
        super().__init__(key=lambda stretch: stretch[:2], text=text, row_height=4)
        self.block, self.word = block, 0
        self.set_margin(1)

    def set_margin(self, width: int) -> None:
        self.columns = [Column("", self._reference, width), Column("", self._words, share=1)]

    @property
    def token(self) -> Token | None:
        return self.current.tokens[self._word(self.current)] if self.current else None

    def go_to_word(self, word: int) -> None:
        self.word = word
        self.redraw()
        self._announce()

    def _word(self, stretch: Stretch) -> int:
        return min(self.word, len(stretch.tokens) - 1)

    def _reference(self, stretch: Stretch) -> Content:
        return cells.plain("" if stretch.start else stretch.reference, cells.MUTED)

    def _words(self, stretch: Stretch) -> Content:
        blocks = [self.block(token) for token in stretch.tokens]
        if stretch is self.current:
            first, *rest = blocks[self._word(stretch)]
            blocks[self._word(stretch)] = [first.without_spans.stylize("bold reverse"), *rest]
        return cells.stacked(blocks, GAP)

    def _point(self, at: int, x: int) -> None:
        self.move_to(at)
        x -= self.columns[0].width + 2
        widths = (max(line.cell_length for line in self.block(token)) + GAP for token in self.rows[at].tokens)
        self.go_to_word(sum((x := x - width) >= 0 for width in widths))

    def action_across(self, step: int) -> None:
        if not self.current:
            return
        word = self._word(self.current) + step
        if 0 <= word < len(self.current.tokens):
            self.go_to_word(word)
        elif 0 <= self.cursor + step < len(self.rows):
            self.move_to(self.cursor + step)
            self.go_to_word(0 if step > 0 else len(self.rows[self.cursor].tokens) - 1)
