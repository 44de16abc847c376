"""An open project, as its screen and tabs share it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from textual.content import Content
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.dialogs.questions import tell_failure
from decipher_tui.app.job_bar import JobBar
from decipher_tui.app.jobs import Job
from decipher_tui.app.labels import Labels, Notation, by_chance, caveat
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.runs import history, review
from decipher_tui.workbench.runs.review import Review
from decipher_tui.workbench.script.cache import StudyCache
from decipher_tui.workbench.texts.parts import Part
from solver import Progress, Stopped
from solver.progress import NOTICEABLE_SECONDS, monitoring
from store import texts
from store.decision_log import Change
from store.formats.source import Source

Result = TypeVar("Result")

_NEWS_SECONDS = 5


class Session:
    """Changes wait in one queue, off the screen's thread, since a run that is saving may hold the file."""

    def __init__(self, bench: Workbench, status: Static, jobs: JobBar, updated: Callable[[], None]) -> None:
        self.bench, self.app, self.jobs = bench, status.app, jobs
        self._status, self._updated = status, updated
        self.review = self._newest = review.overview(bench)
        self.labels = Labels(self.review, Notation.SIGNS)
        self._queue = ThreadPoolExecutor(1, "decipher session")
        self._said = Content()
        self._news: list[tuple[Content, Content]] = []  # The latest decisions, each with its way back.
        self._news_time = 0.0
        self.cache = StudyCache(bench)
        self.part: Part = ()
        self.source: Source | None = None  # A file that is read in place of the project's text.
        self.pattern = ""
        self.share: float | None = None  # Of chance pairs, for the screens and the exports.
        self.unpacked = False  # Whether a run has left the result before it to be packed.
        self._give_way = threading.Event()  # Stops the packing.
        self._waiting = 0
        self.losses: list[str] = []  # What closing cut short.
        self._closing, self._closed = threading.Event(), threading.Event()

    @property
    def busy(self) -> bool:
        return self._waiting > 0

    @property
    def has_text(self) -> bool:
        return bool(self.source or texts.size(self.bench.file))

    def narrow(self, part: Part) -> None:
        self.part, self.source = part, None
        self.say("")
        self.relabel(self.labels.notation)

    def change(self, work: Callable[[Workbench], Change], unchanged: str = "That is so already.") -> None:
        self.do(work, lambda change: self.announce(f"Saved: {change}") if change else self.say(unchanged))

    def announce(self, news: str, way_back: str = "`u` undoes it") -> None:
        """It outlasts what the next few keys have to say, so that text typed by mistake cannot hide it."""
        self.say("")
        self._news.insert(0, (cells.plain(news, "bold"), cells.hint(way_back)))
        self._news_time = time.monotonic()
        self._show_status()

    def say(self, *parts: Cell) -> None:
        """With nothing else to say, the line tells how far the result can be relied on."""
        if time.monotonic() - self._news_time > _NEWS_SECONDS:
            self._news = []
        self._said = cells.dotted(*parts)
        self._show_status()

    def _show_status(self) -> None:
        earlier = cells.joined((news.plain.removeprefix("Saved: ") for news, _ in self._news[1:]), "; ")
        news = (
            cells.dotted(*self._news[0], earlier and "just before: " + earlier) if self._news else Content()
        )
        said = self._said or caveat(self.review) or (Content() if news else by_chance(self.review))
        self._status.update(cells.joined([news, said], Content("\n")))

    def refresh(self) -> None:
        """Notice what a run or another program has saved."""
        if not self.busy:
            self.do(lambda _: None, failed=self._complain)

    def pack(self) -> None:
        """Pack earlier results, if nothing else waits. Any other work stops it, and it stays owed."""
        stop = threading.Event()

        def work(bench: Workbench) -> None:
            with monitoring(stop=stop):
                history.pack(bench)

        def ended(error: Exception | None) -> None:
            self.unpacked = isinstance(error, Stopped)
            if error and not self.unpacked:
                self._complain(error)

        if not self.busy:
            self.do(work, ended, ended)
            self._give_way = stop

    def _complain(self, error: Exception) -> None:
        self.say(cells.plain(str(error), cells.BAD))

    def then(self, done: Callable[[], object]) -> None:
        """Call it once the changes so far are saved and shown."""
        self.do(lambda _: None, lambda _: done())

    def relabel(self, notation: Notation) -> None:
        self.labels = Labels(self.review, notation)
        self._updated()

    def close(self, after: Job[Any] | None) -> None:
        """Changes that are still waiting are saved first. Work that takes noticeably long is stopped."""
        self._closing.set()
        self._give_way.set()
        self._queue.shutdown()
        if after:
            after.join()
        self.bench.close()
        self._closed.set()

    def wait_until_closed(self) -> None:
        self._closed.wait()

    def do(
        self,
        work: Callable[[Workbench], Result],
        done: Callable[[Result], object] = lambda _: None,
        failed: Callable[[Exception], object] | None = None,
        loss: str = "",
    ) -> None:
        """Do `work`, show the project as it then is, and call `done`.

        By default a failure opens a dialog. `loss` is what to tell if closing stops the work.
        """
        if self._closing.is_set():
            return

        def finish(future: Future[tuple[Result, Review]]) -> None:
            self._waiting -= 1
            if self._closing.is_set():
                return
            try:
                result, newest = future.result()
            except Exception as error:
                failed(error) if failed else tell_failure(self.app, error)
                return
            if newest is not self.review:
                self.review = newest
                self._show_status()
                self.relabel(self.labels.notation)
            done(result)

        self._give_way.set()
        self._waiting += 1
        future = self._queue.submit(lambda: (self._attend(work, loss), self._reload()))
        future.add_done_callback(lambda future: self._status.call_later(finish, future))

    def _attend(self, work: Callable[[Workbench], Result], loss: str) -> Result:
        stop = threading.Event()

        def listen(progress: Progress) -> None:
            if self._closing.is_set() and progress.seconds >= NOTICEABLE_SECONDS:
                stop.set()
            self.jobs.call_later(self.jobs.follow, stop, progress)

        try:
            with monitoring(listen, stop):
                return work(self.bench)
        except Stopped:
            if loss and self._closing.is_set():
                self.losses.append(loss)
            raise
        finally:
            self.jobs.call_later(self.jobs.drop, stop)

    def _reload(self) -> Review:
        def listen(progress: Progress) -> None:
            # A run has its own bar, and brings a new result every few seconds.
            if not (self._newest.whole and self._newest.running):
                self.jobs.call_later(self.jobs.follow, None, progress)

        try:
            with monitoring(listen, self._closing):
                self._newest = review.update(self.bench, self._newest, self.share)
        finally:
            self.jobs.call_later(self.jobs.drop, None)
        return self._newest
