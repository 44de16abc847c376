"""Giving signs likely values: one at a time, from a table, or from the grid."""

from collections.abc import Callable
from pathlib import Path

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions import choices
from decipher_tui.app.dialogs.fields import pick_file
from decipher_tui.app.dialogs.questions import Ask, ask
from decipher_tui.app.session import Session
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.decisions import deciding, hunches
from decipher_tui.workbench.script import arranging
from decipher_tui.workbench.wording import counted
from solver import Decision, Kind


def _keep(session: Session, made: Callable[[Workbench], list[Decision]]) -> None:
    session.change(lambda bench: hunches.keep(bench, made(bench)))


def ask_value(session: Session, sign: str) -> Ask:
    earlier = " ".join(session.review.decisions.hunches(sign)[:1])
    return Ask("Your hunch for " + session.labels.sign(sign), earlier, "a value, in any letters")


def keep_value(session: Session, sign: str, value: str) -> None:
    _keep(session, lambda _: [Decision(Kind.HUNCH, sign, value)])


def offer(session: Session, sign: str) -> None:
    review, part = session.review, session.part
    kept = review.decisions.of_kind(Kind.HUNCH)

    def from_file(path: Path) -> None:
        _keep(session, lambda bench: hunches.from_table(bench, str(path.absolute()))[0])

    def from_grid(_: Workbench) -> list[Decision]:
        return arranging.as_hunches(session.cache.study(review, part).grid(review.decisions))

    ways: dict[Callable[[], object], Cell] = {}
    if sign:
        ways[lambda: ask(session.app, ask_value(session, sign), lambda v: keep_value(session, sign, v))] = (
            "Enter a value for " + session.labels.sign(sign)
        )
    ways[lambda: pick_file(session.app, "A table of signs and values", from_file)] = (
        "Load a table of signs and values"
    )
    if any(other.isascii() and other.isalpha() for other in review.signs):
        ways[lambda: _keep(session, lambda bench: hunches.from_table(bench, hunches.SAME)[0])] = (
            "Read each sign as the edition names it"
        )
    ways[lambda: _keep(session, from_grid)] = "Take them from your names for the grid's rows and columns"
    if kept:
        ways[lambda: session.change(lambda bench: deciding.clear(bench, *kept))] = cells.plain(
            f"Clear {counted(len(kept), 'hunch', 'hunches')}"
        )
    ask(
        session.app,
        choices.among("Hunches: values to read by, which a run may overrule", ways),
        lambda way: way(),
    )
