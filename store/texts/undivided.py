"""A text whose dividers cannot be relied on, read into passages, and laid out as tokens under a cut."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby
from operator import or_
from sys import intern
from typing import NamedTuple

from solver.lexicon import MAX_WORD_LENGTH, Lexicon
from solver.progress import tracked
from solver.text import Cut, Passage, Text
from store.texts.edition import NOT_SEEN, Edition, Reading
from store.texts.marks import ILLEGIBLE, Pieces, Sign
from store.texts.tokens import Line, Mark, Token, TokenKind
from store.words.splitter import Splitter

# Even a polysynthetic language has few words that are longer.
_PLAINLY_TOO_LONG = 30
_JOINTS = {"spaces": " ", "hyphens": "-"}
_OPENING = "[⟦⸢⌜⌈˹⌞⸤<⟨〈‹({"


class Published(NamedTuple):
    """A passage as its editor has it."""

    line: int  # The number of lines before its own.
    text: str
    offsets: tuple[int, ...]  # Of each sign in `text`, and of the end. Empty if `text` is only the signs.
    marks: bytes  # Of each sign. Empty if there are none.


@dataclass(frozen=True)
class Undivided:
    text: Text
    published: Sequence[Published]  # For each passage.

    def under(self, cut: Cut) -> "Undivided":
        return replace(self, text=self.text.under(cut))

    def lines(self, lines: Sequence[Line]) -> list[Line]:
        """With the words of the cut in force."""
        passages = self.by_line()
        return [
            line._replace(tokens=self.tokens(line.tokens, passages.get(number, ())))
            for number, line in enumerate(tracked(lines, "laying out the words"))
        ]

    def by_line(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for number, each in enumerate(self.published):
            found[each.line].append(number)
        return found

    def tokens(self, old: Iterable[Token], passages: Iterable[int]) -> tuple[Token, ...]:
        """A line's tokens, with the words of its `passages` in place of the old words."""
        kept = [token for token in old if token.kind not in (TokenKind.WORD, TokenKind.UNDIVIDED)]
        words = [token for number in passages for token in self._words(number)]
        return tuple(sorted([*kept, *words], key=lambda token: (token.start, bool(token.signs))))

    def _words(self, number: int) -> Iterator[Token]:
        text, entries = self.text, self.text.words.by_text
        passage, published = text.passages[number], self.published[number]
        for start, stop in text.spans(number):
            signs, name = passage.signs[start:stop], text.name(passage, start, stop)
            marks = reduce(or_, published.marks[start:stop], 0)
            if any(text.broken_ends(passage, start, stop)):
                marks |= Mark.BROKEN
            if marks and text.listed.illegible.issuperset((passage.seen or passage.signs)[start:stop]):
                marks |= Mark.UNREAD
            if published.offsets:
                shown = published.text[published.offsets[start] : published.offsets[stop]]
                shown = shown if stop == len(passage.signs) else shown.rstrip(text.joint)
            else:
                shown = text.joint.join(signs)
            yield Token(
                shown,
                passage.start + start,
                signs[::-1] if text.reverse else signs,
                name if name in entries else "",
                TokenKind.WORD if len(signs) <= MAX_WORD_LENGTH else TokenKind.UNDIVIDED,
                Mark(marks),
            )


def too_long_for_words(lengths: Sequence[int]) -> bool:
    """Of strings with so many signs: whether plainly too long ones are common, and hold most signs."""
    long = [length for length in lengths if length > _PLAINLY_TOO_LONG]
    return 2 * sum(long) > sum(lengths) and 4 * len(long) > len(lengths) and len(long) >= min(2, len(lengths))


class _Part(NamedTuple):
    """Of a string between dividers: a passage, or else a logogram or a number."""

    kind: TokenKind
    passage: Passage
    published: Published


class UndividedEdition(Edition):
    """Breaks, logograms and numbers end a passage, as dividers do. It has no entries until it is cut."""

    def __init__(self, lines: Sequence[Line], splitter: Splitter) -> None:
        self._pieces: dict[str, Pieces] = {}
        self._joint = _JOINTS.get(splitter.mode, "")
        super().__init__(lines, splitter)

    def _read(self, word: str, pieces: Pieces) -> Reading:
        reading = super()._read(word, pieces)
        if any(sign.text not in self._kinds for piece in pieces for sign in piece) and reading.signs:
            self._pieces[word] = pieces
            return Reading(reading.signs, TokenKind.WORD, reading.marks)
        return reading

    def divided(self, listed: Lexicon) -> tuple[list[Line], Undivided]:
        """The lines with all their tokens but the words, and the passages, which are not cut yet."""
        lines, passages, published, names = [], [], [], set[str]()
        for number, (line, words) in enumerate(
            zip(tracked(self._lines, "finding the passages"), self._words, strict=True)
        ):
            name = line.reference or str(number + 1)
            while name in names:
                name = f"{name}#{number + 1}"
            names.add(name)
            tokens, start = [], 0
            for text, word in words:
                if word not in self._pieces:
                    signs, kind, marks, _ = self._readings[word]
                    tokens.append(Token(text, start, signs, "", kind, marks))
                    start += len(signs)
                for kind, passage, written in self._parts(text, self._pieces.get(word, ())):
                    if kind is TokenKind.WORD:
                        passages.append(passage._replace(line=name, start=start, source=line.reference))
                        published.append(written._replace(line=number))
                    else:
                        marks = Mark(reduce(or_, written.marks, 0))
                        tokens.append(Token(written.text, start, passage.signs, "", kind, marks))
                    start += len(passage.signs)
            lines.append(Line(*line[:3], tuple(tokens)))
        used = {sign for passage in passages for sign in passage.seen or passage.signs}
        listed = replace(listed, illegible=listed.illegible | (used & {*self._illegible, ILLEGIBLE}))
        splitting = self._splitter.splitting
        found = Text(passages, b"", b"", self._joint, splitting.reverse, splitting.min_length, listed)
        return lines, Undivided(found, published)

    def _parts(self, text: str, pieces: Pieces) -> Iterator[_Part]:
        named = [
            [(sign, name) for sign, name in zip(piece, self._signs(piece), strict=True) if name]
            for piece in pieces
        ]
        every = [sign for piece in named for sign, _ in piece]
        plain = text == self._joint.join([name for piece in named for _, name in piece])
        offsets, done = [] if plain else _offsets(text, every), 0
        for place, piece in enumerate(named):
            at = 0
            for kind, run in groupby(piece, lambda each: self._kind(each[0])):
                signs, names = zip(*run, strict=True)
                if kind is not TokenKind.WORD:
                    names = tuple(sign.text for sign in signs)
                broken = at == 0 and place > 0, at + len(signs) == len(piece) and place < len(named) - 1
                own = offsets[done : done + len(signs) + 1]
                shown = text[own[0] : own[-1]] if own else self._joint.join(names)
                marks = bytes([s.marks | Mark.ILLEGIBLE.value * (s.text in self._illegible) for s in signs])
                seen: tuple[str, ...] = ()
                if any(mark & NOT_SEEN for mark in set(marks)):
                    seen = tuple(ILLEGIBLE if m & NOT_SEEN else s for s, m in zip(names, marks, strict=True))
                yield _Part(
                    kind,
                    Passage("", 0, tuple(map(intern, names)), seen, broken),
                    Published(0, shown, tuple(one - own[0] for one in own), marks if any(marks) else b""),
                )
                at, done = at + len(signs), done + len(signs)

    def _kind(self, sign: Sign) -> TokenKind:
        kind = self._kinds.get(sign.text, TokenKind.WORD)
        return TokenKind.WORD if kind is TokenKind.APPARATUS else kind

    def notes(self) -> Iterator[str]:
        yield from ()


def _offsets(text: str, signs: Sequence[Sign]) -> list[int]:
    """Where each sign's share of the published text begins, with any bracket that opens before it."""
    bases = "".join(unicodedata.normalize("NFD", character)[0] for character in text)
    offsets, cursor = [], 0
    for sign in signs:
        wanted = "".join(unicodedata.normalize("NFD", character)[0] for character in sign.text)
        # A sign that stands for the editor's mark, as • does for [.], is not in the text.
        found = bases.find(wanted, cursor) if sign.text != ILLEGIBLE or ILLEGIBLE in text else -1
        start = max(found, cursor)
        while start > cursor and text[start - 1] in _OPENING:
            start -= 1
        offsets.append(start)
        cursor = found + len(wanted) if found >= 0 else cursor
    return [0, *offsets[1:], len(text)]
