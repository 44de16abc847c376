"""Short dialogs: a notice, a yes or no, a line of text, and a choice among rows."""

import traceback
from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.dom import DOMNode
from textual.screen import ModalScreen, Screen
from textual.widget import AwaitMount
from textual.widgets import Button, Input, Static

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.widgets.table import Row, Table, TableInput
from solver.errors import DecipherError, Stopped

Answer = TypeVar("Answer")


def ask(node: DOMNode, question: Screen[Answer], then: Callable[[Answer], object]) -> AwaitMount:
    """`then` is called only if there is an answer. Await it to have the question ready for the next key."""

    def answered(answer: Answer | None) -> None:
        if answer is not None:
            then(answer)

    return node.app.push_screen(question, answered)


class Dialog(ModalScreen[Answer]):
    """Escape, or a click beside it, closes it with no answer."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]
    AUTO_FOCUS = "Input, Select, Table, Button"
    KEYS = "`esc` close"

    def __init__(self, heading: Cell) -> None:
        super().__init__()
        self.heading = heading

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title = cells.content(self.heading)
            frame.border_subtitle = cells.hint(self.KEYS)
            yield from self.body()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_focus(next((each for each in self.query(self.AUTO_FOCUS) if each.focusable), None))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()


class Notice(Dialog[None]):
    def __init__(self, heading: Cell, text: str) -> None:
        super().__init__(heading)
        self.text = text

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(cells.paragraphs(self.text)))
        yield Horizontal(Button("OK", "primary", action="screen.dismiss", compact=True), classes="buttons")


class Failure(Notice):
    def __init__(self, error: Exception) -> None:
        if isinstance(error, DecipherError):
            super().__init__("That cannot be done", str(error))
        else:
            # The error comes first, since the frames may not fit a small screen.
            lines = *traceback.format_exception_only(error), *traceback.format_tb(error.__traceback__, -2)
            details = "".join(lines).rstrip()
            super().__init__(
                "A fault in decipher", f"Your decisions are saved. Please report this:\n\n{details}"
            )


def tell_failure(node: DOMNode, error: Exception) -> None:
    """A stop is what the person asked for, and needs no dialog."""
    if isinstance(error, Stopped):
        node.app.notify(str(error), markup=False)
    else:
        node.app.push_screen(Failure(error))


class Confirm(Dialog[bool]):
    """The focus starts on the safe answer."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)", "Yes"),
        Binding("n", "dismiss", "No"),
        Binding("left,right", "app.focus_next", "The other answer"),
    ]
    KEYS = "`y` yes  `n` no"

    def __init__(self, verb: str, question: str) -> None:
        super().__init__(verb)
        self.verb, self.question = verb, question

    def body(self) -> ComposeResult:
        yield Static(cells.paragraphs(self.question))
        with Horizontal(classes="buttons"):
            yield Button("Cancel", action="screen.dismiss", compact=True)
            yield Button(self.verb, "error", action="screen.dismiss(True)", compact=True)


class Ask(Dialog[str]):
    KEYS = "`enter` save  `esc` cancel"

    def __init__(self, heading: Cell, value: str = "", placeholder: str = "") -> None:
        super().__init__(heading)
        self.field = Input(value, placeholder, compact=True)

    def body(self) -> ComposeResult:
        yield self.field

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


class Choose(Dialog[Row]):
    """Typing at the prompt, if there is one, narrows the table."""

    KEYS = "`↑↓` move  `enter` choose  `esc` cancel"
    NOT_FOUND = "Nothing holds that text. Delete it to see every row."

    def __init__(
        self, heading: Cell, table: Table[Row], rows: Sequence[Row], prompt: str = "Type to find"
    ) -> None:
        super().__init__(heading)
        self.table, self.rows, self.prompt = table, rows, prompt
        table.can_focus, table.not_found = not prompt, self.NOT_FOUND

    def body(self) -> ComposeResult:
        if self.prompt:
            yield TableInput(self.table, self.prompt)
        yield self.table

    def on_mount(self) -> None:
        self.table.styles.height = 14 if self.prompt else len(self.rows) * self.table.row_height
        self.table.show(self.rows)

    @on(Input.Submitted)
    @on(Table.Chosen)
    def _answer(self) -> None:
        if self.table.rows:
            self.dismiss(self.table.current)
