"""The history of runs, and what changed between any two."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions import choices
from decipher_tui.app.dialogs.questions import Confirm, ask
from decipher_tui.app.job_bar import Latest
from decipher_tui.app.tab import Tab
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs import history
from decipher_tui.workbench.runs.details import RunDetails, details
from decipher_tui.workbench.runs.history import Comparison
from decipher_tui.workbench.wording import describe
from store.runs import Run, State

_STATE_STYLES = {State.FINISHED: cells.MUTED, State.RUNNING: cells.VALUE, State.FAILED: cells.BAD}


class Difference(NamedTuple):
    kind: str
    subject: str
    before: str
    after: str


def _differences(changes: Comparison) -> Iterator[Difference]:
    for name, setting in changes.settings.items():
        yield Difference("setting", name, *map(str, setting))
    for added in changes.decisions.added:
        yield Difference(added.kind, added.subject, "", added.target or "yes")
    for removed in changes.decisions.removed:
        yield Difference(removed.kind, removed.subject, removed.target or "yes", "")
    for sign, values in changes.signs.items():
        yield Difference("sign", sign, *map(" ".join, values))
    for lost, pair in changes.pairs.items():
        yield Difference("word", lost, *pair)


class RunsTab(Tab):
    TITLE = "Runs"
    ABOUT = (
        "Every run, the newest first. ● marks the one whose result the other tabs show. The selected run is "
        "compared with the one before it, or with the one that you mark ◆. Going back loses no later run."
    )
    SCOPES = ("Runs",)
    BINDINGS = bindings("Runs")

    def compose(self) -> ComposeResult:
        from decipher_tui.app.widgets.plot import Plot  # Not for the first screen to wait for.

        self.base: int | None = None
        self.loader = Latest(self.session.jobs)
        self.runs = Table(self._run_columns(), key=lambda run: run.id, text=self._text, id="runs")
        self.plot, self.facts = Plot("objective", "seconds"), Static(id="facts")
        self.differences = Table(self._difference_columns(), text="\t".join)
        self.runs.leads(self._load)
        yield Vertical(self.runs, self.differences)
        yield Vertical(self.facts, self.plot)

    def _text(self, run: Run) -> str:
        return f"run {run.id}\t{run.state}\t{describe(run.settings)}"

    def _run_columns(self) -> list[Column[Run]]:
        def mark(run: Run) -> Cell:
            current = cells.plain("●" if run == self.review.status.current else "", cells.GOOD)
            return current + cells.plain("◆" if run.id == self.base else "", cells.CHANGED)

        def objective(run: Run) -> str:
            return "" if run.objective is None else cells.figure(run.objective)

        return [
            Column("", mark, 2),
            Column("run", lambda run: str(run.id), 3, order=lambda run: run.id, right=True),
            Column(
                "state", lambda run: cells.plain(run.state, _STATE_STYLES.get(run.state, cells.DOUBT)), 11
            ),
            Column("objective", objective, 9, order=lambda run: run.objective or 0, right=True),
            Column("pairs", lambda run: f"{run.pairs:,}", 6, order=lambda run: -run.pairs, right=True),
            Column("time", lambda run: cells.duration(run.seconds), 7, right=True, needs=48),
            Column(" started", lambda run: f" {run.started.astimezone():%d %b %H:%M}", 13, needs=70),
            Column(" settings", lambda run: " " + describe(run.settings), 9, 1, needs=58),
        ]

    def _difference_columns(self) -> list[Column[Difference]]:
        def subject(row: Difference) -> Cell:
            return {"sign": self.labels.sign, "word": self.labels.word}.get(row.kind, cells.plain)(
                row.subject
            )

        return [
            Column("", lambda row: cells.plain(row.kind, cells.MUTED), 8),
            Column("", subject, 6, 1),
            Column("before", lambda row: cells.plain(row.before or "–", cells.MUTED), 6, 1),
            Column("after", lambda row: cells.plain(row.after or "–", cells.VALUE), 6, 1),
        ]

    def present(self) -> None:
        if all(run.id != self.base for run in self.review.runs):
            self.base = None
        empty = "No run yet. Press `r` to start one."
        self.runs.show(self.review.runs[::-1], title="Runs", empty=empty, keep=self.runs.moved)

    def _load(self) -> None:
        run, base = self.runs.current, self.base
        self.query(Vertical).last().display = self.differences.display = run is not None
        if run:
            self.loader.start(lambda: details(self.session.bench, run, base), self._show)

    def _show(self, found: RunDetails) -> None:
        self.plot.draw(found.trace)
        self.facts.border_title = f"Run {found.run.id} · {found.run.started.astimezone():%d %b %Y, %H:%M}"
        self.facts.update(cells.lines(*found.facts))
        if not (changes := found.changes):
            self.differences.show((), title="Changes", empty="No earlier result to compare with.")
            return
        title = f"Changes from run {found.base} to run {found.run.id}"
        self.differences.show(list(_differences(changes)), title=title, empty="Nothing changed.")

    def on_table_chosen(self, event: Table.Chosen) -> None:
        row = self.differences.current
        if event.table is self.runs:
            self.enter(self.differences)
        elif row and row.kind == "sign":
            self.open("Signs", Selection(row.subject))
        elif row and row.kind == "word":
            self.open("Words", Selection(lost=row.subject))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        run = self.runs.current
        return run is not None and (run.has_result or action == "delete")

    def action_delete(self) -> None:
        if run := self.runs.current:
            question = Confirm("Delete", f"Delete run {run.id} and its result? This cannot be undone.")
            ask(self, question, lambda _: self.session.do(lambda bench: history.delete_run(bench, run.id)))

    def action_compare(self) -> None:
        if run := self.runs.current:
            self.base = None if self.base == run.id else run.id
            self.session.say(f"Other runs are now compared with run {run.id}." if self.base else "")
            self.present()

    def action_restore(self) -> None:
        if (run := self.runs.current) is None:
            return

        def go_back(with_decisions: bool) -> None:
            self.session.do(
                lambda bench: history.go_back(bench, run.id, with_decisions=with_decisions),
                lambda change: self.session.say(f"Back at run {run.id}", str(change)),
            )

        options = {False: "Its result, and keep my decisions", True: "Its result and its decisions"}
        ask(self, choices.among(f"Go back to run {run.id}", options), go_back)
