"""Work that must not hold up the screen."""

import os
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from textual.dom import DOMNode

from decipher_tui.app.dialogs.questions import tell_failure
from solver.progress import Progress, monitoring

Result = TypeVar("Result")


class Job(Generic[Result]):
    """Attends to `work` on a thread, and hands what comes of it to the node's own thread.

    It is no Textual worker, because quitting waits for those. By default a failure opens a dialog.
    """

    def __init__(
        self,
        node: DOMNode,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        *,
        progress: Callable[[Progress], object] = lambda _: None,
        ended: Callable[[], object] = lambda: None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        self.stop = threading.Event()
        self.running = True
        self._node, self._ended = node, ended
        failed = failed or partial(tell_failure, node.app)

        def listen(event: Progress) -> None:
            node.call_later(lambda: self.running and progress(event))

        def run() -> None:
            if sys.platform == "linux":  # There it holds for this thread and those it starts, not for keys.
                os.nice(10)
            outcome: Callable[[], object]
            try:
                with monitoring(listen, self.stop):
                    outcome = partial(done, work())
            except Exception as error:
                outcome = partial(failed, error)
            node.call_later(self._end, outcome)

        self._thread = threading.Thread(target=run, name="decipher job", daemon=True)
        self._thread.start()

    def _end(self, outcome: Callable[[], object]) -> None:
        if self.running:
            self.running = False
            self._ended()
            outcome()

    def abandon(self) -> None:
        """Stop it, and hear no more of it."""
        self.running = False
        self.stop.set()

    def join(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)
