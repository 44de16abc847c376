"""The figures of a chance test, and the verdict that follows from them."""

from dataclasses import dataclass
from enum import StrEnum
from math import log
from statistics import fmean
from typing import NamedTuple

# Set from the margins of languages of different families, whose tail is far heavier than a normal one.
_BAR = 1.8
_ONE_WAY_ALLOWANCE = 1.3  # For lists that cannot be swapped.
_RISE = 0.6  # For each e-fold of candidates tried.
_QUICK_ALLOWANCE = 1.5  # For the noise of so few searches.


class Verdict(StrEnum):
    RELATED = "related"
    CHANCE = "chance"  # No better than chance, which is not the same as unrelated.
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Check:
    """A figure is one search's sureness, scaled, above the mean of the controls'."""

    real: tuple[float, ...]
    controls: tuple[float, ...]
    meanings: bool = False  # Whether the lists share glosses, which the search then uses.
    both_ways: bool = False  # Whether half of the searches had the two lists swapped.
    planted: float | None = None  # The least margin of the planted relatives, if they were needed.
    tried: int = 1  # The number of candidates from which the known list was chosen.
    left_out: int = 0  # Decisions that were made after a run.
    quick: bool = False  # A survey's first look, which plants no relative.

    @property
    def margin(self) -> float:
        return fmean(self.real)

    @property
    def bar(self) -> float:
        """The least margin that counts as related."""
        allowance = _ONE_WAY_ALLOWANCE * (not self.both_ways) + _QUICK_ALLOWANCE * self.quick
        return _BAR + allowance + _RISE * log(self.tried)

    @property
    def verdict(self) -> Verdict:
        if self.margin >= self.bar:
            return Verdict.RELATED
        findable = self.planted is not None and self.planted >= self.bar
        return Verdict.CHANCE if findable else Verdict.UNDECIDED

    @property
    def complete(self) -> bool:
        """Whether it has all that its verdict needs. More candidates raise the bar, and may undo that."""
        return self.planted is not None or self.verdict is Verdict.RELATED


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
