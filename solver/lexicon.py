"""Entries, lexicons, and how a value is written."""

import re
import zlib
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
# The end of a fragment that is not broken off, in reading order, if it has one.
Intact = Literal["", "start", "end"]

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_BETWEEN_SENSES = re.compile(r"[,;:/|，、；]| or |(?:^|\s)\d\d?[.)]\s")
_CITATION = re.compile(r"^(?:to be|to|an?|the) +(?=\S)")


class Entry(NamedTuple):
    """A word with its variants. `text` names it, and is unique in its lexicon."""

    text: str
    variants: tuple[Word, ...]
    glosses: tuple[str, ...] = ()
    frequency: int = 0
    sources: tuple[str, ...] = ()
    fragment: bool = False
    intact: Intact = ""
    ids: tuple[str, ...] = ()  # In the file that it came from.
    headword: str = ""  # Of a homophone, whose text also has what tells it apart: `sia` of `sia (moon)`.

    @property
    def written(self) -> str:
        """The word as the user wrote it."""
        return self.headword or self.text

    @property
    def broken_ends(self) -> tuple[bool, bool]:
        """Whether signs may be lost before its first sign, and after its last."""
        return self.fragment and self.intact != "start", self.fragment and self.intact != "end"

    @property
    def senses(self) -> tuple[str, ...]:
        """Two words have the same meaning if they share one of these."""
        return senses_of(self.glosses)

    def joined(self, part: Word) -> str:
        """Some of its signs, with what the text has between them: nothing, a hyphen or a space."""
        longest = max(self.variants, key=len)
        return next((mark for mark in ("-", " ") if mark.join(longest) in self.text), "").join(part)

    def cut(self, head: Word, tail: Word) -> tuple[str, str]:
        """A variant's two parts as the word is written, with the accents that its letters may lack."""
        if not tail and len(self.variants) == 1:
            return self.written, ""
        starts = [at for at, one in enumerate(self.written) if one.isalpha()]
        if (
            len(self.variants) > 1
            or len(starts) != len(head + tail)
            or self.written == self.joined(head + tail)
        ):
            return self.joined(head), self.joined(tail)
        return self.written[: starts[len(head)]], self.written[starts[len(head)] :]


def senses_of(glosses: Iterable[str]) -> tuple[str, ...]:
    """`hand, arm` has two senses, and `to eat` and `eat (v.)` have the same one."""
    senses = []
    for gloss in map(str.casefold, glosses):
        parts = _BETWEEN_SENSES.split(_ASIDE.sub(" ", gloss).replace("_", " "))
        bare = (_CITATION.sub("", " ".join(part.split()).strip(".?!*'\"‘’“” ")) for part in parts)
        senses += list(filter(None, bare)) or [gloss] * any(map(str.isalnum, gloss))
    return tuple(dict.fromkeys(senses))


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

    def __post_init__(self) -> None:
        # What is worked out from a lexicon is kept, so the caller's list must not be able to change it.
        object.__setattr__(self, "entries", list(self.entries))

    def __hash__(self) -> int:
        return self.checksum

    @cached_property
    def checksum(self) -> int:
        """Of the words, in any order, and the same in every process."""
        words = (
            f"{e.text} {len(e.variants[0])} {e.glosses} {e.frequency} {e.fragment}" for e in self.entries
        )
        return zlib.crc32(" ".join(sorted(words)).encode("utf-8", "surrogatepass"))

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
