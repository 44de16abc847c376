"""The append-only log of decisions. An undo or a redo is one more step in it."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from solver.decisions import Decision, Kind
from store.projects.connection import ProjectFile

Action = Literal["do", "undo", "redo"]

DECISION_COLUMNS = "kind, subject, target, note, after_run"


class Change(NamedTuple):
    """What one step did. A decision whose note changed is in both."""

    added: tuple[Decision, ...] = ()
    removed: tuple[Decision, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.added or self.removed)

    def __str__(self) -> str:
        cleared = [f"clear {decision}" for decision in self.removed if decision not in self.added]
        parts = [*cleared, *map(str, self.added)]
        return ", ".join(parts if len(parts) <= 4 else [*parts[:3], f"and {len(parts) - 3:,} more"])


def decision_row(decision: Decision) -> tuple[object, ...]:
    return decision.kind.value, decision.subject, decision.target, decision.note, decision.after_run


def decisions_from(rows: Iterable[Any]) -> list[Decision]:
    return [
        Decision(Kind(kind), subject, target, note, bool(late)) for kind, subject, target, note, late in rows
    ]


def decisions(file: ProjectFile) -> list[Decision]:
    """Those in force, in the order in which they were first made."""
    return decisions_from(file.rows(f"select {DECISION_COLUMNS} from decisions order by position"))


def length(file: ProjectFile) -> int:
    return int(file.value("select count(*) from steps"))


def record(file: ProjectFile, change: Change, action: Action = "do") -> None:
    if not change:
        return
    with file.writing() as db:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        step = db.execute("insert into steps (action, time) values (?, ?)", (action, now)).lastrowid
        db.executemany(
            f"insert into changes (step, added, {DECISION_COLUMNS}) values (?, ?, ?, ?, ?, ?, ?)",
            [(step, False, *decision_row(decision)) for decision in change.removed]
            + [(step, True, *decision_row(decision)) for decision in change.added],
        )


def replay(file: ProjectFile, action: Literal["undo", "redo"]) -> Change:
    """Undo the last step or redo the last one undone, and return it. It is empty if there is none."""
    with file.writing():
        steps = _stacks(file)[action == "redo"]
        change = _change(file, steps[-1]) if steps else Change()
        record(file, change if action == "redo" else Change(change.removed, change.added), action)
    return change


def _stacks(file: ProjectFile) -> tuple[list[int], list[int]]:
    """The steps that stand and the steps that can be redone, the next one last."""
    done: list[int] = []
    undone: list[int] = []
    for step, action in file.rows("select id, action from steps order by id"):
        if action == "undo":
            undone.append(done.pop())
        elif action == "redo":
            done.append(undone.pop())
        else:
            done.append(step)
            undone.clear()
    return done, undone


def _change(file: ProjectFile, step: int) -> Change:
    sql = f"select {DECISION_COLUMNS} from changes where step = ? and added = ? order by id"
    return Change(*(tuple(decisions_from(file.rows(sql, (step, added)))) for added in (True, False)))
