"""What a solve finds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from solver.lexicon import Entry, Word
from solver.settings import Script

CANDIDATES = 10


class Step(StrEnum):
    """One column of an alignment. The digits are the number of letters that a sign stands for."""

    INSERT = "0"
    ONE = "1"
    TWO = "2"
    DROP = "-"  # A letter that is not written.


# The signs and letters that each step takes.
_TAKES = {step.value: (0, 1) if step is Step.DROP else (1, int(step)) for step in Step}


class Mapping(NamedTuple):
    """A sign with a value. `chosen` puts it in the alphabet; the others are runners-up."""

    sign: str
    value: str
    support: float  # How often the pairs use it, as an expected count.
    confidence: float  # From 0 to 1.
    chosen: bool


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


@dataclass(frozen=True)
class Solution:
    """`candidates` are grouped by lost entry, best first. An unfinished solution may have fewer of them."""

    objective: float  # `soft` raises it and `matcher` lowers it.
    mappings: Sequence[Mapping]
    candidates: Sequence[Candidate]
    script: Script = "alphabet"
    finished: bool = True
    memory: dict[str, Any] = field(default_factory=dict)  # JSON data from which the method can resume.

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
    columns: list[tuple[str, Word]] = []
    at_sign = at_letter = 0
    for step in candidate.steps:
        written, width = _TAKES[step]
        columns.append(("".join(signs[at_sign : at_sign + written]), letters[at_letter : at_letter + width]))
        at_sign, at_letter = at_sign + written, at_letter + width
    return columns if (at_sign, at_letter) == (len(signs), len(letters)) else []
