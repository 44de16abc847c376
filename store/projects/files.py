"""Making, copying, moving and deleting project files, never over another file and never by halves."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from solver.errors import DecipherError
from solver.progress import check_stop
from store import runs
from store.formats.drafts import drafting, write_errors
from store.projects.connection import ProjectFile, plain_errors, side_files
from store.schema import APPLICATION_ID

SUFFIX = ".decipher"


@contextmanager
def creating(path: Path) -> Iterator[ProjectFile]:
    """An empty project to fill. It appears at `path` only if the block ends well."""
    _refuse_existing(path)
    with drafting(path) as draft:
        with plain_errors(path), closing(sqlite3.connect(draft)) as connection:
            connection.execute(f"pragma application_id = {APPLICATION_ID}")
            connection.execute("pragma journal_mode = wal")
        with ProjectFile(draft) as file:
            yield file
            file.checkpoint()
        check_stop()
        _move(draft, path)


def duplicate(path: Path, new_path: Path) -> None:
    """The copy is of one moment, even if the project is in use. Only the copy is migrated."""
    with ProjectFile(path, migrating=False) as original, creating(new_path) as copy:
        original.copy_into(copy)
        runs.interrupt_all(copy)


def rename(path: Path, new_path: Path) -> None:
    _refuse_in_use(path)
    _move(path, new_path)


def delete(path: Path) -> None:
    _refuse_in_use(path)
    with write_errors(path):
        path.unlink()


def _move(path: Path, new_path: Path) -> None:
    _refuse_existing(new_path)
    with write_errors(new_path):
        # SQLite would replay the log of an earlier project of this name into the new one.
        for leftover in side_files(new_path):
            leftover.unlink(missing_ok=True)
        try:
            new_path.hardlink_to(path)  # Unlike a rename, it fails if the name has just been taken.
        except OSError:
            _refuse_existing(new_path)
            path.rename(new_path)  # Some disks, such as memory sticks, have no hard links.
        else:
            path.unlink()


def _refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise DecipherError(f"“{path}” already exists. Choose another name.")


def _refuse_in_use(path: Path) -> None:
    """Opening also proves that it is a project, and takes in what a crash left in the log."""
    with ProjectFile(path) as file:
        file.require_writable()
        file.require_alone()
        file.checkpoint()
    for leftover in side_files(file.path):
        leftover.unlink(missing_ok=True)
