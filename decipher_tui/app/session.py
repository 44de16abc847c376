"""An open project, as its screen and tabs share it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from textual.content import Content
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.dialogs.questions import Failure
from decipher_tui.app.labels import Labels, Notation, caveat
from decipher_tui.workbench import Workbench, review
from decipher_tui.workbench.review import Review

Result = TypeVar("Result")


class Session:
    """Changes wait in one queue, off the screen's thread, since a run that is saving may hold the file."""

    def __init__(self, bench: Workbench, status: Static, updated: Callable[[], None]) -> None:
        self.bench, self.app, self._status, self._updated = bench, status.app, status, updated
        self.review = self._newest = review.glance(bench)
        self.labels = Labels(self.review, Notation.SIGNS)
        self._queue = ThreadPoolExecutor(1, "decipher session")
        self._said = Content()
        self._waiting = 0
        self._closed = False
        self._released = threading.Event()

    @property
    def busy(self) -> bool:
        return self._waiting > 0

    def say(self, *parts: Cell) -> None:
        """With nothing else to say, the line warns of a result that is unfinished or weak."""
        self._said = cells.dotted(*parts)
        self._show_status()

    def _show_status(self) -> None:
        self._status.update(self._said or caveat(self.review))

    def refresh(self) -> None:
        """Notice what a run or another program has saved."""
        if not self.busy:
            self.do(lambda _: None, failed=lambda error: self.say(cells.plain(str(error), cells.BAD)))

    def relabel(self, notation: Notation) -> None:
        self.labels = Labels(self.review, notation)
        self._updated()

    def close(self) -> None:
        """Changes that are still waiting are saved first."""
        self._closed = True
        self._queue.shutdown()
        self.bench.close()
        self._released.set()

    def wait_until_closed(self) -> None:
        self._released.wait()

    def do(
        self,
        work: Callable[[Workbench], Result],
        done: Callable[[Result], object] = lambda _: None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Do `work`, show the project as it then is, and call `done`. By default a failure opens a dialog."""

        def attempt() -> tuple[Result, Review]:
            result = work(self.bench)
            if not self._closed:
                self._newest = review.update(self.bench, self._newest)
            return result, self._newest

        def finish(future: Future[tuple[Result, Review]]) -> None:
            self._waiting -= 1
            if self._closed:
                return
            try:
                result, newest = future.result()
            except Exception as error:
                failed(error) if failed else self.app.push_screen(Failure(error))
                return
            if newest is not self.review:
                self.review = newest
                self._show_status()
                self.relabel(self.labels.notation)
            done(result)

        if not self._closed:
            self._waiting += 1
            self._queue.submit(attempt).add_done_callback(
                lambda future: self._status.call_later(finish, future)
            )
