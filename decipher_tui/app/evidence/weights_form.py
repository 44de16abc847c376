"""The weights of the scores. A blank field leaves its weight to be learned."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.dialogs.fields import Field, line, number
from decipher_tui.app.dialogs.form import Form
from decipher_tui.workbench.evidence import ranking
from decipher_tui.workbench.evidence.ranking import Weights
from solver.evidence.names import SCORES, ScoreName

_ABOUT = (
    "Give a score a share from 0 to 1. The blank ones are learned from the sure pairs, and divide the rest."
)


class WeightsForm(Form[dict[ScoreName, float | None]]):
    def __init__(self, chosen: Mapping[ScoreName, float], weights: Weights | None) -> None:
        super().__init__("Weights of the scores")

        def placeholder(name: ScoreName) -> str:
            if weights is None:
                return "learned"
            if name in weights.left_out:
                return f"left out: {weights.left_out[name]}"
            return f"learned: {weights.learned[name]:.2f}"

        self.shares = {name: line(placeholder(name), chosen.get(name)) for name in SCORES}

    def fields(self) -> ComposeResult:
        yield Static(cells.lines(cells.hint(_ABOUT), ""))
        yield from (Field(name, share) for name, share in self.shares.items())

    def answer(self) -> dict[ScoreName, float | None]:
        shares = {name: number(share, float) for name, share in self.shares.items()}
        ranking.checked_weights(shares)
        return shares
