"""Which signs follow which, against what their frequencies alone would give."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from solver.script.sample import Sample, surprise

_NOTABLE_ABSENCE = 3  # A pair that never occurs is listed if this many were expected.


class Neighbours(NamedTuple):
    sign: str
    next: str
    observed: int  # In the distinct words.
    expected: float
    score: float  # Positive for signs that attract each other, and negative for those that avoid it.


def neighbours(sample: Sample) -> list[Neighbours]:
    """The strongest attraction first."""
    counts = Counter(pair for word in sample.words for pair in pairwise(word) if all(pair))
    lefts, rights = Counter[str](), Counter[str]()
    for (left, right), count in counts.items():
        lefts[left] += count
        rights[right] += count
    total, commonest = counts.total(), rights.most_common()
    for left, uses in lefts.items():
        for right, others in commonest:
            if uses * others < _NOTABLE_ABSENCE * total:
                break
            counts[left, right] += 0
    rows = []
    for (left, right), count in counts.items():
        expected = lefts[left] * rights[right] / total
        rows.append(Neighbours(left, right, count, expected, surprise(count, expected)))
    return sorted(rows, key=lambda row: (-row.score, row))
