"""Runs: what each was given, how it went, and which one is current."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, cast

from solver.decisions import Decision
from solver.errors import DecipherError
from solver.progress import report
from solver.settings import Settings
from store import versions
from store.decision_log import DECISION_COLUMNS, decisions_from
from store.projects.connection import ProjectFile
from store.schema import SCHEMA_VERSION

# A process's start time is derived from the clock, which may be adjusted a little while it runs.
_CLOCK_SLACK_SECONDS = 5


class State(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    STOPPED = "stopped"  # By the user.
    INTERRUPTED = "interrupted"  # Its process died.
    FAILED = "failed"


@dataclass(frozen=True)
class Run:
    id: int
    state: State
    started: datetime
    seconds: float
    settings: Settings
    versions: dict[str, str]
    resumed_from: int | None
    error: str
    objective: float | None
    pairs: int
    format: int  # Of the program that made it. The models of two formats differ, and so do their objectives.
    chance_pairs: float | None  # How many of the pairs are likely to be chance, if they have met decoys.

    @property
    def has_result(self) -> bool:
        return self.objective is not None

    @property
    def rated(self) -> bool:
        """Whether its confidences come from decoys. Those of format 1, and of a best so far, do not."""
        return self.chance_pairs is not None


def begin(
    file: ProjectFile,
    settings: Settings,
    decisions: Sequence[Decision],
    inputs: dict[str, str],
    resumed_from: int | None = None,
) -> int:
    """Record that this process has started a run on these versions of the inputs."""
    row = {
        "state": State.RUNNING.value,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "settings": settings_text(settings),
        "versions": json.dumps(inputs),
        "resumed_from": resumed_from,
        "format": SCHEMA_VERSION,
        "process": os.getpid(),
        "process_started": _start_time(os.getpid()),
    }
    with file.tables() as db:
        run = cast(int, db.table("runs").insert(row).last_pk)
        set_decisions(file, run, decisions)
    return run


def set_decisions(file: ProjectFile, run: int, obeyed: Sequence[Decision]) -> None:
    with file.tables() as db:
        db.table("run_decisions").delete_where("run = ?", [run])
        db.table("run_decisions").insert_all({"run": run, **asdict(decision)} for decision in obeyed)


def advance(file: ProjectFile, run: int, seconds: float, points: Iterable[tuple[float, float]]) -> None:
    with file.writing() as db:
        db.execute("update runs set seconds = ? where id = ?", (seconds, run))
        db.executemany("insert into traces values (?, ?, ?)", ((run, *point) for point in points))


def end(file: ProjectFile, run: int, state: State, error: str = "") -> None:
    with file.writing() as db:
        db.execute("update runs set state = ?, error = ? where id = ?", (state.value, error, run))


def delete(file: ProjectFile, run: int) -> None:
    with file.writing() as db:
        report("deleting the result", 0)
        db.execute("delete from runs where id = ?", (run,))
        db.execute("delete from archived_words where not exists (select * from archive)")


def interrupt_all(file: ProjectFile) -> None:
    """For a copy of a project, to which no running solve will ever write."""
    with file.writing() as db:
        db.execute(
            "update runs set state = ? where state = ?", (State.INTERRUPTED.value, State.RUNNING.value)
        )


def make_current(file: ProjectFile, run: int) -> None:
    with file.writing() as db:
        db.execute("insert or replace into current_run values (1, ?, null)", (run,))


def preview(file: ProjectFile, run: int) -> None:
    """Show a running run's result. If it never ends, the run that was current is so again."""
    with file.writing() as db:
        db.execute("insert or ignore into current_run (id, run) values (1, ?)", (run,))
        db.execute("update current_run set preview = ?", (run,))


def in_view(file: ProjectFile, run: int) -> bool:
    """Whether it is current, or will be again unless the run under way ends well."""
    return bool(file.value("select run = ? from current_run", (run,)))


def history(file: ProjectFile) -> list[Run]:
    """Oldest first."""
    return _select(file, "order by id")


def get(file: ProjectFile, run: int) -> Run:
    if not 0 < run < 2**63 or not (found := _select(file, "where id = ?", run)):
        raise DecipherError(f"There is no run {run}.")
    return found[0]


def current(file: ProjectFile) -> Run | None:
    """The run whose result the user sees."""
    with file.reading():
        previews = _select(file, "where id = (select preview from current_run)")
        live = [run for run in previews if run.state is State.RUNNING and run.has_result]
        return next(iter(live or _select(file, "where id = (select run from current_run)")), None)


def latest(file: ProjectFile) -> Run | None:
    return next(iter(_select(file, "order by id desc limit 1")), None)


def running(file: ProjectFile) -> list[Run]:
    marked = _select(file, "where state = ?", State.RUNNING.value)
    return [run for run in marked if run.state is State.RUNNING]


def decisions(file: ProjectFile, run: int) -> list[Decision]:
    """Those that the run obeyed."""
    sql = f"select {DECISION_COLUMNS} from run_decisions where run = ? order by rowid"
    return decisions_from(file.rows(sql, (run,)))


def trace(file: ProjectFile, run: int) -> list[tuple[float, float]]:
    """(seconds, objective) points."""
    return file.rows("select seconds, objective from traces where run = ? order by rowid", (run,))


def changed_inputs(file: ProjectFile, run: Run) -> list[str]:
    """The parts, as `store.versions` names them, that are no longer what the run was given."""
    now = versions.load(file)
    return sorted(part for part in now.keys() | run.versions if now.get(part) != run.versions.get(part))


def settings_text(settings: Settings) -> str:
    return json.dumps(asdict(settings), ensure_ascii=False)


def settings_from(text: str) -> Settings:
    fields = json.loads(text)
    return Settings(**fields | {"hunches": tuple(map(tuple, fields["hunches"]))})


def _select(file: ProjectFile, clause: str, *parameters: object) -> list[Run]:
    columns = (
        "id, state, started, seconds, settings, versions, resumed_from, error, objective, pairs, format, "
        "chance_pairs"
    )
    return list(
        map(_run, file.rows(f"select process, process_started, {columns} from runs {clause}", parameters))
    )


def _run(row: Sequence[Any]) -> Run:
    process, process_started, run, state, started, seconds, settings, inputs, *rest = row
    if state == State.RUNNING:
        since = _start_time(process)
        if since is None or abs(since - process_started) > _CLOCK_SLACK_SECONDS:
            state = State.INTERRUPTED
    began = datetime.fromisoformat(started)
    return Run(run, State(state), began, seconds, settings_from(settings), json.loads(inputs), *rest)


def _start_time(process: int) -> float | None:
    """None if the process is gone. The time tells it from a later one with the same number."""
    import psutil

    try:
        found = psutil.Process(process)
        return None if found.status() == psutil.STATUS_ZOMBIE else float(found.create_time())
    except psutil.Error:
        return None
