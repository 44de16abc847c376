"""Keys: one value for each sign, under which the text sounds like the known language. No word need match."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from solver.coding import Array, Coded, CodedMapping
from solver.settings import Script
from solver.soft import constants as const
from solver.soft.annealing import Trigrams, anneal
from solver.soft.lanes import LANES
from solver.soft.letters import Letters
from solver.vowels import entropy

# What a sign is taken to stand for. An abjad writes only a word's first vowel. `open` syllables leave out
# some consonants and lend the others a vowel, and `closed` ones write a bare consonant as a unit of its own.
Units = Literal["letters", "abjad", "open", "closed"]

_RULED_OUT = -1e6


class View(NamedTuple):
    """One way to compare the text with the known words."""

    units: Units
    grouping: Literal["letter", "sound", "sound_class"]
    part: Literal["whole", "beginnings"]  # Relatives differ most in their endings.

    @property
    def script(self) -> Script:
        return "syllabary" if self.units in ("open", "closed") else "alphabet"


VIEWS = [
    View("letters", "letter", "whole"),
    View("letters", "sound", "beginnings"),
    View("abjad", "sound", "beginnings"),
    View("abjad", "sound", "whole"),
    View("open", "sound_class", "whole"),
    View("open", "sound_class", "beginnings"),
    View("closed", "sound", "whole"),
    View("closed", "sound_class", "beginnings"),
]


class Key(NamedTuple):
    view: View
    score: float  # Comparable within one view only.
    units: Array  # [sign, 2]: the groups of its letters, padded with -1. Glides come after all groups.


@dataclass(frozen=True)
class KeySearch:
    coded: Coded
    letters: Letters
    view: View

    @cached_property
    def groups(self) -> Array:
        return np.asarray(getattr(self.letters, self.view.grouping))

    @property
    def _respellings(self) -> int:
        return const.RESPELLINGS if self.view.script == "syllabary" else 1

    @cached_property
    def _spelt(self) -> tuple[Array, Array]:
        codes = self.coded.known.codes[:: 1 + len(self.coded.known.codes) // (2 * const.MOST_KEY_WORDS)]
        return spell_in_units(np.tile(codes, (self._respellings, 1)), self.letters, self.view)

    @cached_property
    def misfit(self) -> float:
        """How many times the respelt words differ from the text's, in length or in the variety of units."""
        lost, known, spelt = self.coded.lost, self.coded.known, self._spelt[1]
        length = np.count_nonzero(spelt >= 0) / len(spelt)
        if self.view.units != "letters" and not 0 < length < (1 - const.LEAST_RESPELT) * known.lengths.mean():
            return np.inf
        signs, units = (entropy(np.unique(s[s >= 0], return_counts=True)[1]) for s in (lost.codes, spelt))
        return float(np.exp(max(abs(signs - units), abs(np.log(length / lost.lengths.mean())))))

    @cached_property
    def _language(self) -> tuple[Array, Array]:
        """Each trigram's score, laid out for the kernel, and each unit's frequency."""
        wild = len(self._spelt[0])
        size, smoothing = wild + 2, const.TRIGRAM_SMOOTHING
        cells = np.ravel_multi_index(tuple(_trigrams(self._spelt[1], wild + 1, self.view).T), (size,) * 3)
        triples = (
            np.bincount(cells, minlength=size**3).reshape(size, size, size).astype(np.float32)
            / self._respellings
        )
        pairs = triples.sum(axis=0)
        singles = (pairs.sum(axis=0) + 1) / (pairs.sum() + size)
        pairs[wild] = triples[wild] = triples[:, wild] = 0
        pairs = (pairs + smoothing * singles) / (pairs.sum(axis=-1, keepdims=True) + smoothing)
        ratios = (triples + smoothing * pairs) / (triples.sum(axis=-1, keepdims=True) + smoothing) / singles
        ratios[..., wild] = 1
        scores = np.log(const.TRIGRAM_SHARE * ratios + 1 - const.TRIGRAM_SHARE)
        laid_out = np.stack([scores.transpose(1, 2, 0), scores.transpose(0, 2, 1), scores])
        return np.pad(laid_out, [(0, 0)] * 3 + [(0, -size % LANES)]), singles[:wild] / singles[:wild].sum()

    @cached_property
    def _text(self) -> Trigrams:
        lost = self.coded.lost
        size = min(len(lost.signs), const.MOST_KEY_SIGNS)
        codes = lost.codes[:: 1 + len(lost.codes) // const.MOST_KEY_WORDS]
        found = _trigrams(np.where(codes >= size, size + 1, codes), size, self.view)
        cells = np.ravel_multi_index(tuple(found[(found <= size).all(axis=1)].T), (size + 1,) * 3)
        cells, counts = np.unique(cells, return_counts=True)
        signs = np.stack(np.unravel_index(cells, (size + 1,) * 3), axis=1)
        uses = np.bincount(signs[:, 2], counts, size + 1)[:size] + 0.01
        after = np.roll(signs, 1, axis=1)
        plain = ~((signs == after) & (signs < size)).any(axis=1)
        signs, after, counts = signs[plain], after[plain], counts[plain]
        low, high = (np.hstack([signs, extreme(signs, after)]) for extreme in (np.minimum, np.maximum))
        cells = np.where(high < size, low * size + high, size**2).ravel()
        order = np.argsort(cells, kind="stable")
        starts = np.searchsorted(cells[order], np.arange(size**2 + 1))
        return Trigrams(signs, counts.astype(np.float32), order // 6, starts, uses)

    def _bias(self, hunches: list[CodedMapping]) -> Array:
        """[sign, unit]: what the person has said. A pin that this view cannot spell leaves the wildcard."""
        units, constraints = self._spelt[0], self.coded.constraints
        bias = np.zeros((len(self.coded.lost.signs), self._language[0].shape[3]), np.float32)

        def spelling(value: tuple[int, ...]) -> Array:
            groups = [*self.groups[list(value[-2:])], -1, -1][:2]
            return np.flatnonzero((units == groups).all(axis=1))

        for sign, value in hunches:
            bias[sign, spelling(value)] = const.HUNCH_COUNT
        alike = np.bincount(self.groups)[self.groups]
        for sign, value in constraints.bans:
            if (alike[list(value)] == 1).all():
                bias[sign, spelling(value)] = _RULED_OUT
        bias[[sign for sign, _ in constraints.pins], : len(units)] = _RULED_OUT
        for sign, value in constraints.pins:
            bias[sign, spelling(value)] = 0
            if len(spelling(value)):
                bias[sign, len(units)] = _RULED_OUT
        return bias[: len(self._text.uses)]

    def find(self, hunches: list[CodedMapping], random: np.random.Generator) -> Key:
        text, (scores, frequencies), units = self._text, self._language, self._spelt[0]
        signs, wild = len(text.uses), len(units)
        temperatures = np.geomspace(const.HOT, const.COLD, const.ANNEALING_SWEEPS * signs * (wild + 1))
        temperatures[-signs * (wild + 1) :] = 0
        key, draws = np.append(np.full(signs, wild), wild + 1), random.random((len(temperatures), 3))
        expected, bias = (frequencies * text.uses.sum()).astype(float), self._bias(hunches)
        score = anneal(text, scores, expected, const.FREQUENCY_WEIGHT, bias, temperatures, draws, key)
        found = np.full((len(self.coded.lost.signs), 2), -1)
        found[:signs] = np.vstack([units, [-1, -1]])[key[:signs]]
        return Key(self.view, score, found)


def spell_in_units(codes: Array, letters: Letters, view: View) -> tuple[Array, Array]:
    """The common units as [unit, 2], commonest first, and the known words `codes` in their numbers."""
    groups = getattr(letters, view.grouping)
    first, second = _respell(codes, groups, letters, view.units)
    base = len(groups) + 3
    spelt = _packed(np.where(first < 0, -1, first * base + second + 1))
    names, counts = np.unique(spelt[spelt >= 0], return_counts=True)
    common = np.argsort(-counts, kind="stable")[: const.MOST_UNITS]
    common = common[counts[common] > const.LEAST_UNIT_SHARE * counts.sum()]
    numbers = np.full(base**2 + 1, len(common), np.int16)
    numbers[names[common]], numbers[-1] = np.arange(len(common)), -1
    return np.stack([names[common] // base, names[common] % base - 1], axis=1), numbers[spelt]


def _respell(codes: Array, groups: Array, letters: Letters, units: Units) -> tuple[Array, Array]:
    """The groups of the first and second letter of the unit that begins at each letter, or -1."""
    group, vowel = np.append(groups, -1)[codes], np.append(letters.vowel, False)[codes]
    none = np.full(group.shape, -1)
    if units in ("letters", "abjad"):
        return np.where(vowel & (units == "abjad") & (np.arange(codes.shape[1]) > 0), -1, group), none
    consonant, draws = (codes >= 0) & ~vowel, np.random.default_rng(0).random(codes.shape)
    next_vowel = none.copy()
    for place in range(codes.shape[1] - 2, -1, -1):
        next_vowel[:, place] = np.where(vowel[:, place + 1], group[:, place + 1], next_vowel[:, place + 1])
    after_vowel, after_consonant = (np.pad(each, ((0, 0), (1, 0)))[:, :-1] for each in (vowel, consonant))
    onset = consonant & np.pad(vowel, ((0, 0), (0, 1)))[:, 1:]
    coda = consonant & ~onset & (group != np.roll(group, -1, axis=1))
    if units == "open":
        onset, coda = onset | (coda & (next_vowel >= 0) & (draws < const.WRITTEN_CODAS)), coda & False
    glide = np.append(letters.glide, -1)[codes]
    alone = vowel & ~after_consonant & (~after_vowel | (glide < 0) | (draws < const.WRITTEN_HIATUS))
    glide = np.pad(glide, ((0, 0), (1, 0)), constant_values=-1)[:, :-1]
    glided = vowel & (glide >= 0) & (draws < const.GLIDES)
    first = np.where(glided, len(groups) + glide, np.where(onset | coda | alone, group, -1))
    return first, np.where(glided, group, np.where(onset, next_vowel, -1))


def _packed(words: Array) -> Array:
    """With the gaps moved to the end of each row."""
    return np.take_along_axis(words, np.argsort(words < 0, axis=1, kind="stable"), axis=1)


def _trigrams(words: Array, edge: int, view: View) -> Array:
    lengths = (words >= 0).sum(axis=1)
    if view.part == "beginnings":  # Each once, since a paradigm repeats its stem.
        most = const.BEGINNING[view.units]
        words = np.where(np.arange(words.shape[1]) < lengths[:, None] - 1, words, -1)[lengths > 2, :most]
        names = np.ravel_multi_index(tuple(words.T + 1), (edge + 3,) * words.shape[1])
        words = words[np.unique(names, return_index=True)[1]]
    framed = np.pad(words, ((0, 0), (2, 1)), constant_values=-1)
    framed[:, :2] = edge
    if view.part == "whole":
        framed[np.arange(len(words)), lengths + 2] = edge
    found = np.lib.stride_tricks.sliding_window_view(framed, 3, axis=1).reshape(-1, 3)
    return np.asarray(found[(found >= 0).all(axis=1)])
