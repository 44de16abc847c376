"""Jobs on any `Executor`, be it local threads or a cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from solver.progress import REPORT_SECONDS, Monitor

Key = TypeVar("Key")
Result = TypeVar("Result")

# Enough to keep a cluster busy, without holding every candidate's words at once.
_MOST_WAITING = 512


class _Leash(Monitor):
    """Carries the stop to a job in this process. In another, it arrives with no stop to heed."""

    def __reduce__(self) -> tuple[type[Monitor], tuple[()]]:
        return _Leash, ()


@dataclass(frozen=True)
class Workers:
    """With no executor, jobs take turns on the caller's thread."""

    monitor: Monitor
    executor: Executor | None = None

    def finish(self, jobs: Iterable[tuple[Key, Callable[[Monitor], Result]]]) -> Iterator[tuple[Key, Result]]:
        """Each job's key with its result, as they arrive. A job must be picklable, and safe to repeat."""
        leash, jobs = _Leash(self.monitor.stop), iter(jobs)
        if self.executor is None:
            yield from ((key, job(leash)) for key, job in jobs)
            return
        waiting: dict[Future[Result], Key] = {}
        try:
            while True:
                for key, job in islice(jobs, _MOST_WAITING - len(waiting)):
                    self.monitor.check()
                    waiting[self.executor.submit(job, leash)] = key
                if not waiting:
                    return
                for future in wait(waiting, REPORT_SECONDS, FIRST_COMPLETED).done:
                    yield waiting.pop(future), future.result()
                self.monitor.check()
        finally:
            for future in waiting:
                future.cancel()
