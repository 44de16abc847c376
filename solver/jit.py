"""How kernels are compiled and spread over threads."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar, cast

import numba
from numba.core import event
from numba.np import linalg

from solver.progress import compiling, settle

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")

# Not the whole of fastmath, which assumes that no number is infinite.
_FLOAT_FREEDOMS = {"contract", "reassoc", "arcp", "nsz"}

kernels: list[Any] = []  # Of the modules that have been imported.


def _skip_blas() -> None:
    """numba imports `scipy.linalg` only to learn whether it can, which takes a sixth of a small solve."""

    def absent() -> None:
        raise ImportError

    check, linalg.ensure_blas = linalg.ensure_blas, absent
    try:
        import_module("numba.np.arraymath")
    finally:
        linalg.ensure_blas = check


_skip_blas()


def kernel(function: Function) -> Function:
    """Compile on first use, without the GIL. Keep kernels that call each other in one file, for the cache."""
    options = {"nogil": True, "error_model": "numpy", "fastmath": _FLOAT_FREEDOMS}
    try:
        kernels.append(numba.njit(cache=True, **options)(function))
    except RuntimeError:  # No folder can take the cache.
        kernels.append(numba.njit(**options)(function))
    return cast(Function, kernels[-1])


class _CompilationFlag(event.Listener):  # type: ignore[misc]
    depth = 0  # numba compiles under one lock, and a kernel's callees within it.

    def on_start(self, _: object) -> None:
        self.depth += 1
        compiling.share = sum(bool(each.signatures) for each in kernels) / max(len(kernels), 1)
        compiling.set()

    def on_end(self, _: object) -> None:
        self.depth -= 1
        if not self.depth:
            compiling.clear()


event.register("numba:compile", _CompilationFlag())


class Spread(Protocol):
    """Like `map`, with the results in order, and perhaps on several threads."""

    def __call__(self, function: Callable[[Item], Result], items: Iterable[Item], /) -> list[Result]: ...


def in_turn(function: Callable[[Item], Result], items: Iterable[Item], /) -> list[Result]:
    return [function(item) for item in items]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def threads(count: int | None) -> Iterator[Spread]:
    """A `Spread` over daemon threads, so that quitting never waits for a kernel. Do not nest its calls.

    The standard pools do not serve: `ThreadPoolExecutor` is joined at exit, and `ThreadPool` starts a
    process under `spawn` and `forkserver`, which fails while the app has captured standard error.
    """
    count = count or cores()
    if count == 1:
        yield in_turn
        return
    jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()

    def work() -> None:
        for call, outcome in iter(jobs.get, None):
            settle(outcome, call)

    def spread(function: Callable[[Item], Result], items: Iterable[Item], /) -> list[Result]:
        outcomes: list[Future[Result]] = []
        for item in items:
            outcomes.append(Future())
            jobs.put((partial(function, item), outcomes[-1]))
        return [outcome.result() for outcome in outcomes]

    for _ in range(count):
        threading.Thread(target=work, name="decipher kernels", daemon=True).start()
    try:
        yield spread
    finally:
        for _ in range(count):
            jobs.put(None)
