"""A problem as arrays, with its decisions applied. Both methods start here."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.decisions import Decision, DecisionIndex, Kind
from solver.errors import DecipherError
from solver.lexicon import MAX_SIGNS, MAX_WORD_LENGTH, Entry, Lexicon, Side, Word, letters_of
from solver.problem import Problem

Array = NDArray[Any]

# A sign's number, and the numbers of its value's letters: up to three, and none if it is silent.
CodedMapping = tuple[int, tuple[int, ...]]


class EntryRows(NamedTuple):
    """Entry e has the rows `rows[starts[e] : starts[e + 1]]`."""

    rows: Array
    starts: Array

    @property
    def first_rows(self) -> Array:
        return np.asarray(self.rows[self.starts[:-1]])

    def rows_of(self, entry: int) -> Array:
        return self.rows[self.starts[entry] : self.starts[entry + 1]]


@dataclass(frozen=True, eq=False)
class Words:
    """One side, with a row for each variant.

    Signs are numbered by frequency and rows are sorted, so nothing is left of the order of the
    input, and neighbouring rows share prefixes. An illegible sign has the code `len(signs)`.
    """

    entries: Sequence[Entry]
    signs: Sequence[str]
    numbers: dict[str, int]  # Of every sign, merged ones included.
    codes: Array  # int16 [row, position], padded with -1
    lengths: Array  # int32 [row]
    entry: Array  # int32 [row]: its place in `entries`
    variant: Array  # int32 [row]: its place in the entry's variants

    @cached_property
    def variants(self) -> Array:
        """[entry]: its number of rows."""
        return np.bincount(self.entry)

    @cached_property
    def places(self) -> dict[str, int]:
        """Of each entry's text."""
        return {entry.text: place for place, entry in enumerate(self.entries)}

    @cached_property
    def texts(self) -> Array:
        """[entry]"""
        return np.array([entry.text for entry in self.entries], object)

    @cached_property
    def by_entry(self) -> EntryRows:
        rows = np.argsort(self.entry, kind="stable")
        return EntryRows(rows, np.searchsorted(self.entry[rows], np.arange(len(self.entries) + 1)))


@dataclass(frozen=True)
class Constraints:
    """Decisions by number. Pairs are (lost entry, known entry)."""

    pins: frozenset[CodedMapping] = frozenset()
    bans: frozenset[CodedMapping] = frozenset()
    locks: frozenset[int] = frozenset()
    confirms: frozenset[tuple[int, int]] = frozenset()
    rejects: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True)
class Coded:
    lost: Words
    known: Words
    constraints: Constraints
    ignored_signs: frozenset[str] = frozenset()
    sounds: Sequence[str] = ()  # Of each of `known.signs`, or "" where none is known.
    fragments: Words | None = None  # Of the lost list. They get candidates, and teach nothing.

    def mapping(self, sign: str, value: str) -> CodedMapping | None:
        return _mapping(self.lost, self.known, sign, value)


def encode(problem: Problem) -> Coded:
    decisions, ignored = problem.index, problem.index.ignored
    lost_out = _left_out(problem.lost, ignored["lost"], decisions.partners)
    known_out = _left_out(problem.known, ignored["known"], decisions.partners.values())
    # Signs that only left-out entries use keep their numbers, so that pins on them still hold.
    lost = _words("lost", problem.lost, lost_out, ignored["sign"], frozenset(decisions.heads.items()))
    known = _words("known", problem.known, known_out, frozenset(), frozenset())
    sounds = [problem.sounds[letter] for letter in known.signs]
    broken = [
        entry for entry in problem.lost.entries if entry.fragment and entry.text not in decisions.partners
    ]
    broken = [entry for entry in broken if entry.text not in ignored["lost"]]
    rows = _rows(broken, ignored["sign"])
    fragments = _coded(problem.lost, rows, lost.signs, lost.numbers) if rows.words else None
    return Coded(lost, known, _constraints(decisions, lost, known), ignored["sign"], sounds, fragments)


def _left_out(lexicon: Lexicon, ignored: Iterable[str], confirmed: Iterable[str]) -> frozenset[str]:
    fragments = frozenset(entry.text for entry in lexicon.entries if entry.fragment)
    return fragments.difference(confirmed).union(ignored)


def _scrambled(text: str) -> tuple[int, str]:
    """Breaks ties without the alphabetical order, which two lists in one script would share."""
    return zlib.crc32(text.encode("utf-8", "surrogatepass")), text


class _Rows(NamedTuple):
    entries: list[Entry]
    owners: Sequence[int] = ()
    variants: Sequence[int] = ()
    words: Sequence[Word] = ()


def _rows(entries: list[Entry], ignored: frozenset[str]) -> _Rows:
    entries = sorted(entries, key=lambda entry: _scrambled(entry.text))
    rows = [(e, v, word) for e, entry in enumerate(entries) for v, word in enumerate(entry.variants)]
    if ignored:
        rows = [(e, v, tuple(sign for sign in word if sign not in ignored)) for e, v, word in rows]
    return _Rows(entries, *zip(*(row for row in rows if row[2]), strict=True))


@lru_cache(2)  # Few decisions change the words, so a rerun finds both sides here.
def _words(
    side: Side,
    lexicon: Lexicon,
    left_out: frozenset[str],
    ignored: frozenset[str],
    merges: frozenset[tuple[str, str]],
) -> Words:
    rows, heads = _rows([e for e in lexicon.entries if e.text not in left_out], ignored), dict(merges)
    if not rows.words:
        raise DecipherError(f"The {side} list has no words left: all are ignored or are fragments.")
    uses = Counter(chain.from_iterable(rows.words))
    legible = lexicon.signs.keys() - ignored
    totals: Counter[str] = Counter()
    for sign in legible:
        totals[heads.get(sign, sign)] += uses[sign]
    signs = sorted(totals, key=lambda sign: (-totals[sign], _scrambled(sign)))
    if not signs:
        raise DecipherError(f"The {side} list has no legible signs.")
    if max(map(len, rows.words)) > MAX_WORD_LENGTH or len(signs) > MAX_SIGNS:
        raise DecipherError(
            f"The {side} list is past the limits of {MAX_WORD_LENGTH} signs a word and {MAX_SIGNS:,} signs."
        )
    places = {sign: number for number, sign in enumerate(signs)}
    return _coded(lexicon, rows, signs, {sign: places[heads.get(sign, sign)] for sign in legible})


def _coded(lexicon: Lexicon, rows: _Rows, signs: Sequence[str], numbers: dict[str, int]) -> Words:
    lengths = np.fromiter(map(len, rows.words), np.int32, len(rows.words))
    lookup = numbers | dict.fromkeys(lexicon.illegible, len(signs))
    codes = np.full((len(lengths), lengths.max()), -1, np.int16)
    codes[np.arange(lengths.max()) < lengths[:, None]] = [
        lookup[sign] for word in rows.words for sign in word
    ]
    order = np.lexsort(codes.T[::-1])
    kept, entry = np.unique(rows.owners, return_inverse=True)
    return Words(
        [rows.entries[e] for e in kept.tolist()],
        signs,
        numbers,
        codes[order],
        lengths[order],
        entry.astype(np.int32)[order],
        np.array(rows.variants, np.int32)[order],
    )


def _mapping(lost: Words, known: Words, sign: str, value: str) -> CodedMapping | None:
    letters = letters_of(value, known.numbers)
    if sign not in lost.numbers or letters is None:
        return None
    return lost.numbers[sign], tuple(known.numbers[letter] for letter in letters)


def _constraints(decisions: DecisionIndex, lost: Words, known: Words) -> Constraints:
    listed = set(known.numbers)
    if decisions.own_words:
        words = (entry for entry in known.entries if entry.text not in decisions.own_words)
        listed = {letter for entry in words for word in entry.variants for letter in word}

    def mappings(kind: Kind) -> frozenset[CodedMapping]:
        return frozenset(
            (lost.numbers[each.subject], tuple(known.numbers[letter] for letter in value))
            for each in decisions.of_kind(kind)
            if each.subject in lost.numbers
            for value in decisions.written(each, known.numbers, listed)
        )

    lost_places, known_places = lost.places, known.places

    def pairs(chosen: Iterable[Decision]) -> frozenset[tuple[int, int]]:
        return frozenset(
            (lost_places[each.subject], known_places[each.target])
            for each in chosen
            if each.subject in lost_places and each.target in known_places
        )

    confirms = decisions.of_kind(Kind.CONFIRM)
    for confirm in confirms:
        if confirm.subject not in lost_places:
            raise DecipherError(f"“{confirm}” cannot hold: every sign of {confirm.subject} is ignored.")
    locks = frozenset(lost.numbers[lock.subject] for lock in decisions.of_kind(Kind.LOCK))
    rejects = pairs(decisions.of_kind(Kind.REJECT))
    return Constraints(mappings(Kind.PIN), mappings(Kind.BAN), locks, pairs(confirms), rejects)
