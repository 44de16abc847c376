"""The words of a list, as its file gives them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from operator import itemgetter
from typing import NamedTuple, cast, get_args

from solver.errors import DecipherError
from solver.lexicon import Intact
from store.formats import tables
from store.formats.files import some
from store.formats.lingpy import sounds
from store.formats.opening import is_cog, is_number
from store.formats.workbook import DateCell, ErrorCell
from store.words.selection import Selection

MAX_COUNT = 10**15

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,4}")
_NUMBER = re.compile(r"\d{1,12}(?:\.\d{1,12})?(?:[eE][+-]?0?\d)?")
_NO_SET = ("na", "n/a", "#n/a", "nan")
_GAP = re.compile(r"[-–—?…]+|\.{3}")
# The columns that only our own export of words has.
_OWN = ("signs", "fragment", "intact", "illegible")


class Record(NamedTuple):
    text: str
    line: int = 0
    segments: str = ""
    glosses: tuple[str, ...] = ()
    frequency: int = 0
    sources: tuple[str, ...] = ()
    fragment: bool = False
    intact: Intact = ""
    ids: tuple[str, ...] = ()
    cognate_sets: tuple[str, ...] = ()


def read_records(selection: Selection, reverse: bool = False) -> Iterator[Record]:
    """With `reverse`, the signs of our own exports are turned to run as the stored words do."""
    table, column = selection.table, selection.column
    if table.plain:
        yield from (Record(cells[0], line) for line, cells in selection.rows())
        return
    one_list, gloss_at, sets_at = (
        column == table.word_column,
        table.gloss_column,
        table.find(*tables.COGNATE_SET),
    )
    places = [
        gloss_at,
        sets_at,
        *(table.find(*names) for names in (tables.COUNT, tables.REFERENCE, tables.ID)),
    ]
    places.append(table.find(*tables.SEGMENTS) if one_list else None)  # They spell no other column.
    places += [table.find(name) if table.find("entry") == column else None for name in _OWN]
    # A missing column is read from an empty cell that is put at the end of each row.
    pick = itemgetter(column, *(-1 if place is None else place for place in places))
    # The words in a row of a survey share a meaning, which does not make them cognate.
    by_row = sets_at is None and table.language_column is None and (gloss_at is None or is_cog(table.path))
    by_concept, partial = (sets_at == table.find(name) for name in ("cognacy", "cogids"))
    uncounted, errors, total = [], [], 0
    for line, cells in selection.rows():
        text, gloss, cognates, count, source, ids, tokens, signs, fragment, intact, illegible = pick(
            [*cells, ""]
        )
        if isinstance(text, DateCell):
            raise DecipherError(
                f"{table.path}, line {line}: the spreadsheet has turned a word into the date or time "
                f"{text}. Format the column as text, and type the word again."
            )
        if isinstance(text, ErrorCell):
            errors.append(f"{text} (line {line})")
            continue
        segments = tokens and sounds(tokens)
        if signs:
            segments = "|".join(" ".join(word.split()[:: -1 if reverse else 1]) for word in signs.split("|"))
        elif table.width > 1 and (_GAP.fullmatch(text) or (text == "_" and not one_list and table.header)):
            continue
        if not (text := text or segments):
            continue
        frequency = _whole_number(count) if count else 0
        if frequency is None:
            uncounted.append(f"“{count}” (line {line})")
        elif frequency == total > 0 and text.casefold().rstrip(":") in ("total", "sum"):
            selection.notes.append(f"Line {line} is the total of the counts, and was left out.")
            continue
        total += frequency or 0
        # Two sheets have no row in common.
        concept = concept_key(gloss) if by_concept else ""
        sets = (f"{table.origin} {line}",) if by_row else _cognate_sets(cognates, concept, partial)
        selection.illegible.update(illegible.split())
        yield Record(
            *(text, line, segments, _parts(gloss), frequency or 0, _parts(source)),
            fragment=fragment.casefold() in ("yes", "true", "1"),
            intact=cast(Intact, intact if intact in get_args(Intact) else ""),
            ids=_parts(ids),
            cognate_sets=sets,
        )
    if errors:
        selection.notes.append(
            f"Rows with an error in place of the word were left out: {some(errors, 10)}. A word that "
            "begins with - or = is taken for a formula, unless its column is formatted as text."
        )
    if uncounted:
        selection.notes.append(f"Counts that are not whole numbers were left out: {some(uncounted)}.")


def concept_key(gloss: str) -> str:
    """Senses would not do, since `we (incl.)` and `we (excl.)` are two concepts."""
    return gloss.casefold().rstrip(".")


def _cognate_sets(cell: str, concept: str, partial: bool) -> tuple[str, ...]:
    """Words with an id for each morpheme are cognate if all their ids are the same."""
    names = [name for name in (cell.split() if partial else _parts(cell)) if name != "0"]
    names = [name for name in names if not _GAP.fullmatch(name) and name.casefold() not in _NO_SET]
    return tuple(concept + name for name in (["+".join(names)] if partial else names) if name)


def _parts(cell: str) -> tuple[str, ...]:
    if "|" not in cell:
        return (cell,) if cell and not isinstance(cell, ErrorCell) else ()
    return tuple(filter(None, map(str.strip, cell.split("|"))))


def _whole_number(cell: str) -> int | None:
    if is_number(cell):
        return int(cell)
    if _THOUSANDS.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    if _NUMBER.fullmatch(cell) and (number := Decimal(cell)) == int(number) and number < MAX_COUNT:
        return int(number)
    return None
