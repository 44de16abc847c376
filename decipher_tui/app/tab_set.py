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
from decipher_tui.app.tab import Tab
from decipher_tui.app.widgets.table import Table
from decipher_tui.workbench.decisions.selection import Selection


class TabSet(Vertical):
    SCOPES = ("Tabs",)
    BINDINGS = bindings(*SCOPES)

    def __init__(self, session: Session, kinds: Sequence[type[Tab]]) -> None:
        super().__init__()
        self.tabs = {kind.TITLE: kind(session) for kind in kinds}
        self.active = next(iter(self.tabs.values()))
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
        return [
            Content.styled(f" {number} {title} ", "bold reverse $primary")
            if tab is self.active
            else Content.assemble((f" {number} ", cells.MUTED), f"{title} ")
            for number, (title, tab) in enumerate(self.tabs.items(), 1)
        ]

    async def _show(self, tab: Tab) -> None:
        if not tab.is_mounted:
            await self.mount(tab)
        if not tab.is_mounted:  # The project was closed meanwhile.
            return
        self.active.display = False
        self.active, tab.display = tab, True
        self.bar.update(Content("").join(self._labels()), layout=False)
        tab.catch_up()
        tab.enter(tab.table)

    def open(self, title: str, selection: Selection) -> None:
        self.post_message(Tab.Open(title, selection))

    async def on_tab_open(self, event: Tab.Open) -> None:
        left = self.active
        await self._show(self.tabs[event.title])
        if event.title != self.active.TITLE:
            return
        self.active.locate(event.selection)
        if left is not self.active:
            self._trail.append((left, self.active.table))

    async def on_click(self, event: events.Click) -> None:
        x, y = event.screen_offset - self.bar.content_region.offset
        if y == 0:
            await self.action_show(1 + sum((x := x - label.cell_length) >= 0 for label in self._labels()))

    async def action_show(self, number: int) -> None:
        if number <= len(self.tabs):
            self._trail.clear()
            self.active.session.say("")
            await self._show(list(self.tabs.values())[number - 1])

    async def action_step(self, step: int) -> None:
        await self.action_show((list(self.tabs).index(self.active.TITLE) + step) % len(self.tabs) + 1)

    async def action_back(self) -> None:
        table, first = self.active.table, self.active.query(Table).first()
        if table.sought:
            table.find("")
        elif self._trail and table in (first, self._trail[-1][1]):
            await self._show(self._trail.pop()[0])
        else:
            self.active.enter(first)
