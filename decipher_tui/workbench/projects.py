"""Projects as wholes: opening, making, listing, duplicating, renaming and deleting."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.runs import history
from solver import DecipherError
from solver.verdict import Check
from store import chance, runs, words
from store.projects import files, recent
from store.projects.connection import ProjectFile
from store.runs import Run, State
from store.words import Heading


@dataclass(frozen=True)
class Status:
    """A project at a glance. It costs the same for any number of words."""

    lost: Heading
    known: Heading
    current: Run | None
    latest: Run | None
    stale: str | None
    check: Check | None  # The current run's.

    @property
    def sizes(self) -> str:
        return " × ".join(f"{side.size:,}" for side in (self.lost, self.known) if side.size)

    @property
    def state(self) -> str:
        if self.latest is None:
            return "not solved" if self.known.size else "script alone"
        return "stale" if self.stale and self.latest.state is State.FINISHED else self.latest.state


@dataclass(frozen=True)
class Listing:
    """A recent project, with its status or else the reason why it cannot be opened."""

    path: Path
    status: Status | None
    error: str = ""


def open_project(path: Path) -> Workbench:
    bench = Workbench(ProjectFile(path))
    recent.remember(bench.path)
    return bench


@contextmanager
def creating(path: Path) -> Iterator[Workbench]:
    """An empty project to fill. It appears at `path` only if the block ends well, and is then closed."""
    with files.creating(path) as file:
        yield Workbench(file)
    recent.remember(path)


def status(bench: Workbench) -> Status:
    with bench.file.reading():
        lost, known = words.heading(bench.file, "lost"), words.heading(bench.file, "known")
        current = bench.current_run()
        check = chance.check_of(bench.file, current.id) if current else None
        return Status(lost, known, current, runs.latest(bench.file), history.staleness(bench), check)


def listing() -> list[Listing]:
    """The recent projects, the last used first. Those on a disk that is not there now are left out."""
    return [_listed(path) for path in recent.paths() if os.path.exists(path)]  # noqa: PTH110


def named(name: str, folder: Path = Path()) -> Path:
    """Where a project of this name goes: in `folder`, unless the name has one of its own."""
    if not name.strip():
        raise DecipherError("A project needs a name.")
    full = name if name.endswith(files.SUFFIX) else name + files.SUFFIX
    return folder / full if Path(full).name == full else Path(full)


def duplicate(path: Path, name: str) -> Path:
    new_path = named(name, path.parent)
    files.duplicate(path, new_path)
    recent.remember(new_path)
    return new_path


def rename(path: Path, name: str) -> Path:
    new_path = named(name, path.parent)
    files.rename(path, new_path)
    recent.forget(path)
    recent.remember(new_path)
    return new_path


def delete(path: Path) -> None:
    files.delete(path)
    recent.forget(path)


def _listed(path: Path) -> Listing:
    try:
        with Workbench(ProjectFile(path, migrating=False)) as bench:
            return Listing(path, status(bench))
    except DecipherError as error:
        return Listing(path, None, str(error))
