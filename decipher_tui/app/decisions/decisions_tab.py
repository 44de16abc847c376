"""Every decision in one list."""

from textual.app import ComposeResult

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.wording import counted
from solver import Decision, Kind
from solver.decisions import ON_GAPS


def _subject(decision: Decision) -> Selection:
    if decision.kind in (Kind.CONFIRM, Kind.REJECT):
        return Selection(lost=decision.subject, known=decision.target)
    if decision.kind in (Kind.IGNORE, Kind.NOTE) and decision.target != "sign":
        return Selection(lost=decision.subject) if decision.target == "lost" else Selection()
    if decision.kind in (Kind.SOUND, Kind.LETTER, Kind.WORD, Kind.ROW, Kind.COLUMN, *ON_GAPS):
        return Selection()
    return Selection(decision.subject, decision.target)


class DecisionsTab(DecidingTab):
    TITLE = "Decisions"
    ABOUT = (
        "Everything that you have fixed, named or noted, the newest first. Every run obeys it. A decision "
        "that no longer fits the words is dormant, and wakes if they change back. Enter goes to its "
        "sign or word."
    )

    def compose(self) -> ComposeResult:
        columns: list[Column[Decision]] = [
            Column("decision", lambda each: cells.plain(each.kind, "bold"), 9, order=lambda each: each.kind),
            Column("on", self._on, 8, 1, order=lambda each: each.subject),
            Column("", lambda each: cells.plain(each.target, cells.VALUE), 8, 1),
            Column("note", self._note, 10, 4),
        ]
        self.decisions = Table(
            columns, text=lambda each: "\t".join((each.kind, each.subject, each.target, each.note))
        )
        yield self.decisions

    def _on(self, decision: Decision) -> Cell:
        sign, _, lost, *_ = _subject(decision)
        return self.labels.sign(sign) if sign else self.labels.word(lost) if lost else decision.subject

    def _note(self, decision: Decision) -> Cell:
        reason = self.review.decisions.dormant.get(decision)
        return cells.dotted(cells.plain(f"Dormant: {reason}" if reason else "", cells.DOUBT), decision.note)

    @property
    def selection(self) -> Selection:
        return Selection(decision=self.decisions.current)

    def present(self) -> None:
        active, dormant = self.review.decisions.active, self.review.decisions.dormant
        empty = "Nothing yet. Pin a value with `p` in Signs, or confirm a pair with `c` in Words."
        rows = [*dormant, *reversed(active)]
        self.decisions.show(rows, title=counted(len(rows), "decision"), empty=empty)

    def on_table_chosen(self) -> None:
        if self.decisions.current and any(subject := _subject(self.decisions.current)):
            self.open("Signs" if subject.sign else "Words", subject)
