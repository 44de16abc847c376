"""Every rescoring against the gold: its measures, and its precision-recall curve over the others'."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from textual.containers import Horizontal

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.widgets.plot import Plot
from decipher_tui.app.widgets.table import Column, Table
from solver.evidence.names import CONDITIONS, RESCORINGS, Condition, Rescoring

if TYPE_CHECKING:
    from solver.evidence.curves import Curve

_JUDGED: dict[Condition, str] = {
    "small": "the gold's words only",
    "large": "all words",
    "covered": "all words, judged where there is gold",
}
# Of middle brightness, so as to show in both themes.
_COLOURS = dict(
    zip(
        RESCORINGS, ("#3fa7c9", "#8c8c8c", "#5fa84f", "#c9a227", "#d9705f", "#a583d6", "#cf6fa8"), strict=True
    )
)
_POINTS = 150


class Curves(Horizontal):
    def __init__(self) -> None:
        self.measures, self.plot = Table[Rescoring](id="measures"), Plot("precision", "recall")
        super().__init__(self.measures, self.plot)
        self._curves: Mapping[Condition, Mapping[Rescoring, Curve]] = {}

    def _measure(self, condition: Condition, title: str, name: str, shown: bool) -> Column[Rescoring]:
        def cell(rescoring: Rescoring) -> Cell:
            if not (curves := self._curves.get(condition)):
                return cells.hint("…")
            share, best = getattr(curves[rescoring], name), max(getattr(c, name) for c in curves.values())
            return cells.plain(
                f"{100 * share:.1f}", "bold" if share == best else "" if shown else cells.MUTED
            )

        return Column(title, cell, max(len(title), 5), right=True, needs=0 if shown else 70)

    def show(
        self,
        curves: Mapping[Condition, Mapping[Rescoring, "Curve"]],
        condition: Condition | None,
        selected: Rescoring,
    ) -> None:
        if condition is None:
            return
        self._curves, wide = curves, self.screen.has_class("-wide")
        self.measures.columns = [
            Column("", lambda name: cells.plain("━ ", _COLOURS[name]) + name, 12, 1),
            *(
                self._measure(each, title, name, each == condition)
                for each in CONDITIONS
                for title, name in ((f"{each} " * wide + "Max F1", "max_f1"), ("IAP", "average_precision"))
            ),
        ]
        if not self.measures.rows:
            self.measures.show(RESCORINGS, title="Against the gold")
        self.measures.move_to(RESCORINGS.index(selected))
        self.measures.redraw()
        self.plot.border_title = cells.joined([cells.plain(condition, cells.KEY), _JUDGED[condition]], ": ")
        self.plot.border_subtitle = "precision by recall"
        found = curves.get(condition, {})
        # The selected one is drawn last, so that nothing hides it.
        self.plot.overlay(
            (_points(found[name]), _COLOURS[name], name == selected)
            for name in sorted(found, key=lambda name: name == selected)
        )


def _points(curve: "Curve") -> list[tuple[float, float]]:
    points = list(zip(curve.recall, curve.precision, strict=True))
    return (
        [(0, precision) for _, precision in points[:1]] + points[:: len(points) // _POINTS + 1] + points[-1:]
    )
