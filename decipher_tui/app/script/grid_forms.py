"""Rearranging the proposed grid."""

from textual.app import ComposeResult
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.dialogs.fields import Field, line
from decipher_tui.app.dialogs.form import Form


class RowAndColumn(Form[tuple[str, str]]):
    """A field that is left blank keeps its present name."""

    def __init__(self, heading: Cell, advice: str, row: str, column: str) -> None:
        super().__init__(heading)
        self.advice, self.row, self.column = advice, line(row), line(column)

    def fields(self) -> ComposeResult:
        yield Field("Row", self.row)
        yield Field("Column", self.column)
        yield Static(cells.hint(f"\n{self.advice}"))

    def answer(self) -> tuple[str, str]:
        row, column = (field.value.strip() or field.placeholder for field in (self.row, self.column))
        return row, column
