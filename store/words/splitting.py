"""How a side's words split into signs."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from solver.errors import DecipherError

Mode = Literal["letters", "spaces", "hyphens", "ipa"]
MODES: tuple[Mode, ...] = get_args(Mode)

HYPHENS = "-‐‑"

_HYPHENATED = re.compile(rf"\w[\]#?!⸣]*[{HYPHENS}][\[⸢*]*\w|[^\s\x00-\x7f][{HYPHENS}][^\s\x00-\x7f]")
_LETTERS = re.compile(r"(?:[A-Za-z]|[^\x00-\x7f])+")


@dataclass(frozen=True)
class Splitting:
    """A project keeps one for each side, and splits later words the same way. None leaves it to the words."""

    signs: Mode | None = None
    digraphs: tuple[str, ...] = ()
    illegible: tuple[str, ...] = ()  # Marks for a lost sign that cannot be read.
    breaks: tuple[str, ...] = ()  # Marks that make a word a fragment.
    dividers: tuple[str, ...] = ()  # Between the words of a running text, in place of the usual ones.
    split_cells: bool = False  # `tama, ama (rare)` is the variants `tama` and `ama`.
    reverse: bool = False
    fold_case: bool | None = None  # True also merges the entries that differ only by case.
    min_length: int = 1
    fold_accents: bool | None = None
    editor_marks: bool = True  # Whether a running text has brackets, logograms, numbers and an apparatus.
    logograms: tuple[str, ...] = ()
    not_logograms: tuple[str, ...] = ()
    undivided: bool | None = None  # Whether a running text's strings may hold several words.

    def __post_init__(self) -> None:
        if self.min_length < 1:
            raise DecipherError(f"The least length must be at least 1, not {self.min_length}.")
        signs = *self.digraphs, *self.illegible, *self.logograms, *self.not_logograms
        for mark in (*signs, *self.breaks, *self.dividers):
            if mark.split() != [mark]:
                raise DecipherError(
                    f"A digraph or mark cannot be empty or hold white space, as “{mark}” does."
                )
        if any("|" in sign for sign in signs):
            raise DecipherError("A sign cannot hold “|”, which separates variants.")
        for sign in set(self.logograms).intersection(self.not_logograms):
            raise DecipherError(f"“{sign}” cannot both be a logogram and not be one.")

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Splitting":
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()
        }
        return cls(**values)


def folded(text: str) -> str:
    """In small letters. Turkish pairs İ with i, and I with ı."""
    text = text.replace("İ", "i")
    return unicodedata.normalize("NFC", (text.replace("I", "ı") if "ı" in text else text).lower())


def plain_mode(words: Sequence[str]) -> Mode:
    """The mode that these different words plainly call for."""
    words = words[:: len(words) // 5000 + 1]
    pieces = [piece for word in words for piece in word.replace("|", " ").split()]
    spaced = sum(" " in word for word in words) >= 0.8 * len(words)
    if spaced and sum(len(piece) > 3 for piece in pieces) < 0.1 * len(pieces):
        return "spaces"
    hyphenated = [piece for piece in pieces if _HYPHENATED.search(piece)]
    others = sum(_against_hyphens(piece) for piece in pieces if not _HYPHENATED.search(piece))
    names = [name.strip("[]⸢⸣#?") for piece in hyphenated for name in re.split(f"[{HYPHENS}]", piece)]
    return (
        "hyphens" if len(hyphenated) > 1.5 * others and sum(map(len, names)) < 3.5 * len(names) else "letters"
    )


def _against_hyphens(word: str) -> float:
    """A short word may be one sign, and a word in capitals a logogram."""
    letters = max(_LETTERS.findall(word), key=len, default="")
    return min(max(len(letters) - 1 - 2 * letters.isupper(), 0) / 3, 1)
