"""Browsing for a file."""

import os

from rich.text import Text
from textual import events
from textual.widgets import Input
from textual_fspicker import FileOpen, Filters, Icons


class Picker(FileOpen):
    """It opens on the folder's list, where typing goes to the file's name."""

    def __init__(self, title: str, suffix: str) -> None:
        Icons.set_picker(lambda path: Text("▸" * os.path.isdir(path)))  # noqa: PTH112
        filters = Filters((f"*{suffix}", lambda path: path.suffix == suffix)) if suffix else None
        super().__init__(".", title, filters=filters)

    def on_key(self, event: events.Key) -> None:
        # A key gets here only if the field has not taken it.
        if event.character and event.is_printable and event.key != "space":
            event.stop()
            name = self.query_one(Input)
            name.select_on_focus = False
            name.insert_text_at_cursor(event.character)
            self.set_focus(name)
