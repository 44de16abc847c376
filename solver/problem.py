"""What a solve is given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from solver.decisions import Decision, DecisionIndex, Inventory, Kind
from solver.errors import DecipherError
from solver.lexicon import Lexicon, spell
from solver.settings import Settings
from solver.sounds import propose
from solver.spelling import by_sound


@dataclass(frozen=True)
class Problem:
    """Two lexicons and the decisions to obey. One that exists is consistent.

    `known` gains the words of the person's own that the decisions name.
    """

    lost: Lexicon
    known: Lexicon
    decisions: Sequence[Decision] = ()

    def __post_init__(self) -> None:
        for side, lexicon in (("lost", self.lost), ("known", self.known)):
            if not lexicon.entries:
                raise DecipherError(f"The {side} list has no words.")
        if self.decisions:
            object.__setattr__(self, "known", self.index.with_own_words(self.known))
            inventory = Inventory(self.lost.signs, self.known.signs, self.lost.by_text, self.known.by_text)
            for objection in filter(None, map(inventory.with_own(self.decisions).objection, self.decisions)):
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

    def impartial(self) -> "Problem":
        """Without what a test against chance must not see: the decisions made after a run, and the person's
        own words, which were chosen to fit. A lock goes too, if it has lost its pins."""
        own = self.index.own_words
        kept = [each for each in self.index.binding if not (each.after_run or each.kind is Kind.WORD)]
        if len(kept) == len(self.index.binding):
            return self
        known = self.known
        if own:
            known = replace(known, entries=[entry for entry in known.entries if entry.text not in own])
        inventory = Inventory(self.lost.signs, known.signs, self.lost.by_text, known.by_text)
        return Problem(self.lost, known, DecisionIndex.fitting(kept, inventory).active)

    def with_hunches(self, settings: Settings) -> Settings:
        """With the hunches among the decisions too, each spelt in the known letters, if it can be."""
        if settings.method != "soft" or not (made := self.index.of_kind(Kind.HUNCH)):
            return settings
        spelt = (
            (hunch.subject, value)
            for hunch in made
            if hunch.target in self.index.hunches(hunch.subject) and (value := self.in_letters(hunch.target))
        )
        return replace(settings, hunches=tuple(dict.fromkeys([*settings.hunches, *spelt])))

    def in_letters(self, value: str) -> str | None:
        """As it stands, or else by sound, in the commonest of the known letters that sound alike."""
        sounds = {letter: self.sounds[letter] for letter, _ in self.known.signs.most_common()}
        letters = by_sound(value, sounds)
        return None if letters is None else spell(letters, sounds)
