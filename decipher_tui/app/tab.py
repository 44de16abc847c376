"""What every tab has. To add one, subclass it and list it in `projects.project_screen.TABS`."""

from dataclasses import dataclass
from typing import Any, ClassVar

from textual.containers import Horizontal
from textual.message import Message

from decipher_tui.app.labels import Labels
from decipher_tui.app.session import Session
from decipher_tui.app.widgets.table import Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs.review import Review
from store.runs import State


class Tab(Horizontal):
    TITLE: ClassVar[str]
    ABOUT: ClassVar[str]  # For help.
    SCOPES: ClassVar[tuple[str, ...]] = ()

    @dataclass
    class Open(Message):
        """Go to something in another tab."""

        title: str
        selection: Selection

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._presented: Labels | None = None
        self._last_table: Table[Any] | None = None

    @property
    def review(self) -> Review:
        return self.session.review

    @property
    def labels(self) -> Labels:
        return self.session.labels

    @property
    def selection(self) -> Selection:
        return Selection()

    @property
    def table(self) -> Table[Any]:
        """The one that has the focus, or had it last."""
        return self._last_table or self.query(Table).first()

    @property
    def working(self) -> bool:
        """Whether it has long work of its own under way, for the stop key to stop."""
        return False

    def stop(self) -> None:
        pass

    def present(self) -> None:
        """Show the review."""
        raise NotImplementedError

    def locate(self, selection: Selection) -> None:
        """Put the cursor on it."""

    def catch_up(self) -> None:
        if self._presented is not self.labels:
            self._presented = self.labels
            self.present()

    def enter(self, table: Table[Any]) -> None:
        self._last_table = table
        self.screen.set_focus(table)

    def open(self, title: str, selection: Selection) -> None:
        self.post_message(self.Open(title, selection))

    def waiting(self, otherwise: str) -> str:
        """What an empty table says."""
        if not self.review.whole:
            return "Loading the words…"
        run = self.review.status.current
        if not (run and run.pairs) and self.review.running:
            return "The run has no pairs yet…"
        if run:
            return otherwise if run.state is State.FINISHED else "The run has not got this far."
        return "Nothing is solved yet. Press `r` to run the solver."

    def on_descendant_focus(self) -> None:
        if isinstance(self.screen.focused, Table) and self in self.screen.focused.ancestors:
            self._last_table = self.screen.focused
