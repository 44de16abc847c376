"""A screen's background work, and the line that appears when it makes someone wait."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.jobs import Job
from solver import Progress
from solver.progress import NOTICEABLE_SECONDS

Result = TypeVar("Result")

_BAR_WIDTH = 16
_CLOSING_SECONDS = 1


class JobBar(Static):
    """`advice` names the key with which its screen calls `stop`. Leaving the screen stops all its jobs."""

    def __init__(self, advice: str = "`s` stops") -> None:
        super().__init__()
        self.advice, self.display = advice, False
        self._jobs: list[Job[Any]] = []
        self._shown: dict[threading.Event | None, Progress] = {}

    @property
    def busy(self) -> bool:
        return any(job.running for job in self._jobs)

    @property
    def stoppable(self) -> bool:
        return any(self._shown)

    def start(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> Job[Result]:
        job: Job[Result] = Job(
            self,
            work,
            done,
            progress=lambda progress: self.follow(job.stop, progress),
            ended=lambda: self.drop(job.stop),
            failed=failed,
        )
        self._jobs = [*(each for each in self._jobs if each.running), job]
        return job

    def follow(self, stop: threading.Event | None, progress: Progress) -> None:
        """Show a wait once it is noticeable. One with no `stop` ends only with the screen."""
        if progress.seconds >= NOTICEABLE_SECONDS:
            self._shown[stop] = progress
            self._draw()

    def drop(self, stop: threading.Event | None) -> None:
        if self._shown.pop(stop, None):
            self._draw()

    def stop(self) -> None:
        for stop in filter(None, self._shown):
            stop.set()

    def on_unmount(self) -> None:
        for job in self._jobs:
            job.abandon()
        for job in self._jobs:
            job.join(_CLOSING_SECONDS)  # So that it removes its drafts.

    def _draw(self) -> None:
        self.display = bool(self._shown)
        if self._shown:
            stop, progress = max(self._shown.items(), key=lambda wait: wait[0] is not None)
            state = cells.dotted(cells.phase(progress), cells.hint(self.advice if stop else ""))
            self.update(cells.joined([cells.bar(progress.fraction, _BAR_WIDTH), state], "  "), layout=False)
        self.refresh_bindings()


class Latest:
    """Work of which only the last request matters."""

    def __init__(self, bar: JobBar) -> None:
        self._bar = bar
        self._job: Job[Any] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._job and self._job.running)

    def start(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        self.abandon()
        self._job = self._bar.start(work, done, failed)

    def stop(self) -> None:
        if self._job:
            self._job.stop.set()

    def abandon(self) -> None:
        if self._job:
            self._job.abandon()
            self._bar.drop(self._job.stop)
