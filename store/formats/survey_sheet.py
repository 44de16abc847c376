"""A survey sheet: a word for each meaning in each language, with the languages as columns or as rows."""

from dataclasses import replace

from store.formats import tables
from store.formats.files import tidy
from store.formats.source import Source
from store.formats.tables import Table
from store.options import option

_PROMPTS = ("english", "eng", "item", "prompt")
_LECTS = (*tables.LANGUAGE[1:], "languages", "dialect", "variety", "village", "lect")


def with_meanings(table: Table, source: Source) -> Table:
    """The table with a column for each language, and its meanings under “gloss”."""
    if source.gloss:
        return _glossed(table, table.require(tidy(source.gloss)))
    if table.width < (3 if table.word_column is None else 2) or table.gloss_column is not None:
        return table
    prompt = table.find(*_PROMPTS)
    if prompt is not None and prompt != table.find(tidy(source.column)):
        remark = f"The column “{table.header[prompt]}” is read as the meanings."
        return replace(_glossed(table, prompt), remarks=(remark,))
    # The first column of labels, after any that number the rows.
    columns = ([cells[place] for cells in table.top if cells[place]] for place in range(table.width))
    corner = next((place for place, cells in enumerate(columns) if not all(map(str.isdecimal, cells))), None)
    if corner is None or table.word_column is not None:
        return table
    name = table.header[corner].casefold()
    if name in _LECTS or (not name and _rows_are_languages(table, corner)):
        return _turned(table, corner)
    for place in range(corner, table.width):
        # Elsewhere than in the corner, a column with few cells holds someone's remarks.
        if not table.header[place] and (place == corner or all(cells[place] for cells in table.top)):
            remark = "The column with no name is read as the meanings."
            return replace(_glossed(table, place), remarks=(remark,))
    return table


def _glossed(table: Table, column: int) -> Table:
    return replace(
        table,
        header=[
            "gloss" if place == column else "" if name.casefold() == "gloss" else name
            for place, name in enumerate(table.header)
        ],
    )


def _rows_are_languages(table: Table, corner: int) -> bool:
    """Languages have capitals where meanings have none, and there are fewer of them."""
    across, down = list(filter(None, table.header)), [cells[corner] for cells in table.top if cells[corner]]

    def rank(labels: list[str]) -> tuple[bool, int]:
        return 2 * sum(label[0].isupper() for label in labels) > len(labels), -len(labels)

    return rank(down) > rank(across)


def _turned(table: Table, corner: int) -> Table:
    rows = [cells for _, cells in table.rows()]
    header = ["gloss", *(cells[corner] for cells in rows)]
    turned = [
        (0, [table.header[place], *(cells[place] for cells in rows)])
        for place in range(corner + 1, table.width)
        if table.header[place].casefold() not in (*tables.REMARKS[:4], *tables.REFERENCE)
    ]
    remark = (
        "Each row is read as a language, and each column as a meaning. "
        f"If the meanings are in a column, head it “gloss” or name it with {option('gloss', 'COLUMN')}."
    )
    return replace(table, header=header, rows=turned.__iter__, width=len(header), remarks=(remark,))
