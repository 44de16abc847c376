"""What every tab has. To add one, subclass it and list it in `projects.project_screen.TABS`."""

from dataclasses import dataclass
from typing import Any, ClassVar

from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget

from decipher_tui.app.labels import Labels
from decipher_tui.app.session import Session
from decipher_tui.app.widgets.table import Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs.review import Review
from decipher_tui.workbench.texts.concordance import Hit
from store.runs import State

ZOOMED = "-one-pane"


class Tab(Horizontal):
    TITLE: ClassVar[str]
    ABOUT: ClassVar[str]  # For help.
    SCOPES: ClassVar[tuple[str, ...]] = ()

    @dataclass
    class Open(Message):
        """Go to something in another tab, or to a token in the text."""

        title: str
        selection: Selection
        hit: Hit | None = None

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

    def go_to(self, hit: Hit) -> None:
        """Put the cursor on a token."""

    def zoom(self, table: Table[Any] | None) -> None:
        """Hide all but this table, or nothing."""
        path = table.ancestors_with_self if table else []
        for widget in self.query("*").results(Widget):
            widget.set_class(widget in path, "-zoomed")
            widget.set_class(
                widget not in path and widget.parent in path and widget.parent is not table, "-aside"
            )

    def catch_up(self) -> None:
        if self._presented is not self.labels:
            self._presented = self.labels
            self.present()

    def enter(self, table: Table[Any]) -> None:
        self._last_table = table
        if self.screen.has_class(ZOOMED):
            self.zoom(table)
        self.screen.set_focus(table)

    def open(self, title: str, selection: Selection) -> None:
        self.post_message(self.Open(title, selection))

    def waiting(self, otherwise: str) -> str:
        """What an empty table says."""
        if not self.review.whole:
            return "Loading the words…"
        if not self.review.status.known.size:
            return "This needs a known language. `A` adds one, and `V` tries several."
        run = self.review.status.current
        if not (run and run.pairs) and self.review.running:
            return "The run has no pairs yet…"
        if run:
            return otherwise if run.state is State.FINISHED else "The run has not got this far."
        return "Nothing is solved yet. Press `r` to run the solver."

    def on_descendant_focus(self) -> None:
        if isinstance(self.screen.focused, Table) and self in self.screen.focused.ancestors:
            self._last_table = self.screen.focused
