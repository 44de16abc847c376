"""The words that a table holds for one language."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from operator import itemgetter
from typing import NamedTuple

from solver.errors import DecipherError
from store.reading import tables
from store.reading.cldf import is_cldf, read_cldf
from store.reading.files import some, stem, tidy
from store.reading.grids import DateCell, Row
from store.reading.options import Source
from store.reading.signs import Splitter, sounds
from store.reading.tables import Table, read_table

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,4}")
_NUMBER = re.compile(r"\d{1,12}(?:\.\d{1,12})?(?:[eE][+-]?0?\d)?")
MAX_COUNT = 10**15


class Record(NamedTuple):
    """One word as a file gives it."""

    text: str
    line: int = 0
    segments: str = ""
    glosses: tuple[str, ...] = ()
    frequency: int = 0
    sources: tuple[str, ...] = ()
    fragment: bool = False
    cognate_sets: tuple[str, ...] = ()


def words_of_line(splitter: Splitter, reference: str, text: str, line: int = 0) -> Iterator[Record]:
    sources = (reference,) if reference else ()
    return (Record(word, line, "", (), 1, sources) for word in splitter.written_words(text))


def open_table(source: Source) -> Table:
    if is_cldf(source.path):
        return read_cldf(source.path)
    if source.path.suffix.lower() == ".cog":
        return read_table(source, (), headed=True)
    numbered = _is_number(source.column)
    names = [] if numbered or not source.column else [source.column]
    table = read_table(source, [*tables.WORD, *tables.TEXT, *tables.SEGMENTS, *names])
    if table.header or numbered or (table.width == 1 and not source.column):
        return table
    if source.running_text and table.width == 2 and not source.column:
        return table
    return read_table(source, (), headed=True)


def languages(table: Table) -> list[str]:
    """The languages of a table with a row for each word, or else the columns that may hold words."""
    if (column := language_column(table)) is not None:
        return list(dict.fromkeys(cells[column] for _, cells in _data_rows(table) if cells[column]))
    words = {*tables.WORD, *tables.TEXT, *tables.SEGMENTS}
    return [name for name in table.header if name and name.casefold() not in tables.NAMES - words]


def _word_column(table: Table) -> int | None:
    return table.find(*tables.WORD, *tables.SEGMENTS, *tables.TEXT)


def language_column(table: Table) -> int | None:
    # “Side” is also the face of a tablet. It names our own two lists only beside “entry”.
    names = tables.LANGUAGE if table.find("entry") is not None else tables.LANGUAGE[1:]
    return None if _word_column(table) is None else table.find(*names)


def _data_rows(table: Table) -> Iterator[Row]:
    if table.find("doculect", "taxon", "taxa") is None:
        return table.rows()
    return (row for row in table.rows() if not row[1][0].startswith("#"))  # LingPy's comments.


@dataclass
class Selection:
    """The rows and the column of a table that hold one list. Reading it fills in the last three fields."""

    table: Table
    column: int
    name: str
    filters: dict[int, set[str]]
    running_text: bool
    lines: list[tuple[str, str]] = field(default_factory=list)  # (reference, text)
    illegible: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def rows(self) -> Iterator[Row]:
        rows = _data_rows(self.table)
        if not self.filters:
            return rows
        filters = self.filters.items()
        return (row for row in rows if all(row[1][column].casefold() in values for column, values in filters))

    def records(self, splitter: Splitter) -> Iterator[Record]:
        if self.running_text:
            return self._text_records(splitter)
        if self.table.plain:
            return (Record(cells[0], line) for line, cells in self.rows())
        return self._table_records()

    def text_lines(self) -> Iterator[tuple[int, str, str]]:
        """A running text, as (line number, reference, text)."""
        place = self.table.find(*tables.REFERENCE)
        if place is None and self.column > 0:
            place = 0
        for line, cells in self.rows():
            if text := cells[self.column]:
                yield line, "" if place is None else cells[place].replace("|", "/"), text

    def _text_records(self, splitter: Splitter) -> Iterator[Record]:
        for line, reference, text in self.text_lines():
            self.lines.append((reference, text))
            yield from words_of_line(splitter, reference, text, line)

    def _table_records(self) -> Iterator[Record]:
        table = self.table
        one_list = self.column == _word_column(table)
        kinds = [tables.GLOSS, tables.COUNT, tables.REFERENCE, tables.COGNATE_SET, tables.SEGMENTS]
        kinds += (
            [("signs",), ("fragment",), ("illegible",)] if table.find("entry") == self.column else [()] * 3
        )
        places = [table.find(*names) for names in kinds]
        if not one_list:
            places[4] = None  # Segments spell the main column of words, and no other.
        # A missing column is read from an empty cell that is put at the end of each row.
        pick = itemgetter(self.column, *(-1 if place is None else place for place in places))
        by_row = places[3] is None and language_column(table) is None
        by_concept = places[3] == table.find("cognacy")
        uncounted, total = [], 0
        for line, cells in self.rows():
            text, gloss, count, reference, cognates, tokens, signs, fragment, illegible = pick([*cells, ""])
            if isinstance(text, DateCell):
                raise DecipherError(
                    f"{table.path}, line {line}: the spreadsheet has turned a word into the date or time "
                    f"{text}. Format the column as text, and type the word again."
                )
            segments = signs or (tokens and sounds(tokens))
            if not (text := text or segments) or (text == "_" and not one_list and table.header):
                continue
            frequency = _whole_number(count) if count else 0
            if frequency is None:
                uncounted.append(f"“{count}” (line {line})")
            elif frequency == total > 0 and text.casefold().rstrip(":") in ("total", "sum"):
                self.notes.append(f"Line {line} is the total of the counts, and was left out.")
                continue
            total += frequency or 0
            if by_row:
                sets: tuple[str, ...] = (f"{table.origin} {line}",)  # Two sheets have no row in common.
            else:
                sets = tuple(gloss * by_concept + name for name in _parts(cognates) if name != "0")
            self.illegible.update(illegible.split())
            broken = fragment.casefold() in ("yes", "true", "1")
            yield Record(text, line, segments, _parts(gloss), frequency or 0, _parts(reference), broken, sets)
        if uncounted:
            self.notes.append(f"Counts that are not whole numbers were left out: {some(uncounted)}.")


def _parts(cell: str) -> tuple[str, ...]:
    if "|" not in cell:
        return (cell,) if cell else ()
    return tuple(filter(None, map(str.strip, cell.split("|"))))


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _whole_number(cell: str) -> int | None:
    if _is_number(cell):
        return int(cell)
    if _THOUSANDS.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    if _NUMBER.fullmatch(cell) and (number := Decimal(cell)) == int(number) and number < MAX_COUNT:
        return int(number)
    return None


def select(table: Table, source: Source, side: str = "") -> Selection:
    filters = defaultdict(set)
    for name, value in source.where:
        filters[table.require(tidy(name))].add(tidy(value).casefold())
    column, name = _word_column(table), stem(source.path)
    chosen, language = tidy(source.column), language_column(table)
    if chosen and (named := table.find(chosen)) is not None:
        column, name, chosen = named, _column_name(table, named, name), ""
    elif _is_number(chosen) and language is None and not table.plain:
        if not 0 < int(chosen) <= table.width:
            raise DecipherError(f"{table.path} has no column {chosen}: it has {table.width}.")
        column, chosen = int(chosen) - 1, ""
    if language is not None and language not in filters:
        found = _language(table, language, chosen, side)
        filters[language], name = {found.casefold()}, found if found != side else name
    elif chosen:
        table.require(chosen)
    if column is None:
        column = table.find(side) if table.header else table.width - 1
    if column is None:
        raise DecipherError(
            f"Which column of {table.path} holds the {side or 'wanted'} words? Its first row has "
            f"{some(table.header, 12)}. {_how_to_choose(side)} A file with no header takes a column's number."
        )
    return Selection(table, column, name, dict(filters), source.running_text or _holds_text(table, column))


def _holds_text(table: Table, column: int) -> bool:
    """A word list, too, may call its column “transliteration”, but it names no inscriptions."""
    if table.find(*tables.INSCRIPTION) is not None:
        return column == table.find(*tables.TEXT)
    return column == table.find("text") and table.find(*tables.GLOSS, *tables.COUNT) is None


def _column_name(table: Table, column: int, otherwise: str) -> str:
    return otherwise if table.header[column].casefold() in tables.NAMES else table.header[column]


def _language(table: Table, column: int, chosen: str, side: str) -> str:
    wanted, key = (chosen or side).casefold(), table.find("language_id")
    for _, cells in _data_rows(table):
        if wanted and wanted in (cells[column].casefold(), cells[column if key is None else key].casefold()):
            return cells[column]
    names = languages(table)
    if len(names) <= 1 and not chosen:
        return "".join(names)
    problem = f"has no language “{chosen}”" if chosen else f"holds {len(names)} languages"
    raise DecipherError(f"{table.path} {problem}. {_how_to_choose(side)} It has {some(names, 200)}.")


def _how_to_choose(side: str) -> str:
    side = side or "lost"
    return f"Choose with --{side}-column NAME, or with --{side} NAME after --table."
