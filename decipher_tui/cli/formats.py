"""The command that brings results out as files."""

from collections.abc import Sequence
from pathlib import Path

import click

from decipher_tui.cli.terminal import (
    PATH,
    in_project,
    narrowing,
    say_tsv,
    warn,
    warn_if_stale,
    working,
)
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.chance import shares
from decipher_tui.workbench.formats import exporting
from decipher_tui.workbench.texts import parts


@click.command()
@in_project
@click.argument("kind", type=click.Choice(list(exporting.KINDS)), metavar="KIND")
@click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="Write a file: .tsv, .csv or .xlsx. For cldf, a folder."
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@click.option("--share", help="The most pairs of which at most this share is chance: 0.05 or 5%.")
@narrowing
def export(
    bench: Workbench, kind: str, output: Path | None, force: bool, share: str | None, where: Sequence[str]
) -> None:
    """Print or save the results, a report, or what the script shows.

    \b
    KIND is one of these. Tables are unquoted TSV.
      signs, pairs, candidates, laws    the result
      words, tokens, decisions          what went into it
      positions, neighbours, affixes, paradigms, alternations, variants
                                        the script alone
      report      a page to publish: -o FILE.html or -o FILE.tex
      workbook    signs, pairs, decisions and words, for Excel
      lingpy      a word list with cognate ids and alignments, for LingPy and EDICTOR
      cldf        the same as a CLDF data set
    """
    part, asked = parts.parse(where), None if share is None else shares.parse(share)
    if output:
        with working("Exporting"):
            exporting.export(bench, kind, output, overwrite=force, part=part, share=asked)
    else:
        with working("Exporting"):
            printed = exporting.text(bench, kind, part, asked)
        say_tsv(printed)
    if kind not in exporting.WITHOUT_RESULT and bench.current_run():
        with working("Exporting"):
            standing = " ".join(f"{name}: {said}." for name, said in exporting.standing(bench, asked))
        warn(standing)
        warn_if_stale(bench)


COMMANDS = [export]
