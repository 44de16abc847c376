"""What stands between the words of a text: a blank where a divider is written, or a proposed boundary."""

from textual.content import Content

from decipher_tui.app import cells
from decipher_tui.app.labels import Labels
from decipher_tui.workbench.runs.result import SURE
from decipher_tui.workbench.texts.cutting import Boundaries, Gap
from store.texts import Token


class Dividers:
    def __init__(self, boundaries: Boundaries) -> None:
        self.boundaries, self.width = boundaries, 3 if boundaries else 2

    def after(self, line: int, token: Token, *, shown: bool) -> Content:
        gap = self.boundaries.at(line, token.start + len(token.signs)) if shown else None
        return " " + _mark(gap) + " " if gap else Content(" " * self.width)

    def gaps(self, line: int, token: Token) -> list[Gap]:
        """Those inside it and after it, which the person may decide."""
        every = (self.boundaries.at(line, token.start + 1 + at) for at in range(len(token.signs)))
        return [gap for gap in every if gap]

    def described(self, gap: Gap, labels: Labels) -> Content:
        """The caret between its two signs, and how likely a boundary is there."""
        before, after = map(labels.sign, gap.signs)
        caret = (_mark(gap) if gap.cut else Content("‿")).stylize("reverse")
        if gap.decided:
            return before + caret + after + (" cut by you" if gap.cut else " joined by you")
        return before + caret + after + f" boundary {gap.confidence:.0%}"


def _mark(gap: Gap) -> Content:
    if gap.decided:
        return cells.plain("|", f"bold {cells.GOOD}")
    return cells.plain("¦", cells.MUTED) if gap.confidence >= SURE else cells.plain(":", cells.DOUBT)
