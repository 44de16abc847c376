"""Spreadsheets."""

import io
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from functools import partial
from itertools import chain, islice, product
from pathlib import Path
from typing import Any

from solver.errors import DecipherError
from solver.progress import stoppable, tracked
from store.formats.drafts import write_errors
from store.formats.files import read_bytes, tidy
from store.formats.tables import Grid, Row, Sheet

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_MEASURED_ROWS, _WIDEST_COLUMN = 500, 56
_MAX_EMPTY_CELLS = 3_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')


class DateCell(str):
    """Spreadsheets turn a word such as `1-2` into a date, and the word cannot be had back."""


class ErrorCell(str):
    """They also take a word such as `-ha` for a formula, and keep only its error."""


def read(path: Path, wanted: str = "") -> Iterator[Grid]:
    """The visible sheets, or the one that is `wanted`."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    data, phase, merges = read_bytes(path), f"opening {path.name}", path.suffix.lower() != ".ods"
    stoppable(phase, partial(_refuse_stray_cell, path, data))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if wanted:
            names = [name for name in book.sheet_names if name.casefold() == wanted.casefold()]
        if not names:
            raise DecipherError(f"{path} has no sheet “{wanted}”. Its sheets: {', '.join(book.sheet_names)}.")
        for name in names:
            sheet = stoppable(phase, partial(book.get_sheet_by_name, name, load_merged_cells=merges))
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            for corners in sheet.merged_cell_ranges if merges else ():
                _fill_merged(values, *corners)
            yield Grid(partial(_rows, name, values), f"sheet “{name}”")
    except CalamineError as error:
        raise DecipherError(f"{path} cannot be read as a workbook ({error}).") from error


def _refuse_stray_cell(path: Path, data: bytes) -> None:
    """The parser lays out every cell up to the farthest one, and aborts the process if they do not fit."""
    with suppress(zipfile.BadZipFile, zlib.error, RuntimeError), zipfile.ZipFile(io.BytesIO(data)) as book:
        for part in (part for part in book.infolist() if "worksheets/" in part.filename):
            column, row = b"A", 1
            with book.open(part) as xml:
                while block := xml.read(1 << 22):
                    cells = _FILLED_CELL.findall(block + xml.readline(1000))
                    column = max({column, *(cell[0] for cell in cells)}, key=lambda name: (len(name), name))
                    row = max(row, int(cells[-1][1])) if cells else row
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(column)))
            if width * row > _MAX_EMPTY_CELLS + part.file_size // 10:
                raise DecipherError(
                    f"{path} has a sheet that reaches to {column.decode()}{row} and is nearly all empty. "
                    "Delete the stray cell in that row or column, or copy the table to a new workbook."
                )


def _fill_merged(values: list[list[Any]], first: tuple[int, int], last: tuple[int, int]) -> None:
    (top, left), (bottom, right) = first, last
    if top < len(values) and left < len(values[top]):
        # A cell that is merged sideways with nothing before it is a title, and stands once.
        end = min(right + 1, len(values[top])) if any(values[top][:left]) else left + 1
        for row, column in product(values[top : bottom + 1], range(left, end)):
            row[column] = values[top][left]


def _rows(name: str, values: Sequence[Sequence[object]]) -> Iterator[Row]:
    for number, row in enumerate(tracked(values, f"reading the sheet “{name}”"), 1):
        if any(cells := list(map(_cell_text, row))):
            yield number, cells


def _cell_text(value: Any) -> str:
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, int | float):
        return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).lower()
    return DateCell(value) if isinstance(value, date | time | timedelta) else ErrorCell(value.value)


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
