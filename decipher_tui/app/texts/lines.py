"""A running text as an interlinear edition, wrapped to the width, with a cursor on one word."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from textual.content import Content
from textual.style import Style

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.texts.blocks import Blocks
from decipher_tui.app.widgets.table import Column, Table
from solver.progress import tracked
from store.texts import Line, Token


class Tier(NamedTuple):
    """One row of a stretch: of as many of a line's words as fit, from the one at `start`."""

    line: int
    start: int
    level: int  # The words, their readings, or their glosses.
    reference: str
    tokens: Sequence[Token]


def wrap(lines: Mapping[int, Line], blocks: Blocks, room: int) -> Iterator[Tier]:
    """A stretch has only the tiers in which it has something to say."""
    room -= bool(blocks.dividers.boundaries)  # A proposed boundary shows after a stretch's last word too.
    for number, (reference, _, _, tokens) in tracked(lines.items(), "wrapping the lines"):
        starts, used = [0], 0
        for place, token in enumerate(tokens):
            width = blocks.width(token) + blocks.dividers.width
            if used and used + width > room:
                starts.append(place)
                used = 0
            used += width
        for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
            stretch = tokens[start:end]
            for level, texts in enumerate(zip(*map(blocks.texts, stretch), strict=True)):
                if any(texts):
                    yield Tier(number, start, level, reference, stretch)


class Lines(Table[Tier]):
    """The cursor stays on the tier of the words."""

    blocks: Blocks

    def __init__(self) -> None:
        super().__init__(key=lambda tier: tier[:3], text=self._text)
        self.word = self.line_count = 0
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

    def go_to_token(self, line: int, place: int) -> None:
        self.find("")
        if tier := next((each for each in reversed(self.rows) if each[:2] <= (line, place)), None):
            self.go_to((*tier[:2], 0))
            self.go_to_word(place - tier.start)

    def go_to_sign(self, line: int, position: int) -> None:
        """To the word that has the sign before that position, if the cursor is still in its line."""
        for tier in self.rows if self.current and self.current.line == line else ():
            for place, token in enumerate(tier.tokens if tier.line == line else ()):
                if token.start < position <= token.start + len(token.signs):
                    self.go_to((line, tier.start, 0))
                    self.go_to_word(place)
                    return

    def _head(self, place: int) -> int:
        while 0 < place < len(self.rows) and self.rows[place].level:
            place -= 1
        return place

    def _end(self, place: int) -> int:
        """The place after the last tier of a stretch."""
        place += 1
        while place < len(self.rows) and self.rows[place].level:
            place += 1
        return place

    def move_to(self, place: int) -> None:
        super().move_to(self._head(max(0, min(place, len(self.rows) - 1))))
        self._scroll(max(self.scroll_offset.y, self._end(self.cursor) - self.size.height))
        self.redraw()

    def _settle(self, place: int, offset: int) -> None:
        super()._settle(self._head(place), offset)

    def action_move(self, step: int) -> None:
        self.move_to(self._end(self.cursor) if step == 1 else self.cursor + step)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("sort", "reverse") and super().check_action(action, parameters)

    def _word(self, tier: Tier) -> int:
        return min(self.word, len(tier.tokens) - 1)

    def _text(self, tier: Tier) -> str:
        rows = zip(*map(self.blocks.texts, tier.tokens), strict=True)
        return "\n".join([tier.reference, *map("\t".join, rows)])

    def _position(self) -> Cell:
        return f"line {self.current.line + 1:,} of {self.line_count:,}" if self.current else ""

    def _row_style(self, at: int) -> Style:
        if self._head(at) == self.cursor:
            return self.get_visual_style("table--cursor")
        return self.get_visual_style("table--stripe") if self.rows[at].line % 2 else self.visual_style

    def _reference(self, tier: Tier) -> Content:
        return cells.plain("" if tier.start or tier.level else tier.reference, cells.MUTED)

    def _words(self, tier: Tier) -> Content:
        words = [self.blocks.styled(token, tier.level) for token in tier.tokens]
        if tier is self.current:
            words[self._word(tier)] = words[self._word(tier)].without_spans.stylize("bold reverse")
        widths = map(self.blocks.width, tier.tokens)
        padded = (
            word.truncate(width, ellipsis=True, pad=True) for word, width in zip(words, widths, strict=True)
        )
        after = (self.blocks.dividers.after(tier.line, token, shown=not tier.level) for token in tier.tokens)
        return Content().join(chain.from_iterable(zip(padded, after, strict=True))).rstrip()

    def _point(self, at: int, x: int) -> None:
        self.move_to(at)
        x -= self.columns[0].width + 2
        self.go_to_word(
            sum(
                (x := x - self.blocks.width(token) - self.blocks.dividers.width) >= 0
                for token in self.rows[at].tokens
            )
        )

    def action_across(self, step: int) -> None:
        if not self.current:
            return
        word, before = self._word(self.current) + step, self.cursor
        if 0 <= word < len(self.current.tokens):
            self.go_to_word(word)
            return
        self.action_move(step)
        if self.cursor != before:
            self.go_to_word(0 if step > 0 else len(self.rows[self.cursor].tokens) - 1)
