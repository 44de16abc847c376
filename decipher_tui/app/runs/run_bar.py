"""The line that is always in view: a job's progress, or else the last result."""

from textual.content import Content
from textual.widget import Widget

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.workbench.chance import shares
from decipher_tui.workbench.runs.review import Review
from decipher_tui.workbench.wording import counted
from solver.progress import Progress
from store.runs import State


class RunBar(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.heading = self.outcome = ""
        self.state: Cell = ""
        self.progress: Progress | None = None
        self.objectives: list[float] = []

    def begin(self, heading: str) -> None:
        self.heading, self.objectives, self.outcome = heading, [], ""
        self.advance(Progress("starting", 0, 0))

    def advance(self, progress: Progress) -> None:
        self.progress = progress
        self.objectives += [objective for _, objective in progress.trace]
        self.state = cells.phase(progress)
        if progress.best and (pairs := progress.best.pairs):
            self.outcome = counted(len(pairs), "pair")
        self.refresh()

    def rest(self, review: Review) -> None:
        run, latest = review.status.current, review.status.latest
        self.progress, self.objectives = None, [objective for _, objective in review.trace]
        self.heading, self.state, self.outcome = "", cells.hint("Not solved yet"), ""
        if run and run.objective is not None:
            self.heading, self.outcome = f"Run {run.id}", counted(run.pairs, "pair")
            if review.share is not None and run.rated:
                self.outcome = f"{counted(len(review.pairs), 'pair')} at {shares.percent(review.share)}"
            self.objectives.append(run.objective)
            state = cells.plain(run.state, cells.MUTED if run.state is State.FINISHED else cells.DOUBT)
            self.state = cells.dotted(
                state, cells.hint(run.settings.method), cells.hint(cells.duration(run.seconds))
            )
        if latest and latest != run and latest.state is not State.FINISHED:
            self.state = cells.dotted(cells.plain(f"run {latest.id} {latest.state}", cells.DOUBT), self.state)
        self.refresh()

    def render(self) -> Content:
        width = self.size.width
        heading = cells.plain(self.heading, "bold")
        bar = cells.bar(self.progress.fraction, width // 8) if self.progress else ""
        objective = Content()
        if self.objectives:
            plot = cells.sparkline(self.objectives, max(6, width // 10))
            figure = cells.figure(self.objectives[-1])
            objective = cells.joined([cells.plain("objective", cells.MUTED), figure, plot])
        left = cells.joined([heading, bar, self.state], "  ")
        right = cells.joined([objective, self.outcome], "  ")
        if left.cell_length + right.cell_length >= width:
            right = objective
        return left.truncate(max(0, width - right.cell_length - 1), ellipsis=True, pad=True) + " " + right
