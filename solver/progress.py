"""Long work that reports its progress and can be stopped at once.

A front gives its thread a monitor, so that no function in between has to pass one on. A stop raises `Stopped`
inside the work, where it rolls back a transaction and removes a draft like any other error.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import chain, islice
from operator import length_hint
from typing import TypeVar

from solver.errors import Stopped
from solver.solution import Solution

Item = TypeVar("Item")
Result = TypeVar("Result")

REPORT_SECONDS = 0.1
SNAPSHOT_SECONDS = 1.0
NOTICEABLE_SECONDS = 0.5  # Shorter work is over before its progress could be read.
_STRIDE = 1000


class _Compiling(threading.Event):
    """Set while numba compiles. It lives here so that watching work loads no numba."""

    phase = "compiling (first run only)"
    share = 0.0  # Of the kernels, those that are ready.


compiling = _Compiling()


@dataclass(frozen=True)
class Progress:
    phase: str
    fraction: float
    seconds: float
    trace: tuple[tuple[float, float], ...] = ()  # (seconds, objective), for the points since the last event.
    best: Solution | None = None  # Now and then, a better solution than the last one sent.
    seconds_left: float | None = None


Listener = Callable[[Progress], None]


class Monitor:
    """The progress and the stop of one piece of work. Any thread may call it."""

    def __init__(self, stop: threading.Event | None = None, listener: Listener | None = None) -> None:
        self.stop, self.listener = stop or threading.Event(), listener
        self.due = 0.0  # The seconds at which the listener next hears of a loop.
        self.phase, self.fraction = "starting", 0.0
        self.trace: list[tuple[float, float]] = []
        self.best: Callable[[], Solution] | None = None
        self._began = time.monotonic()
        self._under_way: tuple[float, float] | None = None  # The seconds and fraction at the first advance.

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def seconds_left(self) -> float | None:
        """At the pace since the first advance, before which the time goes on loading and compiling."""
        if not self._under_way or self.fraction < self._under_way[1] + 0.03:
            return None
        seconds, fraction = self._under_way
        return (self.seconds - seconds) * (1 - self.fraction) / (self.fraction - fraction)

    def check(self) -> None:
        """Call this between short pieces of work: it ends the work if the user has stopped it."""
        if self.stop.is_set():
            raise Stopped

    def report(self, phase: str, fraction: float, objective: float | None = None) -> None:
        self.check()
        self.phase, self.fraction = phase, max(self.fraction, fraction)
        if fraction and not self._under_way:
            self._under_way = self.seconds, fraction
        if objective is not None:
            self.trace.append((self.seconds, objective))

    def advance(self, phase: str, share: float = 0.05) -> None:
        """Where the number of steps is not known, the bar moves by a share of what is left."""
        self.report(phase, self.fraction + share * (1 - self.fraction))

    def offer(self, best: Callable[[], Solution]) -> None:
        """Leave a quick way to build the best solution so far. It is called rarely, from another thread."""
        self.best = best


_current: ContextVar[Monitor] = ContextVar("monitor")


def current_monitor() -> Monitor:
    return _current.get(None) or Monitor()


@contextmanager
def monitoring(listener: Listener | None = None, stop: threading.Event | None = None) -> Iterator[None]:
    """The block's own monitor, in place of any outer one. With no `stop`, the block runs to its end."""
    outer = _current.set(Monitor(stop, listener))
    try:
        yield
    finally:
        _current.reset(outer)


def check_stop() -> None:
    current_monitor().check()


def report(phase: str, fraction: float) -> None:
    """From a loop on the monitor's own thread. `fraction` is of this phase alone."""
    monitor = current_monitor()
    if monitor.listener and (seconds := monitor.seconds) >= monitor.due:
        monitor.due = seconds + REPORT_SECONDS
        monitor.listener(Progress(phase, fraction, seconds))
    monitor.check()


def tracked(items: Iterable[Item], phase: str, total: int = 0) -> Iterator[Item]:
    """The items, with a report now and then. `total` is about their number, if they have no length."""
    total, rest = total or length_hint(items) or 1, iter(items)

    def strides() -> Iterator[Iterable[Item]]:
        for done, first in enumerate(rest):
            report(phase, min(done * _STRIDE / total, 1))
            yield (first,)
            yield islice(rest, _STRIDE - 1)

    return chain.from_iterable(strides())


def settle(outcome: Future[Result], call: Callable[[], Result]) -> None:
    """Make the call, and leave its result or its error for another thread."""
    try:
        outcome.set_result(call())
    except BaseException as error:
        outcome.set_exception(error)


def watch(work: Callable[[Monitor], Result], monitor: Monitor, listener: Listener | None = None) -> Result:
    """Do `work` on its own thread, and call `listener` on this one.

    A stop raises `Stopped` at once. The work is left behind to end at its next check, since a
    compilation or a library call cannot be interrupted.
    """
    outcome: Future[Result] = Future()

    def run() -> None:
        _current.set(monitor)
        settle(outcome, lambda: work(monitor))

    threading.Thread(target=run, name="decipher work", daemon=True).start()
    traced, shown, next_snapshot = 0, None, SNAPSHOT_SECONDS
    while True:
        done = bool(wait([outcome], REPORT_SECONDS).done)
        if listener:
            best, offered = None, monitor.best
            due = monitor.seconds >= next_snapshot and not (done or monitor.stop.is_set())
            if due and offered and offered is not shown:
                best, shown = offered(), offered
                next_snapshot = monitor.seconds + max(SNAPSHOT_SECONDS, monitor.seconds / 5)
            points = tuple(monitor.trace[traced:])
            traced += len(points)
            phase = compiling.phase if compiling.is_set() else monitor.phase
            listener(Progress(phase, monitor.fraction, monitor.seconds, points, best, monitor.seconds_left))
        if done:
            return outcome.result()
        monitor.check()


def watched(work: Callable[[Monitor], Result], phase: str = "starting") -> Result:
    """`watch`, with the listener and the stop of this thread's monitor."""
    outer = current_monitor()
    monitor = Monitor(outer.stop)
    monitor.report(phase, 0)
    try:
        return watch(work, monitor, outer.listener)
    except BaseException:
        outer.stop.set()  # Other threads of the work would go on.
        raise


def stoppable(phase: str, call: Callable[[], Result]) -> Result:
    """For one long call that cannot report. It must change nothing, since a stop leaves it behind."""
    return watch(lambda _: call(), Monitor(), lambda _: report(phase, 0))
