"""From a project to a saved run."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import solver
from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance.checking import hindsight
from decipher_tui.workbench.decisions.deciding import as_meant
from decipher_tui.workbench.evidence import ranking
from decipher_tui.workbench.texts import cutting
from decipher_tui.workbench.words.lookup import Lookup
from solver import DecipherError, Decision, Kind, Problem, Progress, Settings, Solution, Stopped
from solver.progress import Listener, compiling, current_monitor, monitoring
from solver.settings import Method
from store import chance, results, runs, versions
from store.runs import Run, State

_DECOYS = "decoys"  # The part of a run's memory that serves any run on the same lists, resumed or not.
_WAIT_SECONDS = 0.02
_warming = threading.Lock()


def solve(
    bench: Workbench,
    settings: Settings,
    *,
    resume: bool = False,
    started: Callable[[int], None] | None = None,
    pack: bool = True,
) -> Run:
    """Make a run, which is shown from its first result on, and stays current unless it fails or is killed.

    `started` gets the run's number. A `Progress.best` has been saved by the time the wait's listener sees it.
    A stop keeps the best so far, and raises `Stopped` only if there is none.
    Without `pack`, the caller can show the result first, and then owes a call of `history.pack`.
    """
    listener, stop = (wait := current_monitor()).listener, wait.stop
    with bench.file.reading():
        problem, inputs = bench.problem().opening(), versions.load(bench.file)
        origin = resumable(bench, settings.method) if resume else None
        memory = (results.memory(bench.file, origin.id) if origin else None) or {}
        if _DECOYS not in memory:
            memory |= _last_decoys(bench)
        seen = hindsight(bench, settings)
    run = runs.begin(bench.file, settings, problem.decisions, inputs, origin.id if origin else None)
    recorder = _Recorder(bench, run, problem, listener)
    try:
        if started:
            started(run)
        _await_warm_up(stop)
        solution = solver.solve(
            problem, settings, resume=memory, hindsight=seen, listener=recorder.listen, stop=stop
        )
        problem = recorder.problem = problem.recut(solution.cut)
        # The objectives of two cuts are of different words.
        if origin and not problem.text and _fell_below(bench, solution, run, origin):
            kept = bench.solution(origin.id)
            solution = replace(kept, finished=solution.finished, memory=memory)
        elif solution.finished:
            solution = ranking.with_evidence(bench, problem, settings, solution)
            solution = replace(solution, finished=not stop.is_set())
        recorder.finish(solution, pack)
    except BaseException as error:
        stop.set()  # The search is on another thread, and would go on after a failure to save.
        # If the disk is what failed, the first error is still the one to tell.
        with suppress(DecipherError):
            recorder.abandon(error)
        raise
    return runs.get(bench.file, run)


def _last_decoys(bench: Workbench) -> dict[str, Any]:
    """The solver takes them up only if the test against them would be the same."""
    tested = [run.id for run in runs.history(bench.file) if run.rated]
    memory = (results.memory(bench.file, tested[-1]) if tested else None) or {}
    return {_DECOYS: memory[_DECOYS]} if _DECOYS in memory else {}


def warm_up(method: Method, bench: Workbench | None = None) -> None:
    """Get a method's kernels ready, and a project's words, while the person is busy with something else."""

    def run() -> None:
        # If it fails, so will the person's run, which is where to say so.
        with _warming, suppress(Exception):
            from solver import warming

            warming.warm_up(method)
            if bench:
                warming.prepare(bench.problem())

    threading.Thread(target=run, name="decipher warm-up", daemon=True).start()


def _await_warm_up(stop: threading.Event) -> None:
    """Beside it, a run would do the same work again, and leave the keys a third of the interpreter.

    A warm-up that has to compile is not waited for, since the run may need only some of the kernels.
    """
    while _warming.locked() and not (compiling.is_set() or stop.is_set()):
        time.sleep(_WAIT_SECONDS)


def resumable(bench: Workbench, method: Method) -> Run | None:
    """The run to resume: one that the user went back to, or else the best on the latest problem."""
    with bench.file.reading():
        saved = [run for run in runs.history(bench.file) if run.settings.method == method and run.has_result]
        if not saved:
            return None
        ended = [run.id for run in saved if run.state in (State.FINISHED, State.STOPPED)]
        if (current := bench.current_run()) and current in saved and current.id < max(ended, default=0):
            return current
        latest = _task(bench, saved[-1])
        rivals = [run for run in reversed(saved) if _task(bench, run) == latest]
    return max(rivals, key=lambda run: _merit(method, run.objective or 0))


def _task(bench: Workbench, run: Run) -> object:
    """What must be the same for two objectives to compare."""
    model = replace(run.settings, seed=0, restarts=None, seconds=None, threads=None, start="informed")
    return model, run.format, run.versions, set(runs.decisions(bench.file, run.id))


def _merit(method: Method, objective: float) -> float:
    return -objective if method == "matcher" else objective


def _fell_below(bench: Workbench, solution: Solution, run: int, parent: Run) -> bool:
    """Whether a rerun is worse than the finished run that it resumed, with no change to explain it."""
    method = parent.settings.method
    return (
        _merit(method, solution.objective) < _merit(method, parent.objective or 0)
        and parent.state is State.FINISHED
        and parent in runs.history(bench.file)  # It may have been deleted meanwhile.
        and _task(bench, runs.get(bench.file, run)) == _task(bench, parent)
    )


def last_settings(bench: Workbench) -> Settings:
    """Those of the current run, for running it again, or else of the survey that led to the project."""
    run = bench.current_run()
    return run.settings if run else chance.origin(bench.file).settings


def usable_hunches(bench: Workbench, mappings: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """The (sign, value) mappings that fit this project's signs and letters. None at all is an error."""
    lookup = Lookup(bench)
    pins = dict.fromkeys(as_meant(lookup, Decision(Kind.PIN, sign, value)) for sign, value in mappings)
    usable = tuple((pin.subject, pin.target) for pin in pins if not lookup.inventory.objection(pin))
    if not usable:
        raise DecipherError("No hunch joins a sign of the lost list to a value in the known list's letters.")
    return usable


class _Recorder:
    """Saves a run as it goes, so that a crash costs only the last moments."""

    def __init__(self, bench: Workbench, run: int, problem: Problem, listener: Listener | None) -> None:
        self.bench, self.file, self.run = bench, bench.file, run
        self.problem, self.listener = problem, listener
        self.began = time.monotonic()
        self.points: list[tuple[float, float]] = []
        self.has_result = False

    def listen(self, progress: Progress) -> None:
        self.points += progress.trace
        if progress.best:
            with self._saving():
                results.save(self.file, self.run, progress.best, self.problem)
                # Only once, so that it does not keep displacing a run that the user went back to.
                if not self.has_result:
                    runs.preview(self.file, self.run)
            self.has_result = True
        if self.listener:
            self.listener(progress)

    def finish(self, solution: Solution, pack: bool) -> None:
        with self._saving(self.listener):
            results.save(self.file, self.run, solution, self.problem)
            results.make_current(self.file, self.run)
            if pack:
                results.pack(self.file)
            if self.problem.text:
                cutting.keep(self.bench, self.run, self.problem.text, self.problem.decisions)
            runs.end(self.file, self.run, State.FINISHED if solution.finished else State.STOPPED)
            self.bench.remember(runs.get(self.file, self.run), solution)

    def abandon(self, error: BaseException) -> None:
        with self._saving():
            if isinstance(error, Stopped | KeyboardInterrupt):
                runs.end(self.file, self.run, State.STOPPED)
            elif isinstance(error, DecipherError) and not self.has_result:
                runs.delete(self.file, self.run)  # The method refused, and a refusal changes nothing.
            else:
                runs.end(self.file, self.run, State.FAILED, str(error) or type(error).__name__)

    @contextmanager
    def _saving(self, listener: Listener | None = None) -> Iterator[None]:
        """A stop does not end it, since a stop keeps the best so far."""
        with monitoring(listener), self.file.writing():
            runs.advance(self.file, self.run, time.monotonic() - self.began, self.points)
            self.points = []
            yield
