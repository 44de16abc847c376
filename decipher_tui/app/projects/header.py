"""The top line of a project: what it is, its verdict, and whether its result still stands."""

from textual.content import Content
from textual.widget import Widget

from decipher_tui.app import cells
from decipher_tui.app.chance import verdict
from decipher_tui.workbench.projects import Status


class Header(Widget):
    ALLOW_SELECT = False

    title = about = warning = Content()

    def show(self, name: str, status: Status, running: bool) -> None:
        lost, known = status.lost, status.known
        languages = cells.joined([lost.name, "→", known.name]) if lost.name and known.name else ""
        self.title = cells.plain(name, "bold")
        self.about = cells.dotted(languages, f"{lost.size:,} × {known.size:,} words").stylize(cells.MUTED)
        self.warning = Content()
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
        left = cells.joined([self.title, self.about], "  ")
        if left.cell_length > room:
            left = self.title
        return left.truncate(room, ellipsis=True, pad=True) + "   " + self.warning
