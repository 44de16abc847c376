"""What a solve is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.decisions import Decision, Inventory, check
from solver.errors import DecipherError
from solver.lexicon import Lexicon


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
            check(self.decisions, inventory)
