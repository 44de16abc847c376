"""A table whose cursor is on one cell."""

from collections.abc import Sequence

from textual.content import Content
from textual.style import Style

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.widgets.table import Column, Row, Table


class CellTable(Table[Row]):
    """The first column names the rows and stays put. The others, all of one width, slide with the cursor."""

    column = 1
    _leftmost = 1

    def set_columns(self, columns: Sequence[Column[Row]]) -> None:
        self.columns, self.column = columns, max(1, min(self.column, len(columns) - 1))

    def go_to_column(self, place: int) -> None:
        self.column = max(1, min(place, len(self.columns) - 1))
        self.redraw()
        self._announce()

    def _layout(self) -> list[tuple[int, int]]:
        if len(self.columns) < 2:
            return []
        first, second = (column.width for column in self.columns[:2])
        fitting = max(1, (self.room - first - 1) // (second + 1))
        self._leftmost = max(min(self._leftmost, self.column), self.column - fitting + 1)
        places = range(self._leftmost, min(self._leftmost + fitting, len(self.columns)))
        return [(0, first), *((place, second) for place in places)]

    def _position(self) -> Cell:
        places = [place for place, _ in self._layout()[1:]] or [1]
        more = "◂" * (places[0] > 1) + "▸" * (places[-1] < len(self.columns) - 1)
        return cells.dotted(super()._position(), more and f"more {more}")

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
