"""Every way to write a sign without a keyboard for its script."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from decipher_tui.workbench.words.lookup import normal
from solver.decisions import DecisionIndex


def numbers(signs: Collection[str]) -> dict[str, str]:
    """In the order of the code points."""
    digits = max(2, len(str(len(signs))))
    return {sign: f"{place:0{digits}}" for place, sign in enumerate(sorted(signs), 1)}


def loose(name: str) -> str:
    """`RA₂` is `ra2`."""
    return unicodedata.normalize("NFKC", name).casefold()


class SignNames:
    """A name means the signs of the first kind of name that has it.

    The kinds are: the sign itself, the person's name for it, those two in any case, `#` and its number,
    and what Unicode calls it.
    """

    def __init__(self, signs: Collection[str], decisions: DecisionIndex) -> None:
        self.names: dict[str, list[str]] = {}
        written = [(sign, sign) for sign in signs]
        given = [(decisions.name(sign), sign) for sign in signs]
        self.add(written)
        self.add(given)
        self.add((loose(name), sign) for name, sign in [*written, *given])
        for sign, number in numbers(signs).items():
            self.add([(f"#{number}", sign), (f"#{int(number)}", sign)])
        if not any(sign.isascii() and sign.isalpha() for sign in signs):
            self.add((name, sign) for sign in signs for name in _unicode_names(sign))

    def add(self, names: Iterable[tuple[str, str]]) -> None:
        """One more kind, as (name, sign)."""
        meanings = defaultdict(list)
        for name, sign in dict.fromkeys(names):
            if name and name not in self.names:
                meanings[name].append(sign)
        self.names |= meanings

    def sign(self, name: str) -> str:
        """The one sign of that name, or else the name as it is."""
        meant = self.names.get(name := normal(name)) or self.names.get(loose(name), [])
        return meant[0] if len(meant) == 1 else name


def _unicode_names(sign: str) -> Iterator[str]:
    """`jo` and `b036` for LINEAR B SYLLABLE B036 JO."""
    words = unicodedata.name(sign, "").lower().split() if len(sign) == 1 else []
    if {"letter", "syllable", "sign", "symbol", "syllabics", "hieroglyph"}.intersection(words):
        yield words[-1]
        yield from (word for word in words if re.fullmatch(r"[a-z]+\d{3}[a-z]?", word))
