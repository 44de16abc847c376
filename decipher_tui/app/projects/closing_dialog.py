"""Leaving a project while its run still has a result to save."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.jobs import Job
from solver.progress import NOTICEABLE_SECONDS

_POLL_SECONDS = 0.02


class ClosingDialog(ModalScreen[bool]):
    """Stops the job and holds the keys until it ends. Only a noticeable wait is shown."""

    def __init__(self, job: Job[Any], heading: str) -> None:
        super().__init__()
        self.job, self.heading = job, heading

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title = cells.content(self.heading)
            yield Static("Saving the run's result first, which takes a few seconds in a large project…")

    def on_mount(self) -> None:
        self.job.stop.set()
        self.set_timer(NOTICEABLE_SECONDS, lambda: self.add_class("noticeable"))
        self.set_interval(_POLL_SECONDS, self._look)

    def _look(self) -> None:
        # A failure to save puts its dialog on top, and is read before leaving.
        if self.is_active and not self.job.running:
            self.dismiss(True)
