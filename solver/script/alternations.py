"""Signs that take turns at the end of a stem, after Kober. Syllables that do tend to share a consonant."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from solver.lexicon import Word
from solver.progress import tracked
from solver.script.sample import Sample

SHORTEST_STEM = 2


class Alternation(NamedTuple):
    sign: str
    other: str
    score: float  # The stems that take both, over one more than chance would give.
    expected: float
    stems: list[Word]

    @property
    def words(self) -> list[Word]:
        return [(*stem, last) for stem in self.stems for last in (self.sign, self.other)]


def alternations(sample: Sample) -> list[Alternation]:
    """Each pair of signs once, the strongest first. A stem is all of a word but its last sign."""
    return after_stems((word[:-1], word[-1]) for word in sample.whole)


def after_stems(cuts: Iterable[tuple[Word, str]]) -> list[Alternation]:
    """From stems, each with a sign that follows it.

    By chance, two signs would meet in proportion to how often each meets any other.
    """
    following = defaultdict(set)
    for stem, sign in cuts:
        if len(stem) >= SHORTEST_STEM:
            following[stem].add(sign)
    meetings = Counter[str]()
    for signs in following.values():
        meetings.update(dict.fromkeys(signs, len(signs) - 1))
    shared = defaultdict(list)
    for stem, signs in tracked(following.items(), "comparing the stems"):
        for pair in combinations(sorted(signs, key=lambda sign: (-meetings[sign], sign)), 2):
            shared[pair].append(stem)
    rows, total = [], meetings.total()
    for (sign, other), stems in shared.items():
        expected = meetings[sign] * meetings[other] / total
        # Without the 1, two rare signs that meet once would outrank any real paradigm.
        rows.append(Alternation(sign, other, len(stems) / (expected + 1), expected, stems))
    return sorted(rows, key=lambda row: (-row.score, row.sign, row.other))
