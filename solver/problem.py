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
from solver.text import Cut, Text, amended


@dataclass(frozen=True)
class Problem:
    """Two lexicons and the decisions to obey. One that exists is consistent.

    `known` gains the words of the person's own that the decisions name.
    """

    lost: Lexicon
    known: Lexicon
    decisions: Sequence[Decision] = ()
    text: Text | None = None  # If `lost` is the words of an undivided text, under its cut in force.
    dormant: Sequence[Decision] = ()  # Those that another cut may wake.

    def __post_init__(self) -> None:
        for side, lexicon in (("lost", self.lost), ("known", self.known)):
            if not lexicon.entries:
                raise DecipherError(f"The {side} list has no words.")
        if self.decisions:
            object.__setattr__(self, "known", self.index.with_own_words(self.known))
            inventory = self._inventory(self.lost, self.known)
            for objection in filter(None, map(inventory.with_own(self.decisions).objection, self.decisions)):
                raise DecipherError(objection)
            for contradiction in self.index.contradictions():
                raise contradiction

    def _inventory(self, lost: Lexicon, known: Lexicon) -> Inventory:
        has_gap = self.text.fits if self.text else None
        return Inventory(lost.signs, known.signs, lost.by_text, known.by_text, has_gap)

    def recut(self, cut: Cut | None) -> "Problem":
        """With the words of another cut, as the decisions amend it."""
        if not (self.text and cut):
            return self
        every = [*self.decisions, *self.dormant]
        text = self.text if (cut := self.text.decided(cut, every)) == self.text.cut else self.text.under(cut)
        index = DecisionIndex.fitting(every, self._inventory(text.words, self.known))
        return Problem(text.words, self.known, index.active, text, list(index.dormant))

    def opening(self) -> "Problem":
        """Where a run starts: the cut from the text alone, with the words that were confirmed since a run."""
        if not self.text:
            return self
        confirmed = {each.subject for each in self.index.of_kind(Kind.CONFIRM) if each.after_run}
        return self.recut(amended(self.text.first, self.text.holding(confirmed)))

    def reliable(self) -> "Problem":
        """With only the words of an undivided text that a search and its verdict go by."""
        return replace(self, lost=self.text.reliable(self.index.binding)) if self.text else self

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
        own words, which were chosen to fit. A lock goes too, if it has lost its pins, and so does
        a cut that was made with the known list."""
        own = self.index.own_words
        kept = [
            each
            for each in (*self.index.binding, *self.dormant)
            if not (each.after_run or each.kind is Kind.WORD)
        ]
        if len(kept) == len(self.index.binding) and not self.text:
            return self
        known = self.known
        if own:
            known = replace(known, entries=[entry for entry in known.entries if entry.text not in own])
        if self.text:
            return Problem(self.lost, known, (), self.text, kept).recut(self.text.first).reliable()
        inventory = self._inventory(self.lost, known)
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
