"""What a person points at, and the decisions on it."""

from typing import NamedTuple

from solver import Decision, Kind
from solver.decisions import DecisionIndex


class Selection(NamedTuple):
    """What a decision would be about: a sign, a mapping, a word, a pair, or a decision already made."""

    sign: str = ""
    value: str = ""
    lost: str = ""
    known: str = ""
    decision: Decision | None = None

    def among(self, decisions: DecisionIndex) -> list[Decision]:
        """The decision on the very mapping or pair, or else all those on its sign or word."""
        if self.decision:
            return [self.decision]
        sign, subject, target = self.sign, self.sign or self.lost, self.value if self.sign else self.known
        kinds = (Kind.PIN, Kind.BAN, Kind.LOCK, Kind.HUNCH) if sign else (Kind.CONFIRM, Kind.REJECT)
        made = [decision for kind in kinds for decision in decisions.targets(kind, subject).values()]
        if exact := [decision for decision in made if target and decision.target == target]:
            return exact
        if ignore := decisions.targets(Kind.IGNORE, subject).get("sign" if sign else "lost"):
            made.append(ignore)
        merges = decisions.of_kind(Kind.MERGE) if sign else []
        return made + [merge for merge in merges if sign in (merge.subject, merge.target)]
