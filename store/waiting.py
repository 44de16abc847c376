"""Waits: a front attends to one, and all the long loops beneath it report their progress and obey its stop.

The wait belongs to the thread, so that no function in between has to pass it on. A stop raises `Stopped`
inside the work, where it rolls back a transaction and removes a draft like any other error.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import chain, islice
from operator import length_hint
from typing import TypeVar

from solver.errors import Stopped
from solver.progress import REPORT_SECONDS, Listener, Monitor, Progress, watch

Item = TypeVar("Item")
Result = TypeVar("Result")

NOTICEABLE_SECONDS = 0.5  # A shorter wait is over before its progress could be read.
_STRIDE = 1000


@dataclass
class Wait:
    listener: Listener | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    began: float = field(default_factory=time.monotonic)
    due: float = 0  # The seconds at which the listener next hears of it.


_attended: ContextVar[Wait] = ContextVar("wait")


def current() -> Wait:
    return _attended.get(None) or Wait()


@contextmanager
def attending(listener: Listener | None = None, stop: threading.Event | None = None) -> Iterator[None]:
    """The block's own wait, in place of any outer one. With no `stop`, the block runs to its end."""
    outer = _attended.set(Wait(listener, stop or threading.Event()))
    try:
        yield
    finally:
        _attended.reset(outer)


def check() -> None:
    if (wait := _attended.get(None)) and wait.stop.is_set():
        raise Stopped("Stopped.")


def report(phase: str, fraction: float) -> None:
    """`fraction` is of this phase alone."""
    wait = current()
    if wait.listener and (seconds := time.monotonic() - wait.began) >= wait.due:
        wait.due = seconds + REPORT_SECONDS
        wait.listener(Progress(phase, fraction, seconds))
    check()


def tracked(items: Iterable[Item], phase: str, total: int = 0) -> Iterator[Item]:
    """The items, with a report now and then. `total` is about their number, if they have no length."""
    total, rest = total or length_hint(items) or 1, iter(items)

    def strides() -> Iterator[Iterable[Item]]:
        for done, first in enumerate(rest):
            report(phase, min(done * _STRIDE / total, 1))
            yield (first,)
            yield islice(rest, _STRIDE - 1)

    return chain.from_iterable(strides())


def watched(work: Callable[[Monitor], Result]) -> Result:
    """For the solver's work, which reports to a monitor. A stop leaves it behind, as `watch` does."""
    wait = current()

    def attended(monitor: Monitor) -> Result:
        with attending(stop=wait.stop):
            return work(monitor)

    try:
        return watch(attended, Monitor(wait.stop), wait.listener)
    except BaseException:
        wait.stop.set()  # Other threads of the work would go on.
        raise


def apart(phase: str, work: Callable[[], Result]) -> Result:
    """For one long call that cannot report. It must change nothing, since a stop leaves it behind."""
    return watch(lambda _: work(), Monitor(), lambda _: report(phase, 0))
