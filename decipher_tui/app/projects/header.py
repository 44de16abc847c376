"""The top line of a project: what it is, its verdict, and whether its result still stands."""

from textual.content import Content
from textual.widget import Widget

from decipher_tui.app import cells
from decipher_tui.app.chance import verdict
from decipher_tui.workbench.runs.review import Review
from decipher_tui.workbench.wording import counted


class Header(Widget):
    ALLOW_SELECT = False

    title = script = languages = sizes = warning = Content()

    def show(self, name: str, review: Review, running: bool) -> None:
        status = review.status
        lost, known = status.lost, status.known
        named = lost.name and known.name
        self.languages = cells.plain(f"{lost.name} → {known.name}" if named else "", cells.MUTED)
        self.title = cells.plain(name, "bold")
        self.sizes = cells.plain(f"{status.sizes} words", cells.MUTED)
        self.script = cells.plain(review.result.solution.script if status.current else "")
        self.warning = Content()
        if not known.size:
            self.sizes = cells.dotted(self.sizes, cells.hint(counted(len(review.signs), "sign")))
            self.warning = cells.hint("no known language · `A` adds one")
        if status.stale and not running:
            self.warning = cells.dotted(
                cells.plain(f"Stale: {status.stale}", cells.DOUBT), cells.hint("`r` reruns")
            )
        if status.check:
            label = verdict.label(status.check)
            label = cells.plain(f"was {label.plain}", cells.MUTED) if status.stale else label.stylize("bold")
            self.warning = cells.dotted(label, self.warning)
        elif status.current and not (status.stale or running):
            self.warning = cells.hint("not tested against chance · `C` tests")
        self.refresh()

    def render(self) -> Content:
        room = max(0, self.size.width - self.warning.cell_length - 3)
        for about in ((self.languages, self.sizes), (self.sizes,)):
            left = cells.joined([self.title, cells.dotted(self.script, *about)], "  ")
            if left.cell_length <= room:
                break
        else:  # The kind of script outlasts the name.
            name = self.title.truncate(max(4, room - self.script.cell_length - 2), ellipsis=True)
            left = cells.joined([name, self.script], "  ")
        return left.truncate(room, ellipsis=True, pad=True) + "   " + self.warning
