"""What the current screen shows, and its keys."""

from itertools import groupby
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.actions import Offer, key_names, offers
from decipher_tui.app.dialogs.questions import Dialog


def _line(offer: Offer) -> cells.Cell:
    keys = " ".join(key_names(offer.action)[:2]) or "in ^p"
    style = (cells.KEY, "") if offer.applies else (cells.MUTED, cells.MUTED)
    return cells.plain(f"{keys:<12}", style[0]) + cells.plain(offer.action.help, style[1])


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,q", "dismiss", "Close"),
        Binding("j", "scroll(1)", "Down"),
        Binding("k", "scroll(-1)", "Up"),
    ]
    AUTO_FOCUS = "VerticalScroll"
    KEYS = "`↑↓` scroll  `esc` close"

    def __init__(self, screen: Screen[Any]) -> None:
        super().__init__("Help")
        around = (screen.focused or screen).ancestors_with_self
        about: str = next(filter(None, (getattr(node, "ABOUT", "") for node in around)), "")
        self.parts: list[cells.Cell] = [cells.paragraphs(about)]
        for scope, group in groupby(offers(screen), lambda offer: offer.scope):
            self.parts += ["", cells.plain(scope, "bold"), *map(_line, group)]

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(cells.lines(*self.parts)))

    def action_scroll(self, step: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=step, animate=False)
