"""Entries, lexicons, and how a value is written."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

MAX_ENTRIES = 200_000
MAX_WORD_LENGTH = 64
MAX_SIGNS = 2_000

Side = Literal["lost", "known"]
SIDES: tuple[Side, Side] = ("lost", "known")

# A word as its signs or letters. None of them holds white space or `|`.
Word = tuple[str, ...]


class Entry(NamedTuple):
    """A word with its variants. `text` is how the user wrote it, and is unique in its lexicon."""

    text: str
    variants: tuple[Word, ...]
    glosses: tuple[str, ...] = ()
    frequency: int = 0
    sources: tuple[str, ...] = ()
    fragment: bool = False


@dataclass(frozen=True)
class Lexicon:
    """One side's entries. `illegible` lists the marks that stand for a lost sign that cannot be read."""

    entries: Sequence[Entry]
    name: str = ""
    illegible: frozenset[str] = frozenset()

    @classmethod
    def of(cls, words: Iterable[str]) -> "Lexicon":
        """A lexicon in which each character is a sign and `|` separates variants."""
        return cls([Entry(word, tuple(map(tuple, word.split("|")))) for word in dict.fromkeys(words)])

    @cached_property
    def by_text(self) -> dict[str, Entry]:
        return {entry.text: entry for entry in self.entries}

    @cached_property
    def signs(self) -> Counter[str]:
        """Each legible sign or letter, with the number of entries that use it."""
        counts = Counter(sign for entry in self.entries for sign in set().union(*entry.variants))
        for mark in self.illegible:
            del counts[mark]
        return counts


def letters_of(value: str, letters: Container[str]) -> Word:
    """The one or two letters that `value` spells, or () if it spells none."""
    if value in letters:
        return (value,)
    parts = value.split()
    splits = [(value[:cut], value[cut:]) for cut in range(1, len(value))]
    for split in [tuple(parts)] if len(parts) == 2 else splits:
        if all(part in letters for part in split):
            return split
    return ()


def spell(value: Word, letters: Container[str]) -> str:
    """The one way to write a value: its letters, with a space between only where they would be misread."""
    joined = "".join(value)
    return joined if letters_of(joined, letters) == value else " ".join(value)
