"""The alphabet laid out in two dimensions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from decipher_tui.workbench.runs.review import Review
from solver import Candidate
from solver.letters import Sounds
from solver.lexicon import SILENT, Word, letters_of

# Sounds that a syllabary may write with one series of signs, in the order of a phonetic chart.
_KIN = ("pbf", "td", "kgcqx", "h'", "sz", "m", "n", "rl", "wv", "jy")


class Square(NamedTuple):
    sign: str
    value: str
    pairs: list[Candidate]


class Grid(NamedTuple):
    columns: list[str]
    rows: dict[tuple[str, int], dict[str, Square]]  # A heading may take several rows, so each has a number.


def laid_out(columns: list[str], placed: Mapping[str, Mapping[str, Sequence[Square]]]) -> Grid:
    """From each row's squares by column. Squares that share a place go one below the other."""
    rows = {
        (heading, depth): {column: square for column, square in zip(row, layer, strict=True) if square}
        for heading, row in placed.items()
        for depth, layer in enumerate(zip_longest(*row.values()))
    }
    return Grid(columns, rows)


def _kin(sound: str) -> int:
    return next((place for place, kin in enumerate(_KIN) if sound and sound[0] in kin), len(_KIN))


def heat_map(review: Review) -> Grid:
    """Signs against values, grouped by sound, and ordered so that the strongest make a diagonal."""
    sounds = Sounds(review.known, review.decisions.active)
    values = {mapping.value for sign in review.signs for mapping in review.alphabet[sign]}
    if review.result.solution.script != "syllabary":
        values.update(review.letters)

    def order(value: str) -> list[tuple[bool, int, str, str]]:
        return [
            (one not in sounds.vowels, 0 if one in sounds.vowels else _kin(sounds[one]), sounds[one], one)
            for one in letters_of(value, review.letters) or ()
        ]

    columns = {value: place for place, value in enumerate(sorted(sorted(values), key=order))}
    squares: dict[str, dict[str, Square]] = defaultdict(dict)
    for (sign, value), pairs in sorted(review.result.uses.items(), key=lambda use: -len(use[1])):
        if value in columns:
            squares[sign][value] = Square(sign, value, pairs)

    def strongest(sign: str) -> int:
        return columns.get(next(iter(squares[sign]), ""), len(columns))

    return Grid(list(columns), {(sign, 0): squares[sign] for sign in sorted(review.signs, key=strongest)})


class _Syllable(NamedTuple):
    onset: Word
    vowel: str
    square: Square


def syllables(review: Review) -> Grid:
    """Each sign under its first value, with consonants down the side and vowels along the top.

    Letters that sound alike share a column, and consonants that the script seems to write alike share a row.
    Bare vowels make the first row, and bare consonants the last column, both headed "".
    """
    sounds, found = Sounds(review.known, review.decisions.active), []
    for sign in review.signs:
        for _, value, *_ in review.alphabet[sign][:1]:
            letters = letters_of(value, review.letters) or (SILENT,)
            onset = tuple(takewhile(lambda letter: letter not in sounds.vowels, letters))
            square = Square(sign, value, review.result.uses.get((sign, value), []))
            found.append(_Syllable(onset, "".join(letters[len(onset) :][:1]), square))
    alike = defaultdict(list)
    for vowel in (syllable.vowel for syllable in found):
        alike[vowel and (sounds[vowel][:1].replace("y", "u") or vowel)].append(vowel)
    order = sorted(alike, key=lambda sound: (not sound, sound))
    column_of = {vowel: _heading(alike[sound]) for sound in order for vowel in alike[sound]}
    placed: dict[str, dict[str, list[Square]]] = {}
    for series in _series(found, sounds, column_of):
        row = placed[_heading("".join(syllable.onset) for syllable in series)] = defaultdict(list)
        for syllable in series:
            row[column_of[syllable.vowel]].append(syllable.square)
    return laid_out(list(dict.fromkeys(column_of.values())), placed)


def _heading(spellings: Iterable[str]) -> str:
    return " ".join(spelling for spelling, _ in Counter(spellings).most_common())


def _series(found: list[_Syllable], sounds: Sounds, column_of: Mapping[str, str]) -> list[list[_Syllable]]:
    """Kindred sounds make one series where their signs fill each other's gaps, as `ra` and `lo` do."""
    by_sound = defaultdict(list)
    for syllable in found:
        by_sound[tuple(sounds[letter] or f"?{letter}" for letter in syllable.onset)].append(syllable)
    series: list[tuple[list[int], list[_Syllable]]] = []
    for sound, members in sorted(by_sound.items(), key=lambda each: (-len(each[1]), each[0])):
        kin, columns = [*map(_kin, sound)], {column_of[syllable.vowel] for syllable in members}
        for other, row in series:
            clashes = columns.intersection(column_of[syllable.vowel] for syllable in row)
            if other == kin and len(_KIN) not in kin and 2 * len(clashes) <= len(columns):
                row += members
                break
        else:
            series.append((kin, members))
    series.sort(key=lambda each: (each[1][0].onset == (SILENT,), len(each[0]), each[0]))
    return [row for _, row in series]
