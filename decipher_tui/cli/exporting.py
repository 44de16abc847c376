"""Commands that bring results out: as files, and as the reading of a text."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import click

from decipher_tui.cli.sides import SOURCE_OPTIONS, chosen, sided
from decipher_tui.cli.terminal import (
    PATH,
    aligned,
    in_project,
    say_tsv,
    warn,
    warn_if_stale,
    working,
)
from decipher_tui.workbench import Workbench, exporting, text
from decipher_tui.workbench.wording import printable
from solver import DecipherError
from store.reading import Source
from store.waiting import tracked

LEGEND = f"(x) is a doubtful value, {text.UNREAD} a sign with no value, and ? after a word a doubtful pair."


@click.command()
@in_project
@click.argument("kind", type=click.Choice(list(exporting.KINDS)))
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write a file: .tsv, .csv or .xlsx.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def export(bench: Workbench, kind: str, output: Path | None, force: bool) -> None:
    """Print or save the results, the words or the decisions.

    Tables are unquoted TSV. `workbook` holds signs, pairs, decisions and words, and `lingpy` is a
    word list with cognate ids and alignments, for LingPy and EDICTOR.
    """
    if output:
        with working("Exporting"):
            exporting.export(bench, kind, output, overwrite=force)
    else:
        with working("Exporting"):
            printed = exporting.text(bench, kind)
        say_tsv(printed)
    if kind not in ("words", "decisions"):
        warn_if_stale(bench)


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
        lines = text.attestations(bench, word, source) if word else text.lines(bench, source)
        if not lines:
            raise DecipherError(
                f"“{word}” stands in no line of the text."
                if word
                else "The project has no running text. Give a FILE."
            )
        printed = "\n".join(_interlinear(lines, text.Reader.of(bench)))
    click.echo(printed)
    warn(LEGEND)
    warn_if_stale(bench)


def _interlinear(lines: Sequence[text.TextLine], reader: text.Reader) -> Iterator[str]:
    @cache
    def column(token: text.Token) -> list[str]:
        reading = reader.read(token)
        match = reading.match + ("?" if reading.doubtful else "")
        return [token.text, str(reading), match, reading.gloss and f"‘{reading.gloss}’"]

    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for line in tracked(lines, "reading the lines"):
        yield printable(line.reference)
        for columns in _wrapped(list(map(column, line.tokens)), room):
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


COMMANDS = [export, read]
