"""The command palette offers the actions that apply now."""

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from decipher_tui.app import cells
from decipher_tui.app.actions import Offer, key_names, offers

_MOVES = ("move", "across", "page", "first", "last", "command_palette")


def _with_key(text: Content, offer: Offer) -> Content:
    return cells.joined([text, *(cells.plain(key, cells.KEY) for key in key_names(offer.action)[:1])], "  ")


class Commands(Provider):
    def _offers(self) -> list[Offer]:
        return [
            each for each in offers(self.screen) if each.applies and not each.action.name.startswith(_MOVES)
        ]

    async def discover(self) -> Hits:
        for offer in self._offers():
            yield DiscoveryHit(_with_key(Content(offer.action.help), offer), offer.run, offer.action.help)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for offer in self._offers():
            text = offer.action.help
            if score := matcher.match(text):
                yield Hit(score, _with_key(matcher.highlight(text), offer), offer.run, text)
