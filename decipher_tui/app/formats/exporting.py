"""Exporting: what, and where to."""

from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.dialogs.fields import Field, line, typed_path
from decipher_tui.app.dialogs.form import Form
from decipher_tui.app.dialogs.questions import Confirm, ask, tell_failure
from decipher_tui.app.session import Session
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.chance import shares
from decipher_tui.workbench.formats import exporting
from decipher_tui.workbench.formats.exporting import KINDS
from decipher_tui.workbench.projects import Status
from decipher_tui.workbench.script.tables import TABLES as SCRIPT_TABLES
from decipher_tui.workbench.texts.parts import Part, describe
from solver import DecipherError, Stopped
from store.formats.drafts import FileExists

_ABOUT = {
    "signs": "the alphabet",
    "workbook": "signs, pairs, decisions and words, for Excel",
    "report": "one page to publish, as .html or as .tex",
    "pairs": "the accepted pairs",
    "candidates": "the ten best for every word",
    "lingpy": "an aligned word list, for LingPy and EDICTOR",
    "cldf": "the same as a CLDF data set, in a folder",
    "decisions": "for a colleague to import",
    "words": "both lists, as they were read",
    "tokens": "every word of the text, with the editor's marks",
    "laws": "sound laws, with their words and exceptions",
    "positions": "each sign's frequency and its places in the word",
    "neighbours": "pairs of signs, against expectation",
    "affixes": "likely prefixes and endings, with their stems",
    "paradigms": "sets of affixes that stems share",
    "alternations": "signs that take turns at the end of a stem",
    "variants": "signs that may be one",
}


class ExportForm(Form[tuple[str, Path]]):
    KEYS = "`↑↓` what  `enter` export  `esc` cancel"
    VERB = "Export"

    def __init__(self, project: str, status: Status, part: Part, share: float | None) -> None:
        super().__init__("Export")
        self.project, self.stale, self.part, self.share = project, status.stale, part, share
        self.offered = [
            kind for kind in _ABOUT if status.current or kind in ("report", *exporting.WITHOUT_RESULT)
        ]
        self.kinds = Table[str](
            [
                Column("", str, 13),
                Column("", lambda kind: cells.plain(_ABOUT[kind], cells.MUTED), share=1),
            ]
        )
        self.kinds.can_focus = False
        self.kinds.leads(self._suggest_name)
        self.file = line()

    def fields(self) -> ComposeResult:
        yield self.kinds
        yield Field("File", self.file)
        yield Field("", Static(cells.hint("A table may end in .csv or .xlsx, a report in .tex.")))
        if self.part:
            yield Field(
                "", Static(cells.plain(f"The script's tables keep to {describe(self.part)}.", cells.KEY))
            )
        if self.share is not None:
            said = f"At most {shares.percent(self.share)} of the pairs are chance."
            yield Field("", Static(cells.plain(said, cells.KEY)))
        if self.stale:
            yield Field("", Static(cells.plain(f"The result is stale: {self.stale}.", cells.DOUBT)))

    def on_mount(self) -> None:
        self.kinds.styles.height = min(len(self.offered), max(6, self.app.size.height - 14))
        self.kinds.show(self.offered)

    def key_up(self) -> None:
        self.kinds.action_move(-1)

    def key_down(self) -> None:
        self.kinds.action_move(1)

    def _suggest_name(self) -> None:
        usual = {kind: f"{self.project}-{kind}{suffix}" for kind, suffix in KINDS.items()}
        if self.kinds.current and self.file.value in ("", *usual.values()):
            self.file.value = usual[self.kinds.current]
            self.file.select_all()

    def answer(self) -> tuple[str, Path]:
        if (path := typed_path(self.file)) is None:
            raise DecipherError("The file needs a name.")
        return str(self.kinds.current), path


def export(session: Session) -> None:
    app, run = session.app, session.review.status.current
    asked = session.share if run and run.rated else None

    def write(kind: str, path: Path, overwrite: bool = False) -> None:
        part = session.part if kind in SCRIPT_TABLES else ()
        share = asked if kind in exporting.WITH_PAIRS else None
        stopped = f"Stopped. Nothing was exported to {path}"

        def failed(error: Exception) -> None:
            session.say("")
            if isinstance(error, Stopped):
                session.say(cells.plain(stopped, cells.DOUBT))
            elif isinstance(error, FileExists):
                question = Confirm("Replace", f"“{error.path}” already exists. Replace it?")
                ask(app, question, lambda _: write(kind, path, overwrite=True))
            else:
                tell_failure(app, error)

        session.say("Exporting…")
        session.do(
            lambda bench: exporting.export(bench, kind, path, overwrite=overwrite, part=part, share=share),
            lambda _: session.say(cells.plain(f"Exported to {path.absolute()}", cells.GOOD)),
            failed,
            loss=stopped,
        )

    form = ExportForm(session.bench.name, session.review.status, session.part, asked)
    ask(app, form, lambda answer: write(*answer))
