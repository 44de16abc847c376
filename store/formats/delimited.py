"""Plain lists, TSV and CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, product
from pathlib import Path

from solver.errors import DecipherError
from store.formats.files import LINE_BREAKS, TextFile, tidy
from store.formats.tables import NAMES, Cell, Grid, Row, Sheet

_SAMPLE_LINES = 50
_TITLE_LINES = 3
_TABBED = (".tsv", ".tab", ".cog", ".qlc")
_FORMULA_MARKS = ("=", "+", "-", "@")


def read(file: TextFile) -> Grid:
    grid, suffix = partial(Grid, origin=file.encoding, guessed=file.guessed), file.path.suffix.lower()
    sample = list(islice(filter(str.strip, file), _SAMPLE_LINES))
    if delimiter := delimiter_of(sample) if suffix == ".csv" else _delimiter_of_header(sample):
        return grid(partial(_tidied, file, delimiter), separator=f"{delimiter.strip()} ")
    if suffix in _TABBED or (b"\t" in file.data and any("\t" in line.strip() for line in file)):
        # Tab-separated files are unquoted, unless their writer quoted every cell.
        quoted = all(line.startswith('"') and '"\t' in line for line in sample)
        return grid(partial(_tidied, file, "\t", quoted))
    return grid(lambda: ((line, [cell]) for line, cell in enumerate(map(tidy, file), 1) if cell), plain=True)


def _delimiter_of_header(sample: Sequence[str]) -> str:
    """A header such as `word,gloss` shows a file to be CSV, whatever its ending."""
    for line, delimiter in product(() if "\t" in "".join(sample) else sample[:_TITLE_LINES], ",;"):
        names = [cell.strip().strip('"').casefold() for cell in line.split(delimiter)]
        # Further down it may be a line of a list or of a text, unless it is wholly names.
        if len(NAMES.intersection(names)) >= (2 if line is sample[0] else max(len(names), 2)):
            return delimiter
    return ""


def delimiter_of(sample: Sequence[str]) -> str:
    import clevercsv

    lines = [line if len(line) <= 1000 else line[:1000] + "\n" for line in sample]
    # Only `"` quotes, and nothing escapes. The library would try these as well, and find a tie.
    dialect = clevercsv.Detector().detect(
        re.sub(r"['~\\/]", "a", "".join(lines)), delimiters=["\t", ",", ";"]
    )
    delimiter: str = (dialect and dialect.delimiter) or "\t"
    # A comma in a few rows is part of their words. A tab then leaves every row whole.
    divided = [len(row) > 1 for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)]
    return delimiter if 2 * sum(divided) >= len(divided) else "\t"


def split_rows(path: Path, lines: Iterable[str], delimiter: str, quoted: bool = True) -> Iterator[Row]:
    if not quoted:
        yield from enumerate((line.rstrip("\n").split(delimiter) for line in lines), 1)
        return
    reader, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise DecipherError(
            f"{path}, line {number}: not valid CSV ({error}). Look for an unpaired quotation mark, "
            "or save the file as .tsv or .txt, where quotation marks are ordinary signs."
        ) from error


def _tidied(file: TextFile, delimiter: str, quoted: bool = True) -> Iterator[Row]:
    for number, row in split_rows(file.path, file, delimiter, quoted):
        if any(cells := list(map(tidy, row))):
            yield number, cells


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
