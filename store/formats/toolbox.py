"""Toolbox and Shoebox files: fields that begin with a backslash and a marker."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from store.formats.files import TextFile, tidy
from store.formats.tables import Row, Table

_FIELD = re.compile(r"\ufeff?\s*\\(\w+)(?:\s+(.*))?", re.DOTALL)
_HEADWORDS = ("lx", "lex", "lexeme", "w")
# The first kind that a word has gives its glosses.
_GLOSSES = [re.compile(marker) for marker in (r"ge|gl?|g_\w+", r"de?|d_\w+", "g[nr]", "d[nr]")]


def is_toolbox(file: TextFile) -> bool:
    """An ASCII transliteration may begin a word with a backslash, but not most of its lines."""
    top = [_FIELD.match(line) for line in islice(filter(str.strip, file), 20)]
    return bool(top and top[0] and 2 * sum(bool(field and field[2]) for field in top) >= len(top))


def _fields(file: TextFile) -> list[tuple[int, str, str]]:
    fields: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(file, 1):
        if field := _FIELD.match(line):
            fields.append((number, field[1], [field[2] or ""]))
        elif fields:
            fields[-1][2].append(line)
    return [
        (n, marker, tidy(" ".join("".join(text).split()))) for n, marker, text in fields if marker[0] != "_"
    ]


def read(file: TextFile) -> Table:
    """A dictionary's headwords and subentries, or an interlinear text's lines."""
    fields = _fields(file)
    markers = list(dict.fromkeys(marker for _, marker, _ in fields))
    head = next((marker for marker in _HEADWORDS if marker in markers), None)
    if head is None and "tx" in markers:
        header, rows = ["reference", "text"], _lines(fields)
    else:
        header, rows = ["word", "gloss", "id"], _words(fields, {head or "".join(markers[:1]), "se"})
    return replace(Table.of(file.path, f"Toolbox, {file.encoding}", header, rows), guessed=file.guessed)


def _lines(fields: list[tuple[int, str, str]]) -> Iterator[Row]:
    reference = ""
    for number, marker, value in fields:
        if marker == "ref":
            reference = value
        elif marker == "tx":
            yield number, [reference, value]


def _words(fields: list[tuple[int, str, str]], heads: set[str]) -> Iterator[Row]:
    starts = [place for place, (_, marker, _) in enumerate(fields) if marker in heads]
    for start, end in zip(starts, [*starts[1:], len(fields)], strict=False):
        (number, _, word), *rest = fields[start:end]
        glosses = (
            [value for _, marker, value in rest if value and kind.fullmatch(marker)] for kind in _GLOSSES
        )
        key = next((value for _, marker, value in rest if marker in ("id", "guid", "uuid")), "")
        yield number, [word, "|".join(next(filter(None, glosses), [])), key]
