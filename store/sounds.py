"""The sounds proposed for the known letters. Kept, they outlast a change in the libraries."""

from solver.lexicon import Lexicon
from solver.sounds import propose
from store.projects.connection import ProjectFile


def load(file: ProjectFile) -> dict[str, str]:
    return dict(file.rows("select letter, sound from sounds"))


def save(file: ProjectFile, known: Lexicon) -> None:
    """One for each of its letters, and no others."""
    with file.writing() as db:
        kept = {**load(file), **known.sounds}
        kept |= propose(known.signs.keys() - kept)
        db.execute("delete from sounds")
        db.executemany("insert into sounds values (?, ?)", ((letter, kept[letter]) for letter in known.signs))
