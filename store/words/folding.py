"""Capitals, accents and points that only multiply a list's letters. Entries keep them, and signs do not."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from store.options import option
from store.words.splitting import Splitting, folded

# In a list with fewer marked words, the marks are there to tell words apart.
_MARKED_SHARE = 0.2

# What a script's ordinary spelling leaves out, in decomposed text. Latin marks make letters, as in š and ä.
_OPTIONAL_MARKS = {
    "Greek accents": r"(?<=[Α-ω])[\u0300-\u0314\u0342-\u0345]+",
    "Hebrew points": r"[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]",
    "Arabic vowel signs": r"[\u0640\u064b-\u0652\u0670]",
    "Syriac points": r"[\u0730-\u074a]",
    "Cyrillic stress marks": r"(?i:(?<=[аеиоуыэюяіѣ\u0308])[\u0300\u0301])",
}
_ANY_MARK = r"[\u0300-\u036f]"
_HEBREW_FINALS, _GREEK_FINALS = dict(zip("ךםןףץ", "כמנפצ", strict=True)), {"ς": "σ", "ϲ": "σ"}
_NUMERALS = r"[ʹ͵]"
_HOMOGRAPH = re.compile(r"(?<=[^\W\d¹²³⁴-⁹₁-₉]|[\u0300-\u036f\u0591-\u074a]) ?(?:[1-9¹²³⁴-⁹₁-₉]|\([1-9]\))$")
_DIGIT = re.compile(r"[\d⁰¹²³⁴-⁹₀-₉]")


@dataclass(frozen=True)
class Folding:
    capitals: bool = False
    marks: tuple[str, ...] = ()  # Keys of `_OPTIONAL_MARKS`, or "accents" for all.
    finals: tuple[tuple[str, str], ...] = ()
    homographs: bool = False  # Whether a digit at the end of a word only numbers it.

    @classmethod
    def of(cls, words: Sequence[str], splitting: Splitting) -> "Folding":
        """What the splitting asks for, or else what these words plainly call for."""
        whole = "\n".join(words)
        spelt = _without_logograms(words) if splitting.signs == "hyphens" else words
        capitals = splitting.fold_case is None and splitting.signs != "spaces" and _only_begin_words(spelt)
        if splitting.fold_accents is False:
            return cls(capitals)
        homographs = splitting.signs == "letters" and bool(_DIGIT.search(whole)) and _are_numbered(words)
        if whole.isascii():
            return cls(capitals, homographs=homographs)
        marks = ["accents"] if splitting.fold_accents else []
        if not marks and splitting.signs == "letters":
            sample = [unicodedata.normalize("NFD", word) for word in words[:: len(words) // 5000 + 1]]
            for name, pattern in _OPTIONAL_MARKS.items():
                if sum(map(bool, map(re.compile(pattern).search, sample))) >= _MARKED_SHARE * len(sample):
                    marks.append(name)
        # Unaccented Greek is a list that someone has prepared, and its ς is left as they chose.
        finals = _HEBREW_FINALS | (_GREEK_FINALS if {"accents", "Greek accents"} & set(marks) else {})
        return cls(
            capitals, tuple(marks), tuple(pair for pair in finals.items() if pair[0] in whole), homographs
        )

    @cached_property
    def _marks(self) -> re.Pattern[str]:
        every = [*_OPTIONAL_MARKS.values(), _ANY_MARK]
        patterns = every if "accents" in self.marks else [_OPTIONAL_MARKS[name] for name in self.marks]
        return re.compile("|".join([*patterns, _NUMERALS] if "Greek accents" in self.marks else patterns))

    def word(self, text: str) -> str:
        text = _HOMOGRAPH.sub("", text) if self.homographs else text
        return folded(text) if self.capitals and not text.islower() else text

    def sign(self, sign: str) -> str:
        """It may come out empty."""
        if self.marks:
            sign = unicodedata.normalize("NFC", self._marks.sub("", unicodedata.normalize("NFD", sign)))
        for final, usual in self.finals:
            sign = sign.replace(final, usual)
        return sign

    def remarks(self, side: str) -> Iterator[str]:
        finals = [f"final forms ({' '.join(final for final, _ in self.finals)})"] if self.finals else []
        if self.marks or finals:
            yield (
                f"Shown, but not counted as letters: {' and '.join([*self.marks, *finals])}. "
                f"{option('no-fold-accents', side=side)} counts them."
            )
        if self.capitals:
            yield (
                "Capitals only begin words, and count as small letters. "
                f"{option('no-fold-case', side=side)} keeps them apart."
            )
        if self.homographs:
            yield (
                "A digit at the end of a word numbers a homograph, and is no letter. "
                f"{option('no-fold-accents', side=side)} counts it."
            )


def bare(text: str) -> str:
    """A value that someone typed, as a list would have it whose marks are all folded."""
    every = Folding(True, tuple(_OPTIONAL_MARKS), tuple((_HEBREW_FINALS | _GREEK_FINALS).items()))
    return every.sign(every.word(text))


def is_capitalised(word: str) -> bool:
    return word[:1].isupper() and word[1:].islower()


def _without_logograms(words: Sequence[str]) -> list[str]:
    """Or determinatives, which stand before a name's capital."""
    bare = (re.sub(r"^(?:\{.*?\}|[\u1d2c-\u1dbf])+", "", word) for word in words)
    return [word for word in bare if not any(map(str.isupper, word.split("-")))]


def _only_begin_words(words: Sequence[str]) -> bool:
    """Where capitals are letters of their own, they also stand inside words."""
    parts = [part for word in words if not word.islower() for part in re.split(r"[\s|/(]+", word)]
    inside = sum(not part.isupper() and _has_inner_capital(part) for part in parts)
    in_capitals = sum(map(str.isupper, parts))
    return sum(map(is_capitalised, parts)) > 10 * inside and 2 * in_capitals < len(words)


def _has_inner_capital(word: str) -> bool:
    """Not the second of `Anglo-Saxon`, but that of `a-Ha`."""
    return any(part[1:] != part[1:].lower() for part in (word.split("-") if word[:1].isupper() else [word]))


def _are_numbered(words: Sequence[str]) -> bool:
    """Tone numbers are on most words, and a digit that is a letter stands anywhere in them."""
    with_digits = [word for word in words if _DIGIT.search(word) and not word.isdecimal()]
    numbered = [bare for word in with_digits if not _DIGIT.search(bare := _HOMOGRAPH.sub("", word))]
    few = 2 * len(numbered) <= len(words) or len(set(numbered)) <= len(numbered) / 2 < 3
    return bool(numbered) and few and len(numbered) >= 0.9 * len(with_digits)
