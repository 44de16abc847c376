"""Entries, lexicons, and how a value is written."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, pairwise
from typing import Literal, NamedTuple

MAX_ENTRIES = 200_000
MAX_WORD_LENGTH = 64
MAX_SIGNS = 2_000
MAX_VALUE_LENGTH = 3

# The value with no letters, and how to write it on a keyboard or in a list that has ∅ as a letter.
SILENT, SILENT_WORD = "∅", "silent"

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

    def joined(self, part: Word) -> str:
        """Some of its signs, with what the text has between them: nothing, a hyphen or a space."""
        longest = max(self.variants, key=len)
        return next((mark for mark in ("-", " ") if mark.join(longest) in self.text), "").join(part)


@dataclass(frozen=True)
class Lexicon:
    """One side's entries. `illegible` lists the marks that stand for a lost sign that cannot be read."""

    entries: Sequence[Entry]
    name: str = ""
    illegible: frozenset[str] = frozenset()
    # Of known letters. `solver.sounds.propose` supplies those that it lacks.
    sounds: Mapping[str, str] = field(default_factory=dict, compare=False)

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


def letters_of(value: str, letters: Container[str]) -> Word | None:
    """The fewest letters that spell `value`, three at most. () is silent, and None is no value at all."""
    if len(parts := tuple(value.split())) > 1:
        splits: Iterable[Word] = [parts] if len(parts) <= MAX_VALUE_LENGTH else []
    else:
        places = range(1, min(len(value), MAX_WORD_LENGTH))
        cuts = (each for count in range(MAX_VALUE_LENGTH) for each in combinations(places, count))
        splits = (tuple(value[a:b] for a, b in pairwise((0, *each, len(value)))) for each in cuts)
    spelt = next((split for split in splits if all(part in letters for part in split)), None)
    return () if spelt is None and value in (SILENT, SILENT_WORD) else spelt


def spell(value: Word, letters: Container[str]) -> str:
    """The one way to write a value: its letters, with spaces between only where they would be misread."""
    joined = "".join(value) or SILENT
    return joined if letters_of(joined, letters) == value else " ".join(value) or SILENT_WORD
