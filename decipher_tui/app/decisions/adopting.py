"""Taking over a colleague's decisions."""

from pathlib import Path

from decipher_tui.app import cells
from decipher_tui.app.dialogs.fields import pick_file
from decipher_tui.app.dialogs.questions import Confirm, Notice, ask, tell_failure
from decipher_tui.app.session import Session
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.wording import counted
from solver import Decision
from solver.decisions import Contradiction
from store.decision_log import Change


def adopt(session: Session) -> None:
    app = session.app

    def report(outcome: tuple[Change, dict[Decision, str]]) -> None:
        change, unfit = outcome
        session.say(
            f"Imported {counted(len(change.added), 'decision')}",
            cells.hint("`u` undoes it") if change else "",
        )
        if unfit:
            reasons = (f"{decision}: {reason}" for decision, reason in unfit.items())
            app.push_screen(Notice(f"{counted(len(unfit), 'decision')} left out", "\n".join(reasons)))

    def read(path: Path, replace: bool = False) -> None:
        def failed(error: Exception) -> None:
            if isinstance(error, Contradiction) and not replace:
                question = Confirm(
                    "Overrule mine", f"{error}\n\nLet the file win wherever it contradicts you?"
                )
                ask(app, question, lambda _: read(path, replace=True))
            else:
                tell_failure(app, error)

        session.do(lambda bench: deciding.adopt(bench, path, replace=replace), report, failed)

    pick_file(app, "Import decisions", read)
