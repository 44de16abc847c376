"""A claim: someone's table of values, to be tested as it stands."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from solver.decisions import Kind
from solver.errors import DecipherError
from solver.lexicon import MAX_VALUE_LENGTH, letters_of
from solver.problem import Problem
from solver.progress import Monitor, watched
from solver.settings import Settings
from solver.verdict import Check, Hindsight

if TYPE_CHECKING:
    from solver.chance.workers import Workers

# Decisions that say how the lists are read. A pin would tie the decoys' search to the claim's own values.
_ABOUT_THE_LISTS = Kind.MERGE, Kind.IGNORE, Kind.SOUND
_MOST_NAMED = 3


class Unusable(NamedTuple):
    sign: str
    value: str
    reason: str

    def __str__(self) -> str:
        return f"{self.sign} → {self.value}: {self.reason}"


@dataclass(frozen=True)
class Claim:
    problem: Problem
    values: tuple[tuple[str, str], ...]  # Signs, each with one of its values, in the known letters.
    by_sound: int  # How many of them were given in other letters.
    unusable: tuple[Unusable, ...]

    @classmethod
    def of(cls, problem: Problem, rows: Iterable[tuple[str, str]]) -> "Claim":
        """From (sign, value) rows, of which a sign may have many. It is an error if none can be used."""
        plain = problem.impartial()
        plain = replace(plain, decisions=[d for d in plain.index.binding if d.kind in _ABOUT_THE_LISTS])
        letters, unusable = plain.known.signs, []
        exact: dict[tuple[str, str], bool] = {}
        for sign, value in dict.fromkeys(rows):
            if sign not in plain.lost.signs:
                unusable.append(Unusable(sign, value, "the lost list has no such sign"))
            elif sign in plain.index.ignored["sign"]:
                unusable.append(Unusable(sign, value, "the sign is ignored"))
            elif (spelt := problem.in_letters(value)) is None or letters_of(spelt, letters) is None:
                reason = f"it cannot be spelt in up to {MAX_VALUE_LENGTH} known letters, even by sound"
                unusable.append(Unusable(sign, value, reason))
            else:
                exact[sign, spelt] = exact.get((sign, spelt)) or letters_of(value, letters) is not None
        if not exact:
            first = "".join(f" {row}." for row in unusable[:_MOST_NAMED])
            raise DecipherError(f"No row of the claim can be used.{first}")
        return cls(plain, tuple(exact), sum(not each for each in exact.values()), tuple(unusable))

    def check(self, tried: int = 1, workers: "Workers | None" = None) -> Check:
        """`tried` is the number of candidates from which the known list was chosen."""

        def work(monitor: Monitor) -> Check:
            # Imported here so that the vocabulary loads no numpy or numba.
            from solver.chance.workers import Workers
            from solver.jit import cores, threads

            with threads(None) as spread:
                return self.check(tried, Workers(monitor, spread=spread, threads=cores()))

        if workers is None:
            return watched(work)
        from solver.chance.checking import Trial

        return Trial(self.problem, Settings(), Hindsight(tried)).claim(self.values, workers)[0]
