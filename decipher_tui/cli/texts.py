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
    warn,
    warn_if_stale,
    working,
)
from decipher_tui.cli.word_options import SOURCE_OPTIONS, chosen, sided
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.texts import reading
from decipher_tui.workbench.wording import printable
from solver import DecipherError
from solver.progress import tracked
from store.formats.source import Source
from store.texts import Line, Token

LEGEND = f"(x) is a doubtful value, {reading.UNREAD} a sign with no value, and a word with ? a doubtful pair."


@click.command()
@in_project
@click.argument("file", type=PATH, required=False)
@click.option("--word", metavar="ENTRY", help="Only the lines that attest this word.")
@sided([option for option in SOURCE_OPTIONS if option.flag != "text"], prefixes=("",))
def read(bench: Workbench, file: Path | None, word: str | None, **given: Any) -> None:
    """Read a running text under the current alphabet.

    Under each word stand its reading, its pair and the gloss. With no FILE, the text is the one that
    the lost list came from.
    """
    source = Source(file, **chosen(SOURCE_OPTIONS, "lost", given)) if file else None
    with working("Reading"):
        lines = reading.attestations(bench, word, source) if word else reading.lines(bench, source)
        if not lines:
            raise DecipherError(
                f"“{word}” stands in no line of the text."
                if word
                else "The project has no running text. Give a FILE."
            )
        printed = "\n".join(_interlinear(lines, reading.Reader.of(bench)))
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


COMMANDS = [read]
