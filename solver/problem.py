"""What a solve is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from solver.decisions import Decision, DecisionIndex, Inventory
from solver.errors import DecipherError
from solver.lexicon import Lexicon
from solver.sounds import propose


@dataclass(frozen=True)
class Problem:
    """Two lexicons and the decisions to obey. One that exists is consistent."""

    lost: Lexicon
    known: Lexicon
    decisions: Sequence[Decision] = ()

    def __post_init__(self) -> None:
        for side, lexicon in (("lost", self.lost), ("known", self.known)):
            if not lexicon.entries:
                raise DecipherError(f"The {side} list has no words.")
        if self.decisions:
            inventory = Inventory(self.lost.signs, self.known.signs, self.lost.by_text, self.known.by_text)
            for objection in filter(None, map(inventory.objection, self.decisions)):
                raise DecipherError(objection)
            for contradiction in self.index.contradictions():
                raise contradiction

    @cached_property
    def index(self) -> DecisionIndex:
        return DecisionIndex(self.decisions)

    @cached_property
    def sounds(self) -> dict[str, str]:
        """Of each known letter: the person's, or else the lexicon's, or else a fresh proposal."""
        given = {**self.known.sounds, **self.index.sounds}
        given |= propose(self.known.signs.keys() - given)
        return {letter: given[letter] for letter in self.known.signs}
