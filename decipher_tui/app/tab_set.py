"""The tabs of a project. Each is built when it is first shown, and kept up to date only while it is."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.session import Session
from decipher_tui.app.tab import ZOOMED, Tab
from decipher_tui.app.widgets.table import Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.texts.concordance import Hit

_ROOMY = 90


class TabSet(Vertical):
    SCOPES = ("Tabs",)
    BINDINGS = bindings(*SCOPES)

    def __init__(self, session: Session, kinds: Sequence[type[Tab]], first: str) -> None:
        super().__init__()
        self.tabs = {kind.TITLE: kind(session) for kind in kinds}
        self.active = self.tabs[first]
        self.bar = Static(id="tab-bar")
        self._trail: list[tuple[Tab, Table[Any]]] = []  # Each tab left, and the table arrived at.

    def compose(self) -> ComposeResult:
        yield self.bar

    async def on_mount(self) -> None:
        await self._show(self.active)

    @property
    def selection(self) -> Selection:
        return self.active.selection if self.active.is_mounted else Selection()

    def present(self) -> None:
        if self.active.is_mounted:
            self.active.catch_up()

    def _labels(self) -> list[Content]:
        margin, labels = " " * (self.app.size.width >= _ROOMY), []
        for number, (title, tab) in enumerate(self.tabs.items()):
            if tab is self.active:
                labels.append(
                    Content.styled(f"{margin}{number} {title}{margin}", "bold reverse $primary")
                    + " " * (not margin)
                )
            else:
                labels.append(Content.assemble((f"{margin}{number} ", cells.MUTED), f"{title} "))
        return labels

    def on_resize(self) -> None:
        self.bar.update(Content("").join(self._labels()), layout=False)

    async def _show(self, tab: Tab) -> None:
        if not tab.is_mounted:
            await self.mount(tab)
        if not tab.is_mounted:  # The project was closed meanwhile.
            return
        self.active.zoom(None)
        self.active.display = False
        self.active, tab.display = tab, True
        self.bar.update(Content("").join(self._labels()), layout=False)
        tab.catch_up()
        tab.enter(tab.table)

    def open(self, title: str, selection: Selection, hit: Hit | None = None) -> None:
        self.post_message(Tab.Open(title, selection, hit))

    async def on_tab_open(self, event: Tab.Open) -> None:
        left = self.active
        # A project with no running text has only the word to show.
        title = "Words" if event.hit and not left.session.has_text else event.title
        await self._show(self.tabs[title])
        if title != self.active.TITLE:
            return
        self.active.locate(event.selection)
        if event.hit:
            self.active.go_to(event.hit)
        if left is not self.active:
            self._trail.append((left, self.active.table))

    async def on_click(self, event: events.Click) -> None:
        x, y = event.screen_offset - self.bar.content_region.offset
        if y == 0 and self.bar.display:
            await self.action_show(sum((x := x - label.cell_length) >= 0 for label in self._labels()))

    async def action_show(self, number: int) -> None:
        if number < len(self.tabs):
            self._trail.clear()
            self.active.session.say("")
            await self._show(list(self.tabs.values())[number])

    async def action_step(self, step: int) -> None:
        await self.action_show((list(self.tabs).index(self.active.TITLE) + step) % len(self.tabs))

    def action_zoom(self) -> None:
        self.screen.toggle_class(ZOOMED)
        self.active.zoom(self.active.table if self.screen.has_class(ZOOMED) else None)

    async def action_back(self) -> None:
        table, first = self.active.table, self.active.query(Table).first()
        if table.sought:
            table.find("")
        elif self._trail and table in (first, self._trail[-1][1]):
            await self._show(self._trail.pop()[0])
        elif self.screen.has_class(ZOOMED):
            self.action_zoom()
        else:
            self.active.enter(first)
