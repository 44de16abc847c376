"""Where the many searches of a check or a survey run: on local threads, or on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from solver import DecipherError, Settings
from solver.chance.workers import Workers
from solver.progress import Monitor, watched

Result = TypeVar("Result")

_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Machines:
    """A Dask scheduler's address, or else the number of local threads, by default one a core."""

    scheduler: str | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        Settings(threads=self.threads)  # It refuses a number that makes no sense.
        if self.scheduler is not None and not self.scheduler.strip():
            raise DecipherError("The scheduler needs an address, such as tcp://HOST:8786.")
        if self.scheduler and self.threads:
            raise DecipherError("A cluster's workers have threads of their own. Give a scheduler or threads.")

    def do(self, work: Callable[[Workers], Result]) -> Result:
        def connected(monitor: Monitor) -> Result:
            from solver.jit import cores, threads

            count = self.threads or cores()
            pool = (
                _cluster(self.scheduler, monitor)
                if self.scheduler
                else ThreadPoolExecutor(count, "decipher search")
            )
            with pool as executor, threads(count) as spread:
                return work(Workers(monitor, executor, spread, count))

        return watched(connected)


LOCAL = Machines()


@contextmanager
def _cluster(address: str, monitor: Monitor) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise DecipherError(
            "A cluster needs Dask. Install it with: pip install 'decipher[cluster]'"
        ) from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # Its failures get our own message.
    monitor.report("connecting to the cluster", 0)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DecipherError(f"No Dask scheduler answers at “{address}”.") from error
    try:
        with client:
            # The scheduler gives the jobs of a worker that dies to the others.
            yield client.get_executor(pure=False)
    except (CancelledError, KilledWorker, OSError, ImportError) as error:
        raise DecipherError(
            f"The cluster at “{address}” failed ({type(error).__name__}). Check that it is running, and that "
            "it has this version of decipher. The same command goes on from what was saved."
        ) from error
