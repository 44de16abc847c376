"""Likely prefixes and endings, and the sets of them that stems take."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import log, prod
from typing import Literal, NamedTuple

from solver.lexicon import Word
from solver.progress import tracked
from solver.script.alternations import SHORTEST_STEM
from solver.script.sample import GAP, Sample, surprise

AffixKind = Literal["ending", "prefix"]
AFFIX_KINDS: tuple[AffixKind, ...] = ("ending", "prefix")

_LONGEST = 4
_FEWEST_STEMS = 3
_LEAST_SCORE = 2.5
_LEAST_PARADIGM_SCORE = 4.0
_PARADIGM_AFFIXES = 60  # Of each kind, the likeliest.


class Affix(NamedTuple):
    kind: AffixKind
    signs: Word
    score: float
    expected: float  # The words that would have it if signs fell at random.
    words: list[Word]  # All that have it, on a stem of two signs or more.
    stems: list[Word]  # Those that also stand bare, or with another likely affix.


class Paradigm(NamedTuple):
    """Affixes that all of these stems take. The empty one is the bare stem."""

    kind: AffixKind
    affixes: tuple[Word, ...]
    score: float
    stems: list[Word]

    def forms(self, stem: Word) -> list[Word]:
        return [attached(self.kind, stem, affix) for affix in self.affixes]

    @property
    def words(self) -> list[Word]:
        return [word for stem in self.stems for word in self.forms(stem)]


def attached(kind: AffixKind, stem: Word, affix: Word) -> Word:
    return stem + affix if kind == "ending" else affix + stem


def affixes(sample: Sample) -> list[Affix]:
    """The likeliest first.

    An affix is a string that is commoner at the word's edge than its signs explain, or that is added to
    other words more often than strings of its length are. Its score sums the two log-likelihood ratios.
    """
    found = [affix for kind in AFFIX_KINDS for affix in _affixes(sample, kind)]
    return sorted(found, key=lambda affix: (-affix.score, affix[:2]))


def _cuts(words: Iterable[Word], kind: AffixKind) -> Iterator[tuple[Word, Word]]:
    """Each way to part each word into a stem and an affix."""
    for word in words:
        for size in range(1, min(_LONGEST, len(word) - SHORTEST_STEM) + 1):
            yield (word[:-size], word[-size:]) if kind == "ending" else (word[size:], word[:size])


def _affixes(sample: Sample, kind: AffixKind) -> Iterator[Affix]:
    stems_of, whole, total = defaultdict(list), set(sample.whole), sample.signs.total()
    for stem, affix in _cuts(tracked(sample.words, f"looking for each {kind}"), kind):
        if GAP not in affix:
            stems_of[affix].append(stem)
    # By length: all cuts, and those that leave another word.
    cuts, bare = Counter[int](), Counter[int]()
    for affix, stems in stems_of.items():
        cuts[len(affix)] += len(stems)
        bare[len(affix)] += len(whole.intersection(stems))
    scores = {}
    for affix, stems in stems_of.items():
        if len(stems) < _FEWEST_STEMS:
            continue
        size = len(affix)
        inner, outer = (affix[0], affix[1:]) if kind == "ending" else (affix[-1], affix[:-1])
        # A longer string earns only what its shorter one does not explain.
        expected = (len(stems_of[outer]) if outer else cuts[1]) * sample.signs[inner] / total
        added = surprise(len(whole.intersection(stems)), len(stems) * (bare[size] + 1) / (cuts[size] + 1))
        score = max(0.0, surprise(len(stems), expected)) + max(0.0, added)
        if score >= _LEAST_SCORE:
            scores[affix] = score, expected
    taken = Counter(stem for affix in scores for stem in stems_of[affix] if GAP not in stem)
    for affix, (score, expected) in scores.items():
        shared = [stem for stem in stems_of[affix] if stem in whole or taken[stem] > 1]
        if len(shared) > 1:
            yield Affix(
                kind, affix, score, expected, [attached(kind, s, affix) for s in stems_of[affix]], shared
            )


def paradigms(sample: Sample, likely: Iterable[Affix]) -> list[Paradigm]:
    """Sets of affixes that more stems share than chance would give, the strongest first."""
    likely = list(likely)
    found = [
        paradigm
        for kind in AFFIX_KINDS
        for paradigm in _paradigms(sample, kind, [affix.signs for affix in likely if affix.kind == kind])
    ]
    return sorted(found, key=lambda paradigm: (-paradigm.score, paradigm[:2]))


def _paradigms(sample: Sample, kind: AffixKind, likely: list[Word]) -> Iterator[Paradigm]:
    order = {affix: place for place, affix in enumerate([(), *likely[:_PARADIGM_AFFIXES]])}
    stems_of: dict[Word, set[Word]] = defaultdict(set)
    stems_of[()] = {word for word in sample.whole if len(word) >= SHORTEST_STEM}
    every = set[Word]()
    for stem, affix in _cuts(sample.whole, kind):
        every.add(stem)
        if affix in order:
            stems_of[affix].add(stem)
    total, edge = len(set().union(*stems_of.values())), slice(0, 1) if kind == "ending" else slice(-1, None)
    shares = {affix: len(stems) / total for affix, stems in stems_of.items() if stems}
    # Every word is a bare stem, so what counts is how often the rest of a word is one.
    shares[()] = (len(every & stems_of[()]) + 1) / (len(every) + 1)

    def scored(members: tuple[Word, ...], stems: set[Word]) -> Paradigm:
        expected = total * prod(shares[affix] for affix in members)
        members = tuple(sorted(members, key=order.__getitem__))
        return Paradigm(kind, members, surprise(len(stems), expected), sorted(stems))

    grown = {}
    for first, second in combinations([affix for affix in order if stems_of[affix]], 2):
        # Two affixes that begin alike are a shorter pair, on longer stems.
        if first[edge] == second[edge] or len(stems := stems_of[first] & stems_of[second]) < _FEWEST_STEMS:
            continue
        paradigm = scored((first, second), stems)
        while paradigm.score >= _LEAST_PARADIGM_SCORE + log(len(order)) * (len(paradigm.affixes) - 2):
            grown[paradigm.affixes] = paradigm
            stems = set(paradigm.stems)
            larger = [
                scored((*paradigm.affixes, affix), kept)
                for affix in order
                if affix not in paradigm.affixes
                and len(kept := stems & stems_of[affix]) >= max(_FEWEST_STEMS, len(stems) / 4)
            ]
            if not larger:
                break
            if len((best := max(larger, key=lambda each: len(each.stems))).stems) == len(stems):
                del grown[paradigm.affixes]  # It says nothing that the larger one does not.
            paradigm = best
    yield from grown.values()
