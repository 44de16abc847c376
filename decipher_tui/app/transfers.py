"""Files going out of an open project, and coming into it."""

from pathlib import Path

from decipher_tui.app import cells
from decipher_tui.app.dialogs.export import ExportForm
from decipher_tui.app.dialogs.questions import Confirm, Notice, ask, tell_failure
from decipher_tui.app.screens.importing import ImportScreen, Purpose, in_form_words
from decipher_tui.app.session import Session
from decipher_tui.app.widgets.fields import pick_file
from decipher_tui.workbench import adopting, exporting, importing
from decipher_tui.workbench.wording import counted
from solver import Decision, Stopped
from solver.decisions import Contradiction
from store.log import Change
from store.writing.files import FileExists


def export(session: Session) -> None:
    app = session.app

    def write(kind: str, path: Path, overwrite: bool = False) -> None:
        stopped = f"Stopped. Nothing was exported to {path}"

        def failed(error: Exception) -> None:
            session.say("")
            if isinstance(error, Stopped):
                session.say(cells.plain(stopped, cells.DOUBT))
            elif isinstance(error, FileExists):
                question = Confirm("Replace", f"“{path}” already exists. Replace it?")
                ask(app, question, lambda _: write(kind, path, overwrite=True))
            else:
                tell_failure(app, error)

        session.say("Exporting…")
        session.do(
            lambda bench: exporting.export(bench, kind, path, overwrite=overwrite),
            lambda _: session.say(cells.plain(f"Exported to {path.absolute()}", cells.GOOD)),
            failed,
            loss=stopped,
        )

    form = ExportForm(session.bench.name, session.review.status.stale)
    ask(app, form, lambda answer: write(*answer))


def change_words(session: Session, purpose: Purpose) -> None:
    def report(saved: tuple[Path, importing.Summary]) -> None:
        session.refresh()
        summary = in_form_words("\n".join(saved[1].lines()))
        session.app.push_screen(Notice("Saved", summary or "Nothing changed."))

    ask(session.app, ImportScreen(purpose, session.bench), report)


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

        session.do(lambda bench: adopting.adopt(bench, path, replace=replace), report, failed)

    pick_file(app, "Import decisions", read)
