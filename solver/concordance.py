"""Patterns over words, in which `*` is any signs or none, and `?` is one."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache

from solver.errors import DecipherError
from solver.lexicon import Word

ANY, ONE, ESCAPE = "*", "?", "\\"
_BETWEEN = "- "
_SIGN = r"\n[^\n]*+"  # A word is matched as one line for each of its signs.

Test = Callable[[Word], bool]


class UnknownName(DecipherError):
    def __init__(self, name: str) -> None:
        super().__init__(f"“{name}” is not a sign of this script, nor the name or the value of one.")


def over_signs(pattern: str, names: Mapping[str, Collection[str]], *, unfinished: bool = False) -> Test:
    """`names` has each way to write a sign, with the signs that it means.

    The longest name wins, so `*56` is that sign where there is one. Hyphens and spaces may part signs.
    If the pattern is `unfinished`, it may end in the middle of a name.
    """
    longest, furthest = max(map(len, names), default=0), 0

    def one_of(signs: Iterable[str]) -> str:
        return rf"\n(?:{'|'.join(map(re.escape, signs))})(?![^\n])"

    @cache
    def parse(at: int, completing: bool) -> tuple[str, ...] | None:
        nonlocal furthest
        if at == len(pattern):
            return ()
        furthest, character = max(furthest, at), pattern[at]
        if character in _BETWEEN:
            return parse(at + 1, completing)
        start = at + (character == ESCAPE and at + 1 < len(pattern))
        for end in range(min(len(pattern), start + longest), start, -1):
            name = pattern[start:end]
            named = name in names and (start > at or name not in (ANY, ONE))
            if named and (rest := parse(end, completing)) is not None:
                return one_of(names[name]), *rest
        if character in (ANY, ONE):
            rest = parse(at + 1, completing)
            return None if rest is None else (ANY if character == ANY else _SIGN, *rest)
        begun = [
            sign for name in names if completing and name.startswith(pattern[at:]) for sign in names[name]
        ]
        return (one_of(begun), ANY) if begun else None

    _refuse_long(pattern)
    if (items := parse(0, False) or (parse(0, True) if unfinished else None)) is None:
        raise UnknownName(re.split(r"(?<=.)[- *?]", pattern[furthest:])[0])
    expression = _compiled(items)
    return lambda word: bool(expression.fullmatch("\n" + "\n".join(word)))


def over_values(pattern: str, values: Mapping[str, Sequence[str]]) -> Test:
    """A test of a word's values, letter by letter, wherever its signs part them.

    `values` has each way to write a letter, with the letters that it means.
    """
    _refuse_long(pattern)
    spellings = sorted(values, key=len, reverse=True)
    items = []
    for piece in re.findall("|".join([r"\\.", r"[*?]", *map(re.escape, spellings), "."]), pattern):
        if piece in (ANY, ONE):
            items.append(ANY if piece == ANY else _SIGN)
        elif letters := values.get(piece.removeprefix(ESCAPE)):
            items.append(rf"\n*+(?:{'|'.join(map(re.escape, letters))})")
        elif piece not in _BETWEEN:
            raise DecipherError(f"No value has the letter “{piece}”.")
    expression = _compiled(items, end=r"\n*")
    return lambda word: bool(expression.fullmatch("\n" + "\n".join(word)))


def _refuse_long(pattern: str) -> None:
    if len(pattern) > 300:
        raise DecipherError("The pattern is longer than any word.")


def _compiled(items: Iterable[str], end: str = "") -> re.Pattern[str]:
    """Each stretch between two stars takes its first match for good, so that many stars cost no time."""
    stretches = [""]
    for item in items:
        if item == ANY:
            stretches.append("")
        else:
            stretches[-1] += item
    first, *rest = stretches
    middle = "".join(f"(?>.*?{stretch})" for stretch in rest[:-1])
    return re.compile(first + middle + (f".*{rest[-1]}" if rest else "") + end, re.DOTALL)
