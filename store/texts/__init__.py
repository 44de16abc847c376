"""Running text. `edition` reads its lines into tokens, and `saved` keeps them in a project."""

from store.texts.saved import lines, save_lines, size
from store.texts.tokens import Line, Mark, Token, TokenKind

__all__ = ["Line", "Mark", "Token", "TokenKind", "lines", "save_lines", "size"]
