"""Splitting a word into signs."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from solver.lexicon import Intact, Word
from store.words.folding import Folding
from store.words.splitting import Splitting, folded

# A mark stays on its letter, but the vowel signs of Indic scripts are signs of their own.
_MARK = r"[\p{M}&&[\p{InSC=Other}\p{InSC=Nukta}]]"
_TIED = r"(?<=[\u035c\u0361])\S"
_LETTER = rf"\S(?:{_MARK}|{_TIED})*"

VOWELS = "aeiouyæøœɐɑɒɔəɘɛɜɞɤɨɪɯɵɶʉʊʌʏà-åè-ïò-öù-üāēīōūĩũẽ"

# Stress, and the boundaries of syllables and morphemes.
_SKIPPED = r"ˈˌ'.\-‐=‿"
_PITCH = r"[˥-˩0-9⁰¹²³⁴-⁹₀-₉]"
_TONE = rf"{_PITCH}(?:{_PITCH}|ˀ)*"
_MODIFIER = rf"[[\p{{Lm}}˞:]--[{_SKIPPED}]]"
_CONSONANT = rf"[\p{{L}}--\p{{Lm}}--[{VOWELS}]]"
# These belong to the consonant after them.
_LEADING = rf"(?:[ᵐⁿᵑᶬᶮᶯᶰ]|(?<=[{VOWELS}][\p{{M}}ː:]*)[ʰʱ])(?={_CONSONANT})"
# Stress is marked before a whole syllable, so an apostrophe between a stop and its vowel is an ejective.
_EJECTIVE = rf"(?<=[ptkq]|t[sʃɬ]|\u0361.)'(?!{_CONSONANT})"
_SOUND = rf"{_TONE}|{_MODIFIER}*[^\s{_SKIPPED}](?:\p{{M}}|{_TIED}|{_EJECTIVE}|(?!{_LEADING}){_MODIFIER})*"

_SIGN = {"letters": _LETTER, "spaces": r"\S+", "hyphens": r"[^\s\-‐‑]+", "ipa": _SOUND}

_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
LISTED = re.compile(rf"\[\s*(?:(?:{_QUOTED.pattern})[\s,]*)+\]$")
REMARK = re.compile(r"(?<=\s)\([^()]*\)")
ALTERNATIVES = re.compile(r"[,;/]|\s~\s")

_BREAK = "\n"  # White space, which no word holds.


def any_of(marks: Iterable[str]) -> list[str]:
    return [re.escape(mark) for mark in sorted(marks, key=len, reverse=True)]


def listed_forms(cell: str) -> list[str]:
    """The items of a cell such as `['obi', 'ban']`."""
    return [form[1:-1] for form in _QUOTED.findall(cell)]


def intact_end(start_broken: bool, end_broken: bool, reverse: bool) -> Intact:
    """In reading order."""
    return "" if start_broken == end_broken else "end" if start_broken != reverse else "start"


class Split(NamedTuple):
    variants: tuple[Word, ...]
    fragment: bool = False
    intact: Intact = ""


class Splitter:
    def __init__(self, splitting: Splitting, folding: Folding | None = None) -> None:
        import regex

        self.splitting, self.folding, self.mode = (
            splitting,
            folding or Folding(),
            splitting.signs or "letters",
        )
        self.illegible = frozenset(self.marks(splitting.illegible))
        self.logograms = frozenset(self.marks(splitting.logograms))
        self._as_written = splitting in (Splitting(), Splitting("letters")) and self.folding == Folding()
        sign = _SIGN[self.mode]
        whole = any_of({*self.marks(splitting.digraphs), *self.illegible})
        if whole and self.mode in ("letters", "ipa"):
            sign = f"(?:{'|'.join(whole)})(?:{_MARK})*|{sign}"
        elif self.illegible and self.mode == "hyphens":
            sign = rf"(?:{'|'.join(any_of(self.illegible))})(?![^\s\-])|{sign}"
        self.sign_pattern = regex.compile(sign, regex.V1)
        # Inside a word, a hyphen joins signs or morphemes and is no break.
        breaks = [r"^-+|-+$" if mark == r"\-" else mark for mark in any_of(self.marks(splitting.breaks))]
        self.break_pattern = re.compile("|".join(breaks)) if breaks else None
        self.sign = cache(self._sign)

    def marks(self, marks: Iterable[str]) -> list[str]:
        return [self.fold(unicodedata.normalize("NFC", mark)) for mark in marks]

    def fold(self, text: str) -> str:
        """A word as its entry is spelt."""
        return folded(text) if self.splitting.fold_case else text

    def _sign(self, written: str) -> str:
        if written in self.illegible:
            return written
        # Interned, a sign takes memory once, however many words use it.
        return sys.intern(self.folding.sign(written))

    def split(self, text: str, segments: str = "") -> Split:
        """An entry's variants. Given `segments` are the signs as they are."""
        if self._as_written and text.isalpha() and not segments:
            return Split((tuple(map(sys.intern, text)),))
        if self.splitting.split_cells and not segments:
            listed = LISTED.match(text)
            text = "|".join(listed_forms(text)) if listed else ALTERNATIVES.sub("|", REMARK.sub("", text))
        parts = [part.strip() for part in (segments or text).split("|")]
        if self.break_pattern:
            parts = [self.break_pattern.sub(_BREAK, part) for part in parts]
        if segments:
            words = [tuple(map(sys.intern, part.split())) for part in parts]
        else:
            signs = (self.sign_pattern.findall(self.folding.word(part)) for part in parts)
            words = [tuple(filter(None, map(self.sign, word))) for word in signs]
        step, least = -1 if self.splitting.reverse else 1, self.splitting.min_length
        variants = tuple(dict.fromkeys([word[::step] for word in words if len(word) >= least]))
        if not (broken := [part.strip(" -") for part in parts if _BREAK in part]):
            return Split(variants)
        ends = any(part.startswith(_BREAK) for part in broken), any(part.endswith(_BREAK) for part in broken)
        return Split(variants, True, intact_end(*ends, self.splitting.reverse))
