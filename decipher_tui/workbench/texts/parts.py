"""A part of the text, chosen by the edition's columns: a site, a scribe, or a series of tablets."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from decipher_tui.workbench.words.lookup import normal
from solver import DecipherError
from store.formats.files import some
from store.texts import Line

REFERENCE = "reference"

# Pairs of a column and a value, in which `*` and `?` are wild. A line must fit one value of each column.
Part = tuple[tuple[str, str], ...]


def parse(conditions: Iterable[str]) -> Part:
    """From `site=Knossos` and the like."""
    split = [normal(condition).partition("=") for condition in conditions]
    if wrong := [column for column, equals, _ in split if not equals]:
        raise DecipherError(f"Write “{wrong[0]}” with its column, as in site=Knossos or reference=KN*.")
    return tuple((column.strip(), value.strip()) for column, _, value in split)


def describe(part: Part) -> str:
    return ", ".join(f"{column} {value}" for column, value in part)


def columns(lines: Iterable[Line]) -> dict[str, Counter[str]]:
    """Each column beside the reference, with the number of lines that have each value."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for details, count in Counter(line.details for line in lines).items():
        for column, value in details:
            if value:
                found[column][value] += count
    return dict(found)


def narrowed(lines: Sequence[Line], part: Part) -> dict[int, Line]:
    """The lines of the part, by their places in the whole."""
    if part and not lines:
        raise DecipherError("Only a running text has columns to narrow it by, and this project has none.")
    values = columns(lines) | {REFERENCE: Counter(line.reference for line in lines)} if part else {}
    names = {column.casefold(): column for column in values}
    wanted: dict[str, set[str]] = defaultdict(set)
    for typed, value in part:
        if not (column := names.get(typed.casefold())):
            raise DecipherError(f"The text has no column “{typed}”. It has: {some(list(values))}.")
        pattern = value.casefold().replace("[", "[[]")  # References have brackets of their own.
        fitting = {one for one in values[column] if fnmatchcase(one.casefold(), pattern)}
        if not fitting:
            commonest = [one for one, _ in values[column].most_common()]
            raise DecipherError(f"No line has “{value}” as its {column}. Some have: {some(commonest)}.")
        wanted[column] |= {value} if value in fitting else fitting
    kept = dict(enumerate(lines))
    for column, fitting in wanted.items():
        kept = {
            place: line
            for place, line in kept.items()
            if (dict(line.details) | {REFERENCE: line.reference}).get(column) in fitting
        }
    if part and not kept:
        raise DecipherError(f"No line has {describe(part)} together.")
    return kept
