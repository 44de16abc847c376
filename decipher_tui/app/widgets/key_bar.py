"""The keys that apply now. On a narrow screen it gives up the last of them, but never stop or help."""

from collections.abc import Sequence
from functools import cache

from textual import events
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from decipher_tui.app import cells
from decipher_tui.app.actions import Action, Offer, key_names, offers

# In the order in which they give way. The key bar keeps the rest of the table's order.
_SPARE = (
    *("command_palette", "clear", "check", "lock", "quit", "merge", "undo", "find"),
    *("zoom", "hunches", "concordance", "filter", "export"),
)
_KEPT = ("stop", "help")


@cache
def _label(action: Action) -> Content:
    return cells.hint(f" `{key_names(action)[0]}` {action.label} ")


def _while_typing(action: Action) -> Action:
    """A field takes a question mark as text."""
    return action._replace(keys=action.keys.removeprefix("question_mark,"))


class KeyBar(Widget):
    ALLOW_SELECT = False

    _shown: Sequence[Offer] = ()
    _outdated = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow)

    def _follow(self, _: object = None) -> None:
        """One key may move the cursors of several tables, and each of them says so."""
        self._outdated = True
        self.check_idle()

    def on_idle(self) -> None:
        outdated, self._outdated = self._outdated, False
        if outdated and (shown := self._fitting()) != self._shown:
            self._shown = shown
            self.refresh()

    def on_resize(self) -> None:
        self._follow()

    def _fitting(self) -> list[Offer]:
        shown = [offer for offer in offers(self.screen) if offer.action.label and offer.applies]
        if isinstance(self.screen.focused, Input):
            shown = [offer._replace(action=_while_typing(offer.action)) for offer in shown]
        spare = [offer for name in _SPARE for offer in shown if offer.action.name == name]
        spare += [offer for offer in reversed(shown) if offer not in spare and offer.action.name not in _KEPT]
        excess = sum(_label(offer.action).cell_length for offer in shown) - self.size.width
        while spare and excess > 0:
            excess -= _label(spare[0].action).cell_length
            shown.remove(spare.pop(0))
        return shown

    def render(self) -> Content:
        return Content("").join(_label(offer.action) for offer in self._shown)

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for offer in self._shown:
            if (x := x - _label(offer.action).cell_length) < 0:
                self.app.call_later(offer.run)
                return
