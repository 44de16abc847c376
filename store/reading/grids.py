"""Text files and workbooks as numbered rows of cells."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import cached_property, partial
from itertools import islice

from solver.errors import DecipherError
from solver.progress import stoppable, tracked
from store.reading.files import TextFile, read_bytes, tidy
from store.reading.options import Source

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABBED = (".tsv", ".tab", ".cog", ".qlc")
TOP_ROWS = 200

# A line's number and its cells.
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    rows: Callable[[], Iterator[Row]]  # Leaves out empty rows.
    origin: str  # The encoding or the sheet, for the summary.
    plain: bool = False  # A text file that is no table: one cell a line, and no header.

    @cached_property
    def top(self) -> list[Row]:
        return list(islice(self.rows(), TOP_ROWS))


def read_grids(source: Source) -> Iterator[Grid]:
    """A text file's one grid, or a workbook's sheets."""
    if source.path.suffix.lower() in WORKBOOKS:
        yield from _sheets(source)
    else:
        yield _text_grid(TextFile.read(source.path, source.encoding))


def _text_grid(file: TextFile) -> Grid:
    sample = [line[:1000] for line in islice(filter(str.strip, file), 50)]
    suffix = file.path.suffix.lower()
    if suffix == ".csv":
        return Grid(partial(delimited_rows, file, _delimiter(sample)), file.encoding)
    if suffix in TABBED or 2 * sum("\t" in line.strip() for line in sample) > len(sample):
        # Tab-separated files are unquoted, unless their writer quoted every cell.
        quoted = all(line.startswith('"') and '"\t' in line for line in sample)
        return Grid(
            partial(delimited_rows, file, "\t") if quoted else partial(_tabbed_rows, file), file.encoding
        )
    return Grid(partial(_plain_rows, file), file.encoding, plain=True)


def _delimiter(sample: list[str]) -> str:
    import clevercsv

    dialect = clevercsv.Detector().detect("".join(sample), delimiters=["\t", ",", ";"])
    delimiter: str = (dialect and dialect.delimiter) or "\t"
    # A comma in a few lines is part of their words. A tab then leaves every line whole.
    return delimiter if 2 * sum(delimiter in line for line in sample) >= len(sample) else "\t"


def _plain_rows(file: TextFile) -> Iterator[Row]:
    return ((number, [cell]) for number, cell in enumerate(map(tidy, file), 1) if cell)


def _tabbed_rows(file: TextFile) -> Iterator[Row]:
    for number, line in enumerate(file, 1):
        if any(cells := list(map(tidy, line.rstrip("\n").split("\t")))):
            yield number, cells


def delimited_rows(file: TextFile, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            if any(cells := list(map(tidy, row))):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise DecipherError(
            f"{file.path}, line {number}: not valid CSV ({error}). Look for an unpaired quotation mark, "
            "or save the file as .tsv or .txt, where quotation marks are ordinary signs."
        ) from error


def _sheets(source: Source) -> Iterator[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(source.path)))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if source.sheet:
            names = [name for name in book.sheet_names if name.casefold() == source.sheet.casefold()]
        if not names:
            sheets = ", ".join(book.sheet_names)
            raise DecipherError(f"{source.path} has no sheet “{source.sheet}”. Its sheets: {sheets}.")
        for name in names:
            parse = partial(book.get_sheet_by_name, name, load_merged_cells=False)
            sheet = stoppable(f"opening {source.path.name}", parse)
            yield _sheet_grid(name, sheet.to_python(skip_empty_area=False))
    except CalamineError as error:
        raise DecipherError(f"{source.path} cannot be read as a workbook ({error}).") from error


def _sheet_grid(name: str, values: Sequence[Sequence[object]]) -> Grid:
    def rows() -> Iterator[Row]:
        for number, row in enumerate(tracked(values, f"reading the sheet “{name}”"), 1):
            if any(cells := list(map(_cell_text, row))):
                yield number, cells

    return Grid(rows, f"sheet “{name}”")


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date | time | timedelta):
        return DateCell(value)
    return tidy(str(value))


class DateCell(str):
    """Spreadsheets turn a word such as `1-2` into a date, and the word cannot be had back."""
