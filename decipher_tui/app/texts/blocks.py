"""What stands over and under each word of a text."""

from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from decipher_tui.app import cells, labels
from decipher_tui.app.labels import Labels
from decipher_tui.app.texts.dividers import Dividers
from decipher_tui.workbench.texts.reading import UNREAD, Reader, Reading, SignReading
from decipher_tui.workbench.wording import printable
from solver.lexicon import SILENT, Word
from store.texts import Token, TokenKind

_WIDEST_GLOSS = 14
_GUESS = f"italic {cells.DOUBT}"


class _Block(NamedTuple):
    texts: tuple[str, str, str]
    width: int


class Blocks:
    """The word, its reading and its gloss. Styling is slow, so only the words in view get it.

    The reading is the known word of its pair, or else its signs' values.
    """

    def __init__(self, names: Labels, dividers: Dividers) -> None:
        review = names.review
        self.labels, self.dividers = names, dividers
        self.reader = Reader(review.result.solution, review.decisions, review.lost, review.known)
        self._syllabary = review.result.solution.script == "syllabary"
        self._blocks: dict[tuple[str, str], _Block] = {}

    def texts(self, token: Token) -> tuple[str, str, str]:
        return self._block(token).texts

    def width(self, token: Token) -> int:
        return self._block(token).width

    def styled(self, token: Token, level: int) -> Content:
        word, text = self.reader.read(token), self.texts(token)[level]
        if level == 0:
            return self.labels.token(token)
        if level == 2:
            return cells.plain(text, cells.MUTED)
        if word.match:
            return cells.plain(text, _GUESS if word.doubtful else f"bold {cells.GOOD}")
        return cells.run_on(self._values(token, word))

    def described(self, token: Token) -> Content:
        """All of it on one line, with nothing cut short."""
        word, pair = self.reader.read(token), self.labels.review.pairs.get(token.entry)
        state = labels.state(self.labels.review.decisions.pair_state(*pair[:2])) if pair else ""
        return cells.dotted(
            self.labels.token(token),
            "" if token.kind is TokenKind.WORD else cells.plain(token.kind, cells.MUTED),
            cells.plain(str(token.marks), cells.MUTED),
            cells.run_on(self._values(token, word)),
            cells.plain("by your hunches" * any(sign.hunch for sign in word.signs), cells.MUTED),
            self.styled(token, 1) if word.match else "",
            state or (f"{pair.confidence:.0%}" if pair else ""),
            cells.plain(word.gloss, cells.MUTED),
        )

    def _block(self, token: Token) -> _Block:
        if (key := (token.text, token.entry)) not in self._blocks:
            word = self.reader.read(token)
            values = "".join(text for text, _ in self._values(token, word))
            reading = word.analysis(partial(self._affix, token)) if word.match else values
            texts = self.labels.token(token).plain, reading, word.gloss
            *whole, gloss = (cell_len(printable(text)) for text in texts)
            self._blocks[key] = _Block(texts, max(*whole, min(gloss, _WIDEST_GLOSS)))
        return self._blocks[key]

    def _values(self, token: Token, word: Reading) -> list[tuple[str, str]]:
        def styled(sign: SignReading) -> tuple[str, str]:
            if not sign.value:
                return UNREAD, cells.MUTED
            return sign.value, _GUESS if sign.doubtful else cells.VALUE

        if not any(sign.value and (sign.doubtful or sign.value != sign.sign) for sign in word.signs):
            return []  # It would only repeat the word, or be all dots.
        joint = "-" * (self._syllabary or self.reader.joined(token, ("", "")) == "-"), cells.MUTED
        return [part for sign in word.signs for part in (joint, styled(sign))][1:]

    def _affix(self, token: Token, signs: Word) -> str:
        """By its values, where the signs all have one."""
        read = dict(zip(token.signs, self.reader.read(token).signs, strict=False))
        if all(sign in read and read[sign].value for sign in signs):
            return "".join(read[sign].letters for sign in signs) or SILENT
        return self.labels.spelled(self.reader.joined(token, signs), [signs], "").plain
