"""What a solve finds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate, repeat
from typing import Any, NamedTuple

from solver.errors import DecipherError
from solver.lexicon import Entry, Word
from solver.settings import Script
from solver.verdict import Check

CANDIDATES = 10
SHORTLISTS = "shortlists"  # A large part of a memory, which only saves a rerun time.
EDGE = "#"


class Step(StrEnum):
    """One column of an alignment: any prefix, then the stem, any ending, and any dropped ending.

    The digits are the number of letters that a sign of the stem stands for.
    """

    PREFIX = "<"  # A lost sign before the stem.
    INSERT = "0"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    DROP = "-"  # A letter of the stem that is not written.
    ENDING = ">"  # A lost sign after the stem.
    DROPPED = "."  # A known letter after the stem.


# The signs and letters that each step takes.
TAKES = {
    "<": (1, 0),
    "0": (1, 0),
    "1": (1, 1),
    "2": (1, 2),
    "3": (1, 3),
    "-": (0, 1),
    ">": (1, 0),
    ".": (0, 1),
}
AFFIX_STEPS = frozenset((Step.PREFIX, Step.ENDING, Step.DROPPED))


class Mapping(NamedTuple):
    """A sign with a value. `chosen` puts it in the alphabet; the others are runners-up."""

    sign: str
    value: str
    support: float  # How often the pairs use it, as an expected count.
    confidence: float  # From 0 to 1.
    chosen: bool


class Context(NamedTuple):
    """A sign's value between two known letters, or `EDGE`. Sign "" leaves its one letter unwritten."""

    sign: str
    value: str
    before: str
    after: str
    support: float  # An expected count.


class Parts(NamedTuple):
    """The lost word of a pair is prefix + stem + ending, and the known word is known_stem + dropped."""

    prefix: Word
    stem: Word
    ending: Word
    known_stem: Word
    dropped: Word

    def written(self, lost: Entry, known: Entry) -> list[str]:
        """Each part as its entry's text has it."""
        return [*map(lost.joined, self[:3]), *known.cut(self.known_stem, self.dropped)]


class Candidate(NamedTuple):
    """A known entry that a lost entry may match. An accepted candidate is a pair, and has rank 1."""

    lost: str
    known: str
    rank: int
    score: float  # The fit of the two words alone, higher being better. Log-odds in `soft`.
    confidence: float  # From 0 to 1, with the other words' claims taken into account.
    accepted: bool
    steps: str  # The alignment, one `Step` a column.
    lost_variant: int = 0
    known_variant: int = 0

    @property
    def has_affixes(self) -> bool:
        return not AFFIX_STEPS.isdisjoint(self.steps)

    def parts(self, lost: Entry, known: Entry) -> Parts:
        """Words that no run has aligned, or that have since been split anew, are all stem."""
        if not alignment(self, lost, known):
            return Parts((), lost.variants[0], (), known.variants[0], ())
        signs, letters = lost.variants[self.lost_variant], known.variants[self.known_variant]
        start, end = self.steps.count(Step.PREFIX), len(signs) - self.steps.count(Step.ENDING)
        kept = len(letters) - self.steps.count(Step.DROPPED)
        return Parts(signs[:start], signs[start:end], signs[end:], letters[:kept], letters[kept:])


def as_candidates(rows: Iterable[tuple[Any, ...]]) -> list[Candidate]:
    """From all their fields. Twice as fast as `Candidate._make`, which runs Python code for each."""
    return list(map(tuple.__new__, repeat(Candidate), rows))


@dataclass(frozen=True)
class Solution:
    """`candidates` are grouped by lost entry, best first. An unfinished solution may have fewer of them."""

    objective: float  # `soft` raises it and `matcher` lowers it.
    mappings: Sequence[Mapping]
    candidates: Sequence[Candidate]
    script: Script = "alphabet"
    finished: bool = True
    memory: dict[str, Any] = field(default_factory=dict)  # JSON data from which the method can resume.
    contexts: Sequence[Context] = ()
    check: Check | None = None  # Its test against decoys. An unfinished solution may have none.
    cut: bytes | None = None  # Of an undivided text. `Problem.recut` gives the lost entries that it makes.

    @property
    def alphabet(self) -> list[Mapping]:
        return [mapping for mapping in self.mappings if mapping.chosen]

    def values(self) -> defaultdict[str, list[Mapping]]:
        """The alphabet, by sign."""
        values = defaultdict(list)
        for mapping in self.alphabet:
            values[mapping.sign].append(mapping)
        return values

    @property
    def pairs(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.accepted]


def alignment(candidate: Candidate, lost: Entry, known: Entry) -> list[tuple[str, Word]]:
    """Columns of a sign ("" for none) over its letters. Empty if the words have since been split anew."""
    if candidate.lost_variant >= len(lost.variants) or candidate.known_variant >= len(known.variants):
        return []
    signs, letters = lost.variants[candidate.lost_variant], known.variants[candidate.known_variant]
    places, lengths = _places(candidate.steps)
    if lengths != (len(signs), len(letters)):
        return []
    signs += ("",)
    return [(signs[sign], letters[value]) for sign, value in places]


@lru_cache(4096)  # Many pairs have the same steps.
def _places(steps: str) -> tuple[list[tuple[int, slice]], tuple[int, int]]:
    """Of each column's sign, or -1, and of its letters. Also how many of each the steps take."""
    places = []
    at_sign = at_letter = 0
    for step in steps:
        written, width = TAKES[step]
        places.append((at_sign if written else -1, slice(at_letter, at_letter + width)))
        at_sign, at_letter = at_sign + written, at_letter + width
    return places, (at_sign, at_letter)


def expected_wrong(pairs: Iterable[Candidate]) -> float:
    """How many of these pairs are likely to be chance."""
    return sum(1 - pair.confidence for pair in pairs)


def within_share(candidates: Iterable[Candidate], share: float) -> list[Candidate]:
    """The most first candidates, surest first, of which no more than this share is likely to be chance."""
    if not 0 <= share <= 1:
        raise DecipherError(f"The share of chance pairs must be from 0 to 1, not {share:g}.")
    first = sorted((each for each in candidates if each.rank == 1), key=lambda each: -each.confidence)
    wrong = accumulate(1 - each.confidence for each in first)
    return first[: sum(total <= share * count for count, total in enumerate(wrong, 1))]
