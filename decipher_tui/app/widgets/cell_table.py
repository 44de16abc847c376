"""A table whose cursor is on one cell."""

from collections.abc import Sequence

from textual.content import Content
from textual.style import Style

from decipher_tui.app.widgets.table import Column, Row, Table


class CellTable(Table[Row]):
    """The first column names the rows and stays put. The others slide to keep the cursor in view."""

    column = 1
    _leftmost = 1

    def set_columns(self, columns: Sequence[Column[Row]]) -> None:
        self.columns, self.column = columns, max(1, min(self.column, len(columns) - 1))

    def go_to_column(self, place: int) -> None:
        self.column = max(1, min(place, len(self.columns) - 1))
        self.redraw()
        self._announce()

    def _layout(self) -> list[tuple[int, int]]:
        self._leftmost = min(self._leftmost, self.column)
        while self._leftmost < self.column and self._overflows(self._leftmost, self.column):
            self._leftmost += 1
        last = self.column
        while last + 1 < len(self.columns) and not self._overflows(self._leftmost, last + 1):
            last += 1
        places = [0, *range(self._leftmost, last + 1)]
        return [(place, self.columns[place].width) for place in places if place < len(self.columns)]

    def _overflows(self, first: int, last: int) -> bool:
        return (
            sum(each.width + 1 for each in [*self.columns[:1], *self.columns[first : last + 1]]) > self.room
        )

    def _cell(self, at: int, place: int, width: int) -> Content:
        cell = super()._cell(at, place, width)
        if (at, place) == (self.cursor, self.column):
            return self._fitted(cell.without_spans, place, width).stylize("bold reverse")
        return cell

    def _row_style(self, at: int) -> Style:
        return self.get_visual_style("table--stripe") if at == self.cursor else self.visual_style

    def _point(self, at: int, x: int) -> None:
        self.move_to(at)
        self.go_to_column(self._column_at(x) or self.column)

    def action_across(self, step: int) -> None:
        self.go_to_column(self.column + step)
