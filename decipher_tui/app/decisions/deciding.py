"""The keys that decide. They act on a tab's selection, and so work alike in every tab."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.screen import Screen

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.decisions import choices
from decipher_tui.app.dialogs.questions import Ask, ask
from decipher_tui.app.tab import Tab
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.decisions import deciding
from solver import Decision, Kind
from store.decision_log import Change


class DecidingTab(Tab):
    SCOPES: ClassVar[tuple[str, ...]] = ("Deciding",)
    BINDINGS = bindings("Deciding")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        sign, value, lost, known, decision = self.selection
        needs = {
            ("pin", "ban", "lock"): sign and value,
            ("confirm", "reject", "ignore_known"): known,
            ("merge", "name"): sign,
            ("edit", "ignore"): sign or lost,
            ("clear", "note"): sign or lost or decision,
        }
        return all(need for actions, need in needs.items() if action in actions)

    def _change(self, work: Callable[[Workbench], Change], unchanged: str) -> None:
        def tell(change: Change) -> None:
            if change:
                self.session.say(cells.plain(f"Saved: {change}"), cells.hint("`u` undoes it"))
            else:
                self.session.say(unchanged)

        self.session.do(work, tell)

    def decide(self, *decisions: Decision) -> None:
        self._change(lambda bench: deciding.decide(bench, *decisions, replace=True), "That is so already.")

    async def decide_by(self, question: Screen[str], decision: Callable[[str], Decision]) -> None:
        await ask(self, question, lambda answer: self.decide(decision(answer)))

    def action_pin(self) -> None:
        self.decide(Decision(Kind.PIN, self.selection.sign, self.selection.value))

    def action_ban(self) -> None:
        self.decide(Decision(Kind.BAN, self.selection.sign, self.selection.value))

    def action_confirm(self) -> None:
        self.decide(Decision(Kind.CONFIRM, self.selection.lost, self.selection.known))

    def action_reject(self) -> None:
        self.decide(Decision(Kind.REJECT, self.selection.lost, self.selection.known))

    def action_lock(self) -> None:
        sign, value, *_ = self.selection
        self.decide(Decision(Kind.PIN, sign, value), Decision(Kind.LOCK, sign))

    def action_clear(self) -> None:
        selection = self.selection
        self._change(
            lambda bench: deciding.clear(bench, *selection.among(bench.decisions())),
            "There is no decision here to clear.",
        )

    async def action_edit(self) -> None:
        sign, _, lost, *_ = self.selection
        if sign:
            await self.decide_by(choices.value(self.labels, sign), partial(Decision, Kind.PIN, sign))
        else:
            await self.decide_by(choices.known_word(self.labels, lost), partial(Decision, Kind.CONFIRM, lost))

    def action_ignore(self) -> None:
        sign, _, lost, *_ = self.selection
        self.decide(Decision(Kind.IGNORE, sign or lost, "sign" if sign else "lost"))

    def action_ignore_known(self) -> None:
        self.decide(Decision(Kind.IGNORE, self.selection.known, "known"))

    async def action_merge(self) -> None:
        sign = self.selection.sign
        await self.decide_by(choices.variant(self.labels, sign), partial(Decision, Kind.MERGE, sign))

    async def action_name(self) -> None:
        sign = self.selection.sign
        question = Ask(
            "Your name for " + self.labels.sign(sign), self.review.decisions.name(sign), "AB 08, ox, …"
        )
        await self.decide_by(question, partial(Decision, Kind.NAME, sign))

    async def action_note(self) -> None:
        sign, _, lost, _, decision = self.selection
        if decision:
            noted, subject = decision, cells.plain(str(decision))
        else:
            place, subject = ("sign", self.labels.sign(sign)) if sign else ("lost", self.labels.word(lost))
            noted = Decision(Kind.NOTE, sign or lost, place, self.review.decisions.note(place, sign or lost))
        question = Ask("Note on " + subject, noted.note)
        await self.decide_by(question, lambda note: replace(noted, note=note))
