"""Signs that take turns at the end of a stem, after Kober. Syllables that do tend to share a consonant."""

from collections import Counter, defaultdict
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
    lasts = defaultdict(list)
    for word in sample.whole:
        if len(word) > SHORTEST_STEM:
            lasts[word[:-1]].append(word[-1])
    uses = Counter(sign for signs in lasts.values() for sign in signs)
    shared = defaultdict(list)
    for stem, signs in tracked(lasts.items(), "comparing the stems"):
        for pair in combinations(sorted(signs, key=lambda sign: (-uses[sign], sign)), 2):
            shared[pair].append(stem)
    rows = []
    for (sign, other), stems in shared.items():
        expected = uses[sign] * uses[other] / len(lasts)
        # Without the 1, two rare signs that meet once would outrank any real paradigm.
        rows.append(Alternation(sign, other, len(stems) / (expected + 1), expected, stems))
    return sorted(rows, key=lambda row: (-row.score, row.sign, row.other))
