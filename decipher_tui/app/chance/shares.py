"""Choosing a stricter or looser share of chance pairs."""

from decipher_tui.app import cells
from decipher_tui.app.decisions import choices
from decipher_tui.app.dialogs.questions import Ask, ask, tell_failure
from decipher_tui.app.labels import by_chance
from decipher_tui.app.session import Session
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.chance import shares
from decipher_tui.workbench.runs.result import current_result
from solver import DecipherError

_OFFERED = "1%", "5%", "10%", "20%", "30%", "50%"
_OWN, _OTHER = "the run's own", "another share"


def _options(bench: Workbench) -> dict[str, str]:
    """Each with what it would give."""
    with bench.file.reading():
        shares.require_rated(run := bench.solved_run())
        pairs = {name: current_result(bench, _share(name)).pairs for name in (_OWN, *_OFFERED)}
    return {name: shares.by_chance(run, found) or "no pairs" for name, found in pairs.items()}


def _share(name: str) -> float | None:
    return None if name == _OWN else shares.parse(name)


def offer(session: Session) -> None:
    def take(name: str) -> None:
        if name == _OTHER:
            ask(session.app, Ask("The share of pairs that may be chance", "", "such as 2%"), take)
            return
        try:
            session.share = _share(name)
        except DecipherError as error:
            tell_failure(session.app, error)
        else:
            session.then(lambda: session.say(by_chance(session.review) or "No pairs are that sure."))

    def show(options: dict[str, str]) -> None:
        rows = {
            name: cells.plain(f"{name:15}") + cells.plain(said, cells.MUTED) for name, said in options.items()
        }
        heading = "How many of the pairs may be chance?"
        ask(session.app, choices.among(heading, {**rows, _OTHER: _OTHER}), take)

    session.do(_options, show)
