"""A text as published, read into tokens and into the entries that they attest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from solver.lexicon import MAX_WORD_LENGTH, Entry, Lexicon, Word
from solver.progress import tracked
from store.formats.files import some, tidy
from store.options import option
from store.texts.conventions import DOT_BELOW, Conventions
from store.texts.dividers import word_pattern
from store.texts.logograms import sign_kinds
from store.texts.marks import ILLEGIBLE, MarkReader, Pieces, Sign
from store.texts.tokens import Line, Mark, Token, TokenKind
from store.words.folding import is_capitalised
from store.words.splitter import Splitter, intact_end
from store.words.splitting import folded

_NONE = Mark(0)
NOT_SEEN = int(Mark.RESTORED | Mark.ERASED)
_PUNCTUATION = re.compile(r"[/\\=—–~≈%.,:;^_`-]+")


class Reading(NamedTuple):
    """What a word of the text comes to, wherever it stands."""

    signs: Word
    kind: TokenKind
    marks: Mark = _NONE
    entry: Entry | None = None  # As far as this word shows it.


class Edition:
    def __init__(self, lines: Sequence[Line], splitter: Splitter, pattern: Any = None) -> None:
        """`pattern` finds the words of a text with no editor's marks, in place of `word_pattern`'s."""
        self._lines, self._splitter, self._illegible = lines, splitter, set(splitter.illegible)
        self._conventions: Conventions | None = None
        texts = tracked([line.text for line in lines], "dividing the text")
        if splitter.splitting.editor_marks and lines:
            self._conventions = Conventions.of("\n".join(line.text for line in lines), splitter.mode)
            reader = MarkReader(splitter, self._conventions)
            self._words = [list(reader.words(text)) for text in texts]
            self._illegible, read = reader.illegible - set(splitter.splitting.not_logograms), reader.read
        else:
            pattern, read = pattern or word_pattern(splitter), self._unmarked
            self._words = [[(word, word) for word in pattern.findall(text)] for text in texts]
        self._counts = Counter(whole for line in self._words for _, whole in line)
        pieces = {word: read(word) for word in tracked(self._counts, "reading the editor's marks")}
        legible: Counter[Word] = Counter()
        for word, count in self._counts.items():
            legible[tuple(sign.text for piece in pieces[word] for sign in piece)] += count
        self._kinds = sign_kinds(legible, splitter)
        for sign in self._illegible:
            self._kinds.pop(sign, None)
        self._readings = {
            word: self._read(word, each) for word, each in tracked(pieces.items(), "reading the words")
        }
        self._merge_capitalised()

    def __bool__(self) -> bool:
        return bool(self._lines)

    def _unmarked(self, word: str) -> Pieces:
        breaks = self._splitter.break_pattern
        signs = (
            self._splitter.sign_pattern.findall(part) for part in (breaks.split(word) if breaks else [word])
        )
        return tuple(tuple(Sign(sign, 0, "") for sign in piece) for piece in signs)

    def _signs(self, signs: Sequence[Sign]) -> list[str]:
        """One for each, though it is empty if folding leaves nothing of it."""
        splitter, texts = self._splitter, [sign.text for sign in signs]
        if splitter.splitting.fold_case or splitter.folding.capitals:
            texts = folded("\n".join(texts)).split("\n") if texts else []
        return [
            sign.text if sign.text in self._illegible else splitter.sign(text)
            for sign, text in zip(signs, texts, strict=True)
        ]

    def _read(self, word: str, pieces: Pieces) -> Reading:
        every, step = (
            [sign for piece in pieces for sign in piece],
            -1 if self._splitter.splitting.reverse else 1,
        )
        written, said = tuple(sign.text for sign in every), 0
        for sign in every:
            said |= sign.marks | Mark.ILLEGIBLE.value * (sign.text in self._illegible)
        marks = Mark(said | Mark.BROKEN.value * (len(pieces) > 1))
        kinds = {self._kinds[sign] for sign in written if sign in self._kinds}
        if not every or (kinds == {TokenKind.APPARATUS} and len(every) == 1) or self._is_punctuation(written):
            return Reading((), TokenKind.APPARATUS)
        if kinds - {TokenKind.APPARATUS}:
            kind = TokenKind.NUMBER if kinds == {TokenKind.NUMBER} else TokenKind.LOGOGRAM
            if len(written) <= MAX_WORD_LENGTH:
                return Reading(written[::step], kind, marks)
        signs = tuple(filter(None, self._signs(every)))[::step]
        if len(signs) > MAX_WORD_LENGTH:
            return Reading(signs, TokenKind.UNDIVIDED, marks)
        entry = self._entry(pieces) if self._conventions else self._entry_as_written(word)
        if entry and entry.variants and self._illegible.issuperset(entry.variants[0]):
            marks |= Mark.UNREAD
        return Reading(signs, TokenKind.WORD, marks, entry if entry and entry.variants else None)

    def _is_punctuation(self, signs: Word) -> bool:
        return bool(self._conventions and _PUNCTUATION.fullmatch("".join(signs)))

    def _entry_as_written(self, word: str) -> Entry:
        variants, fragment, intact = self._splitter.split(word := self._splitter.fold(word))
        return Entry(word, variants, fragment=fragment, intact=intact)

    def _entry(self, pieces: Pieces) -> Entry:
        """Of the longest stretch. A sign that the editor has supplied is spelt, but stands as illegible."""
        place = max(range(len(pieces)), key=lambda at: sum(not sign.marks & NOT_SEEN for sign in pieces[at]))
        piece, splitting = pieces[place] or max(pieces, key=len), self._splitter.splitting
        starts_broken, ends_broken = piece is not pieces[0], piece is not pieces[-1]
        text = piece[0].text + "".join(sign.joint + sign.text for sign in piece[1:])
        seen = [not sign.marks & NOT_SEEN for sign in piece]
        signs = [sign if read else ILLEGIBLE for sign, read in zip(self._signs(piece), seen, strict=True)]
        if any(seen):
            # Where the editor has completed a broken word, its entry is that word.
            text = "]" * (starts_broken and seen[0]) + text + "[" * (ends_broken and seen[-1])
            signs = signs[seen.index(True) * starts_broken : len(seen) - seen[::-1].index(True) * ends_broken]
        word = tuple(filter(None, signs))[:: -1 if splitting.reverse else 1]
        return Entry(
            self._splitter.fold(text),
            (word,) if len(word) >= splitting.min_length else (),
            fragment=starts_broken or ends_broken,
            intact=intact_end(starts_broken, ends_broken, splitting.reverse),
        )

    def _merge_capitalised(self) -> None:
        """A word that begins a sentence is the same word."""
        if self._splitter.folding.capitals:
            texts = {reading.entry.text for reading in self._readings.values() if reading.entry}
            for word, reading in self._readings.items():
                if (entry := reading.entry) and is_capitalised(entry.text) and folded(entry.text) in texts:
                    self._readings[word] = reading._replace(entry=entry._replace(text=folded(entry.text)))

    def entries(self) -> dict[str, Entry]:
        """Each with the signs of its best preserved token."""
        best: dict[str, Entry] = {}
        counts: Counter[str] = Counter()
        attested = {
            word: one.entry
            for word, one in self._readings.items()
            if one.entry and Mark.UNREAD not in one.marks
        }
        for word, entry in attested.items():
            counts[entry.text] += self._counts[word]
            best[entry.text] = min(
                best.get(entry.text, entry),
                entry,
                key=lambda one: (one.fragment, one.variants[0].count(ILLEGIBLE)),
            )
        sources: dict[str, dict[str, None]] = defaultdict(dict)
        for line, words in zip(self._lines, tracked(self._words, "counting the words"), strict=True):
            for _, word in words if line.reference else ():
                if word in attested:
                    sources[attested[word].text][line.reference] = None
        return {
            text: one._replace(frequency=counts[text], sources=tuple(sources[text]))
            for text, one in best.items()
        }

    def illegible(self, entries: Iterable[Entry]) -> frozenset[str]:
        """The marks for an illegible sign that these entries use."""
        return frozenset(
            self._illegible.intersection(sign for entry in entries for sign in entry.variants[0])
        )

    def lines(self, lexicon: Lexicon) -> list[Line]:
        """With their tokens, each linked to the entry that has its spelling, or else its signs."""
        entries = lexicon.entries[::-1] if self._lines else ()
        by_spelling = {entry.written: entry.text for entry in entries}
        by_signs = {signs: entry.text for entry in entries if not entry.fragment for signs in entry.variants}

        @cache
        def token(text: str, word: str, start: int) -> Token:
            signs, kind, marks, entry = self._readings[word]
            name = entry and (by_spelling.get(entry.text) or (not entry.fragment and by_signs.get(signs)))
            shown = text if kind is TokenKind.APPARATUS or text.endswith("..") else text.removesuffix(".")
            return Token(shown, start, signs, name or "", kind, marks)

        def tokens(words: list[tuple[str, str]]) -> Iterator[Token]:
            start = 0
            for text, word in words:
                yield (found := token(text, word, start))
                start += len(found.signs)

        lines = zip(self._lines, tracked(self._words, "laying out the text"), strict=True)
        return [Line(*line[:3], tuple(tokens(words))) for line, words in lines]

    def remarks(self, side: str) -> Iterator[str]:
        kinds: dict[TokenKind, Counter[str]] = defaultdict(Counter)
        marked: Counter[Mark] = Counter()
        for word, (signs, kind, marks, _) in self._readings.items():
            name = "".join(signs[:8]) if signs else word.strip("[]⟦⟧")
            kinds[kind][name] += self._counts[word]
            marked.update(
                dict.fromkeys(marks & ~Mark.UNREAD if kind is TokenKind.WORD else (), self._counts[word])
            )
        apart = {
            TokenKind.LOGOGRAM: "logograms",
            TokenKind.NUMBER: "numbers",
            TokenKind.APPARATUS: "apparatus",
        }
        if parts := [
            f"{label} ({found.total():,}: {' '.join([name for name, _ in found.most_common(4) if name][:3])})"
            for kind, label in apart.items()
            if (found := kinds[kind])
        ]:
            yield (
                f"Kept in the text, but not learned from: {', '.join(parts)}. "
                f"{option('logogram', 'SIGN', side)} and {option('not-logogram', 'SIGN', side)} correct that."
            )
        if self._conventions and marked:
            dots = sorted(self._conventions.doubting_dots)[:8]
            dotted = tidy(" ".join(letter + DOT_BELOW for letter in dots))
            counts = ", ".join(f"{count:,} {mark!s}" for mark, count in marked.most_common())
            yield (
                f"Words with an editor's marks: {counts}. "
                + f"A dot below, as in {dotted}, is such a mark. " * bool(dotted)
                + f"{option('no-editor-marks', side=side)} reads the marks as signs."
            )

    def notes(self) -> Iterator[str]:
        long = {word for word, reading in self._readings.items() if reading.kind is TokenKind.UNDIVIDED}
        places = [
            f"“{text[:20]}…” ({line.reference or f'line {number}'})"
            for number, (line, words) in enumerate(zip(self._lines, self._words, strict=True), 1)
            for text, word in (words if long else ())
            if word in long
        ]
        if places:
            yield (
                f"Strings of over {MAX_WORD_LENGTH} signs are kept, but teach nothing: {some(places)}. "
                f"{option('undivided')} looks for words inside every string."
            )
