"""Commands that make and unmake decisions."""

from collections.abc import Collection
from pathlib import Path

import click

from decipher_tui.cli.terminal import PATH, in_project, say, warn, working
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.decisions import deciding, own
from decipher_tui.workbench.wording import counted
from solver import DecipherError, Decision, Kind
from solver.lexicon import SIDES

noted = click.option("--note", default="", help="Your reason, kept with the decision.")
replacing = click.option("--replace", is_flag=True, help="Clear earlier decisions that contradict this one.")
placed = click.option(
    "--as", "place", type=click.Choice(["sign", *SIDES]), help="Which it is, if it could be more than one."
)


def _joining(kind: Kind, subject: str, target: str, purpose: str) -> click.Command:
    """The command for a decision that joins two things."""

    @click.command(kind.value, help=purpose)
    @in_project
    @click.argument("subject", metavar=subject)
    @click.argument("target", metavar=target)
    @noted
    @replacing
    def command(bench: Workbench, subject: str, target: str, note: str, replace: bool) -> None:
        _decide(bench, Decision(kind, subject, target, note), replace=replace)

    return command


@click.command()
@in_project
@click.argument("sign")
@click.argument("value")
@click.option("--own", "is_own", is_flag=True, help="The value has a letter that the known list lacks.")
@noted
@replacing
def pin(bench: Workbench, sign: str, value: str, is_own: bool, note: str, replace: bool) -> None:
    """Put a mapping in the alphabet.

    A VALUE is one to three known letters, or `silent`.
    """
    made = own.pin(sign, value, bench.letters(), note) if is_own else [Decision(Kind.PIN, sign, value, note)]
    _decide(bench, *made, replace=replace)


@click.command()
@in_project
@click.argument("lost")
@click.argument("known")
@click.option("--own", "is_own", is_flag=True, help="The known list lacks the word, as it may a place name.")
@click.option("--gloss", default="", help="With --own: what the word means.")
@noted
@replacing
def confirm(
    bench: Workbench, lost: str, known: str, is_own: bool, gloss: str, note: str, replace: bool
) -> None:
    """Put a pair in the result."""
    if gloss and not is_own:
        raise click.UsageError("--gloss goes with --own.")
    added = own.word(bench, known, gloss) if is_own else []
    _decide(bench, *added, Decision(Kind.CONFIRM, lost, known, note), replace=replace)


ban = _joining(Kind.BAN, "SIGN", "VALUE", "Keep a mapping out of the alphabet.")
reject = _joining(Kind.REJECT, "LOST", "KNOWN", "Keep a pair out of the result.")
merge = _joining(Kind.MERGE, "SIGN", "SIGN", "Treat two signs as variants of one.")
_GAP = (
    "\n\nLINE is its reference, or else its number. POSITION is the number of signs before the gap, "
    "as in the start column of `export tokens`."
)
cut = _joining(Kind.CUT, "LINE", "POSITION", "Put a word boundary into an undivided text." + _GAP)
join = _joining(Kind.JOIN, "LINE", "POSITION", "Keep a word boundary out of an undivided text." + _GAP)
sound = _joining(
    Kind.SOUND,
    "LETTER",
    "SOUND",
    "Correct a known letter's sound.\n\nWrite it in Latin letters, or ? for none.",
)


@click.command()
@in_project
@click.argument("sign")
@click.argument("values", nargs=-1)
@noted
@replacing
def lock(bench: Workbench, sign: str, values: tuple[str, ...], note: str, replace: bool) -> None:
    """Give a sign its pinned values and no others.

    Any VALUES are pinned in the same step.
    """
    pins = [Decision(Kind.PIN, sign, value) for value in values]
    _decide(bench, *pins, Decision(Kind.LOCK, sign, note=note), replace=replace)


@click.command()
@in_project
@click.argument("subject", metavar="SIGN|ENTRY")
@placed
@noted
@replacing
def ignore(bench: Workbench, subject: str, place: str | None, note: str, replace: bool) -> None:
    """Leave a sign or an entry out of every run."""
    _decide(bench, Decision(Kind.IGNORE, subject, place or "", note), replace=replace)


@click.command("name")
@in_project
@click.argument("sign")
@click.argument("name")
def name_(bench: Workbench, sign: str, name: str) -> None:
    """Give a sign your own name, which other commands then accept."""
    _decide(bench, Decision(Kind.NAME, sign, name))


@click.command("note")
@in_project
@click.argument("subject", metavar="SIGN|ENTRY")
@click.argument("text")
@placed
def note_(bench: Workbench, subject: str, text: str, place: str | None) -> None:
    """Keep a note on a sign or an entry."""
    _decide(bench, Decision(Kind.NOTE, subject, place or "", text))


@click.command()
@in_project
@click.argument("subject", metavar="[SIGN|ENTRY]", required=False)
@click.argument("target", metavar="[VALUE|KNOWN|SIGN]", required=False)
@click.option("--kind", type=click.Choice([kind.value for kind in Kind]), help="Only decisions of this kind.")
@click.option("--dormant", is_flag=True, help="The decisions that no longer fit the words.")
@click.option("--all", "everything", is_flag=True, help="The decisions on every sign and entry.")
def clear(
    bench: Workbench,
    subject: str | None,
    target: str | None,
    kind: str | None,
    dormant: bool,
    everything: bool,
) -> None:
    """Clear the decisions on a sign, a mapping, an entry or a pair.

    Names and notes stay, unless --kind asks for them.
    """
    if [subject is not None, dormant, everything].count(True) != 1:
        raise click.UsageError("Give one of: a sign or an entry, --dormant, --all.")
    made = bench.decisions()
    if subject is None:
        found = [*made.dormant] if dormant else [*made.active, *made.dormant]
    else:
        found = deciding.about(bench, subject, target)
    chosen = [decision for decision in found if (decision.kind == kind if kind else decision.binding)]
    if subject and not kind:  # A known letter may look like the sign that is meant.
        chosen = [decision for decision in chosen if decision.kind is not Kind.SOUND] or chosen
    if not chosen:
        raise DecipherError("There is no such decision to clear. `decipher status` lists them all.")
    _decide(bench, clearing=chosen)


@click.command()
@in_project
def undo(bench: Workbench) -> None:
    """Take back the last change to the decisions."""
    with working("Undoing"):
        change = deciding.undo(bench)
    say(f"Undone: {change}")


@click.command()
@in_project
def redo(bench: Workbench) -> None:
    """Make again the change that was last undone."""
    with working("Redoing"):
        change = deciding.redo(bench)
    say(f"Redone: {change}")


def _decide(
    bench: Workbench, *decisions: Decision, replace: bool = False, clearing: Collection[Decision] = ()
) -> None:
    with working("Saving"):
        change = deciding.decide(bench, *decisions, replace=replace, clearing=clearing)
    say(f"Saved: {change}" if change else "That is already so.")


@click.command()
@in_project
@click.argument("file", type=PATH)
@click.option("--replace", is_flag=True, help="Where the file contradicts your decisions, let it win.")
def adopt(bench: Workbench, file: Path, replace: bool) -> None:
    """Make the decisions that a colleague exported.

    They are one step, which `undo` takes back.
    """
    with working("Adopting"):
        change, unfit = deciding.adopt(bench, file, replace=replace)
    for decision, reason in unfit.items():
        warn(f"Left out “{decision}”: {reason}")
    for decision in change.removed:
        if decision not in change.added:
            say(f"Cleared “{decision}”.")
    say(f"Adopted {counted(len(change.added), 'decision')}.")


COMMANDS = [
    pin,
    ban,
    lock,
    confirm,
    reject,
    ignore,
    merge,
    cut,
    join,
    sound,
    name_,
    note_,
    clear,
    undo,
    redo,
    adopt,
]
