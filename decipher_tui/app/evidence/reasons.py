"""What each score adds to a pair's weighted sum, and why some scores are left out."""

from typing import TYPE_CHECKING

from textual.content import Content
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.workbench.evidence.ranking import Weights

if TYPE_CHECKING:
    from solver.evidence.ranking import Reasons

_BAR = 6


class ReasonsView(Static):
    def show(self, title: Content, weights: Weights, reasons: "Reasons | None") -> None:
        rows: list[list[Cell]] = [[cells.hint(word) for word in ("", "weight", "score", "adds")]]
        for name, share in weights.shares.items():
            weight = cells.plain(f"{share:.2f}") + cells.plain("●" * (name in weights.chosen), cells.GOOD)
            if reasons and name in reasons.contributions:
                term = reasons.contributions[name]
                rows.append([name, weight, cells.bar(term / share, _BAR) if share else "", f"{term:.2f}"])
            else:
                rows.append([name, weight, " " * _BAR, cells.hint("…")])
        parts: list[Cell] = []
        if reasons:
            total = sum(reasons.contributions.values())
            rows.append([cells.plain("sum", "bold"), "", "", cells.plain(f"{total:.2f}", "bold")])
            for way, rank in (("reverse", reasons.reverse_rank), ("forward", reasons.forward_rank)):
                parts.append(cells.hint(f"{way} rank ") + (f"{rank:,}" if rank else "…"))
        for reason, names in weights.missing.items():
            parts.append(
                cells.plain(f"Left out: {', '.join(names)}", cells.DOUBT) + cells.hint(f" ({reason})")
            )
        if "frequency" not in weights.shares:
            parts.append(cells.hint("`K` adds corpora"))
        self.border_title = title
        self.border_subtitle = cells.hint("● set by you") if weights.chosen else ""
        self.update(cells.lines(cells.stacked(list(zip(*rows, strict=True))), *parts), layout=False)
