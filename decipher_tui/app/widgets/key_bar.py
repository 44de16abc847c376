"""The keys that apply now. On a narrow screen it gives up the last of them, but never help."""

from textual import events
from textual.content import Content
from textual.widget import Widget

from decipher_tui.app import cells
from decipher_tui.app.actions import Offer, key_names, offers

# In the order in which they give way. The key bar keeps the rest of the table's order.
_SPARE = ("command_palette", "clear", "lock", "quit", "export", "undo", "filter", "find")


def _label(offer: Offer) -> Content:
    return cells.hint(f" `{key_names(offer.action)[0]}` {offer.action.label} ")


class KeyBar(Widget):
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def _shown(self) -> list[Offer]:
        shown = [offer for offer in offers(self.screen) if offer.action.label and offer.applies]
        spare = [offer for name in _SPARE for offer in shown if offer.action.name == name]
        spare += [offer for offer in reversed(shown) if offer not in spare and offer.action.name != "help"]
        while spare and sum(_label(offer).cell_length for offer in shown) > self.size.width:
            shown.remove(spare.pop(0))
        return shown

    def render(self) -> Content:
        return Content("").join(map(_label, self._shown()))

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for offer in self._shown():
            if (x := x - _label(offer).cell_length) < 0:
                self.app.call_later(offer.run)
                return
