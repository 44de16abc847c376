"""The figures of a test against decoys, and the verdict that follows from them."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from math import log
from statistics import fmean
from typing import Any, NamedTuple

# Set from the margins of languages of different families, whose tail is far heavier than a normal one.
_BAR = 1.8
_ONE_WAY_ALLOWANCE = 1.3  # For lists that cannot be swapped.
_RISE = 0.6  # For each e-fold of candidates tried.
_QUICK_ALLOWANCE = 1.5  # For the noise of so few searches.

LEAST_COVERAGE = 0.5  # A claim about less of the text leaves most words free to match anything.
_MISSED = 0.1  # The chance that lists are related although the test does not say so.


class Verdict(StrEnum):
    RELATED = "related"
    CHANCE = "chance"  # No better than chance, which is not the same as unrelated.
    UNDECIDED = "undecided"


class Hindsight(NamedTuple):
    """What the person had seen when they set the problem, apart from the decisions' own record of it."""

    tried: int = 1  # The number of candidates from which the known list was chosen.
    hunches: frozenset[tuple[str, str]] = frozenset()  # Those that an earlier run may have suggested.


@dataclass(frozen=True)
class Check:
    """A figure is one search's evidence, scaled, above the decoys' mean or, for a claim, their best."""

    real: tuple[float, ...] = ()
    controls: tuple[float, ...] = ()  # The decoys' figures.
    meanings: bool = False  # Whether the lists share glosses, which the search then uses.
    both_ways: bool = False  # Whether half of the searches had the two lists swapped.
    planted: float | None = None  # The margin of the last relative that was planted, if one was needed.
    planted_share: float | None = None  # The share of its stems that had a cognate.
    tried: int = 1
    left_out: int = 0  # Decisions and hunches that were made after a run.
    quick: bool = False  # A survey's first look, which plants no relative.
    coverage: float | None = None  # Of a claim only: the share of the text's signs that it has values for.

    @classmethod
    def of(cls, fields: dict[str, Any]) -> "Check":
        """From `fields`, as JSON gives them back."""
        return replace(cls(**fields), real=tuple(fields["real"]), controls=tuple(fields["controls"]))

    @property
    def fields(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def claim(self) -> bool:
        return self.coverage is not None

    @property
    def margin(self) -> float:
        return fmean(self.real or [0])

    @property
    def bar(self) -> float:
        """The least margin that counts as related."""
        allowance = _ONE_WAY_ALLOWANCE * (not self.both_ways) + _QUICK_ALLOWANCE * self.quick
        return _BAR + allowance + _RISE * log(self.tried)

    @property
    def related(self) -> bool:
        return self.margin >= self.bar

    @property
    def verdict(self) -> Verdict:
        if self.related:
            return Verdict.RELATED
        if self.coverage is not None:
            return Verdict.CHANCE if self.coverage >= LEAST_COVERAGE else Verdict.UNDECIDED
        findable = self.planted is not None and self.planted >= self.bar
        return Verdict.CHANCE if findable else Verdict.UNDECIDED

    @property
    def complete(self) -> bool:
        """Whether it has all that its verdict needs. More candidates raise the bar, and may undo that."""
        return self.planted is not None or self.related or self.claim


def belief(check: Check | None) -> float:
    """The probability that the lists are related, by which every confidence is multiplied."""
    return 0 if check is None else 1 if check.related else _MISSED


class Finding(NamedTuple):
    """What a survey knows so far of one candidate."""

    name: str
    size: int
    quick: Check | None = None
    thorough: Check | None = None
    error: str = ""

    @property
    def check(self) -> Check | None:
        return self.thorough or self.quick

    @property
    def order(self) -> tuple[bool, float, str]:
        """Sorts the best first, and those without a result last."""
        return self.check is None, -self.check.margin if self.check else 0, self.name
