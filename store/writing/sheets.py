"""Tables as TSV, as CSV and as a workbook."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from solver.errors import DecipherError
from store.reading.files import tidy

MAX_SHEET_ROWS = 1_048_575
MAX_CELL_CHARACTERS = 32_767

_FORMULA_MARKS = ("=", "+", "-", "@")

Cell = str | int | float


class Sheet(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]

    def tidied(self) -> Iterator[Sequence[Cell]]:
        yield self.header
        for row in self.rows:
            yield [tidy(cell) if isinstance(cell, str) else cell for cell in row]


def as_tsv(sheet: Sheet) -> str:
    """Unquoted, so that every word stands as it was given."""
    return "".join("\t".join(map(str, row)) + "\n" for row in sheet.tidied())


def as_csv(sheet: Sheet) -> str:
    """For spreadsheets. A tab, which our import drops, keeps a word such as `=ma` from being a formula."""

    def safe(word: str) -> str:
        return "\t" + word if word.startswith(_FORMULA_MARKS) else word

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [safe(cell) if isinstance(cell, str) else cell for cell in row] for row in sheet.tidied()
    )
    return text.getvalue()


def as_workbook(sheets: Iterable[Sheet]) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        # The text format keeps `=ma` a word even after someone edits its cell.
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for name, header, rows in sheets:
            page = book.add_worksheet(name)
            page.write_row(0, 0, header, bold)
            page.freeze_panes(1, 0)
            for number, row in enumerate(rows, 1):
                if number > MAX_SHEET_ROWS or any(len(str(cell)) > MAX_CELL_CHARACTERS for cell in row):
                    raise DecipherError(
                        f"Row {number} of “{name}” does not fit a workbook. Export it as TSV."
                    )
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        page.write_number(number, column, cell)
                    elif cell:
                        page.write_string(number, column, cell, text)
            page.autofit(400)
    return content.getvalue()
