"""Rows of cells, a table's header, and what its columns mean."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from solver.errors import DecipherError
from store.options import option

TOP_ROWS = 200

# The names that each kind of column goes by, the likeliest first.
WORD = ("entry", "word", "form", "ipa", "lemma", "headword", "lexeme", "words", "forms", "counterpart")
TEXT = ("text", "transliteration", "transcription")
SEGMENTS = ("tokens", "segments")
LANGUAGE = ("side", "doculect", "language", "language_id", "taxon", "taxa")
GLOSS = (
    *("gloss", "concept", "meaning", "translation", "definition", "def", "shortdef", "sense"),
    *("glosses", "concepts", "meanings", "definitions", "senses", "parameter_id"),
)
COUNT = ("count", "frequency", "freq", "occurrences")
ID = ("source_id", "id")
INSCRIPTION = ("reference", "ref", "inscription")
REFERENCE = (*INSCRIPTION, "source", *ID)
COGNATE_SET = ("cogid", "cognateset_id", "cognacy", "cogids")
REMARKS = ("note", "notes", "comment", "comments", "no", "#")
NAMES = {*WORD, *TEXT, *SEGMENTS, *LANGUAGE, *GLOSS, *COUNT, *REFERENCE, *COGNATE_SET, *REMARKS}

_QUALIFIED_GLOSS = re.compile(r"(?<![a-z])(?:gloss|meaning|definition)(?![a-z])", re.IGNORECASE)
_LABEL = re.compile(r"\d+|[A-Z][^\d]*\d.*")

# A line's number and its cells.
Row = tuple[int, list[str]]
Cell = str | int | float


class Sheet(NamedTuple):
    """A table to write."""

    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


@dataclass(frozen=True)
class Grid:
    """A text file or a sheet, before its header is found."""

    rows: Callable[[], Iterator[Row]]  # Leaves out empty rows.
    origin: str  # The encoding or the sheet, for the summary.
    plain: bool = False  # A text file that is no table: one cell a line.
    separator: str = " "  # What stood between the cells, should they turn out to be one text.
    guessed: bool = False  # Whether the encoding is a guess.

    @cached_property
    def top(self) -> list[Row]:
        return list(islice(self.rows(), TOP_ROWS))


@dataclass(frozen=True)
class Table:
    path: Path
    origin: str
    header: list[str]  # Empty if the table has none.
    rows: Callable[[], Iterator[Row]]  # Those below the header, each with at least `width` cells.
    width: int
    skipped: int = 0  # Rows above the header.
    plain: bool = False
    guessed: bool = False
    remarks: tuple[str, ...] = ()  # On how it was read, for the summary.

    @classmethod
    def of(cls, path: Path, origin: str, header: list[str], rows: Iterable[Row]) -> "Table":
        return cls(path, origin, header, list(rows).__iter__, len(header))

    @cached_property
    def top(self) -> list[list[str]]:
        return [cells for _, cells in islice(self.rows(), TOP_ROWS)]

    def find(self, *names: str) -> int | None:
        """The column with the first of these names that the table has."""
        header = [name.casefold() for name in self.header]
        return next((header.index(name) for name in map(str.casefold, names) if name in header), None)

    def require(self, name: str) -> int:
        column = self.find(name)
        if column is None:
            has = (
                f"Its columns: {', '.join(filter(None, self.header))}" if self.header else "It has no header"
            )
            raise DecipherError(f"{self.path} has no column “{name}”. {has}.")
        return column

    @property
    def word_column(self) -> int | None:
        return self.find(*WORD, *SEGMENTS, *TEXT)

    @property
    def gloss_column(self) -> int | None:
        return self.find(*GLOSS, *filter(_QUALIFIED_GLOSS.search, self.header))

    @property
    def language_column(self) -> int | None:
        # “Side” is also the face of a tablet. It names our own two lists only beside “entry”.
        names = LANGUAGE if self.find("entry") is not None else LANGUAGE[1:]
        return None if self.word_column is None else self.find(*names)

    def languages(self) -> list[str]:
        """The languages of a table with a row for each word, or else the columns that may hold words."""
        if (column := self.language_column) is not None:
            return list(dict.fromkeys(cells[column] for _, cells in self.rows() if cells[column]))
        if self.find(*INSCRIPTION) is not None and (column := self.find(*TEXT)) is not None:
            return [self.header[column]]  # An edition's other columns say where and by whom.
        others, gloss = NAMES - {*WORD, *TEXT, *SEGMENTS}, self.gloss_column
        names = (name for place, name in enumerate(self.header) if place != gloss)
        return [name for name in names if name and name.casefold() not in others]

    def likely_languages(self) -> list[str]:
        """Without a first column that numbers its rows, as `GI.11.01` does."""
        names, labels = self.languages(), [cells[0] for cells in self.top]
        numbered = sum(bool(_LABEL.fullmatch(label)) for label in labels) >= 0.9 * len(labels) > 1
        return names[1:] if numbered and names[:1] == self.header[:1] else names


def headed_grids(grids: Iterable[Grid], wanted: Collection[str]) -> list[tuple[Grid, Row]]:
    """The grids whose header names a `wanted` column, each with that header."""
    names = {name.casefold() for name in wanted}
    return [(grid, row) for grid in grids if not grid.plain and (row := _named_header(grid.top, names))]


def only_grid(path: Path, grids: Sequence[Grid]) -> Grid:
    if len(grids) > 1:
        sheets = ", ".join(grid.origin for grid in grids)
        raise DecipherError(f"{path} has {sheets}. Keep one, or for a list choose it with {option('sheet')}.")
    return grids[0]


def _filled(row: Row) -> int:
    return sum(map(bool, row[1]))


def familiar(row: Row, wanted: Collection[str]) -> int:
    """The number of column names in a row that has a wanted one."""
    names = {cell.casefold() for cell in row[1]}
    return len(names & {*NAMES, *wanted}) if names.intersection(wanted) else 0


def _is_title(above: Row, row: Row) -> bool:
    """It has fewer cells, and not only because a header's corner is blank."""
    blank_corner = _filled(above) > 1 and not above[1][0]
    return _filled(above) + blank_corner < _filled(row) or above[1][0].startswith("#")


def _named_header(top: list[Row], wanted: set[str]) -> Row | None:
    """A list may hold the word “word”, so a header must also stand apart from what is above it."""
    best, most = None, 0
    for place, row in enumerate(top):
        if (names := familiar(row, wanted)) <= most:
            continue
        after_title = place <= 5 and top[place - 1][0] < row[0] - 1
        apart = all(_is_title(above, row) for above in top[:place])
        if apart or after_title or (names > 1 and place <= 5):
            best, most = row, names
        if most > 1:
            break
    return best


def first_full_row(grid: Grid) -> Row:
    return next((row for row in grid.top if _filled(row) > 1), grid.top[0])


def under_header(path: Path, grid: Grid, header: Row | None) -> Table:
    line, names = header or (0, [])
    # A sheet may have empty columns to the left of its table, and a CSV file to the right.
    used = [place for row in ([header] if header else grid.top) for place, cell in enumerate(row[1]) if cell]
    left = 0 if header else min(used)
    width = max(len(names), max(used) + 1 - left)

    def rows() -> Iterator[Row]:
        for number, cells in dropwhile(lambda row: row[0] <= line, grid.rows()):
            if left or len(cells) != width:
                if any(cells[left + width :]) or any(cells[:left]):
                    raise DecipherError(
                        f"{path}, line {number}: more cells than the table has columns. "
                        "In CSV, a cell that holds the separator needs quotation marks."
                    )
                cells = cells[left:] + [""] * (left + width - len(cells))
            if cells != names or width == 1:  # Joined files repeat their header.
                yield number, cells

    skipped, plain = sum(row[0] < line for row in grid.top), grid.plain and not header
    return Table(path, grid.origin, names, grid.rows if plain else rows, width, skipped, plain, grid.guessed)
