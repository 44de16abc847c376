"""The rows and the column of a table that hold one side's words or text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from solver.errors import DecipherError
from store.formats import tables
from store.formats.files import some, stem, tidy
from store.formats.opening import is_cog, is_number
from store.formats.source import Source
from store.formats.tables import Row, Table
from store.options import option
from store.texts.dividers import SEPARATORS
from store.texts.tokens import Line
from store.texts.undivided import too_long_for_words
from store.words.splitter import LISTED, Splitter, listed_forms
from store.words.splitting import Splitting, plain_mode


@dataclass
class Selection:
    """Reading it fills in the last two fields."""

    table: Table
    column: int
    name: str
    filters: dict[int, set[str]]
    running_text: bool
    remarks: list[str]
    illegible: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def rows(self) -> Iterator[Row]:
        if not self.filters:
            yield from self.table.rows()
            return
        filters, language, unnamed = self.filters.items(), self.table.language_column, []
        for line, cells in self.table.rows():
            if all(cells[column].casefold() in values for column, values in filters):
                yield line, cells
            elif language is not None and cells[self.column] and not cells[language]:
                unnamed.append(f"“{cells[self.column]}” (line {line})")
        if unnamed:
            self.notes.append(f"Words with no language were left out: {some(unnamed)}.")

    def lines(self) -> Iterator[Line]:
        """A running text, with the edition's other columns."""
        place = self.table.find(*tables.INSCRIPTION, *tables.ID, "source")
        if place is None and self.column > 0:
            place = 0
        others = [(at, name) for at, name in enumerate(self.table.header) if at not in (place, self.column)]
        for _, cells in self.rows():
            text = cells[self.column]
            if text := " ".join(filter(None, listed_forms(text))) if LISTED.match(text) else text:
                reference = "" if place is None else cells[place].replace("|", "/")
                yield Line(
                    reference, text, tuple((name, cells[at]) for at, name in others if name and cells[at])
                )


def select(table: Table, source: Source, splitting: Splitting, side: str) -> Selection:
    filters = defaultdict(set)
    for name, value in source.where:
        filters[table.require(tidy(name))].add(tidy(value).casefold())
    column, name = table.word_column, stem(source.path)
    chosen, language = tidy(source.column), table.language_column
    if chosen and (named := table.find(chosen)) is not None:
        column, chosen = named, ""
        name = name if table.header[named].casefold() in tables.NAMES else table.header[named]
    elif is_number(chosen) and language is None and not table.plain:
        if not 0 < int(chosen) <= table.width:
            raise DecipherError(f"{table.path} has no column {chosen}: it has {table.width}.")
        column, chosen = int(chosen) - 1, ""
    if language is not None and language not in filters:
        found = _language(table, language, chosen, side)
        filters[language], name = {found.casefold()}, found if found != side else name
    elif chosen:
        table.require(chosen)
    if column is None:
        column = _unnamed_column(table, side)
    remarks, running_text = list(table.remarks), source.running_text
    if running_text is None and not (running_text := _is_headed_as_text(table, column)):
        listlike = table.gloss_column is not None or table.find(*tables.WORD, *tables.SEGMENTS) == column
        top = [cells[column] for cells in table.top if cells[column]]
        if not (listlike or is_cog(table.path) or splitting.split_cells):
            running_text = _looks_like_text(top, splitting)
            if not running_text and side == "lost" and _looks_undivided(top, splitting):
                return Selection(table, column, stem(source.path), dict(filters), True, remarks)
        if running_text:
            name = stem(source.path)
            remarks.append(f"Its lines hold several words. {option('no-text', side=side)} reads each as one.")
    return Selection(table, column, name, dict(filters), running_text, remarks)


def _unnamed_column(table: Table, side: str) -> int:
    if table.width == 1 or not table.header:
        return 0
    if (column := table.find(side)) is not None:
        return column
    if table.gloss_column is not None and len(names := table.languages()) == 1:
        return table.require(names[0])
    raise DecipherError(
        f"Which column of {table.path} holds the {side} words? Its first row has "
        f"{some(list(filter(None, table.header)), 12)}. Choose with {option('column', 'NAME', side)}. "
        "A file with no header takes a column's number."
    )


def _is_headed_as_text(table: Table, column: int) -> bool:
    """A word list, too, may call its column “transliteration”, but it names no inscriptions."""
    if table.find(*tables.INSCRIPTION) is not None:
        return column == table.find(*tables.TEXT)
    return column == table.find("text") and table.gloss_column is None and table.find(*tables.COUNT) is None


def _looks_like_text(cells: Sequence[str], splitting: Splitting) -> bool:
    import regex

    def most(pattern: str) -> bool:
        return 2 * sum(map(bool, map(regex.compile(pattern, regex.V1).search, cells))) > len(cells)

    # A middle dot between short stretches is more likely a length mark, or parts a word's syllables.
    if most(LISTED.pattern) or most(rf"\S\s*[{SEPARATORS}--[·‧]]\s*\S|\S [·•.] \S|\w{{5}}[·•]\w+[·•]"):
        return True
    if splitting.signs == "spaces":
        return False
    words = [word for cell in cells for word in re.sub(r"[,;|~/] *", "", cell).split()]
    # Spaced signs are short, and much of a length.
    lengths = [len(regex.findall(r"[\p{L}\p{Co}--\p{Lm}]", word, regex.V1)) for word in words]
    long, varied = (sum(length >= least for length in lengths) for least in (4, 3))
    wordlike = 4 * long >= len(words) or (3 * varied >= len(words) and len(set(map(len, words))) > 2)
    return (len(words) >= 2.5 * len(cells) and wordlike) or most(r"\w-\w+ \S+-\w")


def _looks_undivided(cells: Sequence[str], splitting: Splitting) -> bool:
    if splitting.undivided is not None:
        return splitting.undivided
    signs = Splitter(replace(splitting, signs=splitting.signs or plain_mode(cells))).sign_pattern.findall
    return too_long_for_words([len(signs(word)) for cell in cells for word in cell.split("|")])


def _language(table: Table, column: int, chosen: str, side: str) -> str:
    wanted, key = (chosen or side).casefold(), table.find("language_id")
    for _, cells in table.rows():
        if wanted in (cells[column].casefold(), cells[column if key is None else key].casefold()):
            return cells[column]
    names = table.languages()
    if len(names) <= 1 and not chosen:
        return "".join(names)
    problem = f"has no language “{chosen}”" if chosen else f"holds {len(names)} languages"
    raise DecipherError(
        f"{table.path} {problem}. Choose with {option('column', 'NAME', side)}. It has {some(names, 200)}."
    )
