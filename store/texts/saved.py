"""The lines and the tokens in a project."""

import json
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter

from solver.lexicon import Side
from solver.progress import tracked
from store.projects.connection import ProjectFile
from store.texts.tokens import Line, Mark, Token, TokenKind

_TOKEN_COLUMNS = "line, position, text, start, signs, entry, kind, marks"
INSERT_TOKEN = f"insert into tokens ({_TOKEN_COLUMNS}) values (?, ?, ?, ?, ?, ?, ?, ?)"


def token_rows(number: int, line: Line) -> list[tuple[object, ...]]:
    return [
        (number, position, text, start, " ".join(signs), entry or None, kind.value, int(marks))
        for position, (text, start, signs, entry, kind, marks) in enumerate(line.tokens)
    ]


def save_lines(file: ProjectFile, lines: Sequence[Line], side: Side = "lost") -> None:
    """Replace a side's running text."""
    with file.writing() as db:
        db.execute("delete from tokens where line in (select id from lines where side = ?)", (side,))
        db.execute("delete from lines where side = ?", (side,))
        numbered = list(enumerate(lines, file.value("select coalesce(max(id), 0) + 1 from lines")))
        db.executemany(
            "insert into lines (id, side, reference, text, details) values (?, ?, ?, ?, ?)",
            (
                (number, side, *line[:2], json.dumps(dict(line.details), ensure_ascii=False))
                for number, line in tracked(numbered, "saving the text")
            ),
        )
        db.executemany(
            INSERT_TOKEN,
            (row for each in tracked(numbered, "saving the tokens") for row in token_rows(*each)),
        )


def amend_tokens(
    file: ProjectFile, chosen: Collection[int], amend: Callable[[int, list[Token]], tuple[Token, ...]]
) -> None:
    """Of some lines of the lost text, each known by the number of lines before it."""
    with file.writing() as db:
        first = file.value("select min(id) from lines where side = 'lost'")
        sql = f"select {_TOKEN_COLUMNS} from tokens where line = ? order by position"
        for number in tracked(sorted(chosen), "saving the tokens"):
            tokens = amend(number, [_token(*row[2:]) for row in db.execute(sql, (first + number,))])
            db.execute("delete from tokens where line = ?", (first + number,))
            db.executemany(INSERT_TOKEN, token_rows(first + number, Line("", "", (), tokens)))


def _token(text: str, start: int, signs: str, entry: str | None, kind: str, marks: int) -> Token:
    return Token(text, start, tuple(signs.split()), entry or "", TokenKind(kind), Mark(marks))


def size(file: ProjectFile) -> int:
    """The lost text's number of lines."""
    return int(file.value("select count(*) from lines where side = 'lost'"))


def lines(file: ProjectFile, side: Side = "lost") -> list[Line]:
    @cache
    def details(saved: str) -> tuple[tuple[str, str], ...]:
        return tuple(json.loads(saved).items())

    token = cache(_token)
    with file.reading():
        found = file.rows(
            "select id, reference, text, details from lines where side = ? order by id", (side,)
        )
        if not found:
            return []
        sql = f"select {_TOKEN_COLUMNS} from tokens where line between ? and ? order by line, position"
        with file.streaming(sql, (found[0][0], found[-1][0]), "loading the text", 4 * len(found)) as rows:
            tokens = {
                key: tuple([token(*row[2:]) for row in line]) for key, line in groupby(rows, itemgetter(0))
            }
    return [
        Line(reference, text, details(saved), tokens.get(key, ())) for key, reference, text, saved in found
    ]
