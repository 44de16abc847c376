"""Commands on the script alone, which need no known language."""

from collections.abc import Sequence

import click

from decipher_tui.cli.terminal import in_project, narrowing, say, say_grid, table, warn, working
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.decisions import hunches
from decipher_tui.workbench.script import arranging
from decipher_tui.workbench.script.study import Study
from decipher_tui.workbench.texts import parts
from decipher_tui.workbench.wording import counted
from solver import Kind
from solver.script.affixes import AFFIX_KINDS
from store.decision_log import Change
from store.formats.files import some


@click.command()
@in_project
@narrowing
@click.option(
    "--count", type=click.IntRange(1), default=10, show_default=True, help="The rows of each table."
)
def script(bench: Workbench, where: Sequence[str], count: int) -> None:
    """Show what the script reveals of itself.

    These are the leaders of its signs, affixes, paradigms, alternations, neighbours and variants.
    `decipher export` prints each table whole, and `decipher grid --proposed` the grid.
    """
    with working("Studying"):
        study = Study.of(bench, parts.parse(where))
        sections = _leaders(study, count)
    sample = study.sample
    sizes = counted(sample.tokens(sample.words), "token"), counted(len(sample.words), "word")
    say(f"{', '.join(sizes)}, {counted(len(study.positions), 'sign')}: {study.unseen_in_words()}.")
    for header, *rows in sections:
        if rows:
            say()
            table([header, *([f"{c:,}" if isinstance(c, int) else c for c in row] for row in rows)])


def _leaders(study: Study, count: int) -> list[Sequence[Sequence[object]]]:
    def few(words: Sequence[Sequence[str]]) -> str:
        return "  ".join(map(study.written, words[:4]))

    return [
        [
            ("sign", "uses", "words", "first", "middle", "last", "alone"),
            *(r[:7] for r in study.positions[:count]),
        ],
        *(
            [
                (kind, "words", "tokens", "some stems"),
                *[
                    (
                        study.affix(kind, one.signs),
                        len(one.words),
                        study.sample.tokens(one.words),
                        few(one.stems),
                    )
                    for one in study.affixes
                    if one.kind == kind
                ][:count],
            ]
            for kind in AFFIX_KINDS
        ),
        [
            ("paradigm", "stems", "some of them"),
            *(
                (
                    " ".join(study.affix(one.kind, affix) for affix in one.affixes),
                    len(one.stems),
                    few(one.stems),
                )
                for one in study.paradigms[:count]
            ),
        ],
        [
            ("alternation", "stems", "by chance", "as in"),
            *(
                (f"{one.sign} ~ {one.other}", len(one.stems), f"{one.expected:.1f}", few(one.words))
                for one in study.alternations[:count]
            ),
        ],
        [
            ("neighbours", "words", "by chance"),
            *(
                (study.written(one[:2]), one.observed, f"{one.expected:.1f}")
                for one in study.neighbours[:count]
            ),
        ],
        [
            ("variants?", "words", "as in"),
            *(
                (f"{one.sign} = {one.other}", len(one.spellings), few(one.words))
                for one in study.variants[:count]
            ),
        ],
    ]


def say_proposed_grid(bench: Workbench, where: Sequence[str]) -> None:
    with working("Proposing"):
        study = Study.of(bench, parts.parse(where))
        rare = arranging.unplaced(study, grid := study.grid())
    say_grid(arranging.layout(study, grid, leaving=rare), lambda square: square.sign)
    if rare:
        say(f"Too rare to place: {' '.join(rare)}")
    warn("A guess from the script alone: a row may share a consonant, and a column a vowel. ? is neither.")


def _saved(change: Change) -> None:
    say(f"Saved: {change}" if change else "That is already so.")


def _placing(kind: Kind, sound: str) -> click.Command:
    purpose = (
        f"Move signs into a {kind} of the proposed grid.\n\n"
        f"NAME is a {kind} that the grid has, a new one such as its {sound}, or ? for none."
    )

    @click.command(kind.value, help=purpose)
    @in_project
    @click.argument("name")
    @click.argument("signs", nargs=-1)
    @click.option("--was", metavar="NAME", help=f"Move every sign of this {kind}, which renames it.")
    def command(bench: Workbench, name: str, signs: tuple[str, ...], was: str | None) -> None:
        if not (signs or was):
            raise click.UsageError("Give some SIGNS, or --was NAME.")
        with working("Saving"):
            grid = Study.of(bench).grid()
            moved = [*(arranging.members(grid, kind, was) if was else ()), *signs]
            change = arranging.place(bench, grid, arranging.Move(kind, name, moved))
        _saved(change)

    return command


@click.command()
@in_project
@click.argument("sign", required=False)
@click.argument("value", required=False)
@click.option(
    "--values", metavar="FILE|same", help="A table of them, or `same` to read each sign as its name."
)
@click.option("--grid", is_flag=True, help="Those that your names for the grid's rows and columns give.")
def hunch(bench: Workbench, sign: str | None, value: str | None, values: str | None, grid: bool) -> None:
    """Keep likely values, to read the text by and to guide runs.

    A VALUE may be in any letters, and replaces the sign's earlier hunches. The data can overrule it.
    """
    if [sign is not None, values is not None, grid].count(True) != 1 or (sign is None) != (value is None):
        raise click.UsageError("Give one of: SIGN VALUE, --values FILE, --grid.")
    with working("Saving"):
        if values is not None:
            made, strangers = hunches.from_table(bench, values)
        elif grid:
            made, strangers = arranging.as_hunches(Study.of(bench).grid()), []
        else:
            made, strangers = hunches.on_signs(bench, [(sign or "", value or "")])
        change = hunches.keep(bench, made)
    if strangers:
        warn(f"Left out, since this script lacks them: {some(strangers)}.")
    _saved(change)


COMMANDS = [script, _placing(Kind.ROW, "consonant"), _placing(Kind.COLUMN, "vowel"), hunch]
