"""Asking for a table of values to test."""

from functools import partial

from textual.app import ComposeResult
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.dialogs.fields import PathField
from decipher_tui.app.dialogs.form import Form
from decipher_tui.app.session import Session
from decipher_tui.workbench.chance import claims
from solver import Claim, DecipherError

_ABOUT = (
    "Someone's values are held fixed, and must fit the known list better than a search fits decoys. A sign "
    "may have many rows. Values are in the known letters, or else go by sound. The project does not change."
)


class ClaimForm(Form[Claim]):
    VERB = "Test"

    def __init__(self, session: Session) -> None:
        super().__init__("Test a claim")
        self.session = session
        self.file = PathField("Values", "a file with the columns sign and value")

    def fields(self) -> ComposeResult:
        yield self.file
        yield Static(cells.hint(_ABOUT))

    def submit(self) -> None:
        if (path := self.file.path) is None:
            raise DecipherError("Choose the file of signs and values.")

        def read(claim: Claim) -> None:
            if self.is_active:  # It may have been closed meanwhile.
                self.dismiss(claim)

        def failed(error: Exception) -> None:
            if self.is_active:
                self.refuse(error)

        self.session.do(partial(claims.read, path=path), read, failed)
