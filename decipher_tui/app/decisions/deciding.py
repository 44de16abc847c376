"""The keys that decide. They act on a tab's selection, and so work alike in every tab."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.screen import Screen

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.decisions import choices, hunches
from decipher_tui.app.dialogs.questions import Ask, Confirm, ask
from decipher_tui.app.tab import Tab
from decipher_tui.workbench.decisions import deciding, own
from solver import Decision, Kind


class DecidingTab(Tab):
    SCOPES: ClassVar[tuple[str, ...]] = ("Deciding",)
    BINDINGS = bindings("Deciding")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        sign, value, lost, known, decision = self.selection
        needs = {
            ("pin", "ban", "lock"): sign and value,
            ("confirm", "reject", "ignore_known"): known,
            ("merge", "name"): sign,
            ("edit",): sign or (lost and self.review.status.known.size),
            ("ignore",): sign or lost,
            ("clear", "note"): sign or lost or decision,
        }
        return all(need for actions, need in needs.items() if action in actions)

    def decide(self, *decisions: Decision) -> None:
        self.session.change(lambda bench: deciding.decide(bench, *decisions, replace=True))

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
        self.session.change(
            lambda bench: deciding.clear(bench, *selection.among(bench.decisions())),
            "There is no decision here to clear.",
        )

    async def action_edit(self) -> None:
        sign, _, lost, *_ = self.selection
        if sign and not self.review.status.known.size:
            await ask(
                self, hunches.ask_value(self.session, sign), partial(hunches.keep_value, self.session, sign)
            )
        elif sign:
            await ask(self, choices.value(self.labels, sign), partial(self._pin, sign))
        else:
            await ask(self, choices.known_word(self.labels, lost), partial(self._confirm, lost))

    def _pin(self, sign: str, value: str) -> None:
        made = own.pin(sign, value, self.review.letters)
        if new := " and ".join(own.new_letters(value, self.review.letters)):
            question = f"The known list has no {new}. Add it to your own letters, and pin “{value}”?"
            ask(self, Confirm("Add", question), lambda _: self.decide(*made))
        else:
            self.decide(*made)

    def _confirm(self, lost: str, known: str) -> None:
        def confirm(gloss: str) -> None:
            pair = Decision(Kind.CONFIRM, lost, known)
            self.session.change(lambda b: deciding.decide(b, *own.word(b, known, gloss), pair, replace=True))

        if known in self.review.known.by_text:
            confirm("")
        else:
            ask(
                self,
                Ask("Your own word " + cells.plain(known, cells.VALUE), "", "its gloss, if you like"),
                confirm,
            )

    def action_ignore(self) -> None:
        sign, _, lost, *_ = self.selection
        self.decide(Decision(Kind.IGNORE, sign or lost, "sign" if sign else "lost"))

    def action_ignore_known(self) -> None:
        self.decide(Decision(Kind.IGNORE, self.selection.known, "known"))

    async def action_merge(self) -> None:
        sign = self.selection.sign
        await self.decide_by(
            choices.sign(self.labels, "Merge " + self.labels.sign(sign) + " with its variant", sign),
            partial(Decision, Kind.MERGE, sign),
        )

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
