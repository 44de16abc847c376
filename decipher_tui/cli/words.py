"""Commands that bring words in."""

from dataclasses import replace
from itertools import permutations
from pathlib import Path
from typing import Any

import click

from decipher_tui.cli.terminal import PATH, in_project, say, table, warn_if_stale, working
from decipher_tui.cli.word_options import (
    ONE_SIDE,
    SOURCE_OPTIONS,
    SPLITTING_OPTIONS,
    Command,
    Options,
    chosen,
    own_flags,
    sided,
)
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.words import importing, sounds
from solver.lexicon import SIDES, Side
from store.formats.source import Source
from store.words.splitting import Splitting

SAMPLE = 8


def _reads_lists(command: Command) -> Command:
    for option in reversed(
        [
            click.option("--lost", metavar="FILE", help="The lost list. After --table, its language."),
            click.option("--known", metavar="FILE", help="The known list. After --table, its language."),
            click.option(
                "--table", type=PATH, metavar="FILE", help="Both lists: .cog, LingPy, CLDF or a sheet."
            ),
            click.option("--gold", type=PATH, metavar="FILE", help="Right pairs, to measure runs against."),
            click.option("--gold-alphabet", type=PATH, metavar="FILE", help="Right mappings, likewise."),
            sided(SOURCE_OPTIONS),
        ]
    ):
        command = option(command)
    return command


_previews = click.option("--preview", is_flag=True, help="Show how the words split, and save nothing.")


def _sources(given: Options) -> tuple[Source | None, Source | None]:
    if path := given["table"]:
        both = Source(path)
        lost, known = (
            replace(replace(both, column=given[side] or ""), **chosen(SOURCE_OPTIONS, side, given))
            for side in SIDES
        )
        with working("Importing"):
            return importing.from_table(lost, known)
    lost_file, known_file = (
        Source(Path(given[side]), **chosen(SOURCE_OPTIONS, side, given)) if given[side] else None
        for side in SIDES
    )
    return lost_file, known_file


def _splitting(side: Side, given: Options, bench: Workbench | None = None) -> Splitting:
    old, changes = (
        importing.splitting(bench, side) if bench else Splitting(),
        chosen(SPLITTING_OPTIONS, side, given),
    )
    # Each word on a sign joins the earlier ones, and overrules them.
    for name, opposite in permutations(("logograms", "not_logograms")):
        if changes.get(name):
            changes[name] = tuple(dict.fromkeys(getattr(old, name) + changes[name]))
            kept: Options = {opposite: tuple(s for s in getattr(old, opposite) if s not in changes[name])}
            old = replace(old, **kept)
    return replace(old, **changes)


def _report(summary: importing.Summary, preview: bool) -> None:
    for line in summary.lines():
        say(line)
    for side, found in summary.lists.items() if preview else ():
        say()
        sample = found.lexicon.entries[:: len(found.lexicon.entries) // SAMPLE + 1]
        table([(side, "signs"), *((one.text, " | ".join(map(" ".join, one.variants))) for one in sample)])


def _update(bench: Workbench, plan: importing.Import, preview: bool) -> None:
    with working("Importing"):
        summary = importing.preview(plan, bench) if preview else importing.update(bench, plan)
    _report(summary, preview)
    warn_if_stale(bench)


@click.command(epilog=ONE_SIDE)
@click.argument("project", type=PATH)
@_reads_lists
@sided(SPLITTING_OPTIONS)
@_previews
def new(project: Path, preview: bool, **given: Any) -> None:
    """Make a project from two word lists, from one table, or from a script alone."""
    lost, known = _sources(given)
    if not lost:
        raise click.UsageError(
            "Give --lost FILE, with --known FILE if you have a language in mind, or --table FILE."
        )
    splittings = _splitting("lost", given), _splitting("known", given)
    plan = importing.Import(lost, known, *splittings, given["gold"], given["gold_alphabet"])
    with working("Importing"):
        summary = importing.preview(plan) if preview else importing.create(project, plan)
    _report(summary, preview)
    if not known:
        say("Known: none yet. `decipher script` studies the signs, and `decipher add --known` adds one.")


@click.command(epilog=ONE_SIDE)
@in_project
@_reads_lists
@sided(SPLITTING_OPTIONS)
@_previews
def add(bench: Workbench, preview: bool, **given: Any) -> None:
    """Add words or gold to a project.

    Decisions stay. New words are split as the project's are: `split` changes how.
    """
    lost, known = _sources(given)
    if not (lost or known or given["gold"] or given["gold_alphabet"]):
        raise click.UsageError("Give --lost, --known, --table, --gold or --gold-alphabet.")
    for side, other, source in zip(SIDES, reversed(SIDES), (lost, known), strict=True):
        if not source and (flag := next(own_flags(side, given), None)):
            raise click.UsageError(
                f"The option “{flag}” sets the {side} list, to which nothing is added. "
                f"For the {other} list, write --{other}-{flag}."
            )
    splittings = (
        _splitting("lost", given, bench) if lost else None,
        _splitting("known", given, bench) if known else None,
    )
    _update(bench, importing.Import(lost, known, *splittings, given["gold"], given["gold_alphabet"]), preview)


@click.command(epilog=ONE_SIDE)
@in_project
@sided(SPLITTING_OPTIONS)
@_previews
def split(bench: Workbench, preview: bool, **given: Any) -> None:
    """Change how a project's words split into signs.

    What is not mentioned stays as it is, and so do the decisions that still apply.
    """
    if not any(chosen(SPLITTING_OPTIONS, side, given) for side in SIDES):
        raise click.UsageError("Say what to change, as in --lost-signs hyphens.")
    lost, known = (_splitting(side, given, bench) for side in SIDES)
    if known != importing.splitting(bench, "known"):
        bench.require_known()
    if [lost, known] == [importing.splitting(bench, side) for side in SIDES]:
        say("The words already split so.")
    else:
        _update(bench, importing.Import(lost_splitting=lost, known_splitting=known), preview)


@click.command("sounds")
@in_project
def sounds_(bench: Workbench) -> None:
    """List the sounds of the known letters.

    They guide the search. Correct a wrong one, above all a vowel, with `decipher sound`.
    """
    rows = (
        (row.letter, row.sound, f"{row.entries:,}", f"yours (proposed: {row.proposed})" * bool(row.corrected))
        for row in sounds.listing(bench)
    )
    table([("letter", "sound", "words", ""), *rows])


COMMANDS = [new, add, split, sounds_]
