"""A dialog of labelled fields, which says what is wrong with them without closing."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Input, Static

from decipher_tui.app import cells
from decipher_tui.app.dialogs.questions import Answer, Dialog
from solver.errors import DecipherError


class Form(Dialog[Answer]):
    KEYS = "`tab` next field  `enter` go ahead  `esc` cancel"
    VERB = "Save"

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def answer(self) -> Answer:
        """Raises `DecipherError` to keep the form open."""
        raise NotImplementedError

    def submit(self) -> None:
        self.dismiss(self.answer())

    def refuse(self, error: Exception | str) -> None:
        self.query_one(".objection", Static).update(cells.paragraphs(str(error)))

    def body(self) -> ComposeResult:
        yield VerticalScroll(*self.fields(), can_focus=False)
        yield Static(classes="objection")
        with Horizontal(classes="buttons"):
            yield Button(self.VERB, "primary", id="submit", compact=True)
            yield Button("Cancel", action="screen.dismiss", compact=True)

    @on(Input.Submitted)
    @on(Button.Pressed, "#submit")
    def _submit(self) -> None:
        self.refuse("")
        try:
            self.submit()
        except DecipherError as error:
            self.refuse(error)
