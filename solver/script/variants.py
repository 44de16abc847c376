"""Signs that may be two shapes of one sign."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise
from math import lgamma
from typing import NamedTuple

from solver.lexicon import Word
from solver.progress import tracked
from solver.script.sample import BOUNDARY, Sample, surprise

_SHORTEST_WORD = 3
_FEWEST_WORDS = 2
_LEAST_SCORE = 3.0
_PRIOR_WEIGHT = 20.0  # How many neighbours a sign must have before its own outweigh those of all signs.


class Variants(NamedTuple):
    """`sign` is the rarer."""

    sign: str
    other: str
    score: float
    likeness: float  # Log-odds that the two draw their neighbours from one stock.
    spellings: list[tuple[Word, Word]]  # Words that differ only in these signs.

    @property
    def words(self) -> list[Word]:
        return [word for pair in self.spellings for word in pair]


def variants(sample: Sample) -> list[Variants]:
    """Signs that replace each other in words that are otherwise the same, and keep the same company.

    A word's last sign is left out, since a change there is more often grammar. The likeliest come first.
    """
    frames = defaultdict(list)
    for word in tracked(sample.whole, "comparing the spellings"):
        for at in range(len(word) - 1 if len(word) >= _SHORTEST_WORD else 0):
            frames[word[:at], word[at + 1 :]].append(word[at])
    uses = Counter(sign for signs in frames.values() for sign in signs)
    spellings = defaultdict(list)
    for (before, after), signs in frames.items():
        for pair in combinations(sorted(signs, key=lambda sign: (sample.signs[sign], sign)), 2):
            spellings[pair].append(((*before, pair[0], *after), (*before, pair[1], *after)))
    meetings, company = sum(map(len, spellings.values())), _Company(sample)
    rows = []
    for (sign, other), pairs in tracked(spellings.items(), "comparing the signs"):
        if len(pairs) >= _FEWEST_WORDS:
            expected = 2 * meetings * uses[sign] * uses[other] / uses.total() ** 2
            likeness = company.likeness(sign, other)
            rows.append(Variants(sign, other, surprise(len(pairs), expected) + likeness, likeness, pairs))
    return sorted((row for row in rows if row.score >= _LEAST_SCORE), key=lambda row: (-row.score, row[:2]))


class _Company:
    """The signs before each sign, and those after it."""

    def __init__(self, sample: Sample) -> None:
        self.sides: list[dict[str, Counter[str]]] = [defaultdict(Counter), defaultdict(Counter)]
        every = Counter[str]()
        for word in sample.words:
            for left, right in filter(all, pairwise((BOUNDARY, *word, BOUNDARY))):
                self.sides[0][right][left] += 1
                self.sides[1][left][right] += 1
                every.update((left, right))
        total = every.total()
        self.prior = {sign: _PRIOR_WEIGHT * count / total for sign, count in every.items()}

    def likeness(self, sign: str, other: str) -> float:
        return sum(
            self._evidence(side[sign] + side[other])
            - self._evidence(side[sign])
            - self._evidence(side[other])
            for side in self.sides
        )

    def _evidence(self, counts: Counter[str]) -> float:
        """The log-probability of the counts under a Dirichlet-multinomial."""
        each = sum(lgamma(self.prior[sign] + n) - lgamma(self.prior[sign]) for sign, n in counts.items())
        return each + lgamma(_PRIOR_WEIGHT) - lgamma(_PRIOR_WEIGHT + counts.total())
