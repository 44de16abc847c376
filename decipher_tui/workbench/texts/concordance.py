"""Tokens in their lines, found by a pattern or by their words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.texts import reading
from decipher_tui.workbench.texts.parts import Part, narrowed
from decipher_tui.workbench.texts.reading import Reader
from decipher_tui.workbench.words.lookup import normal
from decipher_tui.workbench.words.sign_names import SignNames, loose
from solver import DecipherError, Lexicon
from solver.concordance import Test, UnknownName, over_signs, over_values
from solver.decisions import DecisionIndex
from solver.lexicon import Word
from solver.progress import tracked
from solver.sounds import base_letter, propose
from solver.spelling import letters_by_sound, split_letters
from store.formats.tables import Sheet
from store.texts import Line, Mark, Token, TokenKind

VALUES = "="  # A pattern that begins so is over values.


class Hit(NamedTuple):
    line: int  # Its place in the whole text.
    place: int  # Among that line's tokens.


def entries_as_lines(lost: Lexicon) -> dict[int, Line]:
    """What stands for the text of a project that has none."""
    tokens = (
        Token(one.written, 0, one.variants[0], one.text, TokenKind.WORD, Mark(0)) for one in lost.entries
    )
    return {
        place: Line(" ".join(entry.sources), token.text, tokens=(token,))
        for place, (entry, token) in enumerate(zip(lost.entries, tokens, strict=True))
    }


class Concordance:
    """A search looks at each distinct token once, however often it stands in the text."""

    def __init__(self, lines: Mapping[int, Line]) -> None:
        self.lines = lines
        same: dict[tuple[object, ...], list[Hit]] = defaultdict(list)
        for number, line in tracked(lines.items(), "indexing the text"):
            for place, token in enumerate(line.tokens):
                if token.signs:
                    same[token.signs, token.entry, token.attests].append(Hit(number, place))
        self._tokens = [(self.token(hits[0]), hits) for hits in same.values()]
        self._of_entry: dict[str, list[Hit]] = defaultdict(list)
        for token, hits in self._tokens:
            self._of_entry[token.entry] += hits if token.attests else []
        self.signs = {sign for token, _ in self._tokens for sign in token.signs}

    def token(self, hit: Hit) -> Token:
        return self.lines[hit.line].tokens[hit.place]

    def of_entries(self, entries: Iterable[str]) -> list[Hit]:
        """The tokens that count towards these words, word by word."""
        return [hit for entry in entries for hit in self._of_entry.get(entry, ())]

    def of_word(self, entry: str) -> list[Hit]:
        """With those that the editor has restored."""
        return sorted(hit for token, hits in self._tokens if token.entry == entry for hit in hits)

    def search(self, patterns: "Patterns", pattern: str, *, unfinished: bool = False) -> list[Hit]:
        """In the order of the text."""
        if not (pattern := normal(pattern)).removeprefix(VALUES):
            raise DecipherError("The pattern is empty. `*` finds every token.")
        if not pattern.startswith(VALUES) or pattern in self.signs:
            try:
                return self._by_signs(patterns.over_signs(pattern, unfinished))
            except UnknownName as unknown:
                try:
                    return self._by_values(patterns, pattern)
                except DecipherError:
                    raise unknown from None
        return self._by_values(patterns, pattern.removeprefix(VALUES))

    def _by_signs(self, fits: Test) -> list[Hit]:
        return sorted(chain.from_iterable(hits for token, hits in self._tokens if fits(token.signs)))

    def _by_values(self, patterns: "Patterns", pattern: str) -> list[Hit]:
        fits, words = patterns.over_values(pattern), (each for each in self._tokens if each[0].entry)
        return sorted(chain.from_iterable(hits for token, hits in words if fits(patterns.values(token))))

    def sheet(self, hits: Iterable[Hit]) -> Sheet:
        names = list(dict.fromkeys(name for line in self.lines.values() for name, _ in line.details))

        def row(hit: Hit) -> list[str]:
            reference, _, details, tokens = self.lines[hit.line]
            texts, more = [token.text for token in tokens], dict(details)
            around = " ".join(texts[: hit.place]), texts[hit.place], " ".join(texts[hit.place + 1 :])
            return [reference, *around, *(more.get(name, "") for name in names)]

        header = ["reference", "before", "word", "after"]
        return Sheet("Concordance", header + [f"{n}_" if n in header else n for n in names], map(row, hits))


class Patterns:
    """What a pattern may call the signs and their values, under the project's decisions and result."""

    def __init__(self, signs: Iterable[str], lost: Lexicon, decisions: DecisionIndex, reader: Reader) -> None:
        self._reader, self._read = reader, dict[tuple[object, ...], Word]()
        names = SignNames(lost.signs, decisions)
        others = sorted(set(signs).difference(lost.signs))  # Logograms, numbers, and marks for the illegible.
        names.names |= {sign: [sign] for sign in others if not sign.isdecimal() or sign not in names.names}
        names.add((loose(sign), sign) for sign in others)
        self._names = {
            name: [other for sign in meant for other in decisions.group(sign)]
            for name, meant in names.names.items()
        }
        self._values = {value for sign in lost.signs for value in reader.values(sign)}

    def over_signs(self, pattern: str, unfinished: bool) -> Test:
        """A name that is not yet whole gives way to a pattern over values that is."""
        try:
            return over_signs(pattern, self._names)
        except UnknownName:
            if self._values and self._spells(pattern):
                raise
            return over_signs(loose(pattern), self._names, unfinished=unfinished)

    def _spells(self, pattern: str) -> bool:
        try:
            self.over_values(pattern)
        except DecipherError:
            return False
        return True

    def over_values(self, pattern: str) -> Test:
        """A letter also stands for itself with accents, and so does its sound in Latin letters."""
        if not self._values:
            raise DecipherError("No sign has a value yet. Solve the project, or give it some hunches.")
        letters = sorted({letter for value in self._values for letter in split_letters(value, ())})
        meanings = defaultdict(list)
        for letter in letters:
            for name in {letter, base_letter(letter) or letter}:
                meanings[name].append(letter)
        return over_values(pattern, letters_by_sound(propose(letters)) | meanings)

    def values(self, token: Token) -> Word:
        if (key := (token.signs, token.entry)) not in self._read:
            self._read[key] = tuple(sign.letters for sign in self._reader.read(token).signs)
        return self._read[key]


def find(bench: Workbench, pattern: str, part: Part = ()) -> Sheet:
    with bench.file.reading():
        lost = bench.lexicon("lost")
        concordance = Concordance(narrowed(reading.lines(bench), part) or entries_as_lines(lost))
        patterns = Patterns(concordance.signs, lost, bench.decisions(), Reader.of(bench))
    return concordance.sheet(concordance.search(patterns, pattern))
