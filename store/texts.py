"""The running text, as lines with their references."""

from collections.abc import Iterable

from solver.progress import tracked
from store.projects.connection import ProjectFile

# A line of running text, as its reference and its text.
Line = tuple[str, str]


def save_lines(file: ProjectFile, lines: Iterable[Line]) -> None:
    """Replace the running text."""
    with file.writing() as db:
        db.execute("delete from lines")
        db.executemany("insert into lines (reference, text) values (?, ?)", tracked(lines, "saving the text"))


def size(file: ProjectFile) -> int:
    return int(file.value("select count(*) from lines"))


def lines(file: ProjectFile) -> list[Line]:
    return file.rows("select reference, text from lines order by id")
