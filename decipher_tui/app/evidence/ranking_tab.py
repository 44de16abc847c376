"""All pairs in one order, what put each one there, and how good the order is."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from decipher_tui.app import cells, labels
from decipher_tui.app.actions import bindings
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.dialogs.questions import ask
from decipher_tui.app.evidence.ranker import Ranker
from decipher_tui.app.evidence.reasons import ReasonsView
from decipher_tui.app.evidence.weights_form import WeightsForm
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.evidence import ranking
from decipher_tui.workbench.wording import counted
from solver import Decision, Kind
from solver.evidence.names import CONDITIONS, RESCORINGS, Rescoring, ScoreName

if TYPE_CHECKING:
    from solver.evidence.ranking import Ranked, Reasons

_MEANINGS: dict[Rescoring, str] = {
    "combined": "the confidence, from the run and all the evidence",
    "none": "the weighted sum of the scores",
    "rr": "the sum over its reverse rank",
    "fr": "the sum over its forward rank",
    "1step": "the sum over both its ranks",
    "2step": "rr, over its own forward rank",
    "assignment": "the sum, for the best one-to-one pairs only",
}


class RankingTab(DecidingTab):
    TITLE = "Ranking"
    ABOUT = (
        "Each lost word's ten best pairs, all in one order. Beside them is what each score adds to the "
        "selected pair's weighted sum. Its reverse rank counts the lost words that score as high with that "
        "known word, and its forward rank the known words that score as high with that lost word. A "
        "confirmed pair goes to the top of every ranking, and a rejected one leaves them all. The other "
        "pairs keep their scores until you press space. With gold pairs, the curves show which "
        "rescoring orders best."
    )
    SCOPES = ("Deciding", "Ranking")
    BINDINGS = bindings("Ranking")

    def compose(self) -> ComposeResult:
        from decipher_tui.app.evidence.curves import Curves  # Not for the first screen to wait for.

        self.ranker = Ranker(self, self.session, self.present, self._show_progress)
        self.pairs: Table[Ranked] = Table(key=lambda pair: pair[:2], text=self._text)
        self.reasons, self.curves, self.line = ReasonsView(), Curves(), Static(id="rescoring")
        self.pairs.leads(self._explain)
        self.curves.measures.leads(self._follow_measures)
        self._listed: list[Ranked] | None = None
        self._fresh = True
        yield from (Horizontal(self.pairs, self.reasons, id="pairs"), self.curves, self.line)

    def _text(self, pair: "Ranked") -> str:
        return f"{pair.lost}\t{pair.known}\t{self.review.gloss(pair.lost, pair.known)}"

    def _reasons(self, pair: "Ranked") -> "Reasons | None":
        return self.ranker.explanation.get(pair[:2]) if self.ranker.explanation else None

    def _columns(self) -> "list[Column[Ranked]]":
        def mark(pair: "Ranked") -> Cell:
            gold = self.review.gold
            wrong = pair.lost in gold.answers and not gold.right(pair.lost, pair.known)
            return labels.state(self.review.decisions.pair_state(pair.lost, pair.known) or "wrong" * wrong)[
                :1
            ]

        def rank(title: str, name: str) -> "Column[Ranked]":
            def value(pair: "Ranked") -> int:
                return getattr(self._reasons(pair), name, 0)

            return Column(title, lambda pair: str(value(pair) or ""), 4, 0, value, True, 42)

        def term(name: ScoreName) -> "Column[Ranked]":
            def value(pair: "Ranked") -> float:
                return found.contributions.get(name, 0) if (found := self._reasons(pair)) else 0

            def cell(pair: "Ranked") -> Cell:
                return cells.plain(f"{value(pair):.2f}" if self._reasons(pair) else "", cells.MUTED)

            return Column(name, cell, len(name), 0, lambda pair: -value(pair), True, 50 + 10 * len(names))

        names = self.ranker.weights.shares if self.ranker.weights else {}
        return [
            Column("", mark),
            Column("lost", lambda pair: self.labels.word(pair.lost), 6, 1, lambda pair: pair.lost),
            Column("known", lambda pair: cells.plain(pair.known, cells.VALUE), 6, 1, lambda pair: pair.known),
            Column("score", lambda pair: f"{pair.score:.3f}", 5, 0, lambda pair: -pair.score, True),
            rank("rev", "reverse_rank"),
            rank("fwd", "forward_rank"),
            *map(term, names),
        ]

    @property
    def selection(self) -> Selection:
        pair = self.pairs.current if self.table is self.pairs else None
        return Selection(lost=pair.lost, known=pair.known) if pair else Selection()

    @property
    def working(self) -> bool:
        return self.is_mounted and self.ranker.progress is not None

    def stop(self) -> None:
        self.ranker.halt()

    def present(self) -> None:
        ranker, measurable = self.ranker, bool(self.review.gold.answers and self.review.status.current)
        if not measurable:
            ranker.condition = None
        elif self._fresh and self.screen.has_class("-wide"):
            ranker.condition = CONDITIONS[0]
        self._fresh &= not measurable
        self.set_class(ranker.condition is not None, "measuring")
        ranker.follow()
        self._list()
        self.curves.show(ranker.curves, ranker.condition, ranker.rescoring)
        if ranker.condition is None and self.table is not self.pairs:
            self.enter(self.pairs)
        self.refresh_bindings()

    def _list(self) -> None:
        ranker, columns = self.ranker, self._columns()
        if len(columns) != len(self.pairs.columns):
            self.pairs.unsort()
        self.pairs.columns = columns
        self.reasons.display = bool(ranker.pairs)
        if ranker.pairs and ranker.pairs is self._listed:
            self.pairs.redraw()
            self._explain()
            return
        self._listed = ranker.pairs
        if ranker.halted:
            empty = "Nothing is ranked yet. Press `space` to go on."
        elif ranker.held_up:
            empty = "The ranking follows when the run ends…"
        elif ranker.progress:
            empty = "Ranking the pairs…"
        else:
            empty = self.waiting("The run has no pairs to rank.")
            empty += "\n\nPress `K` to add corpora: how words are used tells cognates from false friends."
        title = cells.joined(["Pairs by", cells.plain(ranker.rescoring, cells.KEY)])
        self.pairs.show(ranker.pairs, title=title, empty=empty)

    def _explain(self) -> None:
        if (pair := self.pairs.current) and (weights := self.ranker.weights):
            title = cells.joined(
                [self.labels.word(pair.lost, "bold"), cells.plain(pair.known, cells.VALUE)], " → "
            )
            self.reasons.show(title, weights, self._reasons(pair))

    def _show_progress(self) -> None:
        ranker, line = self.ranker, Content()
        if progress := ranker.progress:
            line = cells.joined(
                [cells.bar(progress.fraction, 10), progress.phase, cells.hint("`s` stops")], "  "
            )
        elif ranker.halted:
            line = cells.joined([cells.plain(ranker.halted, cells.DOUBT), cells.hint("`space` goes on")])
        elif ranker.pairs and ranker.held_up:
            line = cells.plain("This is the earlier ranking, until the run ends.", cells.DOUBT)
        elif ranker.pairs and (later := ranker.later):
            line = cells.hint(f"{counted(len(later), 'decision')} since these scores. `space` scores again")
        elif ranker.pairs:
            line = cells.hint(f"`{ranker.rescoring}` is {_MEANINGS[ranker.rescoring]}")
        self.line.update(line, layout=False)

    def on_show(self) -> None:
        self.present()

    def on_hide(self) -> None:
        self.ranker.pause()

    def on_unmount(self) -> None:
        self.ranker.pause()

    def on_table_chosen(self, event: Table.Chosen) -> None:
        if event.table is self.pairs:
            self.open("Words", self.selection)
        else:
            self.ranker.condition = self.ranker.condition if self.screen.has_class("-wide") else None
            self.present()
            self.enter(self.pairs)

    def decide(self, *decisions: Decision) -> None:
        """The pairs that it settles are about to move far, so the cursor goes on to the next that stays."""
        super().decide(*decisions)
        kind, subject, target = decisions[0].kind, decisions[0].subject, decisions[0].target
        if kind in (Kind.CONFIRM, Kind.REJECT):
            rows = self.pairs.rows
            settled = (subject, target) if kind is Kind.REJECT else (subject,)
            later = (at for at in range(self.pairs.cursor, len(rows)) if rows[at][: len(settled)] != settled)
            self.pairs.move_to(next(later, self.pairs.cursor))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("rescore", "curves", "weights"):
            return bool(self.review.status.current)
        if action == "resume":
            return bool(self.ranker.halted or (self.ranker.pairs and self.ranker.later))
        return super().check_action(action, parameters)

    def _switch(self, rescoring: Rescoring) -> None:
        self.ranker.switch(rescoring)
        self.pairs.show(())  # So that the cursor starts at the top of the new order.
        self._listed = None
        self.present()

    def _follow_measures(self) -> None:
        rescoring = self.curves.measures.current
        if self.table is self.curves.measures and rescoring and rescoring != self.ranker.rescoring:
            self._switch(rescoring)

    def action_rescore(self, step: int) -> None:
        self._switch(RESCORINGS[(RESCORINGS.index(self.ranker.rescoring) + step) % len(RESCORINGS)])

    def action_curves(self) -> None:
        if not self.review.gold.answers:
            self.session.say(cells.hint("The curves need gold pairs to measure against. `A` adds them."))
            return
        self.session.say("")
        cycle = [None, *CONDITIONS, None]
        self.ranker.condition, self.ranker.halted = cycle[cycle.index(self.ranker.condition) + 1], ""
        self.present()
        if self.ranker.condition and not self.screen.has_class("-wide"):
            self.enter(self.curves.measures)

    def action_resume(self) -> None:
        self.ranker.resume()
        self.present()

    async def action_weights(self) -> None:
        def save(changes: dict[ScoreName, float | None]) -> None:
            self.session.do(
                partial(ranking.set_weights, changes=changes),
                lambda _: self.session.say(
                    "Saved the weights", cells.hint("`r` takes them to the other tabs")
                ),
            )

        await ask(self, WeightsForm(ranking.chosen_weights(self.session.bench), self.ranker.weights), save)
