"""The known letters, grouped by how they sound."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solver.coding import Array

# Sounds that scripts often leave apart no further: by place, whatever the voicing or aspiration.
_CLASSES = {sound: group[0] for group in ("pbf", "td", "kgcqx", "sz", "rl", "wv", "jy") for sound in group}


@dataclass(frozen=True)
class Letters:
    """Arrays of [letter]. A letter with no known sound is a group of its own."""

    vowel: Array
    letter: Array  # Each alone.
    sound: Array  # Equal for letters that sound alike, such as a marked letter and its base.
    sound_class: Array  # Equal for p, b and f, and so on.
    glide: Array  # That may follow it before a vowel: 0 for y, 1 for w, or else -1.


def group_letters(sounds: Sequence[str], alternating: Array) -> Letters:
    """`alternating` marks the letters that behave as vowels, which settles `y` and the unknown sounds."""
    vowel = [
        sound[0] in "aeiou" if sound and sound != "y" else bool(behaves)
        for sound, behaves in zip(sounds, alternating, strict=False)
    ]

    def class_of(sound: str, is_vowel: bool) -> str:
        if is_vowel:
            return sound[:1].replace("y", "u")
        # A cluster such as `ks` sounds as its end before a vowel, and an `h` only modifies what it follows.
        last = (sound[:1] + sound[1:].rstrip("h")).replace("x", "s")[-1:]
        return _CLASSES.get(last, last)

    def numbered(names: Sequence[str]) -> Array:
        numbers: dict[str | int, int] = {}
        return np.array([numbers.setdefault(name or at, len(numbers)) for at, name in enumerate(names)])

    classes = list(map(class_of, sounds, vowel))
    glides = [{"i": 0, "u": 1}.get(name, -1) for name in classes]
    return Letters(
        np.array(vowel), np.arange(len(sounds)), numbered(sounds), numbered(classes), np.array(glides)
    )
