"""Long work that reports its progress and can be stopped at once."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import TypeVar

from solver.errors import Stopped
from solver.solution import Solution

Result = TypeVar("Result")

REPORT_SECONDS = 0.1
SNAPSHOT_SECONDS = 1.0

# Set while numba compiles. It lives here so that watching work loads no numba.
compiling = threading.Event()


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
    """The working side of `watch`. Any thread may call it."""

    def __init__(self, stop: threading.Event | None = None) -> None:
        self.stop = stop or threading.Event()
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

    def offer(self, best: Callable[[], Solution]) -> None:
        """Leave a quick way to build the best solution so far. It is called rarely, from another thread."""
        self.best = best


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
    threading.Thread(target=settle, args=(outcome, lambda: work(monitor)), name="decipher work", daemon=True).start()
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
            phase = "compiling (first run only)" if compiling.is_set() else monitor.phase
            listener(Progress(phase, monitor.fraction, monitor.seconds, points, best, monitor.seconds_left))
        if done:
            return outcome.result()
        monitor.check()
