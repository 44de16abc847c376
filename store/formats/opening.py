"""Which format a file has, and the table that it holds."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from solver.errors import DecipherError
from store.formats import cldf, delimited, lift, lingpy, survey_sheet, tables, toolbox, workbook
from store.formats.files import TextFile, stamp, tidy
from store.formats.source import Source
from store.formats.tables import Grid, Row, Table, first_full_row, headed_grids, only_grid, under_header

_FILES_KEPT = 4


def _parse(source: Source) -> Table | list[Grid]:
    """A format that says what its fields mean gives a table. The others give cells."""
    path = source.path
    if cldf.is_cldf(path):
        return cldf.read(path)
    if path.suffix.lower() == lift.SUFFIX:
        return lift.read(path)
    if path.suffix.lower() in workbook.SUFFIXES:
        grids = list(workbook.read(path, source.sheet))
    elif toolbox.is_toolbox(file := TextFile.read(path, source.encoding)):
        return toolbox.read(file)
    else:
        grids = [delimited.read(file)]
    if not (grids := [lingpy.without_blocks(grid) for grid in grids if grid.top]):
        raise DecipherError(f"{path} is empty.")
    return grids


def _contents(source: Source) -> Table | list[Grid]:
    key = source.path, source.sheet, source.encoding, stamp(source.path)
    if (contents := source.opened.get(key)) is None:
        contents = source.opened[key] = _parse(source)
        for old in list(source.opened)[:-_FILES_KEPT]:
            source.opened.pop(old, None)
    return contents


def is_cog(path: Path) -> bool:
    return path.suffix.lower() == ".cog"


def is_number(column: str) -> bool:
    return column.isdecimal() and len(column) < 10


def open_columns(path: Path, wanted: Collection[str], headed: bool = False) -> Table:
    """The table whose header names a `wanted` column. Of several sheets, the one with most familiar names.

    Failing that, the file's only table: with its first full row as the header if it is `headed`.
    """
    if isinstance(grids := _contents(Source(path)), Table):
        return grids
    if found := headed_grids(grids, wanted):
        return under_header(path, *max(found, key=lambda each: tables.familiar(each[1], wanted)))
    grid = only_grid(path, grids)
    return under_header(path, grid, first_full_row(grid) if headed and not grid.plain else None)


def open_words(source: Source) -> Table:
    """A table of words, or of running text."""
    path, chosen = source.path, tidy(source.column)
    if isinstance(grids := _contents(source), Table):
        return grids
    named = [chosen] if chosen and not is_number(chosen) else []
    found = headed_grids(grids, [*tables.WORD, *tables.TEXT, *tables.SEGMENTS, *named])
    if source.header is not False and found and not is_cog(path):
        ranks = [_rank(*each, chosen) for each in found]
        found = [each for each, rank in zip(found, ranks, strict=True) if rank == max(ranks)]
        table = under_header(path, only_grid(path, [grid for grid, _ in found]), found[0][1])
        return survey_sheet.with_meanings(table, source)
    grid = only_grid(path, grids)
    bare = under_header(path, grid, None)
    if source.header is False:
        return bare
    if is_cog(path):
        return under_header(path, grid, None if grid.plain else first_full_row(grid))
    if not source.header:
        if source.running_text and not chosen:
            return _as_text(bare, grid)
        if is_number(chosen) or (bare.width == 1 and not _heads_list(grid, chosen)):
            return bare
    return survey_sheet.with_meanings(under_header(path, grid, first_full_row(grid)), source)


def _rank(grid: Grid, header: Row, chosen: str) -> tuple[bool, bool]:
    """Of several sheets, the one that names the chosen language, and then the one with a column of words."""
    names = {cell.casefold() for _, cells in grid.top for cell in cells}
    has_words = tables.familiar(header, tables.WORD + tables.TEXT) > 0
    return bool(chosen) and chosen.casefold() in names, has_words


def _heads_list(grid: Grid, chosen: str) -> bool:
    """Whether a list's first line names it. In a list of English words, “form” is one among its like."""
    first = grid.top[0][1][0].casefold()
    if chosen and first == chosen.casefold():
        return True
    return first in tables.WORD and {cells[0].casefold() for _, cells in grid.rows()} & tables.NAMES == {
        first
    }


def _as_text(table: Table, grid: Grid) -> Table:
    """With no header, a separator is part of the text, unless it follows a reference."""
    numbered = [bool(re.search(r"\d", cells[0]) and any(cells[1:])) for _, cells in grid.top]
    if table.width < 2 or sum(numbered) < 0.8 * (len(numbered) - 1) or not any(numbered):
        start, header = 0, []
    else:
        start, header = 1, ["reference", "text"]
    title = grid.top[0][0] if start and not numbered[0] else 0

    def rows() -> Iterator[Row]:
        for number, cells in grid.rows():
            if number > title:
                yield number, [*cells[:start], grid.separator.join(filter(None, cells[start:]))]

    return replace(table, header=header, rows=rows, width=start + 1, plain=not start, skipped=bool(title))
