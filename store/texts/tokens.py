"""A running text, as lines of tokens with what the editor said about each."""

from enum import IntFlag, StrEnum, auto
from typing import NamedTuple

from solver.lexicon import Word


class TokenKind(StrEnum):
    """Only a word has an entry."""

    WORD = auto()
    LOGOGRAM = auto()  # Also a word that is written partly with one.
    NUMBER = auto()
    APPARATUS = auto()  # The editor's own remark, such as `vac.`, or a bracket alone. It has no signs.
    UNDIVIDED = auto()  # A string that is too long to be one word.


class Mark(IntFlag):
    """Each is said of some of a token's signs, or of all."""

    UNCERTAIN = auto()
    RESTORED = auto()
    ERASED = auto()
    BROKEN = auto()
    ILLEGIBLE = auto()
    UNREAD = auto()  # No sign of it was really read, so it does not attest its entry.

    def __str__(self) -> str:
        return " ".join(str(mark.name).lower() for mark in self)


class Token(NamedTuple):
    text: str  # As published.
    start: int  # The number of signs before it in its line.
    signs: Word  # In reading order, with the restored ones.
    entry: str  # Its entry's text, or "" if the list has none.
    kind: TokenKind
    marks: Mark

    @property
    def attests(self) -> bool:
        """Whether it counts towards its entry's frequency."""
        return bool(self.entry) and Mark.UNREAD not in self.marks


class Line(NamedTuple):
    reference: str
    text: str  # As published.
    details: tuple[tuple[str, str], ...] = ()  # The edition's other columns, as (name, value).
    tokens: tuple[Token, ...] = ()
