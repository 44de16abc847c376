"""Finding a table's header, and what its columns mean."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from solver.errors import DecipherError
from store.reading.grids import Grid, Row, read_grids
from store.reading.options import Source

# The names that each kind of column goes by, the likeliest first.
WORD = ("entry", "word", "form", "ipa", "lemma", "headword", "lexeme", "words", "forms", "counterpart")
TEXT = ("text", "transliteration", "transcription")
SEGMENTS = ("tokens", "segments")
LANGUAGE = ("side", "doculect", "language", "language_id", "taxon", "taxa")
GLOSS = ("gloss", "concept", "meaning", "translation", "definition", "glosses", "parameter_id")
COUNT = ("count", "frequency", "freq", "occurrences")
INSCRIPTION = ("reference", "ref", "inscription")
REFERENCE = (*INSCRIPTION, "id", "source")
COGNATE_SET = ("cogid", "cognateset_id", "cognacy")
REMARKS = ("note", "notes", "comment", "comments", "no", "#")
NAMES = {*WORD, *TEXT, *SEGMENTS, *LANGUAGE, *GLOSS, *COUNT, *REFERENCE, *COGNATE_SET, *REMARKS}


@dataclass(frozen=True)
class Table:
    path: Path
    origin: str
    header: list[str]  # Empty if the table has none.
    rows: Callable[[], Iterator[Row]]  # Those below the header, each with at least `width` cells.
    width: int
    skipped: int = 0  # Rows above the header.
    plain: bool = False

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


def read_table(source: Source, wanted: Collection[str], headed: bool = False) -> Table:
    """The table whose header names a `wanted` column. Of several sheets, the one with most familiar names.

    Failing that, the file's only table: with its first full row as the header if it is `headed`.
    """
    names = {name.casefold() for name in wanted}
    grids = [grid for grid in read_grids(source) if grid.top]
    if not grids:
        raise DecipherError(f"{source.path} is empty.")
    headers = [(grid, row) for grid in grids if not grid.plain and (row := _named_header(grid.top, names))]
    if headers:
        return _table(source.path, *max(headers, key=lambda found: _familiar(found[1], names)))
    if len(grids) > 1:
        sheets = ", ".join(grid.origin for grid in grids)
        raise DecipherError(f"{source.path} has {sheets}. Keep one, or for a list choose it with --sheet.")
    grid = grids[0]
    return _table(source.path, grid, _first_full_row(grid.top) if headed and not grid.plain else None)


def _filled(row: Row) -> int:
    return sum(map(bool, row[1]))


def _familiar(row: Row, wanted: set[str]) -> int:
    """The number of column names in a row that has a wanted one."""
    names = {cell.casefold() for cell in row[1]}
    return len(names & (NAMES | wanted)) if names & wanted else 0


def _named_header(top: list[Row], wanted: set[str]) -> Row | None:
    """A list may hold the word “word”, so a header must also stand apart from what is above it."""
    best, most = None, 0
    for place, row in enumerate(top):
        if (familiar := _familiar(row, wanted)) <= most:
            continue
        after_title = place <= 5 and top[place - 1][0] < row[0] - 1
        apart = all(_filled(above) < _filled(row) for above in top[:place])
        if apart or after_title or (familiar > 1 and place <= 5):
            best, most = row, familiar
        if most > 1:
            break
    return best


def _first_full_row(top: list[Row]) -> Row:
    return next((row for row in top if _filled(row) > 1), top[0])


def _table(path: Path, grid: Grid, header: Row | None) -> Table:
    if grid.plain:
        return Table(path, grid.origin, [], grid.rows, 1, plain=True)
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

    return Table(path, grid.origin, names, rows, width, sum(row[0] < line for row in grid.top))
