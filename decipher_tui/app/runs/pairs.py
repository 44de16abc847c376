"""Pairs as aligned words."""

from collections.abc import Sequence

from decipher_tui.app import cells, labels
from decipher_tui.app.cells import Cell
from decipher_tui.app.session import Session
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.wording import counted
from solver import Candidate


class Pairs(Table[Candidate]):
    def __init__(self, session: Session, id: str | None = None) -> None:
        columns = [Column("", self._alignment, 22, share=1), Column("", self._verdict, 11, share=2)]
        super().__init__(columns, key=lambda pair: pair[:2], text=self._text, row_height=2, id=id)
        self.session = session
        self._mapping = ("", "")

    @property
    def selection(self) -> Selection:
        return Selection(lost=self.current.lost, known=self.current.known) if self.current else Selection()

    def show_behind(self, sign: str, value: str, pairs: Sequence[Candidate], empty: str) -> None:
        keep, self._mapping = self._mapping == (sign, value), (sign, value)
        mapping = cells.joined([self.session.labels.sign(sign), "→", cells.plain(value, cells.VALUE)])
        count = counted(len(pairs), "pair") if self.session.review.whole else "Pairs"
        if not pairs and (pairs := self.session.review.result.guesses.get((sign, value), ())):
            count = f"No pair, {counted(len(pairs), 'guess', 'guesses')}"
        self.show(pairs, title=f"{count} behind " + mapping if value else "Pairs", empty=empty, keep=keep)

    def _alignment(self, pair: Candidate) -> Cell:
        return self.session.labels.alignment(pair, marked=self._mapping[0])

    def _verdict(self, pair: Candidate) -> Cell:
        review = self.session.review
        state = labels.state(review.decisions.pair_state(pair.lost, pair.known))
        among_rivals = not self._mapping[0]
        gold = cells.plain("gold" * (among_rivals and review.gold.right(pair.lost, pair.known)), cells.GOOD)
        gloss = cells.plain(review.gloss(known=pair.known), cells.MUTED)
        return cells.lines(
            state or self.session.labels.confidence(pair.confidence), cells.dotted(gold, gloss)
        )

    def _text(self, pair: Candidate) -> str:
        return "\t".join((pair.lost, pair.known, self.session.review.gloss(pair.lost, pair.known)))
