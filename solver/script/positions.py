"""How often each sign is used, where in the word, and how many signs are still to be found."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import exp, log, sqrt
from typing import Literal, NamedTuple

from solver.lexicon import Word
from solver.script.sample import GAP, Sample

# A sign beside a gap at the word's edge may or may not have stood at that edge, so its place is unknown.
Place = Literal["first", "middle", "last", "alone", "unknown"]
PLACES: tuple[Place, ...] = ("first", "middle", "last", "alone", "unknown")


class Positions(NamedTuple):
    """`uses` counts it in every token, and is the sum of the five places."""

    sign: str
    uses: int
    words: int  # The distinct words that have it.
    first: int
    middle: int
    last: int
    alone: int
    unknown: int


class Unseen(NamedTuple):
    """An estimate of the signs that no word shows yet, with its 95% interval."""

    estimate: float
    low: float
    high: float
    chance: float  # That the next sign of a new word is a new sign.


def places(word: Word) -> Iterator[tuple[str, Place]]:
    last = len(word) - 1
    for at, sign in enumerate(word):
        if sign == GAP:
            continue
        if at in (0, last):
            yield sign, "alone" if not last else "last" if at else "first"
        else:
            yield sign, "middle" if any(word[:at]) and any(word[at + 1 :]) else "unknown"


def positions(sample: Sample) -> list[Positions]:
    """The commonest sign first."""
    counts: dict[str, Counter[Place]] = defaultdict(Counter)
    for word, entries in sample.words.items():
        tokens = sum(entries.values())
        for sign, place in places(word):
            counts[sign][place] += tokens
    words = Counter(sign for word in sample.words for sign in set(word))
    rows = (
        Positions(sign, count.total(), words[sign], *(count[place] for place in PLACES))
        for sign, count in counts.items()
    )
    return sorted(rows, key=lambda row: (-row.uses, row.sign))


def unseen_signs(sample: Sample) -> Unseen:
    """Chao's lower bound, corrected for bias: f₁(f₁ − 1) / 2(f₂ + 1), where fₙ signs are seen n times.

    It counts in distinct words, since a word that is repeated shows no sign anew.
    """
    seen = Counter(sample.signs.values())
    once, twice = seen[1], seen[2]
    estimate, chance = once * (once - 1) / (2 * (twice + 1)), once / max(1, sample.signs.total())
    if not estimate:
        return Unseen(0, 0, once, chance)
    variance = (
        estimate
        + once * (2 * once - 1) ** 2 / (4 * (twice + 1) ** 2)
        + once**2 * twice * (once - 1) ** 2 / (4 * (twice + 1) ** 4)
    )
    spread = exp(1.96 * sqrt(log(1 + variance / estimate**2)))
    return Unseen(estimate, estimate / spread, estimate * spread, chance)
