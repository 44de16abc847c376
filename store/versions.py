"""A version for each input of a run, by which results are known to be stale and caches to be good."""

from store.projects.connection import ProjectFile


def load(file: ProjectFile) -> dict[str, str]:
    return dict(file.rows("select part, version from versions where version != ''"))


def mark(file: ProjectFile, part: str, version: str) -> None:
    """`part` is a side, or another input named as the user should read it, such as "corpora".

    An empty version says that the project no longer has that input.
    """
    with file.writing() as db:
        db.execute("insert or replace into versions values (?, ?)", (part, version))
