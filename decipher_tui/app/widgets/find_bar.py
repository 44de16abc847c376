"""The line in which a person types what to find in a table."""

from typing import TYPE_CHECKING, Any

from textual import events
from textual.widgets import Input

if TYPE_CHECKING:
    from decipher_tui.app.widgets.table import Table

_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class TableInput(Input):
    """Narrows a table with each letter, and leaves it the keys that move its cursor."""

    def __init__(self, table: "Table[Any]", placeholder: str) -> None:
        super().__init__(table.sought, placeholder, compact=True)
        self.table = table

    def watch_value(self, value: str) -> None:
        if self.is_mounted and value != self.table.sought:
            self.table.find(value)

    def on_key(self, event: events.Key) -> None:
        if event.key in _STEPS:
            event.stop()
            self.table.action_move(_STEPS[event.key])


class FindBar(TableInput):
    def __init__(self, table: "Table[Any]") -> None:
        super().__init__(table, "Type to find. Enter keeps these rows, and Escape shows all.")

    def on_mount(self) -> None:
        self.screen.set_focus(self)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            self.value = ""
        if event.key in ("escape", "enter"):
            event.stop()
            self.screen.set_focus(self.table)

    def on_blur(self) -> None:
        if self.app.app_focus:
            self.remove()
