"""From what a person writes to the known list's letters."""

import unicodedata
from collections.abc import Collection, Mapping

from solver.lexicon import MAX_VALUE_LENGTH, Word, letters_of
from solver.sounds import base_letter, propose

# What may write a sound that the known list has no letter for, the nearest first.
_NEAR = {"u": "y", "y": "ji", "j": "yi", "w": "v", "v": "w", "k": "c", "c": "k", "q": "kc"}


def split_letters(text: str, letters: Collection[str]) -> Word:
    """The list's letters wherever they fit, if need be without an accent or a capital. The rest are new."""
    units: list[str] = []
    for character in "".join(text.split()):
        if units and unicodedata.category(character) in ("Mn", "Mc", "Me", "Lm"):
            units[-1] += character
        else:
            units.append(character)
    found, longest = [], max(map(len, letters), default=1)
    while units:
        spans = (("".join(units[:size]), size) for size in range(min(longest, len(units)), 0, -1))
        forms = ((form, size) for span, size in spans for form in (span, span.lower(), base_letter(span)))
        letter, size = next(((form, size) for form, size in forms if form in letters), (units[0], 1))
        found.append(letter)
        del units[:size]
    return tuple(found)


def letters_by_sound(sounds: Mapping[str, str]) -> dict[str, list[str]]:
    """From each letter's sound. A sound that no letter has gets the letters of one that is near."""
    found: dict[str, list[str]] = {}
    for letter, sound in sounds.items():
        if sound:
            found.setdefault(sound, []).append(letter)
    nearest = {
        sound: next((found[one] for one in near if one in found), None) for sound, near in _NEAR.items()
    }
    return {sound: letters for sound, letters in nearest.items() if letters} | found


def by_sound(value: str, sounds: Mapping[str, str]) -> Word | None:
    """A value in the letters that have these sounds, or None. Of letters alike, it takes the first."""
    if (exact := letters_of(value, sounds)) is not None:
        return exact
    letter_of = {sound: letters[0] for sound, letters in letters_by_sound(sounds).items()}
    spelt = split_letters(value.rstrip("0123456789₀₁₂₃₄₅₆₇₈₉"), sounds)  # As in `ra₂`, another sign for `ra`.
    if not all(letter in sounds for letter in spelt):
        heard = propose(spelt)
        parts = split_letters("".join(heard[letter] or "?" for letter in spelt), letter_of)
        spelt = tuple(letter_of.get(part, "") for part in parts)
    return spelt if all(spelt) and 0 < len(spelt) <= MAX_VALUE_LENGTH else None
