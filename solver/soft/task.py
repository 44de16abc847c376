"""A problem as `soft` sees it, with all that its starts have in common."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from solver.coding import Array, Coded, CodedMapping, Constraints, Words
from solver.settings import Script, Settings
from solver.soft.background import Background, fit_background
from solver.soft.channel import Channel, Tally
from solver.soft.links import Links
from solver.vowels import entropy, find_vowels

# What a hunch or a pin is worth, in words, for as long as the data is learned from.
HUNCH_COUNT = 4.0
_PIN_COUNT = 6.0


class Task:
    def __init__(self, coded: Coded, settings: Settings, background: Background | None = None) -> None:
        coded = replace(coded, constraints=_expressible(coded.constraints))
        self.coded, self.settings = coded, settings
        self.background = background or fit_background(coded.lost)
        self.lost_count, self.known_count = len(coded.lost.entries), len(coded.known.entries)
        self.lost_lengths, self.known_lengths = _entry_lengths(coded.lost), _entry_lengths(coded.known)
        guesses = [*settings.hunches, *((sign, sign) for sign in coded.lost.numbers if settings.same_values)]
        self.hunches = sorted({mapping for guess in guesses if (mapping := coded.mapping(*guess))})
        self.hunches = [hunch for hunch in self.hunches if len(hunch[1]) in (1, 2)]
        self._full_channels: dict[Script, Channel] = {}

    @cached_property
    def links(self) -> Links:
        return Links(self.coded)

    @cached_property
    def channels(self) -> dict[Script, Channel]:
        """The search's, for each kind of script."""
        return {
            script: Channel(self.coded, self.background, script, coarse=True) for script in self._scripts()
        }

    def full_channel(self, script: Script) -> Channel:
        if script not in self._full_channels:
            self._full_channels[script] = Channel(self.coded, self.background, script, coarse=False)
        return self._full_channels[script]

    @cached_property
    def reverse_channel(self) -> Channel:
        """Writes lost words in the known script."""
        return Channel(mirror(self.coded), fit_background(self.coded.known), "alphabet", coarse=False)

    def _scripts(self) -> list[Script]:
        """The kinds of script worth a search. A syllabary needs many signs, and makes words short."""
        if self.settings.script:
            return [self.settings.script]
        lost, known = self.coded.lost, self.coded.known
        shorter = known.lengths.mean() / lost.lengths.mean()
        richer = _variety(lost) / _variety(known)
        syllables = any(len(value) == 2 for _, value in [*self.coded.constraints.pins, *self.hunches])
        if syllables or (richer > 1.3 and shorter > 0.9) or (richer > 1 and shorter > 1.4):
            return ["syllabary", "alphabet"]
        return ["alphabet"]

    @cached_property
    def known_vowels(self) -> Array:
        return _vowels(self.coded.known)

    @cached_property
    def lost_vowels(self) -> Array:
        return _vowels(self.coded.lost)

    @property
    def fixed_cognates(self) -> float | None:
        """The share of lost entries with a cognate, if the user has set τ."""
        tau = self.settings.tau
        return tau and min(0.99, tau * min(1, self.known_count / self.lost_count))

    def batch(self, size: int, random: np.random.Generator, weights: Array | float = 1.0) -> Array:
        """Lost entries to learn from, drawn by their weights. The confirmed ones are always there."""
        if size >= self.lost_count:
            return np.arange(self.lost_count)
        drawn = np.argpartition(random.exponential(size=self.lost_count) / weights, size)[:size]
        return np.union1d(drawn, np.flatnonzero(self.links.confirmed >= 0))

    def claim(self, mappings: Iterable[CodedMapping], share: float, words: int) -> Tally:
        """Counts that give these mappings a share of their signs' uses in so many words."""
        mappings = list(mappings)
        values = Counter(sign for sign, _ in mappings)
        uses = self.background.frequencies * words * self.coded.lost.lengths.mean()
        return {mapping: share * uses[mapping[0]] / values[mapping[0]] for mapping in mappings}

    def beliefs(self, pin_share: float, words: int) -> Tally:
        """The counts that hunches and pins add to the data's."""
        pins = self.claim(sorted(self.coded.constraints.pins), pin_share, words)
        return dict.fromkeys(self.hunches, HUNCH_COUNT) | {
            pin: _PIN_COUNT + count for pin, count in pins.items()
        }


def _expressible(constraints: Constraints) -> Constraints:
    """The channel has values of one letter or two."""
    pins, bans = (
        frozenset(m for m in each if len(m[1]) in (1, 2)) for each in (constraints.pins, constraints.bans)
    )
    return replace(constraints, pins=pins, bans=bans, locks=constraints.locks & {sign for sign, _ in pins})


def mirror(coded: Coded) -> Coded:
    """The two sides swapped, with the bans and locks that still have a meaning."""
    constraints = coded.constraints
    pinned = {(sign, letter) for sign, value in constraints.pins for letter in value}
    banned = {(sign, value[0]) for sign, value in constraints.bans if len(value) == 1}
    banned |= {(sign, letter) for sign in constraints.locks for letter in range(len(coded.known.signs))}
    bans = frozenset((letter, (sign,)) for sign, letter in banned - pinned)
    return Coded(coded.known, coded.lost, Constraints(bans=bans))


def _entry_lengths(words: Words) -> Array:
    lengths = np.zeros(len(words.entries), np.int32)
    np.maximum.at(lengths, words.entry, words.lengths)
    return lengths


def _variety(words: Words) -> float:
    """The number of equally common signs that would carry as much information."""
    return float(np.exp(entropy(np.unique(words.codes[words.codes >= 0], return_counts=True)[1])))


def _vowels(words: Words) -> Array:
    """Whether each code is a vowel, with room for the codes past the last sign."""
    sample = words.codes[:: 1 + len(words.codes) // 3000].tolist()
    vowels = np.zeros(len(words.signs) + 3, bool)
    vowels[list(find_vowels([[code for code in word if code >= 0] for word in sample]))] = True
    return vowels
