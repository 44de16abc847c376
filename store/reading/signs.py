"""Splitting a text into words, and a word into signs."""

import re
import sys
import unicodedata
from collections.abc import Iterable

from solver.lexicon import Word
from store.reading.options import Splitting, folded

# A mark stays on its letter, but the vowel signs of Indic scripts are signs of their own.
_MARK = r"[\p{M}&&[\p{InSC=Other}\p{InSC=Nukta}]]"
_TIED = r"(?<=[\u035c\u0361])\S"
_LETTER = rf"\S(?:{_MARK}|{_TIED})*"

_STRESS = "ˈˌ."
_TONE = r"[˥-˩⁰¹²³⁴-⁹]"
_MODIFIER = rf"[[\p{{Lm}}˞]--[{_STRESS}]]"
_PRENASAL = r"[ᵐⁿᵑᶬᶮᶯᶰ](?=[\p{L}--\p{Lm}--[aeiouyæøœɐɑɒɔəɘɛɜɞɤɨɪɯɵɶʉʊʌʏà-åè-ïò-öù-üĩũẽ]])"
_SOUND = rf"{_TONE}+|{_MODIFIER}*[^\s{_STRESS}](?:\p{{M}}|{_TIED}|(?!{_PRENASAL}){_MODIFIER})*"

_SIGN = {"letters": _LETTER, "spaces": r"\S+", "hyphens": r"[^\s\-‐‑]+", "ipa": _SOUND}

# The word dividers of ancient scripts, and the middle dots that editions print for them.
DIVIDERS = "𐎟𐏐𐄀𐄁𐤟𐤿𒑰᛫፡·⸱∙•"
# One mark that ends a clause. A row of them is more likely a break.
_CLAUSE_END = r"(?<![.,;!])[.,;!](?!\S)"

_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
LISTED = re.compile(rf"\[\s*(?:(?:{_QUOTED.pattern})[\s,]*)+\]$")
REMARK = re.compile(r"(?<=\s)\([^()]*\)")
ALTERNATIVES = re.compile(r"[,;/]|\s~\s")


def _any_of(marks: Iterable[str]) -> list[str]:
    return [re.escape(mark) for mark in sorted(marks, key=len, reverse=True)]


class Splitter:
    def __init__(self, splitting: Splitting) -> None:
        import regex

        self.splitting = splitting
        self.illegible = frozenset(self._marks(splitting.illegible))
        self._as_written = splitting == Splitting()
        sign = _SIGN[splitting.signs]
        whole = _any_of({*self._marks(splitting.digraphs), *self.illegible})
        if whole and splitting.signs in ("letters", "ipa"):
            sign = f"(?:{'|'.join(whole)})(?:{_MARK})*|{sign}"
        elif self.illegible and splitting.signs == "hyphens":
            sign = rf"(?:{'|'.join(_any_of(self.illegible))})(?![^\s\-])|{sign}"
        self._signs = regex.compile(sign, regex.V1).findall
        # Inside a word, a hyphen joins signs or morphemes and is no break.
        breaks = [r"^-+|-+$" if mark == r"\-" else mark for mark in _any_of(self._marks(splitting.breaks))]
        self._break = regex.compile("|".join(breaks)) if breaks else None
        dividers = _any_of({*splitting.dividers, *self._marks(splitting.dividers)}) or [
            f"[{DIVIDERS}]",
            _CLAUSE_END,
        ]
        self._divider = regex.compile(
            "|".join(dividers if splitting.signs == "spaces" else [*dividers, r"\s"])
        )

    def _marks(self, marks: Iterable[str]) -> list[str]:
        return [self.fold(unicodedata.normalize("NFC", mark)) for mark in marks]

    def fold(self, text: str) -> str:
        return folded(text) if self.splitting.fold_case else text

    def words(self, line: str) -> list[str]:
        """The words of a line of running text, as their entries are written."""
        words = self.written_words(line)
        return list(map(folded, words)) if self.splitting.fold_case else words

    def written_words(self, line: str) -> list[str]:
        return [word for word in map(str.strip, self._divider.split(line)) if word]

    def split(self, text: str, segments: str = "") -> tuple[tuple[Word, ...], bool]:
        """An entry's variants, and whether it is a fragment. Given `segments` are the signs as they are."""
        # Interned, a sign takes memory once, however many words use it.
        if self._as_written and text.isalpha() and not segments:
            return (tuple(map(sys.intern, text)),), False
        written, fragment = segments or text, False
        if self.splitting.split_cells and not segments:
            written = _variants_in_cell(text)
        if self._break:
            parts = [self._break.subn(" ", part.strip()) for part in written.split("|")]
            written, fragment = "|".join(part for part, _ in parts), any(cuts for _, cuts in parts)
        signs = str.split if segments else self._signs
        words = [tuple(map(sys.intern, signs(part))) for part in written.split("|")]
        if self.splitting.reverse:
            words = [word[::-1] for word in words]
        least = self.splitting.min_length
        return tuple(dict.fromkeys([word for word in words if len(word) >= least])), fragment


def _variants_in_cell(text: str) -> str:
    if LISTED.match(text):
        return "|".join(form[1:-1] for form in _QUOTED.findall(text))
    return ALTERNATIVES.sub("|", REMARK.sub("", text))


def sounds(segments: str) -> str:
    """LingPy's and CLDF's segments without their boundaries, and with the sound of `grapheme/sound`."""
    tokens = (token.rpartition("/")[2] for token in segments.split())
    return " ".join([token for token in tokens if token not in ("+", "_", "#", "")])
