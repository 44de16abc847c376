"""The phonetic score: one less the normalised edit distance, under the learned alphabet."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import numpy as np

from solver import decoding
from solver.coding import Array, Coded, EntryRows, Words
from solver.edit_distance import align_entries, edit_distances, unit_prices
from solver.evidence.kernels import add_likeness
from solver.evidence.scores.similarity import Adder
from solver.lexicon import MAX_VALUE_LENGTH, MAX_WORD_LENGTH
from solver.solution import TAKES, Candidate, Mapping, Step

RARE = 0.1  # A value with less than this share of the support for its sign's best one is noise.


class Phonetic:
    """A sign counts once for each letter of its best value. An entry scores as its best variant."""

    def __init__(self, coded: Coded, mappings: Iterable[Mapping], length: int = MAX_WORD_LENGTH) -> None:
        """Only `length` letters from the start of each word are compared."""
        values = _sign_values(coded, mappings)
        illegible = len(coded.lost.signs)
        # Sign s becomes 3s, 3s + 1 and 3s + 2, as far as its width goes.
        relation = np.zeros((illegible + 1, MAX_VALUE_LENGTH, len(coded.known.signs) + 1), bool)
        widths = np.ones(illegible + 1, np.int16)
        widths[illegible] += 2 * sum(len(found[0]) > 1 for found in values.values()) > len(values)
        relation[illegible] = True
        for sign, found in values.items():
            widths[sign] = width = len(found[0])
            for value in (value for value in found if 0 < len(value) <= width):
                for place in range(width):
                    relation[sign, place, value[place * len(value) // width]] = True
        self._relation = relation.reshape(-1, relation.shape[2])
        self._lost, self._known = _cut(_spelled_out(coded.lost, widths), length), _cut(coded.known, length)
        self._coded, self._widths = coded, widths

    def adder(self, lost: Array, weight: np.float32) -> Adder:
        rows, starts = _rows(self._lost.by_entry, lost)
        ours = replace(self._lost, codes=self._lost.codes[rows], lengths=self._lost.lengths[rows])
        lengths, relation = ours.lengths.astype(np.float32), np.ascontiguousarray(self._relation.T)

        def add(known: Array, total: Array) -> None:
            theirs, their_starts = _rows(self._known.by_entry, known)
            # The sides change places, so that the many lost words fill the lanes.
            distances = edit_distances(self._known, theirs, ours, relation)
            scores = total if distances.shape == total.shape else np.zeros(distances.shape, np.float32)
            add_likeness(distances, self._known.lengths[theirs].astype(np.float32), lengths, weight, scores)
            if scores is not total:
                total += _best(_best(scores, their_starts).T, starts).T

        return add

    def cells(self, lost: Array, known: Array) -> Array:
        rows, starts = _rows(self._lost.by_entry, lost)
        theirs, their_starts = _rows(
            self._known.by_entry, np.repeat(known, np.diff(starts, append=len(rows)))
        )
        ours = np.repeat(rows, np.diff(their_starts, append=len(theirs)))
        sides = _by_variant(self._lost), _by_variant(self._known)
        distances = align_entries(*sides, ours, theirs, unit_prices(self._relation))[2]
        longer = np.maximum(self._lost.lengths[ours], self._known.lengths[theirs])
        return _best(1 - distances / longer, their_starts[starts])

    def candidates(self, lost: Array, known: Array, score: Array) -> list[Candidate]:
        """Aligned, for pairs that the run had not. Their ranks and confidences are left for the caller."""
        rows, columns, _, by_part = align_entries(
            self._lost, self._known, lost, known, unit_prices(self._relation)
        )
        steps = np.zeros((len(rows), 2 * MAX_WORD_LENGTH), np.uint8)
        for pair, (row, column) in enumerate(zip(rows, columns, strict=True)):
            signs = self._coded.lost.codes[row, : self._coded.lost.lengths[row]]
            whole = _by_sign(
                by_part[pair].tobytes().decode(), self._widths[signs], self._known.lengths[column]
            )
            steps[pair, : len(whole)] = list(whole.encode())
        return decoding.candidates(self._coded, rows, columns, score, score, score > np.inf, steps)


def _by_sign(by_part: str, widths: Array, letters: int) -> str:
    """A step for each sign, from a step for each letter of its value."""
    steps, taken = "", iter(re.findall("-*[01]", by_part))
    for width in widths:
        parts = "".join(islice(taken, width))
        steps += Step.DROP * parts.count(Step.DROP) + str(parts.count(Step.ONE))
    return steps + Step.DROP * (letters - sum(TAKES[step][1] for step in steps))


def _by_variant(words: Words) -> Words:
    """With each variant as an entry of its own."""
    rows = np.arange(len(words.entry), dtype=np.int32)
    return replace(words, entries=[words.entries[0]] * len(rows), entry=rows)


def _sign_values(coded: Coded, mappings: Iterable[Mapping]) -> dict[int, list[tuple[int, ...]]]:
    """Each sign's values, best first, with the decisions made since the run applied."""
    rules = coded.constraints
    best: dict[str, float] = {}
    found = [
        coded.mapping(one.sign, one.value)
        for one in sorted(mappings, key=lambda one: -one.support)
        if one.support >= RARE * best.setdefault(one.sign, one.support)
    ]
    allowed = [one for one in found if one and one not in rules.bans and one[0] not in rules.locks]
    values: dict[int, list[tuple[int, ...]]] = {}
    for sign, value in [*sorted(rules.pins), *allowed]:
        values.setdefault(sign, []).append(value)
    return values


def _spelled_out(words: Words, widths: Array) -> Words:
    places = np.arange(MAX_VALUE_LENGTH, dtype=np.int16)
    parts = MAX_VALUE_LENGTH * words.codes[:, :, None] + places
    written = (words.codes >= 0)[:, :, None] & (places < widths[words.codes][:, :, None])
    written[:, 0, 0] |= ~written.any(axis=(1, 2))  # A word of silent signs still needs a length.
    lengths = written.sum(axis=(1, 2), dtype=np.int32)
    codes = np.full((len(lengths), lengths.max()), -1, np.int16)
    codes[np.arange(lengths.max()) < lengths[:, None]] = parts[written]
    return replace(words, codes=codes, lengths=lengths)


def _cut(words: Words, length: int) -> Words:
    codes = np.ascontiguousarray(words.codes[:, :length])
    return replace(words, codes=codes, lengths=np.minimum(words.lengths, codes.shape[1]))


def _rows(by_entry: EntryRows, entries: Array) -> tuple[Array, Array]:
    """The rows of these entries, and where each entry's start among them."""
    order, starts = by_entry
    sizes = starts[entries + 1] - starts[entries]
    firsts = np.cumsum(sizes) - sizes
    return order[np.repeat(starts[entries] - firsts, sizes) + np.arange(sizes.sum())], firsts


def _best(scores: Array, starts: Array) -> Array:
    """Of each entry's rows."""
    return scores if len(starts) == len(scores) else np.maximum.reduceat(scores, starts)
