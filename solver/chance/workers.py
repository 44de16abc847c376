"""Jobs on any `Executor`, be it local threads or a cluster."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from solver.progress import REPORT_SECONDS, Monitor

if TYPE_CHECKING:
    from solver.jit import Spread
    from solver.soft.shortlist import Effort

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
    """Jobs go to the `executor`, if there is one. All other work is `spread` over so many local `threads`."""

    monitor: Monitor
    executor: Executor | None = None
    spread: "Spread | None" = None
    threads: int = 1

    @property
    def effort(self) -> "Effort":
        from solver.soft.shortlist import Effort  # It loads numba.

        return Effort(self.monitor, self.spread, self.threads) if self.spread else Effort(self.monitor)

    def threads_each(self, jobs: int) -> int:
        """A few local jobs get several, or the last to end would leave the other cores idle."""
        local = self.executor is None or isinstance(self.executor, ThreadPoolExecutor)
        return max(1, min(self.threads, 2 * self.threads // max(jobs, 1))) if local else 1

    def results(self, jobs: Sequence[Callable[[Monitor], Result]], phase: str) -> list[Result]:
        """In the jobs' order."""
        self.monitor.advance(phase)
        if self.executor is None:
            return self.effort.spread(lambda job: job(self.monitor), jobs)
        arrived = dict(self.finish(enumerate(jobs)))
        return [arrived[place] for place in range(len(jobs))]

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
