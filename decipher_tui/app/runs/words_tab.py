"""Each lost word with its pair, its other candidates and its signs."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from decipher_tui.app import cells, labels
from decipher_tui.app.actions import bindings
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.runs.pairs import Pairs
from decipher_tui.app.widgets.filters import Filters
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs.result import SURE
from decipher_tui.workbench.runs.review import candidates
from store.runs import State

# A sign's place in the word, the sign, and its value there.
Use = tuple[int, str, str]


class WordsTab(DecidingTab):
    TITLE = "Words"
    ABOUT = (
        "Each lost word with the known word that it is paired with. Confirm or reject a pair, or one of "
        "the other candidates, and the next run learns from it. Δ marks what the last run changed, and ≠ "
        "what disagrees with the gold pairs. Enter leads from a word to its signs."
    )
    SCOPES = ("Deciding", "Words")
    BINDINGS = bindings("Words")

    def compose(self) -> ComposeResult:
        self.filters = Filters("word")
        self.with_sign = ""
        self.words = Table[str](self._word_columns(), text=self._text, id="words")
        self.candidates = Pairs(self.session, "candidates")
        self.signs = Table[Use](self._sign_columns(), text=lambda use: "\t".join(use[1:]))
        self.words.leads(self.show_candidates)
        self.candidates.leads(self.show_signs)
        yield self.words
        yield Vertical(self.candidates, self.signs)

    def _known(self, lost: str) -> str:
        pair = self.review.pairs.get(lost)
        return pair.known if pair else ""

    def _text(self, lost: str) -> str:
        known = self._known(lost) or self._guess(lost)
        return f"{lost}\t{known}\t{self.review.gloss(lost, known)}"

    def _guess(self, lost: str) -> str:
        best = self.review.result.best.get(lost)
        return best.known if best and self.review.unrated and not self.review.word_state(lost) else ""

    def _word_columns(self) -> list[Column[str]]:
        def confidence(lost: str) -> float:
            pair = self.review.pairs.get(lost)
            return pair.confidence if pair else 2  # The unmatched go last.

        def sureness(lost: str) -> Cell:
            if (state := self.review.word_state(lost)) not in ("", "doubtful"):
                return labels.state(state)
            if self._known(lost):
                return labels.confidence(confidence(lost))
            return self.labels.confidence(0) if self._guess(lost) else ""

        def known(lost: str) -> Cell:
            pair = self._known(lost)
            return cells.plain(pair, cells.VALUE) if pair else cells.plain(self._guess(lost), cells.MUTED)

        def marks(lost: str) -> Cell:
            # Until a run has finished, a word may lack its pair only because its turn has not come.
            run = self.review.status.current
            judged = lost in self.review.pairs or (run and run.state is State.FINISHED)
            wrong = Content.styled("≠" if judged and self.review.wrong(lost) else "", cells.BAD)
            return labels.changed(lost in self.review.changes.pairs) + wrong

        def gloss(lost: str) -> str:
            return self.review.gloss(lost, self._known(lost))

        return [
            Column("", marks, 2),
            Column("lost", lambda lost: self.labels.word(lost), 6, 2, order=str),
            Column("known", known, 6, 2, order=self._known),
            Column("gloss", lambda lost: cells.plain(gloss(lost), cells.MUTED), 6, 3, gloss, needs=52),
            Column("confidence", sureness, 11, order=confidence),
        ]

    def _sign_columns(self) -> list[Column[Use]]:
        return [
            Column("sign", lambda use: self.labels.sign(use[1]), 6),
            Column("here", lambda use: cells.plain(use[2], cells.VALUE), 5),
            Column("alphabet", lambda use: self.labels.values(use[1]), 8),
            Column("", lambda use: labels.state(self.review.sign_state(use[1])), 10, 1),
        ]

    def _tests(self) -> dict[str, Callable[[str], bool]]:
        review, pairs = self.review, self.review.pairs
        return {
            "paired": lambda lost: lost in pairs,
            "unmatched": lambda lost: lost not in pairs,
            "doubtful": lambda lost: lost in pairs and pairs[lost].confidence < SURE,
            "decided": lambda lost: bool(Selection(lost=lost).among(review.decisions)),
            "changed": lambda lost: lost in review.changes.pairs,
        } | ({"wrong": review.wrong} if review.gold.answers else {})

    @property
    def selection(self) -> Selection:
        if self.table is self.signs and (use := self.signs.current):
            return Selection(*use[1:]) if use[1] in self.review.signs else Selection()
        return self.candidates.selection._replace(lost=self.words.current or "")

    def present(self) -> None:
        entries = self.review.lost.by_text
        words = self.filters.apply(entries, self._tests())
        if sign := self.with_sign:
            words = [lost for lost in words if any(sign in word for word in entries[lost].variants)]
        title = self.filters.title(len(words))
        if sign:
            title += " with " + self.labels.sign(sign, cells.KEY) + cells.hint(" (`f` for all)")
        self.words.show(words, title=title, empty=self.filters.empty if entries else self.waiting(""))

    def locate(self, selection: Selection) -> None:
        if selection.sign or not self.words.go_to(selection.lost):
            self.filters.name, self.with_sign = "", selection.sign
            self.present()
            self.words.go_to(selection.lost)
        self.candidates.go_to(selection[2:4])
        self.enter(self.candidates if self.candidates.cursor else self.words)

    def show_candidates(self) -> None:
        lost, shown = self.words.current, self.candidates.current
        if lost is None:
            self.candidates.show((), title="Candidates")
            return
        note, shift = self.review.decisions.note("lost", lost), self.review.changes.pairs.get(lost)
        title = cells.dotted(
            self.labels.word(lost, "bold"),
            cells.plain(self.review.gloss(lost), cells.MUTED),
            cells.plain(f"was {shift.before or 'unmatched'}" if shift else "", cells.CHANGED),
            cells.plain(note, "italic"),
        )
        self.candidates.show(
            candidates(self.session.bench, self.review, lost),
            title=title,
            empty=self.waiting("It has no candidates. Press `e` to choose any known word."),
            keep=bool(shown and shown.lost == lost and self.table is not self.words),
        )

    def show_signs(self) -> None:
        lost, candidate = self.words.current, self.candidates.current
        columns = self.review.columns(candidate) if candidate else []
        if lost and not columns:
            columns = [("", sign, "") for sign in self.review.lost.by_text[lost].variants[0]]
        uses = [(place, sign, value) for place, (_, sign, value) in enumerate(columns) if sign]
        self.signs.show(uses, title="Its signs", keep=self.table is self.signs)

    def on_table_chosen(self, event: Table.Chosen) -> None:
        if event.table is not self.signs:
            self.enter(self.signs)
        elif self.selection.sign:
            self.open("Signs", self.selection)

    def action_filter(self) -> None:
        if not self.with_sign:
            self.filters.step(self._tests())
        self.with_sign = ""
        self.present()
        self.words.move_to(0)
