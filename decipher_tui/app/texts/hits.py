"""Tokens in their lines, one below the other."""

from collections.abc import Callable, Sequence

from textual.content import Content

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.session import Session
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.texts.concordance import Concordance, Hit
from store.texts import Token

_BEFORE = 1  # The place of that column.
_AROUND = 12
_MEASURED = 300


class Hits(Table[Hit]):
    def __init__(self, session: Session, id: str | None = None) -> None:
        super().__init__(text=self._text, id=id)
        self.session, self.concordance = session, Concordance({})

    @property
    def selection(self) -> Selection:
        return Selection(lost=self.concordance.token(self.current).entry) if self.current else Selection()

    def show_hits(self, concordance: Concordance, hits: Sequence[Hit], title: Cell, empty: str = "") -> None:
        keep, self.concordance = hits == self._given, concordance
        lines, labels = concordance.lines, self.session.labels

        def widest(cell: Callable[[Hit], Cell], most: int) -> int:
            sample = hits[:: len(hits) // _MEASURED + 1]
            return min(most, max((cells.content(cell(hit)).cell_length for hit in sample), default=1))

        def reference(hit: Hit) -> Cell:
            return cells.plain(lines[hit.line].reference, cells.MUTED)

        def word(hit: Hit) -> Cell:
            return labels.token(concordance.token(hit), cells.KEY)

        def detail(hit: Hit) -> Cell:
            return cells.plain("".join(value for _, value in lines[hit.line].details[:1]), cells.MUTED)

        def signs(tokens: Sequence[Token]) -> list[tuple[str, ...]]:
            return [token.signs for token in tokens]

        self.columns = [
            Column("", reference, widest(reference, 16), order=lambda hit: hit),
            Column(
                "",
                lambda hit: self._run(self._before(hit)),
                4,
                1,
                lambda h: signs(self._before(h))[::-1],
                True,
            ),
            Column(
                "",
                lambda hit: " " + cells.content(word(hit)),
                widest(word, 24) + 2,
                0,
                lambda h: concordance.token(h).signs,
            ),
            Column("", lambda hit: self._run(self._after(hit)), 4, 1, lambda hit: signs(self._after(hit))),
            Column("", detail, widest(detail, 14), order=lambda hit: lines[hit.line].details, needs=70),
        ]
        self.show(hits, title=title, empty=empty, keep=keep)

    def _before(self, hit: Hit) -> Sequence[Token]:
        return self.concordance.lines[hit.line].tokens[max(0, hit.place - _AROUND) : hit.place]

    def _after(self, hit: Hit) -> Sequence[Token]:
        return self.concordance.lines[hit.line].tokens[hit.place + 1 : hit.place + _AROUND]

    def _run(self, tokens: Sequence[Token]) -> Content:
        return cells.joined(
            self.session.labels.token(one, "" if one.attests else cells.MUTED) for one in tokens
        )

    def _cell(self, at: int, place: int, width: int) -> Content:
        cell = super()._cell(at, place, width)
        if place == _BEFORE and cell.cell_length > width:  # It is the far end that gives way.
            while cell.cell_length >= width:
                cell = cell[max(1, (cell.cell_length - width) // 2) :]
            cell = "…" + cell
        return cell

    def _text(self, hit: Hit) -> str:
        line = self.concordance.lines[hit.line]
        return "\t".join([line.reference, line.text, *(value for _, value in line.details)])
