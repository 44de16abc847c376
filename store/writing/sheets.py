"""Tables as TSV, as CSV and as a workbook."""

import csv
import io
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from solver.errors import DecipherError
from solver.progress import stoppable
from store.reading.files import LINE_BREAKS, tidy
from store.writing.files import write_errors

_MEASURED_ROWS, _WIDEST_COLUMN = 500, 56
_FORMULA_MARKS = ("=", "+", "-", "@")

Cell = str | int | float


class Sheet(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def as_tsv(sheet: Sheet) -> str:
    """Unquoted, so that every word stands as it was given."""
    tabs = len(sheet.header) - 1
    pattern = "%s\t" * tabs + "%s"  # Much quicker than joining the cells.

    def line(row: Sequence[Cell]) -> str:
        text = pattern % tuple(row)
        if LINE_BREAKS.search(text.replace("\t", "", tabs)):
            text = "\t".join(tidy(str(cell)) for cell in row)
        return text + "\n"

    return "".join(map(line, chain([sheet.header], sheet.rows)))


def as_csv(sheet: Sheet) -> str:
    """For spreadsheets. A tab, which our import drops, keeps a word such as `=ma` from being a formula."""

    def safe(word: str) -> str:
        return "\t" + word if (word := tidy(word)).startswith(_FORMULA_MARKS) else word

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [safe(cell) if isinstance(cell, str) else cell for cell in row]
        for row in chain([sheet.header], sheet.rows)
    )
    return text.getvalue()


def as_workbook(sheets: Iterable[Sheet]) -> bytes:
    import xlsxwriter

    content, scratch = io.BytesIO(), Path(tempfile.gettempdir())
    with (
        write_errors(scratch),
        tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder,
    ):
        # Each row goes to a file as it comes. Held back, they would all be written in one long call.
        options = {"constant_memory": True, "tmpdir": folder, "nan_inf_to_errors": True}
        book = xlsxwriter.Workbook(content, options)
        for sheet in sheets:
            _add_page(book, sheet)
        try:
            stoppable("packing the workbook", book.close)
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
    return content.getvalue()


def _add_page(book: Any, sheet: Sheet) -> None:
    # The text format keeps `=ma` a word even after someone edits its cell.
    text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
    page, rows = book.add_worksheet(sheet.name), iter(sheet.rows)
    top = list(islice(rows, _MEASURED_ROWS))
    for column, cells in enumerate(zip(sheet.header, *top, strict=True)):
        page.set_column(column, column, min(max(len(str(cell)) for cell in cells) + 2, _WIDEST_COLUMN))
    page.write_row(0, 0, sheet.header, bold)
    page.freeze_panes(1, 0)
    for number, row in enumerate(chain(top, rows), 1):
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                fault = cell and page.write_string(number, column, cell, text)
            else:
                fault = page.write_number(number, column, cell)
            if fault:  # There are too many rows, or the text is too long.
                raise DecipherError(
                    f"Row {number} of “{sheet.name}” does not fit a workbook. Export it as TSV."
                )
