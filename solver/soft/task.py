"""A problem as `soft` sees it, with all that its starts have in common."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from solver.coding import Array, Coded, CodedMapping, Constraints, Words
from solver.settings import Script, Settings
from solver.soft import constants as const
from solver.soft.affixes import Affixes, Morphology, find_affixes
from solver.soft.background import Background, fit_backgrounds
from solver.soft.channel import DROP, UNWRITTEN, Channel, Tally, vast
from solver.soft.contexts import Value
from solver.soft.families import find_families
from solver.soft.letters import group_letters
from solver.soft.links import Links
from solver.soft.model import Lists, pair_up
from solver.vowels import vowel_codes


@dataclass(frozen=True)
class WordList:
    """What one side's words show by themselves."""

    words: Words
    longest_ending: int
    family_depth: float

    @cached_property
    def lengths(self) -> Array:
        """[entry]"""
        lengths = np.zeros(len(self.words.entries), np.int32)
        np.maximum.at(lengths, self.words.entry, self.words.lengths)
        return lengths

    @cached_property
    def counts(self) -> Array:
        """[entry]: 1 where there is none."""
        return np.maximum([entry.frequency for entry in self.words.entries], 1)

    @cached_property
    def families(self) -> Array:
        return find_families(self.words, self.family_depth)

    @cached_property
    def weights(self) -> Array:
        """[entry]: so that each family counts once."""
        return np.asarray(1 / np.bincount(self.families)[self.families])

    @cached_property
    def backgrounds(self) -> tuple[Background, Background]:
        return fit_backgrounds(self.words, self.families)

    @property
    def frequencies(self) -> Array:
        return self.backgrounds[0].frequencies

    @cached_property
    def prefixes(self) -> Affixes:
        return find_affixes(self.words, const.LONGEST_PREFIX, prefixes=True)

    @cached_property
    def endings(self) -> Affixes:
        return find_affixes(self.words, self.longest_ending)

    @cached_property
    def vowels(self) -> Array:
        return vowel_codes(self.words)

    @cached_property
    def profiles(self) -> Array:
        """[sign, 2]: the logs of its frequency, and of how often it begins a word."""
        codes, size = self.words.codes, len(self.words.signs)
        uses, openings = (
            np.bincount(each[each >= 0], minlength=size)[:size] for each in (codes, codes[:, 0])
        )
        rare, opened, used = const.LEANING_SMOOTHING
        return np.log([uses / uses.sum() + rare, (openings + opened) / (uses + used)]).T.astype(np.float32)


_word_list = lru_cache(2)(WordList)  # For a rerun, which has the same words on both sides.


class Task:
    def __init__(self, coded: Coded, settings: Settings) -> None:
        self.coded, self.settings = coded, settings
        self.lost_count, self.known_count = len(coded.lost.entries), len(coded.known.entries)
        depth = const.SHORT_FAMILY_DEPTH if self.short else const.FAMILY_DEPTH
        self.lost = _word_list(coded.lost, const.LONGEST_ENDING, depth)
        self.known = _word_list(coded.known, const.LONGEST_DROPPED, depth)
        guesses = [*settings.hunches, *((sign, sign) for sign in coded.lost.numbers if settings.same_values)]
        self.hunches = sorted({mapping for guess in guesses if (mapping := coded.mapping(*guess))})
        self.links = Links(coded)
        self.letters = group_letters(coded.sounds, self.known.vowels)
        counts = self.known.counts**const.COUNT_POWER
        self.known_weights = (
            counts / counts.mean() / np.maximum(coded.known.variants / const.FREE_VARIANTS, 1)
        )
        self._coarse: dict[tuple[Script, bool], Lists] = {}
        self._full: dict[tuple[Script, frozenset[Value]], Channel] = {}
        self._reverse: Channel | None = None

    def against(self, decoy: Words) -> "Task":
        """With other spellings for the known entries."""
        other = copy(self)
        other.coded, other.known = replace(self.coded, known=decoy), replace(self.known, words=decoy)
        other._coarse, other._full, other._reverse = {}, {}, None
        return other

    def in_script(self, script: Script) -> "Task":
        other = copy(self)
        other.settings = replace(self.settings, script=script)
        return other

    @property
    def short(self) -> bool:
        return self.lost_count * self.known_count < const.SHORT_PAIRS and self.batch_size == self.lost_count

    @property
    def vast(self) -> bool:
        return vast(self.coded)

    def cracked(self, objective: float) -> bool:
        """Whether so many words match that chance hardly matters."""
        return bool(objective > const.CRACKED * self.lost.weights.sum())

    @cached_property
    def batch_size(self) -> int:
        """The lost entries that one step of the search sees."""
        plenty = const.BATCH if self.known_count < const.LARGE_DICTIONARY else const.LARGE_BATCH
        plenty = min(plenty, int(const.BATCH_SIGNS * plenty / self.coded.lost.lengths.mean()))
        return min(self.lost_count, max(plenty, const.WORDS_A_SIGN * len(self.coded.lost.signs)))

    @property
    def morphology(self) -> Morphology:
        return Morphology.of(self.lost.prefixes, self.lost.endings, self.known.endings)

    @cached_property
    def long_values(self) -> frozenset[Value]:
        return frozenset(v for _, v in [*self.coded.constraints.pins, *self.hunches] if len(v) > 1)

    def coarse(self, script: Script, *, stems: bool = False) -> Lists:
        """The search's view of the lists."""
        if (script, stems) not in self._coarse:
            if stems:
                channel, morphology = self.coarse(script).channel, self.morphology
            else:
                groups, leanings = (
                    (None, self.leanings) if script == "alphabet" else (self.groups(script), None)
                )
                channel = Channel(
                    self.coded, self.lost.frequencies, script, groups, self.long_values, leanings
                )
                lost, known = self.coded.lost, self.coded.known
                morphology = Morphology.of(
                    find_affixes(lost, 0, prefixes=True), find_affixes(lost, 0), find_affixes(known, 0)
                )
            self._coarse[script, stems] = pair_up(channel, self.lost.backgrounds[1], morphology)
        return self._coarse[script, stems]

    def full_channel(self, script: Script, triples: frozenset[Value] = frozenset()) -> Channel:
        if (script, triples) not in self._full:
            groups, values = self.groups(script), self.long_values | triples
            channel = Channel(self.coded, self.lost.frequencies, script, groups, values, coarse=False)
            self._full[script, triples] = channel
        return self._full[script, triples]

    def reverse_channel(self) -> Channel:
        """Writes lost words in the known script."""
        if self._reverse is None:
            self._reverse = Channel(
                mirror(self.coded), self.known.frequencies, "alphabet", coarse=False, reverse=True
            )
        return self._reverse

    def groups(self, script: Script) -> Array:
        return self.letters.sound if script == "alphabet" else self.letters.sound_class

    @cached_property
    def leanings(self) -> Array:
        """[letter, sign]: above 1 where the two are about as common, and begin words about as often."""
        distances = np.square(self.known.profiles[:, None] - self.lost.profiles).sum(axis=2)
        # Where the lists are swapped, the illegible sign is one more letter.
        alike = np.exp(-np.pad(distances, ((0, 1), (0, 0))) / const.LEANING_WIDTH)
        return np.asarray(alike / np.sum(alike * self.lost.frequencies[:-1], axis=1, keepdims=True))

    @property
    def fixed_cognates(self) -> float | None:
        """The share of lost entries with a cognate, if the user has set τ."""
        tau = self.settings.tau
        return tau and min(0.99, tau * min(1, self.known_count / self.lost_count))

    def alike_in_count(self, lost: Array, known: Array) -> Array:
        """[lost entry, candidate]: a factor for the prior, since a common word's cognate is common too."""
        counts, uses = np.unique(self.known.counts, return_counts=True)
        more = np.minimum(const.COUNT_TIE * np.log(self.lost.counts[lost]), 1 - const.COUNT_POWER)
        powers, which = np.unique(more, return_inverse=True)
        means = np.average(counts ** powers[:, None], axis=1, weights=uses * counts**const.COUNT_POWER)
        return np.asarray(self.known.counts[known] ** more[:, None] / means[which, None])

    def batch(self, size: int, random: np.random.Generator, weights: Array | float = 1.0) -> Array:
        """Lost entries to learn from, drawn by their weights. The confirmed ones are always there."""
        if size >= self.lost_count:
            return np.arange(self.lost_count)
        drawn = np.argpartition(random.exponential(size=self.lost_count) / weights, size)[:size]
        return np.union1d(drawn, np.flatnonzero(self.links.confirmed >= 0))

    def tally_of(self, mappings: Iterable[CodedMapping], share: float, words: int) -> Tally:
        """Counts that give these mappings a share of their signs' uses in so many words."""
        mappings = sorted(mappings)
        values = Counter(sign for sign, _ in mappings)
        uses = self.lost.frequencies * words * self.coded.lost.lengths.mean()
        return {mapping: share * uses[mapping[0]] / values[mapping[0]] for mapping in mappings}

    def even_tally(self, mappings: Iterable[CodedMapping], script: Script) -> Tally:
        """A start from these mappings alone, in which letters are dropped as often as in such scripts."""
        tally = self.tally_of(mappings, 1, self.batch_size)
        drops = const.KIND_SHARES[script][DROP] * sum(tally.values()) * self.known.frequencies[:-1]
        return tally | {(UNWRITTEN, (letter,)): count for letter, count in enumerate(drops.tolist())}

    def beliefs(self, pin_share: float, words: int) -> Tally:
        """The counts that hunches and pins add to the data's."""
        pins = self.tally_of(self.coded.constraints.pins, pin_share, words)
        hunches = dict.fromkeys(self.hunches, const.HUNCH_COUNT)
        return hunches | {pin: const.PIN_COUNT + count for pin, count in pins.items()}


def mirror(coded: Coded) -> Coded:
    """The two sides swapped, with the bans and locks that still have a meaning."""
    constraints = coded.constraints
    pinned = {(sign, letter) for sign, value in constraints.pins for letter in value}
    banned = {(sign, value[0]) for sign, value in constraints.bans if len(value) == 1}
    banned |= {(sign, letter) for sign in constraints.locks for letter in range(len(coded.known.signs))}
    bans = frozenset((letter, (sign,)) for sign, letter in banned - pinned)
    return Coded(coded.known, coded.lost, Constraints(bans=bans), sounds=[""] * len(coded.lost.signs))
