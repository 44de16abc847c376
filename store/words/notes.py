"""What looks suspicious in a list, with the option that settles it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, partial

from solver.lexicon import Lexicon, Side
from store.formats.files import some
from store.options import option
from store.words.records import Record
from store.words.splitter import ALTERNATIVES, LISTED, REMARK
from store.words.splitting import Splitting

LONG_WORD = 25
RARE = 0.05

_LOOK_ALIKES = ("'’ʼʾ′´", "‘ʻʿ`", "-‐‑–−", ":ː꞉", "gɡ", "əǝә", "γɣ", "εɛ")
_SIMILAR_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC")
_SHARED_SHAPES = {*"aceijopsvxyABCEHIKMOPTX", *"асеіјорѕхуАВСЕНІКМОРТХ", *"ονΑΒΕΗΙΚΜΟΡΤΧ"}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_INVISIBLE = r"[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]"
_UNASSIGNED = r"[\p{Cn}\ufffd]"
_PUNCTUATION = r"[\p{P}--['’‘*@&]]"


class Inspection:
    """Most checks look at the characters in use first, and at the words only if they find something."""

    def __init__(
        self, lexicon: Lexicon, groups: dict[str, list[Record]], splitting: Splitting, side: Side
    ) -> None:
        """`groups` has the records of the entries that came from lists."""
        self.lexicon, self.groups, self.splitting, self.side = lexicon, groups, splitting, side
        self.option = partial(option, side=side)
        self.listed = [entry for entry in lexicon.entries if entry.text in groups]
        self.texts = [entry.written for entry in self.listed if not groups[entry.text][0].segments]
        self.characters: Counter[str] = Counter()
        for sign, count in lexicon.signs.items():
            self.characters.update(dict.fromkeys(sign, count))

    def notes(self) -> list[str]:
        return [
            *self._other_modes(),
            *self._long_strings(),
            *self._lists_in_cells(),
            *self._leading_marks(),
            *self._capitals(),
            *self._look_alikes(),
            *self._odd_characters(),
            *self._edge_punctuation(),
        ]

    @cached_property
    def _sample(self) -> list[str]:
        return self.texts[:: len(self.texts) // 2000 + 1]

    def _most(self, pattern: str, share: float = 0.5) -> bool:
        return sum(1 for _ in filter(re.compile(pattern).search, self._sample)) > share * len(self._sample)

    def _characters_like(self, pattern: str) -> list[str]:
        import regex

        return list(regex.findall(pattern, "".join(self.characters), regex.V1))

    def _quote(self, texts: Iterable[str]) -> str:
        found = list(texts)
        shown = [
            f"“{text[:40]}”"
            + (f" (line {line})" if text in self.groups and (line := self.groups[text][0].line) else "")
            for text in found[:3]
        ]
        return some(shown + found[3:])

    def _using(self, characters: Iterable[str]) -> str:
        wanted = set(characters)
        return self._quote(
            entry.text
            for entry in self.lexicon.entries
            if any(not wanted.isdisjoint("".join(word)) for word in entry.variants)
        )

    def _other_modes(self) -> Iterator[str]:
        mode, signs, text = self.splitting.signs, partial(self.option, "signs"), self.option("text")
        if mode in ("spaces", "hyphens"):
            if self._most(r"^\S{3,}$" if mode == "spaces" else r"^[^\s\-‐‑]{3,}$", 0.8):
                yield f"Most words have no {mode}, so each is one sign. {signs('letters')} splits them."
            return
        if self._most(r"\S[·•]\S|\S{4} \S+ \S{3}"):
            yield f"Most lines hold several words, but each line is one entry. {text} reads a running text."
        elif self._most(r"[^\s-][-‐‑][^\s-]"):
            yield f"Most words have hyphens, like ko-no-so. If those separate signs, use {signs('hyphens')}."
        elif self._most(r"\S \S"):
            yield f"Most entries have spaces. Use {signs('spaces')} if they part signs, or {text} if words."
        elif mode == "letters" and self._most(r"[ːʰʷʲ]", RARE):
            yield f"Marks such as ː and ʰ are signs of their own. {signs('ipa')} keeps them with their sound."
        if mode == "letters" and 0 < len(self.texts) < len(self.listed):
            yield f"Split by letters, since the file gives no segments for them: {self._quote(self.texts)}."

    def _long_strings(self) -> Iterator[str]:
        long = [entry.text for entry in self.lexicon.entries if len(entry.variants[0]) > LONG_WORD]
        if len(long) > RARE * len(self.lexicon.entries):
            yield (
                f"Words are expected, but these have over {LONG_WORD} signs: {self._quote(long)}. Word "
                f"boundaries are not looked for. If they are marked, use {self.option('text')} and "
                f"{self.option('divider', 'MARK')}."
            )

    def _lists_in_cells(self) -> Iterator[str]:
        if self.splitting.split_cells or self.characters.keys().isdisjoint(",;/~(["):
            return
        cells = [t for t in self.texts if ALTERNATIVES.search(t) or REMARK.search(t) or LISTED.match(t)]
        if cells:
            yield (
                f"Several forms or a remark in one cell: {self._quote(cells)}. "
                f"{self.option('split-cells')} makes them variants."
            )

    def _leading_marks(self) -> Iterator[str]:
        marks = {character for character in self.characters if unicodedata.category(character)[0] == "M"}
        if marks and (words := [entry.text for entry in self.lexicon.entries if entry.text[0] in marks]):
            yield f"A combining mark or tie bar with no letter before it: {self._quote(words)}."

    def _capitals(self) -> Iterator[str]:
        if self.splitting.fold_case is False or not any(map(str.isupper, self.characters)):
            return
        capitalised = [text for text in self.texts if text[0].isupper() and text[1:].islower()]
        # Where capitals are signs of their own, they also stand inside words.
        inside = sum(not text.isupper() and text[1:] != text[1:].lower() for text in self.texts)
        if len(capitalised) > 3 * inside:
            yield (
                f"Capitals count as other signs than small letters: {self._quote(capitalised)}. "
                f"If that is only capitalisation, use {self.option('fold-case')}."
            )

    def _look_alikes(self) -> Iterator[str]:
        for group in _LOOK_ALIKES:
            used = sorted(filter(self.characters.get, group), key=self.characters.__getitem__, reverse=True)
            for rare in used[1:]:
                yield f"{_named(rare)} looks like {_named(used[0])} but is another sign: {self._using(rare)}."
        for sign in self.lexicon.signs:
            if (twin := sign.translate(_SUBSCRIPTS)) != sign and twin in self.lexicon.signs:
                yield f"“{sign}” and “{twin}” are two signs. If they are one, merge them."
        scripts: Counter[str] = Counter()
        for character, count in self.characters.items():
            scripts[_script(character)] += count
        main = max(_SIMILAR_SCRIPTS, key=scripts.__getitem__)
        strays = [
            character
            for character in self.characters
            if character in _SHARED_SHAPES and scripts[_script(character)] < scripts[main] / 4
        ]
        if strays:
            names = some([_named(character) for character in strays])
            yield f"Look-alikes among {main.title()} letters, {names}: {self._using(strays)}."

    def _odd_characters(self) -> Iterator[str]:
        for pattern, kind, advice in [
            (_INVISIBLE, "Invisible characters", ""),
            (_UNASSIGNED, "Unassigned or replacement code points", self._damage_advice),
        ]:
            if odd := self._characters_like(pattern):
                codes = some([f"U+{ord(character):04X}" for character in odd])
                yield f"{kind} are read as signs, {codes}: {self._using(odd)}.{advice}"

    def _edge_punctuation(self) -> Iterator[str]:
        marks = {*self._characters_like(_PUNCTUATION), "-"} - self.lexicon.illegible
        whole = (entry.written for entry in self.listed if not entry.fragment)
        words = [text for text in whole if text[0] in marks or text[-1] in marks]
        if len(words) > len(self.lexicon.entries) / 100:
            yield f"Punctuation at the edge of words: {self._quote(words)}.{self._damage_advice}"

    @property
    def _damage_advice(self) -> str:
        illegible = f", and {option('illegible', 'MARK')} a sign that cannot be read" * (self.side == "lost")
        return f" {self.option('break', 'MARK')} declares the edge of a fragment{illegible}."


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _named(character: str) -> str:
    return f"“{character}” (U+{ord(character):04X})"
