"""The parts of a form."""

import glob
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from rich.text import Text
from textual.containers import Horizontal
from textual.content import Content
from textual.dom import DOMNode
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Label, Select

from decipher_tui.app import cells
from decipher_tui.app.dialogs.questions import ask
from solver import DecipherError

Option = TypeVar("Option")
Number = TypeVar("Number", int, float)


class Field(Horizontal):
    """A label and what it names, on one line."""

    def __init__(self, label: str, *inputs: Widget, classes: str = "") -> None:
        super().__init__(Label(label), *inputs, classes=classes)


class Tick(Checkbox):
    """Its state shows without colour."""

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(label, value, compact=True)

    def render(self) -> Content:
        return cells.plain("[x] " if self.value else "[ ] ", cells.VALUE) + self.label


def labelled(options: Iterable[tuple[str, Option]]) -> list[tuple[Text, Option]]:
    """As `Text`, since typing in an open list does not search `Content`."""
    return [(Text(cells.plain(label).plain), option) for label, option in options]


def choice(options: Iterable[tuple[str, Option]], value: Option) -> Select[Option]:
    return Select(labelled(options), value=value, allow_blank=False, compact=True)


def line(placeholder: str = "", value: object = None) -> Input:
    return Input("" if value is None else str(value), placeholder, compact=True)


def number(field: Input, kind: type[Number]) -> Number | None:
    try:
        return kind(field.value) if field.value.strip() else None
    except ValueError:
        raise DecipherError(f"“{field.value}” is not a {'whole ' * (kind is int)}number.") from None


def pick_file(node: DOMNode, title: str, picked: Callable[[Path], object], suffix: str = "") -> None:
    from decipher_tui.app.dialogs.file_picker import Picker  # Not for the first screen to wait for.

    ask(node, Picker(title, suffix), lambda path: path and picked(path))


def short(path: Path) -> str:
    """As a person would type it."""
    for folder, lead in ((Path.cwd(), ""), (Path.home(), "~")):
        if path.is_relative_to(folder):
            return str(lead / path.relative_to(folder))
    return str(path)


def _completed(typed: str) -> str:
    start = os.path.expanduser(typed)  # noqa: PTH111
    found = min(glob.iglob(glob.escape(start) + "*"), default="")  # noqa: PTH207
    return typed + found[len(start) :] + os.sep * os.path.isdir(found)  # noqa: PTH112


class _Completion(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return _completed(value)


class _PathInput(Input):
    """The completion in view looks typed, so it is kept on leaving, unless a file has the typed name."""

    def fill(self, text: str) -> None:
        """With its end in view, where the file's name is."""
        self.value = text
        self.action_home()
        self.call_after_refresh(self.action_end)  # It scrolls once it knows its new width.

    def complete(self) -> None:
        if (path := typed_path(self)) and not os.path.exists(path):  # noqa: PTH110
            self.fill(_completed(self.value))

    def on_blur(self) -> None:
        self.complete()

    async def action_submit(self) -> None:
        self.complete()
        await super().action_submit()


class PathField(Field):
    """A path to type, or to pick."""

    def __init__(self, label: str, placeholder: str = "", classes: str = "") -> None:
        self.input = _PathInput(
            "", placeholder, suggester=_Completion(use_cache=False, case_sensitive=True), compact=True
        )
        button = Button("Browse", compact=True)
        button.can_focus = False
        super().__init__(label, self.input, button, classes=classes)

    @property
    def path(self) -> Path | None:
        return typed_path(self.input)

    def browse(self) -> None:
        def take(path: Path) -> None:
            self.input.fill(short(path))
            self.input.focus()

        pick_file(self.app, "Choose a file", take)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.browse()


def typed_path(field: Input) -> Path | None:
    # `Path.expanduser` raises for a user who does not exist, as one that is half typed does not.
    return Path(os.path.expanduser(text)) if (text := field.value.strip()) else None  # noqa: PTH111
