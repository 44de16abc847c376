"""A chance test's verdict, with its plot."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Static

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.dialogs.questions import Dialog
from decipher_tui.workbench.chance import verdicts
from decipher_tui.workbench.runs.review import Review
from decipher_tui.workbench.wording import sentences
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
        drawn = verdicts.plot(check, min(max(self.size.width, 30), _WIDEST_PLOT))
        plot = cells.lines(*drawn).highlight_regex("[─┬┊]+|margin", style=cells.MUTED)
        meaning, *details = verdicts.explanation(check)
        return cells.lines(
            cells.dotted(label(check).stylize("bold"), verdicts.figures(check)),
            "",
            *([plot.highlight_regex("●", style=_STYLES[check.verdict]), Content()] if drawn else []),
            meaning,
            cells.plain(" ".join(details), cells.MUTED),
        )


class VerdictDialog(Dialog[None]):
    def __init__(self, heading: str, check: Check, notes: Sequence[Cell]) -> None:
        super().__init__(heading)
        self.check, self.notes = check, notes

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield VerdictView(self.check)
            yield Static(cells.lines(*filter(None, self.notes)))
        yield Horizontal(Button("OK", "primary", action="screen.dismiss", compact=True), classes="buttons")


def of_run(check: Check, review: Review) -> VerdictDialog:
    stale = review.status.stale
    notes: list[Cell] = [
        sentences(review.by_chance),
        cells.plain(f"It is stale with its run: {stale}." if stale else "", cells.DOUBT),
    ]
    return VerdictDialog("Is it real?", check, notes)
