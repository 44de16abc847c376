"""The Leiden marks and their cuneiform cousins, read off the words of a line."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from store.texts.conventions import DOT_BELOW, Conventions
from store.texts.dividers import APPARATUS, word_pattern
from store.texts.tokens import Mark
from store.words.splitter import Splitter, any_of
from store.words.splitting import HYPHENS, Mode

ILLEGIBLE = "•"

_GAP = "\0"
_UNCERTAIN, _RESTORED, _ERASED = int(Mark.UNCERTAIN), int(Mark.RESTORED), int(Mark.ERASED)
_BRACKETS = {
    "[]": _RESTORED,
    "<>": _RESTORED,
    "⟨⟩": _RESTORED,
    "〈〉": _RESTORED,
    "‹›": _RESTORED,
    "⟦⟧": _ERASED,
}
_BRACKETS |= dict.fromkeys(["⸢⸣", "⌜⌝", "⌈⌉", "˹˺", "⌞⌟", "⸤⸥"], _UNCERTAIN)
_SKIPPED = '"“”„«»|()'
_RAISED = r"[\u1d2c-\u1d61\u1d9b-\u1dbf\u02e1-\u02e3\u2071\u207f]"  # Letters, as in ᵈ and ᵁᴿᵁ.
_UNMARKED = re.compile(rf"(?!.*{_RAISED})[\w\ue000-\uf8ff]+(?:-[\w\ue000-\uf8ff]+)*")
# While the marks are read, what the person has declared to be a sign hides behind a code that no text holds.
_HIDDEN = 0xD800


class Sign(NamedTuple):
    text: str
    marks: int
    joint: str  # What stands between it and the sign before.


@lru_cache(maxsize=1 << 14)
def _sign(text: str, marks: int, joint: str) -> Sign:
    """Shared, since an undivided text has millions."""
    return Sign(unicodedata.normalize("NFC", text), marks, joint)


# The stretches of a word, with a break between each two. A broken end has an empty one beyond it.
Pieces = tuple[tuple[Sign, ...], ...]


def _dividers(conventions: Conventions, mode: Mode) -> Iterator[str]:
    """Those beside Unicode's separators. The names of logograms hold punctuation, as in `TELA;1`."""
    yield r",(?!\d)|;(?!\S)" if mode == "hyphens" else r"(?<!\d)[,;]|[,;](?!\d)"
    yield r"(?<!\S)\.(?!\S)"
    if mode == "letters":
        yield r"(?<=[\p{L}\p{M}\p{Co}])\.(?=[\p{L}\p{Co}])"
    if ILLEGIBLE not in conventions.illegible:
        yield ILLEGIBLE
    if ":" not in conventions.letters:
        yield ":"


def _rewrites(conventions: Conventions, mode: Mode) -> Iterator[tuple[str, str]]:
    """In order, what leaves a word with nothing but signs, paired brackets, flags and gaps."""
    if "'" not in conventions.letters:
        yield "'", ""
    # Determinatives, and what the scribe wrote by mistake.
    unspoken = r"\{[^{}]*\}|⟪[^⟪⟫]*⟫|\(sic\)|\(!\)" + "|<<[^<>]*>>" * ("<" not in conventions.letters)
    yield rf"(?<=^|-)(?:{unspoken})-|-(?:{unspoken})$|{unspoken}", ""
    # A square bracket with no partner stands at a break.
    yield r"^(?=[^\[]*\])", _GAP + "["
    yield r"(\[[^\]]*)$", r"\1]" + _GAP
    yield r"\(\?\)", "?"
    yield r"\[\]|…|\.{3,}|(?<=[-\[])ca?\.\d+(?=[-\]])|[-‐–—]{2,}", _GAP
    yield r"(?<=\[)\?(?=\])|(?<=\[\.?)\.(?=\.?\])|●", ILLEGIBLE
    yield r"\.(?=\W*$)", ""
    if mode == "hyphens":
        yield (
            rf"(?<=[\w!?])\([^()]*\)|^{_RAISED}+|{_RAISED}{{2,}}",
            "",
        )  # The sign behind a reading, and determinatives.
        yield r"~|(?<=\p{Ll}\d?)=(?=\p{Ll})", "-"
        yield r"(?<=^|-)\?(?=-|$)|\p{Cn}", ILLEGIBLE
    else:
        yield r"(?<=\w)\((\w+)\)", r"⟨\1⟩"  # The rest of an abbreviation.
        if conventions.dashes:
            yield f"[{HYPHENS}]", _GAP


def _spans(line: str, pair: str) -> Iterator[tuple[int, int]]:
    """The places of the brackets that belong together. One with no partner reaches to the line's edge."""
    first, square = None, pair == "[]"
    for number, found in enumerate(re.finditer("|".join(map(re.escape, pair)), line)):
        at = found.start()
        if found[0] == pair[0]:
            first = at
        elif first is not None:
            yield first, at
            first = None
        # A square bracket at the outer edge of a word says only that the word is broken.
        elif not number and (not square or line[at - 1 : at].strip()):
            yield -1, line.rfind(" ", 0, at) if square else at
    if first is not None and not square:
        yield first, len(line)
    elif first is not None and line[first + 1 : first + 2].strip() and (space := line.find(" ", first)) > 0:
        yield space, len(line)


class MarkReader:
    def __init__(self, splitter: Splitter, conventions: Conventions) -> None:
        import regex

        self._splitter, self._conventions = splitter, conventions
        splitting, mode = splitter.splitting, splitter.mode
        declared = {
            unicodedata.normalize("NFC", sign)
            for sign in (*splitting.illegible, *splitting.digraphs)
            if not (sign.isascii() and sign.isalnum())
        }
        self._hidden = {sign: chr(_HIDDEN + place) for place, sign in enumerate(sorted(declared))}
        self._shown = {ord(code): sign for sign, code in self._hidden.items()}
        self._declared = re.compile("|".join(any_of(declared)) or "(?!)")
        taken = {*conventions.letters, *splitting.breaks, *declared}
        self._pairs = [pair for pair in _BRACKETS if taken.isdisjoint(pair)]
        self._opening, self._closing = (
            {pair[end]: _BRACKETS[pair] for pair in self._pairs} for end in (0, 1)
        )
        self._any_bracket = re.compile("|".join(map(re.escape, "".join(self._pairs))))
        self._doubts = "".join(mark for mark in "?!#" if mark not in conventions.letters)
        self._words = word_pattern(splitter, _dividers(conventions, mode))
        self._rewrites = [(regex.compile(old).sub, new) for old, new in _rewrites(conventions, mode)]
        self.illegible = {*splitter.illegible, ILLEGIBLE, *conventions.illegible}

    def words(self, line: str) -> list[tuple[str, str]]:
        """Each word as published, and again with the brackets that other words of the line put around it."""
        if not self._any_bracket.search(line):
            return [(word, word) for word in self._words.findall(line)]
        found = list(self._words.finditer(line))
        starts, ends = [word.start() for word in found], [word.end() for word in found]
        words = [word[0] for word in found]
        for pair in (pair for pair in self._pairs if pair[0] in line or pair[1] in line):
            for first, last in _spans(line, pair):
                for place in range(bisect(starts, first), bisect(starts, last)):
                    words[place] = pair[0] + words[place]
                for place in range(bisect(ends, first), bisect(ends, last)):
                    words[place] += pair[1]
        return [(word[0], whole) for word, whole in zip(found, words, strict=True)]

    def read(self, word: str) -> Pieces:
        """No pieces for the editor's own remarks."""
        if APPARATUS.fullmatch(word):
            return ()
        dots, breaks = self._conventions.doubting_dots, self._splitter.break_pattern
        if _UNMARKED.fullmatch(word) and not (
            breaks or self._conventions.dashes or (dots and not word.isascii())
        ):
            return (self._signs(word, None),)
        word = self._declared.sub(lambda sign: self._hidden[sign[0]], word)
        word = breaks.sub(_GAP, word) if breaks else word
        for rewrite, new in self._rewrites:
            word = rewrite(new, word)
        texts, marks, state = [""], [list[int]()], 0
        for character in word:
            if character in self._opening:
                state |= self._opening[character]
            elif character in self._closing:
                state &= ~self._closing[character]
            elif character == _GAP:
                texts.append("")
                marks.append([])
            elif character in self._doubts or (character == DOT_BELOW and texts[-1][-1:].lower() in dots):
                marks[-1][-1:] = [mark | _UNCERTAIN for mark in marks[-1][-1:]]
            elif character not in _SKIPPED:
                sign, doubtful = self._undotted(character)
                texts[-1] += sign
                marks[-1] += [state | doubtful] * len(sign)
        pieces = [self._signs(*piece) for piece in zip(texts, marks, strict=True)]
        # A word that begins or ends with a hyphen goes on elsewhere.
        before, after = (bool(edge) and edge in HYPHENS for edge in (texts[0][:1], texts[-1][-1:]))
        return (*[()] * before, *pieces, *[()] * after)

    def _undotted(self, character: str) -> tuple[str, int]:
        if character.isascii():
            return character, 0
        letter = unicodedata.normalize("NFD", character)
        if DOT_BELOW in letter and letter[0].lower() in self._conventions.doubting_dots:
            return unicodedata.normalize("NFC", letter.replace(DOT_BELOW, "")), _UNCERTAIN
        return character.translate(self._shown), 0

    def _signs(self, text: str, marks: list[int] | None) -> tuple[Sign, ...]:
        signs, end, spelt = [], 0, self._splitter.mode == "letters"
        for found in self._splitter.sign_pattern.finditer(text):
            if not (spelt and found[0] in HYPHENS):
                said = reduce(or_, marks[found.start() : found.end()]) if marks else 0
                signs.append(_sign(found[0], said, text[end : found.start()][-1:]))
                end = found.end()
        return tuple(signs)
