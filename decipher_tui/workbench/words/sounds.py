"""The sounds of the known letters, with the person's corrections."""

from typing import NamedTuple

from decipher_tui.workbench.bench import Workbench
from store import sounds

UNKNOWN = "?"  # How to show and to type that a letter has no known sound.


class LetterSound(NamedTuple):
    letter: str
    entries: int
    proposed: str
    corrected: str | None

    @property
    def sound(self) -> str:
        return self.corrected or self.proposed


def listing(bench: Workbench) -> list[LetterSound]:
    """Letters of one sound stand together, and those with none come first."""
    with bench.file.reading():
        bench.require_known()
        proposed, letters = sounds.load(bench.file), bench.signs("known")
        corrected = {letter: sound or UNKNOWN for letter, sound in bench.decisions().sounds.items()}
    rows = (
        LetterSound(letter, entries, proposed.get(letter) or UNKNOWN, corrected.get(letter))
        for letter, entries in letters.items()
    )
    return sorted(rows, key=lambda row: row.sound)
