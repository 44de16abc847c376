"""The alphabet laid out in two dimensions."""

import unicodedata
from collections import Counter, defaultdict
from itertools import zip_longest
from typing import NamedTuple

from decipher_tui.workbench.runs.review import Review
from solver import Candidate
from solver.lexicon import letters_of, spell


class Square(NamedTuple):
    sign: str
    value: str
    pairs: list[Candidate]


class Grid(NamedTuple):
    columns: list[str]
    rows: dict[tuple[str, int], dict[str, Square]]  # A heading may take several rows, so each has a number.


def _order(value: str) -> str:
    """A letter with a mark comes next to the plain one."""
    return unicodedata.normalize("NFD", value)


def heat_map(review: Review) -> Grid:
    """Signs against the letters aligned with them, ordered so that the strongest make a diagonal."""
    squares: dict[str, dict[str, Square]] = defaultdict(dict)
    for (sign, value), pairs in sorted(review.result.aligned.items(), key=lambda use: -len(use[1])):
        for letter in set(value):
            square = squares[sign].setdefault(letter, Square(sign, spell(value, review.letters), []))
            square.pairs.extend(pairs)

    def strongest(sign: str) -> tuple[bool, str]:
        first = next(iter(squares[sign].values()), None)
        return (first is None, _order(first.value) if first else "")

    return Grid(
        sorted(review.letters, key=_order),
        {(sign, 0): squares[sign] for sign in sorted(review.signs, key=strongest)},
    )


def syllables(review: Review) -> Grid:
    """Each sign under its first value, with consonants down the side and vowels along the top.

    A vowel is a letter that ends more syllables than it begins. Bare vowels make the first row, and
    bare consonants the last column, both headed "".
    """
    firsts = [alphabet[0] for sign in review.signs if (alphabet := review.alphabet[sign])]
    values = [
        (mapping, letters)
        for mapping in firsts
        if (letters := letters_of(mapping.value, review.letters)) is not None
    ]
    begins, ends = (Counter(letters[end] for _, letters in values if len(letters) > 1) for end in (0, -1))
    placed: dict[str, dict[str, list[Square]]] = defaultdict(lambda: defaultdict(list))
    for (sign, value, *_), letters in values:
        if len(letters) < 2:
            letters = (value,) if ends[value] > begins[value] else (value, "")
        placed["".join(letters[:-1])][letters[-1]].append(
            Square(sign, value, review.result.uses.get((sign, value), []))
        )
    columns = {vowel for row in placed.values() for vowel in row}
    rows = {
        (consonant, depth): {vowel: square for vowel, square in zip(row, layer, strict=True) if square}
        for consonant, row in sorted(placed.items())
        for depth, layer in enumerate(zip_longest(*row.values()))
    }
    rare = max(ends.values(), default=0) / 4
    return Grid(sorted(columns, key=lambda vowel: (not vowel, ends[vowel] < rare, _order(vowel))), rows)
