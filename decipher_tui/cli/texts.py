"""Commands that read a text."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from decipher_tui.cli.terminal import (
    PATH,
    aligned,
    in_project,
    narrowing,
    say_tsv,
    table,
    warn,
    warn_if_stale,
    working,
)
from decipher_tui.cli.word_options import SOURCE_OPTIONS, chosen, sided
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.decisions import hunches
from decipher_tui.workbench.texts import concordance, parts, reading
from decipher_tui.workbench.wording import counted, printable
from solver import DecipherError
from solver.progress import tracked
from store.formats.delimited import as_tsv
from store.formats.source import Source
from store.formats.tables import Sheet
from store.texts import Line, Token

LEGEND = f"(x) is a hunch or a doubtful value, {reading.UNREAD} a sign with none, and ? a doubtful pair."


@click.command()
@in_project
@click.argument("file", type=PATH, required=False)
@click.option("--word", metavar="ENTRY", help="Only the lines that attest this word.")
@click.option("--values", metavar="FILE|same", help="Try these hunches, without keeping them.")
@sided([option for option in SOURCE_OPTIONS if option.flag != "text"], prefixes=("",))
def read(
    bench: Workbench,
    file: Path | None,
    word: str | None,
    values: str | None,
    **given: Any,
) -> None:
    """Read a running text under the current alphabet, or by your hunches.

    Under each word stand its reading, its pair and the gloss. With no FILE, the text is the one that
    the lost list came from.
    """
    options = chosen(SOURCE_OPTIONS, "lost", given)
    source, part = (Source(file, **options), ()) if file else (None, options.get("where", ()))
    with working("Reading"):
        lines = reading.attestations(bench, word, source) if word else reading.lines(bench, source)
        if not lines:
            raise DecipherError(
                f"“{word}” stands in no line of the text."
                if word
                else "The project has no running text. Give a FILE."
            )
        reader = reading.Reader.of(bench, hunches.from_table(bench, values)[0] if values else ())
        printed = "\n".join(_interlinear([*parts.narrowed(lines, part).values()], reader))
    click.echo(printed)
    warn(LEGEND)
    warn_if_stale(bench)


def _interlinear(lines: Sequence[Line], reader: reading.Reader) -> Iterator[str]:
    @cache
    def column(token: Token) -> list[str]:
        word = reader.read(token)
        match = word.analysis(partial(reader.joined, token))
        return [token.text, str(word), match, word.gloss and f"‘{word.gloss}’"]

    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for line in tracked(lines, "reading the lines"):
        yield printable(line.reference)
        for columns in _wrapped([column(token._replace(start=0)) for token in line.tokens], room):
            yield from aligned(filter(any, zip(*columns, strict=True)), indent="  ")
            yield ""


def _wrapped(columns: list[list[str]], room: int) -> Iterator[list[list[str]]]:
    """As many words at a time as fit the terminal."""
    from rich.cells import cell_len

    row: list[list[str]] = []
    used = 0
    for column in columns:
        width = 2 + max(map(cell_len, column))
        if row and used + width > room:
            yield row
            row, used = [], 0
        row.append(column)
        used += width
    yield row


@click.command()
@in_project
@click.argument("pattern")
@narrowing
def find(bench: Workbench, pattern: str, where: Sequence[str]) -> None:
    """List each token that fits a pattern, in its line.

    `*` is any signs or none, and `?` is one: quote them for the shell. Write a sign as it stands, by
    your name for it, as `#12` by its number, or by its name in Unicode, such as `jo`. A pattern that
    begins with `=` is over values, which you may also spell by their sounds.
    """
    with working("Finding"):
        found = concordance.find(bench, pattern, parts.parse(where))
        rows = [[str(cell) for cell in row] for row in found.rows]
    if sys.stdout.isatty() and rows:
        _say_in_context(rows)
    else:
        say_tsv(as_tsv(Sheet(found.name, found.header, rows)))
    if sys.stderr.isatty() or not rows:
        warn(f"{counted(len(rows), 'token')} of {counted(len({row[2] for row in rows}), 'form')}.")


def _say_in_context(rows: list[list[str]]) -> None:
    """The words one below the other, with as much of each line as fits."""
    from rich.cells import cell_len, set_cell_size

    fixed = sum(max(cell_len(row[at]) for row in rows) for at in (0, 2))
    room = max(8, (shutil.get_terminal_size().columns - fixed - 10) // 2)

    def tail(text: str) -> str:
        return set_cell_size(text[::-1], room)[::-1]

    table(
        (reference, tail(before), "│ " + word, "│ " + set_cell_size(after, room))
        for reference, before, word, after, *_ in rows
    )


COMMANDS = [read, find]
