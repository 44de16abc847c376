"""A chance test's verdict, with its plot."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Static

from decipher_tui.app import cells
from decipher_tui.app.dialogs.questions import Dialog
from decipher_tui.workbench.chance import verdicts
from solver.verdict import Check, Verdict

_STYLES = {Verdict.RELATED: cells.GOOD, Verdict.CHANCE: cells.BAD, Verdict.UNDECIDED: cells.DOUBT}
_WIDEST_PLOT = 76


def label(check: Check) -> Content:
    return cells.plain(verdicts.label(check), _STYLES[check.verdict] if check.complete else cells.MUTED)


class VerdictView(Widget):
    def __init__(self, check: Check | None = None) -> None:
        super().__init__()
        self.check = check

    def show(self, check: Check | None) -> None:
        self.check = check
        self.refresh(layout=True)

    def render(self) -> Content:
        if not (check := self.check):
            return Content()
        plot = cells.lines(*verdicts.plot(check, min(max(self.size.width, 30), _WIDEST_PLOT)))
        plot = plot.highlight_regex("[─┬┊]+|margin", style=cells.MUTED)
        meaning, *details = verdicts.explanation(check)
        return cells.lines(
            cells.dotted(label(check).stylize("bold"), verdicts.figures(check)),
            "",
            plot.highlight_regex("●", style=_STYLES[check.verdict]),
            "",
            meaning,
            cells.plain(" ".join(details), cells.MUTED),
        )


class VerdictDialog(Dialog[None]):
    def __init__(self, check: Check, stale: str | None) -> None:
        super().__init__("Is it real?")
        self.check, self.stale = check, stale

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield VerdictView(self.check)
            if self.stale:
                yield Static(cells.plain(f"It is stale with its run: {self.stale}.", cells.DOUBT))
        yield Horizontal(Button("OK", "primary", action="screen.dismiss", compact=True), classes="buttons")
