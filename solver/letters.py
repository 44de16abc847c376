"""The known letters by sound, for showing and describing a result."""

from collections.abc import Iterable
from functools import cached_property

from solver.decisions import Decision, DecisionIndex
from solver.lexicon import Lexicon
from solver.sounds import propose

_SAMPLE = 2_000


class Sounds:
    """Of the known letters and the person's own, as corrected."""

    def __init__(self, known: Lexicon, decisions: Iterable[Decision] = ()) -> None:
        decided = DecisionIndex(decisions)
        self._known, given = known, {**known.sounds, **decided.sounds}
        self._sounds = propose({*known.signs, *decided.own_letters} - given.keys()) | given

    def __getitem__(self, letter: str) -> str:
        return self._sounds.get(letter, "")

    def uses(self, letter: str) -> int:
        return self._known.signs.get(letter, 0)

    @cached_property
    def vowels(self) -> set[str]:
        """Where the sound leaves it open, as `y` does, it goes by how the letter alternates with others."""
        vowels = {letter for letter, sound in self._sounds.items() if sound and sound[0] in "aeiou"}
        if doubtful := {letter for letter, sound in self._sounds.items() if sound in ("", "y")}:
            from solver.vowels import find_vowels

            sample = self._known.entries[:: len(self._known.entries) // _SAMPLE + 1]
            vowels |= doubtful & find_vowels([entry.variants[0] for entry in sample])
        return vowels
