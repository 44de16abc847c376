"""Where a side's words are, and how they split into signs."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from solver.errors import DecipherError

Mode = Literal["letters", "spaces", "hyphens", "ipa"]
MODES: tuple[Mode, ...] = get_args(Mode)


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.lower())


@dataclass(frozen=True)
class Source:
    path: Path
    column: str = ""  # A language, a column's name, or a column's number.
    sheet: str = ""
    encoding: str = ""
    where: tuple[tuple[str, str], ...] = ()  # (column, value). Values of one column are alternatives.
    running_text: bool = False


@dataclass(frozen=True)
class Splitting:
    """A project keeps one for each side, and splits later words the same way."""

    signs: Mode = "letters"
    digraphs: tuple[str, ...] = ()
    illegible: tuple[str, ...] = ()  # Marks for a lost sign that cannot be read.
    breaks: tuple[str, ...] = ()  # Marks that make a word a fragment.
    dividers: tuple[str, ...] = ()  # Between the words of a running text, in place of the usual ones.
    split_cells: bool = False  # `tama, ama (rare)` is the variants `tama` and `ama`.
    reverse: bool = False
    fold_case: bool = False
    min_length: int = 1

    def __post_init__(self) -> None:
        if self.min_length < 1:
            raise DecipherError(f"The least length must be at least 1, not {self.min_length}.")
        for mark in (*self.digraphs, *self.illegible, *self.breaks, *self.dividers):
            if mark.split() != [mark]:
                raise DecipherError(
                    f"A digraph or mark cannot be empty or hold white space, as “{mark}” does."
                )
        if any("|" in sign for sign in (*self.digraphs, *self.illegible)):
            raise DecipherError("A sign cannot hold “|”, which separates variants.")

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Splitting":
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()
        }
        return cls(**values)
