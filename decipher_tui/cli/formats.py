"""The command that brings results out as files."""

from pathlib import Path

import click

from decipher_tui.cli.terminal import (
    PATH,
    in_project,
    say_tsv,
    warn_if_stale,
    working,
)
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.formats import exporting


@click.command()
@in_project
@click.argument("kind", type=click.Choice(list(exporting.KINDS)))
@click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="Write a file: .tsv, .csv or .xlsx. For cldf, a folder."
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def export(bench: Workbench, kind: str, output: Path | None, force: bool) -> None:
    """Print or save the results, the words or the decisions.

    Tables are unquoted TSV. `workbook` holds signs, pairs, decisions and words, and `lingpy` is a
    word list with cognate ids and alignments, for LingPy and EDICTOR. `cldf` is the same as a CLDF
    data set, and `tokens` has every word of the running text.
    """
    if output:
        with working("Exporting"):
            exporting.export(bench, kind, output, overwrite=force)
    else:
        with working("Exporting"):
            printed = exporting.text(bench, kind)
        say_tsv(printed)
    if kind not in ("words", "tokens", "decisions"):
        warn_if_stale(bench)


COMMANDS = [export]
