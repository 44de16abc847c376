"""The concordance, which answers as one types."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static

from decipher_tui.app import cells
from decipher_tui.app.decisions import choices
from decipher_tui.app.dialogs.questions import Dialog, ask
from decipher_tui.app.session import Session
from decipher_tui.app.texts.hits import Hits
from decipher_tui.app.texts.narrowing import narrow
from decipher_tui.app.widgets.table import STEPS, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.texts import parts
from decipher_tui.workbench.texts.concordance import Concordance, Hit, Patterns
from decipher_tui.workbench.texts.reading import Reader
from decipher_tui.workbench.wording import counted
from solver import DecipherError
from solver.concordance import ANY, ESCAPE, ONE

_SYNTAX = "`*` any signs  `?` one sign  `#12` sign 12  `=` first: by values, or their sounds"
_ORDERS = ("", "by what comes before", "by the word", "by what comes after")


class Find(Dialog[Hit]):
    """It begins with the tokens of a word, if one is given."""

    KEYS = "`enter` go to the line  `tab` pick a sign  `^o` order  `^n` narrow  `esc` close"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "pick", "Pick a sign", priority=True),
        Binding("ctrl+o", "order", "Order"),
        Binding("ctrl+n", "narrow", "Narrow"),
    ]

    def __init__(self, session: Session, pattern: str, word: str = "") -> None:
        super().__init__("Find in the text")
        self.session, self.word, self.order = session, word, 0
        self.field = Input(pattern, "A pattern, such as *-jo or ko-?-so", compact=True)
        self.remark, self.hits = Static(), Hits(session)
        self.hits.can_focus = False
        self.loaded: tuple[Concordance, Patterns] | None = None

    def body(self) -> ComposeResult:
        yield from (self.field, self.remark, self.hits)

    def on_mount(self) -> None:
        self._load()

    def _load(self) -> None:
        session, review = self.session, self.session.review

        def load() -> tuple[Concordance, Patterns]:
            concordance = session.cache.concordance(review, session.part, session.source)
            reader = Reader(review.result.solution, review.decisions, review.lost, review.known)
            return concordance, Patterns(concordance.signs, review.lost, review.decisions, reader)

        def show(loaded: tuple[Concordance, Patterns]) -> None:
            self.loaded = loaded
            if self.is_attached:
                self._search()

        self.remark.update(cells.hint("Reading the text…"))
        session.jobs.start(load, show)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value:
            self.word = ""
        self._search()

    def _search(self) -> None:
        if not self.loaded:
            return
        (concordance, patterns), pattern = self.loaded, self.field.value
        hits: Sequence[Hit] = ()
        try:
            if self.word:
                hits = concordance.of_word(self.word)
            else:
                self.session.pattern = pattern
                hits = concordance.search(patterns, pattern.strip() or ANY, unfinished=True)
        except DecipherError as error:
            self.remark.update(cells.plain(str(error), cells.DOUBT))
        else:
            self.remark.update(cells.hint(_SYNTAX))
        count = counted(len(hits), "token") + (
            " of " + self.session.labels.word(self.word) if self.word else ""
        )
        title = cells.dotted(
            count, cells.plain(parts.describe(self.session.part), cells.KEY), _ORDERS[self.order]
        )
        empty = (
            "It stands in no line of the text." if self.word else "No token fits. A `*` allows more signs."
        )
        self.hits.show_hits(concordance, hits, title, empty)

    def on_key(self, event: events.Key) -> None:
        if event.key in STEPS:
            event.stop()
            self.hits.action_move(STEPS[event.key])

    @on(Input.Submitted)
    @on(Table.Chosen)
    def _answer(self) -> None:
        if self.hits.current:
            self.dismiss(self.hits.current)

    def action_pick(self) -> None:
        def insert(sign: str) -> None:
            parted = self.field.value[: self.field.cursor_position][-1:] in ("", ANY, ONE, "-")
            self.field.insert_text_at_cursor("-" * (not parted) + _literal(sign))

        self.field.select_on_focus = False
        ask(self, choices.sign(self.session.labels, "Add a sign to the pattern"), insert)

    def action_order(self) -> None:
        self.order = (self.order + 1) % len(_ORDERS)
        if self.loaded:
            self.hits.sort_by(self.order or None)
            self._search()

    def action_narrow(self) -> None:
        narrow(self.session, self._load)


def _literal(sign: str) -> str:
    return ESCAPE + sign if sign in (ANY, ONE, ESCAPE, "-") else sign


def find(session: Session, selection: Selection, go: Callable[[Selection, Hit], object]) -> None:
    """Of the selected sign or word, or with neither, by the last pattern."""
    word = "" if selection.sign else selection.lost
    pattern = f"{ANY}-{_literal(selection.sign)}-{ANY}" if selection.sign else "" if word else session.pattern
    dialog = Find(session, pattern, word)
    ask(session.app, dialog, lambda hit: go(dialog.hits.selection, hit))
