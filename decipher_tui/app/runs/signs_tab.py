"""Each sign with its values, and the words behind each value."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical

from decipher_tui.app import cells, labels
from decipher_tui.app.actions import bindings
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.runs.pairs import Pairs
from decipher_tui.app.widgets.filters import Filters
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs.result import SURE
from decipher_tui.workbench.wording import counted
from solver import Mapping


class SignsTab(DecidingTab):
    TITLE = "Signs"
    ABOUT = (
        "Each sign of the lost script, with the values that the solver found for it. Look at the aligned "
        "words behind a value, pin it if it is right or ban it if it is wrong, and run again. "
        "Δ marks what the last run changed. Enter on a sign lists every word that has it."
    )
    SCOPES = ("Deciding", "Signs")
    BINDINGS = bindings("Signs")

    def compose(self) -> ComposeResult:
        self.filters = Filters("sign")
        self.signs = Table[str](
            self._sign_columns(), text=lambda sign: self.labels.sign_text(sign), id="signs"
        )
        self.values = Table[Mapping](
            self._value_columns(),
            key=lambda each: each[:2],
            text=lambda each: "\t".join(each[:2]),
            id="values",
        )
        self.pairs = Pairs(self.session)
        self.signs.leads(self.show_values)
        self.values.leads(self.show_pairs)
        yield self.signs
        yield Vertical(self.values, self.pairs)

    def _sign_columns(self) -> list[Column[str]]:
        def confidence(sign: str) -> float:
            return next((mapping.confidence for mapping in self.review.alphabet[sign]), 0)

        def state(sign: str) -> Cell:
            return labels.state(self.review.sign_state(sign))

        def sureness(sign: str) -> Cell:
            decided = self.review.sign_state(sign) in ("pinned", "locked", "ignored")
            if decided or not self.review.alphabet[sign]:
                return state(sign)
            return self.labels.confidence(confidence(sign))

        return [
            Column("", lambda sign: labels.changed(sign in self.review.changes.signs)),
            Column("sign", lambda sign: self.labels.sign(sign), 5, 1, order=str),
            Column(
                "words", lambda s: f"{self.review.signs[s]:,}", 6, 0, lambda s: -self.review.signs[s], True
            ),
            Column(
                " value", lambda s: " " + self.labels.values(s), 9, 2, lambda s: self.labels.values(s).plain
            ),
            Column("confidence", sureness, 11, order=confidence),
            Column("notes", self._remarks, 10, 8, needs=54),
        ]

    def _value_columns(self) -> list[Column[Mapping]]:
        def value(mapping: Mapping) -> Cell:
            return cells.plain(mapping.value, f"bold {cells.VALUE}" if mapping.chosen else cells.MUTED)

        def state(mapping: Mapping) -> Cell:
            decided = labels.state(self.review.decisions.mapping_state(*mapping[:2]))
            found = ("found" if mapping.confidence >= SURE else "guess") if mapping.chosen else ""
            return decided or cells.plain(found, cells.MUTED)

        def pairs(mapping: Mapping) -> str:
            return f"{len(self.review.result.uses.get(mapping[:2], ())):,}" if self.review.whole else "…"

        return [
            Column("value", value, 6),
            Column("pairs", pairs, 6, right=True),
            Column("expected", lambda each: cells.figure(each.support), 9, right=True, needs=50),
            Column(" confidence", lambda each: " " + self.labels.confidence(each.confidence), 12),
            Column("", state, 8, 1),
        ]

    def _remarks(self, sign: str) -> Cell:
        decided, shift = self.review.decisions, self.review.changes.signs.get(sign)
        return cells.dotted(
            cells.plain(decided.name(sign), "italic"),
            cells.joined("= " + self.labels.sign(other) for other in decided.group(sign) if other != sign),
            (shift and cells.joined(["was", *(shift.before or ["none"])]).stylize(cells.CHANGED)) or "",
            cells.plain(decided.note("sign", sign), cells.MUTED),
        )

    def _tests(self) -> dict[str, Callable[[str], bool]]:
        review = self.review
        return {
            "doubtful": lambda sign: review.sign_state(sign) == "doubtful",
            "decided": lambda sign: bool(Selection(sign).among(review.decisions)),
            "changed": lambda sign: sign in review.changes.signs,
        }

    @property
    def selection(self) -> Selection:
        if self.table is self.pairs:
            return self.pairs.selection
        return (
            Selection(*self.values.current[:2])
            if self.values.current
            else Selection(self.signs.current or "")
        )

    def present(self) -> None:
        signs = self.filters.apply(self.review.signs, self._tests())
        self.signs.show(signs, title=self.filters.title(len(signs)), empty=self.filters.empty)

    def locate(self, selection: Selection) -> None:
        if not self.signs.go_to(selection.sign):
            self.filters.name = ""
            self.present()
            self.signs.go_to(selection.sign)
        self.enter(self.values if self.values.go_to(selection[:2]) else self.signs)

    def show_values(self) -> None:
        sign, shown = self.signs.current, self.values.current
        if sign is None:
            self.values.show((), title="Values")
            return
        count = f" in {counted(self.review.signs[sign], 'word')}"
        self.values.show(
            self.review.values(sign),
            title=cells.dotted(self.labels.sign(sign) + count, self._remarks(sign)),
            empty=self.waiting("No value was found. Press `e` to enter one.")
            if self.review.status.known.size
            else "With no known language, a sign can have only a hunch. Press `e` to enter one.",
            keep=bool(shown and shown.sign == sign and self.table is not self.signs),
        )

    def show_pairs(self) -> None:
        sign, value = self.values.current[:2] if self.values.current else ("", "")
        unread = "`enter` lists the words with this sign." if self.signs.rows else ""
        empty = self.waiting("No pair uses this value.") if value else unread
        self.pairs.show_behind(sign, value, self.review.result.uses.get((sign, value), ()), empty)

    def on_table_chosen(self, event: Table.Chosen) -> None:
        if event.table is self.values:
            self.enter(self.pairs)
        else:
            self.open("Words", self.selection)

    def action_filter(self) -> None:
        self.filters.step(self._tests())
        self.present()
        self.signs.move_to(0)
